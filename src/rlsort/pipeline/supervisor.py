"""One job in a process of its own, which cannot hold up the run once its work is done."""

import math
import os
import select
import signal
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from rlsort.pipeline import run, watch
from rlsort.pipeline.waiting import GRACE, flush_open_files, kill_with_children


def _work(log: Path, report: int) -> NoReturn:
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed()  # Or users' unseeded code repeats in every job.
    try:
        status = run.main(log)
    except BaseException:  # Even sys.exit(0) in users' code leaves the work undone.
        traceback.print_exc()
        status = 1
    if has_users_code := watch.has_users_code():
        flush_open_files()
    with suppress(OSError):
        sys.stdout.flush()
        os.write(report, bytes([status]))
    if has_users_code:
        sys.exit(status)
    os._exit(status)  # Every file is closed, and unloading the libraries is slow.


def _follow(job: int, errors: int, report: int, log: Path) -> int:
    """Pass the job's errors to its log and the terminal, and return the status that it reports.

    Its children may keep both pipes open, so only its own end counts.
    """

    def tell(said: bytes) -> None:
        with suppress(OSError), log.open("ab") as file:  # A full disk must not stall the job,
            file.write(said)
        with suppress(OSError):  # and nor must a closed terminal.
            os.write(2, said)

    pipes, status, deadline, ended = [errors, report], None, math.inf, 0
    while not ended:
        ended, ending = os.waitpid(job, os.WNOHANG)
        pause = 0 if ended else 0.2 if report in pipes else 0.002
        for pipe in select.select(pipes, [], [], pause)[0]:
            said = os.read(pipe, 2**20)
            if said and pipe == errors:
                tell(said)
                continue
            pipes.remove(pipe)
            if said:
                status, deadline = said[0], time.monotonic() + GRACE
        if not ended and time.monotonic() > deadline:
            kill_with_children(job)
    if status is None:
        code = os.waitstatus_to_exitcode(ending)
        cause = signal.strsignal(-code) if code < 0 else "it ended before its work was done"
        tell(f"Error in {log.stem}: {cause}\n".encode())
    return 1 if status is None else status


def supervise(log: Path, *private: int) -> int:
    """Run the job that goes by that log. `private` are descriptors that it must not get."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # A kernel never looks for KeyboardInterrupt.
    sys.stdout.flush()
    (heard, errors), (reported, report) = os.pipe(), os.pipe()
    if not (job := os.fork()):
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o666), 1)
        os.dup2(errors, 2)
        for end in (heard, errors, reported, *private):
            os.close(end)
        _work(log, report)
    os.close(errors)
    os.close(report)
    status = _follow(job, heard, reported, log)
    os.close(heard)
    os.close(reported)
    return status
