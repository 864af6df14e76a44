"""Carry out one order: restore the job if it has run before, and otherwise run its stage."""

import copy
import resource
import sys
import time
from pathlib import Path

from rlsort.errors import InputError
from rlsort.files import checksum, locked, pin_working_folder
from rlsort.fingerprint import edited
from rlsort.own_code import keep_apart, load_module
from rlsort.pipeline.examiner import examiner
from rlsort.pipeline.ledger import Ledger
from rlsort.pipeline.order import Hashes, Order, Receipt, flat
from rlsort.pipeline.sources import Sources
from rlsort.pipeline.waiting import soon
from rlsort.pipeline.watch import Watch, import_from_source
from rlsort.progress import keep_to_the_log


def _refuse_changes(files: list[str]) -> None:
    if files:
        raise InputError(f"{files[0]} changed while the workflow was running. Run it again.")


def compute(ledger: Ledger, order: Order, given: Hashes) -> Receipt:
    import_from_source()
    watch = Watch(order, [ledger.root / path for path in given], ledger.folder)
    # Only now, so that restoring a job loads no library.
    from pydantic import ConfigDict, validate_call

    from rlsort.pipeline.job import Job

    scratch = ledger.scratch(order.name)
    job = Job(order, ledger.root, scratch / "files")
    typed = validate_call(config=ConfigDict(arbitrary_types_allowed=True))
    # A copy, since the receipt must hold the settings as they were given.
    typed(load_module(order.stage).stage)(job, **copy.deepcopy(order.settings))
    contents = job.finish()

    read = {name: then for name, then in watch.read().items() if name not in order.code}
    _refuse_changes(edited(order.code | read))
    _refuse_changes([path for path, now in ledger.given(order).items() if now != given[path]])
    paths = dict.fromkeys([*flat(order.outputs), *contents])
    checksums = {path: checksum(scratch / "files" / path) for path in paths}
    if missing := [path for path in paths if not checksums[path]]:
        raise InputError(f"the stage {order.stage} did not write {missing[0]}")
    answers = examiner().asked.copy()
    for agent in watch.agents:
        answers |= examiner().trials_of(agent)
    guessed, wrote = watch.guesses(examiner().outputs)
    receipt = Receipt(order, given, read, checksums, checksums | contents, answers, guessed, wrote)
    ledger.keep(receipt, scratch)
    return receipt


def run(root: Path, name: str) -> bool:
    """Returns whether the job was restored."""
    ledger = Ledger(root)
    # A killed Snakemake leaves its jobs running, and the next run must not write alongside them.
    with locked(ledger.folder / f"orders/{name}.lock"):
        order = ledger.order(name)
        if order.patience:
            soon(
                lambda: ledger.answers.exists() and ledger.have_arrived(order.after), order.patience
            )
        examiner().load(ledger.answers)
        given = ledger.given(order)
        if kept := not order.forced and ledger.find(order, given, Sources(examiner())):
            ledger.publish(kept)
        else:
            _refuse_changes(edited(order.code))
            ledger.publish(compute(ledger, order, given))
    return bool(kept)


def main(log: Path) -> int:
    """A job goes by its log, results/logs/NAME.log."""
    pin_working_folder()
    keep_to_the_log()
    keep_apart(examiner())
    name, began = log.stem, time.perf_counter()
    try:
        outcome = "restored" if run(log.absolute().parents[1], name) else "done"
    except (InputError, OSError) as error:
        print(f"Error in {name}: {error}", file=sys.stderr)
        return 1
    finally:
        examiner().close()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss  # In bytes on macOS, else in KiB.
    megabytes = peak * (1 if sys.platform == "darwin" else 1024) // 10**6
    print(f"{name}: {outcome} in {time.perf_counter() - began:.1f} s, using {megabytes} MB")
    return 0
