"""One run at a time in a folder.

An `flock` may reach no further than its own node, or be absent. So each run also leaves a claim in
the ledger, and only then looks for others': of two that start together, one sees the other.
"""

import json
import os
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from rlsort.errors import InputError
from rlsort.files import locked, write_text

BUSY = "Another run is using this folder{}. Wait for it, or use --directory to run elsewhere."
WAY_OUT = " If it has died, run this command once with --unlock."
BOOT_ID = Path("/proc/sys/kernel/random/boot_id")


class FolderClaim(NamedTuple):
    host: str
    boot: str  # The same in all containers of a Linux machine, whose host names differ.
    pid: int
    started: float | None  # Tells the process from a later one with its number.
    # Nodes may disagree on either of these, but a copy of the folder has neither.
    path: str
    inode: int


def _started(pid: int) -> float | None:
    """In seconds since boot, which setting the clock leaves alone. None if it has ended."""
    with suppress(psutil.NoSuchProcess):
        if (process := psutil.Process(pid)).status() != psutil.STATUS_ZOMBIE:
            return round(process.create_time() - psutil.boot_time(), 2)
    return None


def _claims(ledger: Path) -> list[Path]:
    return list(ledger.glob("claim-*.json"))


def _refuse_if_live(file: Path, ours: FolderClaim, has_flock: bool) -> None:
    try:
        theirs = FolderClaim(**json.loads(file.read_bytes()))
    except FileNotFoundError, ValueError, TypeError:  # Withdrawn, or cut short by a crash.
        return
    if theirs.path != ours.path and theirs.inode != ours.inode:
        return
    if has_flock and ours.boot and theirs.boot == ours.boot:
        return
    busy = BUSY.format(f" (process {theirs.pid} on {theirs.host})")
    if theirs.host != ours.host:
        raise InputError(busy + WAY_OUT)
    if _started(theirs.pid) == theirs.started:
        raise InputError(busy)


@contextmanager
def sole_use(ledger: Path, owns_snakemakes_locks: bool) -> Iterator[None]:
    with ExitStack() as stack:
        try:
            has_flock = stack.enter_context(locked(ledger / "lock", wait=False))
        except BlockingIOError:
            raise InputError(BUSY.format("")) from None
        boot, pid = BOOT_ID.read_text().strip() if BOOT_ID.exists() else "", os.getpid()
        place = str(ledger.resolve()), ledger.stat().st_ino
        ours = FolderClaim(socket.gethostname(), boot, pid, _started(pid), *place)
        our_file = ledger / f"claim-{os.urandom(8).hex()}.json"
        stack.callback(our_file.unlink, missing_ok=True)
        write_text(our_file, json.dumps(ours._asdict()))
        for file in set(_claims(ledger)) - {our_file}:
            _refuse_if_live(file, ours, has_flock)
            file.unlink(missing_ok=True)
        if owns_snakemakes_locks:  # They outlive a kill, and do not say whose they are.
            for stale in Path(".snakemake/locks").glob("*.lock"):
                stale.unlink()
        yield


def unlock(ledger: Path, snakemakes_unlock: Callable[[], None]) -> None:
    """`--unlock` is the user's word that no run is alive."""
    for file in _claims(ledger):
        file.unlink(missing_ok=True)
    snakemakes_unlock()
