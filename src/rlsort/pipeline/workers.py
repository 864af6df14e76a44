"""Local jobs, without starting Python and its libraries again for each.

A worker loads libraries and none of the code that shapes results. It forks for each job, so a job
is still a process of its own, and leaves nothing behind for the next.
"""

import json
import os
import pkgutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from rlsort.files import PACKAGE
from rlsort.fingerprint import closure, locate, parsed
from rlsort.pipeline import provenance
from rlsort.pipeline.ledger import Ledger
from rlsort.pipeline.supervisor import supervise
from rlsort.pipeline.watch import bytecode

# The libraries that survive a fork, which JAX does not, and what each would load on first use.
SHARED: dict[str, list[str]] = {
    "jinja2": [],
    "matplotlib": ["matplotlib.backends.backend_agg", "matplotlib.backends.backend_pdf"],
    "numba": [],
    "numpy": ["numpy.random"],
    "pandas": ["pyarrow.pandas_compat"],
    "pyarrow": [],
    "pydantic": [],
    "scipy": [],
}
THREADED = ("OMP", "GOTO", "OPENBLAS", "MKL", "NUMEXPR")
# So that glibc reuses one trial's Q-tables for the next, and does not ask the system for new pages.
KEEP_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(2**24), "MALLOC_TRIM_THRESHOLD_": str(2**26)}


class JobError(Exception):
    """It has already said why, in its log and in the terminal."""


class Workers:
    """Snakemake's side. Libraries read their threads as they load, so each count has its own."""

    def __init__(self, command: list[str]) -> None:
        self._command = command
        self._idle: dict[tuple[int, str], list[subprocess.Popen[str]]] = {}

    def _take(self, threads: int, tmpdir: str) -> subprocess.Popen[str]:
        with suppress(IndexError):
            while True:
                if (worker := self._idle.setdefault((threads, tmpdir), []).pop()).poll() is None:
                    return worker
        # What Snakemake sets for a shell command.
        given = {f"{library}_NUM_THREADS": str(threads) for library in THREADED}
        given |= dict.fromkeys(("TMPDIR", "TMP", "TEMPDIR", "TEMP"), tmpdir)
        pipe, variables = subprocess.PIPE, KEEP_MEMORY | os.environ | given
        return subprocess.Popen(self._command, stdin=pipe, stdout=pipe, text=True, env=variables)

    def run(self, log: str, threads: int, tmpdir: str) -> None:
        worker = self._take(threads, tmpdir)
        assert worker.stdin and worker.stdout
        with suppress(BrokenPipeError):
            print(json.dumps(log), file=worker.stdin, flush=True)
        if answer := worker.stdout.readline():
            self._idle[threads, tmpdir].append(worker)
        else:
            print(f"Error in {Path(log).stem}: its worker has ended.", file=sys.stderr)
        if answer != "0\n":
            raise JobError(f"see {log}")

    def close(self) -> None:
        for worker in (worker for idle in self._idle.values() for worker in idle):
            worker.communicate()
        self._idle.clear()


def _preload(log: Path) -> None:
    """Load the libraries that the job's stage imports, unless it will likely be restored."""
    ledger = Ledger(log.parents[1])
    order = ledger.order(log.stem)
    if not order.forced and ledger.kept_for(order, ledger.given(order)):
        return
    modules = [path for path in map(locate, order.code) if path.is_relative_to(PACKAGE)]
    for path in closure(modules):  # The job finds these ready too.
        bytecode(path.read_bytes(), str(path))
    for name in (name for path in modules for name in parsed(path).imports):
        if (library := name.partition(".")[0]) in SHARED:
            for part in (name, *SHARED[library]):
                pkgutil.resolve_name(part)
    pkgutil.resolve_name("pydantic:validate_call")(lambda: None)  # It looks for plugins once.
    provenance.installed()
    if "numba" in sys.modules:
        pkgutil.resolve_name("numba.core.registry:cpu_target").target_context.refresh()


def serve() -> None:
    """A worker's side: take logs' names from standard input, and answer each with a status."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    answers = os.dup(1)
    os.dup2(2, 1)  # In case a library prints as it loads.
    for log in (Path(json.loads(line)) for line in sys.stdin):
        with suppress(Exception):  # The job will say what is wrong.
            _preload(log)
        status = supervise(log, answers)
        with suppress(BrokenPipeError):  # Snakemake was killed.
            os.write(answers, f"{status}\n".encode())
