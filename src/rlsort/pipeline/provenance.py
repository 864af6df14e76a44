"""The commits and library versions behind a result. They describe it, and rerun nothing."""

import shutil
import subprocess
import sys
from collections.abc import Iterable
from functools import cache
from importlib.metadata import distributions

from rlsort.files import PACKAGE
from rlsort.fingerprint import locate, parsed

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


@cache
def installed() -> Versions:
    return {
        name: [package.version for package in distributions(name=name)][:1] for name in LIBRARIES
    }


def _libraries(modules: Iterable[str]) -> Versions:
    """Those that the code imports. A worker may have loaded more for earlier jobs."""
    names = {name.partition(".")[0] for file in modules for name in parsed(locate(file)).imports}
    return {name: listed for name, listed in installed().items() if name in names}


def versions(modules: Iterable[str], inherited: Iterable[Versions]) -> Versions:
    """This job's, together with those behind its inputs. There may be several of each."""
    own = {"commit": _commit(), "python": [sys.version.split()[0]], **_libraries(modules)}
    merged: dict[str, set[str]] = {}
    for layer in (own, *inherited):
        for name, listed in layer.items():
            merged.setdefault(name, set()).update(listed)
    return {name: sorted(listed) for name, listed in merged.items() if listed}
