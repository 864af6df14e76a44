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
import traceback
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from rlsort.fingerprint import PACKAGE, closure, locate, parsed
from rlsort.pipeline import provenance, run
from rlsort.pipeline.ledger import Ledger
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
THREADS = [f"{library}_NUM_THREADS" for library in ("OMP", "OPENBLAS", "MKL", "NUMEXPR")]


class Workers:
    """Snakemake's side. There are as many workers as jobs have run at once."""

    def __init__(self, command: list[str]) -> None:
        self._command = command
        self._idle: list[subprocess.Popen[str]] = []

    def _start(self) -> "subprocess.Popen[str]":
        pipe, environment = subprocess.PIPE, os.environ | dict.fromkeys(THREADS, "1")
        return subprocess.Popen(self._command, stdin=pipe, stdout=pipe, text=True, env=environment)

    def run(self, log: str, threads: int, tmpdir: str) -> bool:
        """Returns whether the job succeeded."""
        try:
            worker = self._idle.pop()
        except IndexError:
            worker = self._start()
        assert worker.stdin and worker.stdout
        environment = {"OMP_NUM_THREADS": str(threads), "TMPDIR": tmpdir}
        print(json.dumps([log, environment]), file=worker.stdin, flush=True)
        if answer := worker.stdout.readline():
            self._idle.append(worker)
        return answer == "0\n"

    def close(self) -> None:
        while self._idle:
            self._idle.pop().communicate()


def _preload(log: Path) -> None:
    """Load the libraries that the job's stage imports, unless the job will only be restored."""
    ledger = Ledger(log.parents[1])
    order = ledger.order(log.stem)
    if not order.forced and ledger.find(order, ledger.given(order)):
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


def _become(output: int, errors: int, log: Path, environment: dict[str, str]) -> NoReturn:
    status = 1
    try:
        os.environ.update(environment)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(output, 1)
        os.dup2(errors, 2)
        if "numpy" in sys.modules:
            sys.modules["numpy"].random.seed()  # Or users' unseeded code repeats in every job.
        status = run.main(str(log))
    except BaseException:
        traceback.print_exc()
    finally:
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(status)


def _fork(log: Path, environment: dict[str, str]) -> int:
    """Run the job. What it prints goes to its log, and its errors to the terminal as well."""

    def tell(said: bytes) -> None:
        for listener in (file.fileno(), 2):
            with suppress(OSError):  # A full disk or a closed terminal must not stall the job.
                os.write(listener, said)

    with log.open("ab") as file:
        heard, errors = os.pipe()
        if not (job := os.fork()):
            _become(file.fileno(), errors, log, environment)
        os.close(errors)
        while said := os.read(heard, 65536):
            tell(said)
        os.close(heard)
        if (status := os.waitstatus_to_exitcode(os.waitpid(job, 0)[1])) < 0:
            tell(f"Error in {log.stem}: {signal.strsignal(-status)}\n".encode())
    return status


def serve() -> int:
    """A worker's side: take jobs from standard input, and answer each with its exit status."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # In case a library prints as it loads.
    for line in sys.stdin:
        log, environment = json.loads(line)
        with suppress(Exception):  # The job will say what is wrong.
            _preload(Path(log))
        sys.stdout.flush()
        status = _fork(Path(log), environment)
        with suppress(BrokenPipeError):  # Snakemake was killed.
            print(status, file=answers)
    return 0
