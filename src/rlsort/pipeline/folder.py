"""One run at a time in a folder, and recovery from a run that was killed."""

from pathlib import Path

from filelock import FileLock, Timeout

BUSY = "Another run is using this folder. Wait for it, or use --directory to run elsewhere."


def claim() -> FileLock | None:
    """Lock the working folder for as long as this process lives. None if another has it."""
    lock = FileLock(".snakemake/rlsort.lock", thread_local=False)
    try:
        lock.acquire(timeout=3)  # Long enough to outlast a dry run.
    except Timeout:
        return None
    # The system frees our lock when its process dies. Snakemake's own outlive a kill.
    for stale in Path(".snakemake/locks").glob("*.lock"):
        stale.unlink()
    return lock
