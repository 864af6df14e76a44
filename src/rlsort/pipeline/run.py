"""Run one job: `stage.py SPEC INPUT... -- OUTPUT...`."""

import json
import logging
import resource
import signal
import sys
import time
from importlib import import_module
from pathlib import Path

from filelock import FileLock

from rlsort.errors import InputError
from rlsort.pipeline import ledger
from rlsort.pipeline.code import code_hash
from rlsort.pipeline.job import Job


def run(spec_path: Path, inputs: list[Path], outputs: list[Path]) -> None:
    spec, folder = json.loads(spec_path.read_bytes()), spec_path.parent
    if code_hash(spec["module"]) != spec["code"]:
        raise InputError("the code changed while the workflow was running. Run it again.")
    stage = import_module(spec["module"]).stage
    # A killed Snakemake leaves its jobs running, and the next run must not write alongside them.
    with FileLock(folder / "lock"):
        ledger.withdraw(spec_path)
        checksums = {str(path): ledger.checksum(path) for path in inputs}
        job = Job(folder.name, spec, folder.parents[1], inputs, outputs)
        stage(job)
        job.finish()
        ledger.sign(spec_path, checksums, job.written)


def main(arguments: list[str]) -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # A kernel never looks for KeyboardInterrupt.
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X")
    logging.getLogger("rlsort").setLevel(logging.INFO)
    split, began = arguments.index("--"), time.perf_counter()
    spec, *inputs = map(Path, arguments[:split])
    try:
        run(spec, inputs, [Path(output) for output in arguments[split + 1 :]])
    except (InputError, OSError) as error:
        print(f"Error in {spec.parent.name}: {error}", file=sys.stderr)
        return 1
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss  # In bytes on macOS, else in KiB.
    megabytes = peak * (1 if sys.platform == "darwin" else 1024) // 10**6
    print(f"{spec.parent.name}: done in {time.perf_counter() - began:.1f} s, using {megabytes} MB")
    return 0
