"""Carry out one order: restore the job if it has run before, and otherwise run its stage."""

import resource
import signal
import sys
import time
from pathlib import Path

from rlsort.errors import InputError
from rlsort.files import checksum, locked
from rlsort.fingerprint import edited, locate
from rlsort.pipeline.ledger import Ledger
from rlsort.pipeline.order import Hashes, Order, Receipt, flat
from rlsort.pipeline.watch import Watch, import_from_source


def _refuse_changes(files: list[str]) -> None:
    if files:
        raise InputError(f"{files[0]} changed while the workflow was running. Run it again.")


def compute(ledger: Ledger, order: Order, given: Hashes) -> Receipt:
    import_from_source()
    watch = Watch([ledger.root / path for path in given], ledger.folder, map(locate, order.code))
    # Only now, so that restoring a job loads no library.
    from pydantic import ConfigDict, validate_call

    from rlsort.own_code import load_module
    from rlsort.pipeline.job import Job

    scratch = ledger.scratch(order.name)
    job = Job(order, ledger.root, scratch / "files")
    typed = validate_call(config=ConfigDict(arbitrary_types_allowed=True))
    typed(load_module(order.stage).stage)(job, **order.settings)
    contents = job.finish()

    read = {name: then for name, then in watch.read().items() if name not in order.code}
    _refuse_changes(edited(order.code | read))
    _refuse_changes([path for path, now in ledger.given(order).items() if now != given[path]])
    paths = dict.fromkeys([*flat(order.outputs), *contents])
    checksums = {path: checksum(scratch / "files" / path) for path in paths}
    if missing := [path for path in paths if not checksums[path]]:
        raise InputError(f"the stage {order.stage} did not write {missing[0]}")
    receipt = Receipt(order, given, read, checksums, checksums | contents)
    ledger.keep(receipt, scratch)
    return receipt


def run(root: Path, name: str) -> bool:
    """Returns whether the job was restored."""
    ledger = Ledger(root)
    # A killed Snakemake leaves its jobs running, and the next run must not write alongside them.
    with locked(ledger.folder / f"orders/{name}.lock"):
        order = ledger.order(name)
        given = ledger.given(order)
        if kept := not order.forced and ledger.find(order, given):
            ledger.publish(kept)
        else:
            _refuse_changes(edited(order.code))
            ledger.publish(compute(ledger, order, given))
    return bool(kept)


def main(log: str) -> int:
    """A job goes by its log, results/logs/NAME.log."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # A kernel never looks for KeyboardInterrupt.
    name, began = Path(log).stem, time.perf_counter()
    try:
        outcome = "restored" if run(Path(log).parents[1], name) else "done"
    except (InputError, OSError) as error:
        print(f"Error in {name}: {error}", file=sys.stderr)
        return 1
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss  # In bytes on macOS, else in KiB.
    megabytes = peak * (1 if sys.platform == "darwin" else 1024) // 10**6
    print(f"{name}: {outcome} in {time.perf_counter() - began:.1f} s, using {megabytes} MB")
    return 0
