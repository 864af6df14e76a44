# Helpers for the sensitivity study's rules.

from functools import cache

from rlsort.studies.sensitivity import plan


@cache
def readings():
    """Planned on demand, so that a reading that clashes with the settings stops no other target."""
    try:
        plan.check_grids(RAW)
        return plan.readings(RAW)
    except InputError as error:
        sys.exit(str(error))


def reading_batches(part):
    return costs.batches(part.runs, CONFIG.sensitivity.batch, part.largest)


def reading_spec(name):
    def settings(wildcards):
        part = readings()[wildcards.reading][name]
        runs = reading_batches(part)[int(wildcards.batch)]
        return {"part": name, **part.settings, "runs": runs}

    return spec("studies.sensitivity.runs", settings, f"sensitivity.{name}")


def reading_memory(name):
    return lambda w: costs.memory_mb(readings()[w.reading][name].largest, double=True)


def reading_minutes(name, work):
    # A reading can cost many times what the default does.
    return lambda w: costs.minutes(
        work, readings()[w.reading][name].largest, 10 * CONFIG.sensitivity.batch
    )


def reading_files():
    parts = {(name, p.owner): p for found in readings().values() for name, p in found.items()}
    sizes = {n for (name, _), p in parts.items() if name == "sweeps" for n in p.sizes}
    return expand(rules.strategic_baselines.output, n=sorted(sizes)) + [
        f"results/sensitivity/runs/{owner}/batch{batch}/{file}.parquet"
        for (name, owner), part in parts.items()
        for file in (("iterations", "sweeps") if name == "sweeps" else (name,))
        for batch in range(len(reading_batches(part)))
    ]


def screened(target):
    shards = min(SHARDS, 1 + plan.sample_size(CONFIG, target))
    return expand(rules.sensitivity_screen.output, target=target, batch=range(shards))
