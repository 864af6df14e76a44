# Read and check the settings, and let the ledger decide which jobs are stale.

import atexit
import gc
import os

if os.name == "nt":
    sys.exit("The workflow needs Linux or macOS. On Windows, run it under WSL.")

# Otherwise a sixth of a short run goes on collecting garbage. An outer workflow decides for itself.
if Path(workflow.main_snakefile).resolve().parent == ROOT.resolve():
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)

from rlsort.pipeline import watch

watch.import_from_source()

from rlsort.outputs import VERDICTS, captioned, figure, figures, metrics, shown, tables
from rlsort.pipeline.requests import CHAIN, EARLY, NEEDS_NO_KERNEL, taking
from rlsort.reference.elsewhere import elsewhere
from rlsort.targets import Targets
from rlsort.variants.rules import KeptBatches, Request, size, span

TARGETS = Targets(workflow, config)
CONFIG, LAUNCHER, REPLICATION = TARGETS.config, TARGETS.launcher, TARGETS.replication
SEED = CONFIG.seed
BOOTSTRAP = {"seed": SEED, "resamples": CONFIG.statistics.resamples}
spec = LAUNCHER.spec


wildcard_constraints:
    n=r"\d+",
    batch=r"\d+",
    first=r"\d+",
    stop=r"\d+",
    settings=r"[^/]+",
    variant=r"[^/]+",


if LAUNCHER.standalone:

    report: "../captions/workflow.rst"
