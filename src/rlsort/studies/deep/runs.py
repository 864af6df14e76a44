"""The stage that races one arm, and caches its networks."""

from rlsort.deep import model
from rlsort.pipeline.job import Job, Span
from rlsort.schema import Row
from rlsort.studies.deep.experiment import run
from rlsort.studies.deep.settings import CHAIN, COSTS, RUNS, SECONDS, Arm


def spent_before(source: Row | None) -> Row:
    """What the whole chain up to and including that source cost."""
    if source is None:
        return {f"source_{cost}": 0 for cost in COSTS} | {"source_reached": True}
    spent = {
        f"source_{cost}": source[f"source_{cost}"] + source[cost] + source[f"further_{cost}"]
        for cost in COSTS
    }
    return spent | {"source_reached": source["reached"] and source["source_reached"]}


def stage(job: Job, arm: Arm, runs: Span) -> None:
    rows, sources = [], {}
    if arm.variant == CHAIN:
        parts = zip(job.arrow("runs").to_pylist(), job.arrow("seconds").to_pylist(), strict=True)
        sources = {row["trial"]: row | seconds for row, seconds in parts}
    for trial in job.runs(runs):
        source = model.load(job.cached(trial=trial)) if sources else None
        row, pupil = run(arm, trial, source)
        rows.append(row | spent_before(sources.get(trial)))
        if arm.recipe:
            job.cache(pupil.inner.model.save, f"trial{trial}.npz", {"trial": trial})
        del pupil  # Two tables for n = 10 would not fit in the job's memory.
    for name, schema in (("runs", RUNS), ("seconds", SECONDS)):
        job.write(name, [{column: row[column] for column in schema} for row in rows], schema)
