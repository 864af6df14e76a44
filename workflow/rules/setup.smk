# Read and check the settings, and let the ledger decide which jobs are stale.

import os

if os.name == "nt":
    sys.exit("The workflow needs Linux or macOS. On Windows, run it under WSL.")
os.environ.pop("NUMBA_DISABLE_JIT", None)  # Users' own code may load the kernels here.

from rlsort.pipeline import watch

watch.import_from_source()

from rlsort import config as configuration
from rlsort.pipeline import hooks
from rlsort.studies import closing

SNAKEMAKE = hooks.Snakemake(workflow, ROOT)

# Later files win: the shipped config, one in the working folder, then each --configfile.
FILES, OVERRIDES = [ROOT / "config.yaml"], config
if SNAKEMAKE.standalone:
    NAMED, OVERRIDES = SNAKEMAKE.command_line()
    FILES.extend([*Path().glob("config.yaml"), *NAMED])
with hooks.plain_errors():
    if SNAKEMAKE.decides or not SNAKEMAKE.settings_file.exists():
        CONFIG = configuration.validate(configuration.load(FILES, OVERRIDES))
    else:  # A cluster's job reads this file again, perhaps after the config has been edited.
        CONFIG = configuration.validate(configuration.read(SNAKEMAKE.settings_file))

SNAKEMAKE.take_over(
    CONFIG.model_dump(mode="json"),
    configuration.as_yaml(CONFIG),
    CONFIG.cache.superseded_gb,
    closing.announce,
)
spec = SNAKEMAKE.spec

if SNAKEMAKE.standalone:

    report: "../captions/workflow.rst"
