"""One run at a time in a folder."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from rlsort.errors import InputError
from rlsort.files import locked

BUSY = "Another run is using this folder. Wait for it, or use --directory to run elsewhere."


@contextmanager
def sole_use(ledger: Path, owns_snakemakes_locks: bool) -> Iterator[None]:
    with ExitStack() as stack:
        try:
            has_lock = stack.enter_context(locked(ledger / "lock", wait=False))
        except BlockingIOError:
            raise InputError(BUSY) from None
        if has_lock and owns_snakemakes_locks:
            # The system frees our lock when its process dies. Snakemake's own outlive a kill.
            for stale in Path(".snakemake/locks").glob("*.lock"):
                stale.unlink()
        yield
