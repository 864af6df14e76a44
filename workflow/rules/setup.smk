# Check the settings, claim the folder, and say how jobs are started.

import shlex

from rlsort import config as configuration
from rlsort.errors import InputError
from rlsort.pipeline import costs, folder, wiring

STANDALONE = Path(workflow.main_snakefile).absolute().parent == ROOT
DECIDES = workflow.is_main_process

# Later files win: the shipped config, one in the working folder, then each --configfile.
FILES = [ROOT / "config.yaml"]
if STANDALONE:
    FILES.extend([*Path().glob("config.yaml"), *map(Path, workflow.overwrite_configfiles)])
try:
    RAW = configuration.load(FILES, config)
    CONFIG = configuration.validate(RAW)
except InputError as error:
    sys.exit(str(error))

if STANDALONE and DECIDES:
    LOCK = folder.claim()
    DECIDES = LOCK is not None
    if not DECIDES:
        print(folder.BUSY, file=sys.stderr)

SEED = CONFIG.seed
BOOTSTRAP = {"seed": SEED, "resamples": CONFIG.statistics.resamples}
CAPTIONS = ROOT / "workflow/captions"
ENVIRONMENT = str(ROOT / "envs/rlsort.yaml")
IN_CONDA = "CONDA" in {m.name for m in workflow.deployment_settings.deployment_method}

spec = wiring.Specs(workflow.modifier.path_modifier.replace_prefix, renew=DECIDES)


def stage(wildcards, input, output):
    """The command for a job. Snakemake does not track a param that is derived from the input,
    so moving the project or its interpreter reruns nothing."""
    python = "python" if IN_CONDA else sys.executable
    return shlex.join([python, str(ROOT / "workflow/scripts/stage.py"), *input, "--", *output])


def fit_the_machine():
    """Refuse a job that cannot fit, and never start more at once than do."""
    have = costs.machine_memory_mb()
    for job in workflow.dag.needrun_jobs():
        if (need := job.resources.get("mem_mb", 0)) > have:
            where = f" at n = {job.wildcards.n}" if "n" in job.wildcards.keys() else ""
            sys.exit(
                f"{job.rule.name}{where} needs {need} MB of memory, and this machine "
                f"has {have} MB. Choose a smaller n, or run on a cluster with --profile."
            )
    if "mem_mb" not in workflow.global_resources:
        workflow.register_resource("mem_mb", have)


def announce_pages():
    for path in sorted({path for job in workflow.dag.jobs for path in job.output}):
        if path.endswith("report.html") and Path(path).exists():
            print(f"Report: {Path(path).absolute()}", file=sys.stderr)


wildcard_constraints:
    n=r"\d+",
    batch=r"\d+",


if STANDALONE:

    report: "../captions/workflow.rst"

    onstart:
        if workflow.is_main_process and not DECIDES:
            sys.exit(f"Refused. {folder.BUSY}")
        if workflow.is_main_process and workflow.local_exec:
            fit_the_machine()

    onsuccess:
        announce_pages()
