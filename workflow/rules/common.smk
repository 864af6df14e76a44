# Helpers that name the rules' files, settings and resources.

from functools import cache

from rlsort.own_code import is_own
from rlsort.deep.recipe import require_extra
from rlsort.pipeline import costs
from rlsort.studies import variants
from rlsort.studies.checks import check_own_code, own_rewards
from rlsort.studies.compare.points import Comparison
from rlsort.studies.extensions.arms import Arms
from rlsort.studies.readings import Readings
from rlsort.studies.sensitivity import plan
from rlsort.studies.variants import kept_batches

SEED = CONFIG.seed
BOOTSTRAP = {"seed": SEED, "resamples": CONFIG.statistics.resamples}
VERDICTS = ("numbers", "claims", "findings", "effects")
CAPTIONS = ROOT / "workflow/captions"
DEFAULT = variants.Variant(variants.DEFAULT, CONFIG)
with hooks.plain_errors():
    check_own_code(CONFIG)
    READINGS = Readings(DEFAULT)
FITTED = READINGS.fitted


wildcard_constraints:
    n=r"\d+",
    batch=r"\d+",
    first=r"\d+",
    stop=r"\d+",
    variant=r"[^/]+",


def kept_runs(study):
    return lambda w: kept_batches(study, int(w.n))[int(w.batch)]


def span(wildcards):
    return int(wildcards.first), int(wildcards.stop)


def every_kept(study, pattern):
    return [
        pattern.format(n=n, batch=batch)
        for n in study.sizes
        for batch in range(len(kept_batches(study, n)))
    ]


def every_span(pattern, study, n, **wildcards):
    spans = costs.batches(0, study.trials, study.batch, n)
    return [pattern.format(n=n, first=first, stop=stop, **wildcards) for first, stop in spans]


def memory(study):
    return lambda w: costs.memory_mb(int(w.n), study.learner.algorithm == "double_q")


def seconds(work, runs):
    """As a priority, this starts the longest jobs first."""
    return lambda w: costs.seconds(work, int(w.n), len(range(*runs(w))))


def minutes(work, runs):
    return lambda w: costs.minutes(seconds(work, runs)(w))


def sweeping_threads(wildcards):
    return costs.threads(int(wildcards.n))


def small_sizes(study):
    """The sizes for exact analysis: from 4 to the study's largest, and 8 at most."""
    largest = min(study.sizes[-1], 8)
    return list(range(min(4, largest), largest + 1))


def optimal_policies(study, rewards):
    learner, offset = study.learner, CONFIG.transfer.passing.bound_offset
    return spec(
        "studies.optimal_policies",
        last_swaps={n: learner.last_swap(n + offset) for n in small_sizes(study)},
        rewards=learner.rewards,
        gamma=learner.gamma,
        own=lambda w: [reward for reward in dict.fromkeys(rewards()) if is_own(reward)],
    )


def fitted(folder, *names):
    """Those metrics under the fitted reading, or no files if there is none."""
    paths = metrics(f"{folder}/fitted", *names)
    return {f"fitted_{name}": [path] if FITTED else [] for name, path in paths.items()}


def metrics(folder, *names):
    return {name: f"results/{folder}/{name}.parquet" for name in names}


def figure(study, name, caption):
    """As PNG, which `snakemake --report` shows, and as PDF."""
    path = f"results/{study}/figures/{name}"
    return [captioned(f"{path}.png", study, caption), f"{path}.pdf"]


def figures(study, captions):
    return {name: figure(study, name, caption) for name, caption in captions.items()}


def tables(study, names):
    paths = {name: f"results/{study}/tables/{name}" for name in names}
    return {
        name: [captioned(f"{path}.csv", study, name, "tables"), f"{path}.tex"]
        for name, path in paths.items()
    }


def captioned(path, study, *names):
    """With the first of those captions that exists."""
    files = [CAPTIONS / f"{study}_{name}.rst" for name in names]
    caption = next((str(file) for file in files if file.exists()), None)
    return report(path, caption=caption, category=study)


