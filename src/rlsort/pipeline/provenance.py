"""The commits and library versions behind a result. They describe it, and rerun nothing."""

import shutil
import subprocess
import sys
from collections.abc import Iterable
from functools import cache

from rlsort.fingerprint import PACKAGE

LIBRARIES = ("numpy", "numba", "scipy", "pandas", "pyarrow", "matplotlib", "jax", "optax")
Versions = dict[str, list[str]]


@cache
def _commit() -> list[str]:
    checkout = PACKAGE.parents[1]
    if not (checkout / ".git").exists() or not shutil.which("git"):
        return []
    command = ["git", "--no-optional-locks", "describe", "--always", "--dirty", "--abbrev=12"]
    done = subprocess.run(command, cwd=checkout, capture_output=True, text=True, check=False)
    return done.stdout.split()


def versions(inherited: Iterable[Versions]) -> Versions:
    """This process's, together with those behind its inputs. There may be several of each."""
    own = {"commit": _commit(), "python": [sys.version.split()[0]]}
    own |= {name: [sys.modules[name].__version__] for name in LIBRARIES if name in sys.modules}
    found: dict[str, set[str]] = {}
    for layer in (own, *inherited):
        for name, listed in layer.items():
            found.setdefault(name, set()).update(listed)
    return {name: sorted(listed) for name, listed in found.items() if listed}
