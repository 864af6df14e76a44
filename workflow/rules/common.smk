"""Settings, and the helpers that every rule uses."""

import shlex

from rlsort import config as configuration
from rlsort.errors import InputError
from rlsort.pipeline import costs, folder, wiring
from rlsort.studies.sensitivity import plan

STANDALONE = Path(workflow.main_snakefile).absolute().parent == ROOT
DECIDES = workflow.is_main_process

# Later files win: the shipped config, one in the working folder, then each --configfile.
FILES = [ROOT / "config.yaml"]
if STANDALONE:
    FILES += [*Path().glob("config.yaml"), *map(Path, workflow.overwrite_configfiles)]
try:
    RAW = configuration.load(FILES, config)
    CONFIG = configuration.validate(RAW)
    READINGS = plan.readings(RAW)
    plan.check_grids(RAW)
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
STAGE = shlex.join(
    ["python" if IN_CONDA else sys.executable, str(ROOT / "workflow/scripts/stage.py")]
)

spec = wiring.Specs(workflow.modifier.path_modifier.replace_prefix, renew=DECIDES)


def batches(study, n):
    runs = study.replicates if hasattr(study, "replicates") else study.trials
    return costs.batches(runs, study.batch, int(n))


def batch_runs(study, wildcards):
    return batches(study, wildcards.n)[int(wildcards.batch)]


def every_batch(study, *patterns):
    return [
        pattern.format(n=n, batch=batch)
        for pattern in patterns
        for n in study.sizes
        for batch in range(len(batches(study, n)))
    ]


def memory(study):
    double = study.learner.algorithm == "double_q"
    return lambda wildcards: costs.memory_mb(int(wildcards.n), double)


def minutes(work, study):
    return lambda w: costs.minutes(work, int(w.n), len(range(*batch_runs(study, w))))


def inherits(wildcards):
    return int(wildcards.n) > CONFIG.transfer.source.chain_start


def source_tables(wildcards):
    """The batches at n - 1 that hold this batch's sources."""
    study, n = CONFIG.transfer, int(wildcards.n) - 1
    trials = {study.source.trial_for(t) for t in range(*batch_runs(study, wildcards))}
    return [
        TRAINED.format(n=n, batch=batch)
        for batch, (first, stop) in enumerate(batches(study, n))
        if first <= max(trials) and min(trials) < stop
    ]


def small_sizes(study):
    """The sizes for exact analysis: from 4 to the study's largest, and 8 at most."""
    largest = min(study.sizes[-1], 8)
    return list(range(min(4, largest), largest + 1))


def optimal_policies_for(study):
    learner = study.learner.model_dump(include={"gamma", "rewards"})
    return {"sizes": small_sizes(study), **learner}


def reading_batches(part):
    return costs.batches(part.runs, CONFIG.sensitivity.batch, part.largest)


def reading_spec(name):
    def settings(wildcards):
        part = READINGS[wildcards.reading][name]
        runs = reading_batches(part)[int(wildcards.batch)]
        return {"part": name, **part.settings, "runs": runs}

    return spec("studies.sensitivity.runs", settings, f"sensitivity.{name}")


def reading_memory(name):
    return lambda w: costs.memory_mb(READINGS[w.reading][name].largest, double=True)


def reading_minutes(name, work):
    # A reading can cost many times what the default does.
    return lambda w: costs.minutes(
        work, READINGS[w.reading][name].largest, 10 * CONFIG.sensitivity.batch
    )


def reading_files():
    parts = {(name, p.owner): p for found in READINGS.values() for name, p in found.items()}
    sizes = {n for (name, _), p in parts.items() if name == "sweeps" for n in p.sizes}
    return expand(rules.strategic_baselines.output, n=sorted(sizes)) + [
        f"{READING_RUNS}/{file}.parquet".format(reading=owner, batch=batch)
        for (name, owner), part in parts.items()
        for file in (("iterations", "sweeps") if name == "sweeps" else (name,))
        for batch in range(len(reading_batches(part)))
    ]


def screened(target):
    shards = min(SHARDS, 1 + plan.sample_size(CONFIG, target))
    return expand(rules.sensitivity_screen.output, target=target, batch=range(shards))


def fresh_runs(target):
    """Runs that the screening did not see."""
    first = getattr(CONFIG.sensitivity.search, target).runs
    return first, first + CONFIG.sensitivity.alternative_runs


def collecting(name, files):
    """The inputs of a rule that joins files."""
    return [spec("pipeline.collect", {"files": files}, f"{name}.collect"), *files]


def figure_files(study, captions):
    """Each figure as PNG, which `snakemake --report` shows, and as PDF."""
    files = []
    for name, caption in captions.items():
        path = f"results/{study}/figures/{name}"
        files += [captioned(f"{path}.png", study, caption), f"{path}.pdf"]
    return files


def table_files(study, names):
    files = []
    for name in names:
        path = f"results/{study}/tables/{name}"
        caption = name if (CAPTIONS / f"{study}_{name}.rst").exists() else "tables"
        files += [captioned(f"{path}.csv", study, caption), f"{path}.tex"]
    return files


def captioned(path, study, caption):
    return report(path, caption=f"../captions/{study}_{caption}.rst", category=study)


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
            sys.exit("Refused: " + folder.BUSY)
        if workflow.is_main_process and workflow.local_exec:
            fit_the_machine()

    onsuccess:
        announce_pages()