def shown(*sections, warn):
    """What a page shows: its sections of the config, and their captions."""
    unshown = {section: {"batch"} for section in configuration.STUDIES + ("sensitivity", "deep")}
    files = sorted(path for section in sections for path in CAPTIONS.glob(f"{section}_*.rst"))
    return lambda w: {
        "config": CONFIG.model_dump(mode="json", include={"seed", *sections}, exclude=unshown),
        "defaults": configuration.Config().model_dump(mode="json", include=warn, exclude=unshown),
        "captions": {path.stem: " ".join(path.read_text("utf-8").split()) for path in files},
    }


def source_tables(wildcards):
    """The transfer study's batches at n - 1 that hold this batch's sources."""
    study, n = CONFIG.transfer, int(wildcards.n) - 1
    if study.source.table == "fresh":
        return []
    trials = {study.source.trial_for(t) for t in range(*kept_runs(study)(wildcards))}
    return [
        TRAINED.format(n=n, batch=batch)
        for batch, (first, stop) in enumerate(kept_batches(study, n))
        if first <= max(trials) and min(trials) < stop
    ]


def variant(wildcards):
    group, _, name = wildcards.variant.partition("-")
    if group == "reading":
        return readings()[name]
    return (
        {"race": arms, "compare": comparison}
        .get(group, lambda: READINGS)()
        .by_name[wildcards.variant]
    )


def settings_of(file, name):
    """One of the settings that the rows of that metrics file depend on."""
    return lambda w: variants.SETTINGS[file](variant(w).config, int(w.get("n", 0)))[name]


def largest(file, wildcards):
    """The n of a variant's job. A trial of the transfer study goes up to the study's largest."""
    return int(wildcards.get("n", variant(wildcards).study(file).sizes[-1]))


def threads_of(file):
    return lambda w: costs.threads(largest(file, w))


def seconds_of(file, work):
    def estimate(wildcards):
        runs = len(range(*span(wildcards))) * variant(wildcards).effort(file)
        return costs.seconds(work, largest(file, wildcards), runs)

    return estimate


def costs_of(file, work):
    def mem_mb(wildcards):
        double = variant(wildcards).study(file).learner.algorithm == "double_q"
        return costs.memory_mb(largest(file, wildcards), double)

    def runtime(wildcards):
        # Other settings can cost more than `effort` knows of.
        unknown = 1 if variant(wildcards) is DEFAULT else 3
        return costs.minutes(seconds_of(file, work)(wildcards) * unknown)

    return {"mem_mb": mem_mb, "runtime": runtime}


@cache
def readings():
    """Planned on demand, so that a reading that clashes with the settings stops no other target."""
    with hooks.plain_errors():
        plan.check_grids(CONFIG)
        return plan.readings(DEFAULT)


@cache
def arms():
    with hooks.plain_errors():
        return Arms(DEFAULT)


@cache
def comparison():
    with hooks.plain_errors():
        return Comparison(DEFAULT)


def deep_arm(wildcards):
    if SNAKEMAKE.python == sys.executable:  # Under conda, the jobs have other packages than we do.
        require_extra()
    return CONFIG.deep.arm(SEED, int(wildcards.n), wildcards.agent, wildcards.variant)


def deep_sources(wildcards):
    """The same trials at n - 1, if this arm inherits from them."""
    if not (source := CONFIG.deep.source(wildcards.variant, int(wildcards.n))):
        return {}
    batch = {**wildcards, "variant": source, "n": int(wildcards.n) - 1}
    return {name: path.format(**batch) for name, path in rules.deep_network.output.items()}


def deep_batches(pattern, arms):
    spans = costs.batches(0, CONFIG.deep.trials, CONFIG.deep.batch, 8)  # No smaller at a larger n.
    return [
        pattern.format(n=n, agent=agent, variant=variant, first=first, stop=stop)
        for n, agent, variant in arms
        for first, stop in spans
    ]
