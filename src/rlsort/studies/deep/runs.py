"""The stage that races one arm, and caches its networks."""

from rlsort.deep import model
from rlsort.deep.dqn import DQN
from rlsort.experiments.race.settings import RaceArm
from rlsort.experiments.race.trials import RaceTrial
from rlsort.experiments.run import Outcome, Run, gather, numbered
from rlsort.pipeline.job import Job
from rlsort.schema import Row, Span
from rlsort.studies.deep.metrics import COSTS, RUNS, SECONDS


def spent_before(source: Row | None) -> Row:
    """What the whole chain up to and including that source cost."""
    if source is None:
        return {f"source_{cost}": 0 for cost in COSTS} | {"source_reached": True}
    spent = {
        f"source_{cost}": source[f"source_{cost}"] + source[cost] + source[f"further_{cost}"]
        for cost in COSTS
    }
    return spent | {"source_reached": source["reached"] and source["source_reached"]}


def stage(job: Job, arm: RaceArm, variant: str, seed: int, n: int, runs: Span) -> None:
    sources = {}
    if job.input_names:
        parts = zip(job.arrow("runs").to_pylist(), job.arrow("seconds").to_pylist(), strict=True)
        sources = {row["trial"]: row | seconds for row, seconds in parts}

    def race(trial: Run) -> Outcome:
        source = model.load(job.cached(trial=trial.number)) if sources else None
        return RaceTrial(arm, trial).run(source)

    def keep(outcome: Outcome) -> None:
        if isinstance(outcome.learned, DQN):
            trial = outcome.run.number
            job.cache(outcome.learned.model.save, f"trial{trial}.npz", {"trial": trial})

    gathered = gather(map(race, numbered("extensions", seed, n, job.runs(runs))), keep)
    rows = [
        row | further | {"variant": variant} | spent_before(sources.get(row["trial"]))
        for row, further in zip(gathered["races"], gathered["further"], strict=True)
    ]
    for name, schema in (("runs", RUNS), ("seconds", SECONDS)):
        job.write(name, [{column: row[column] for column in schema} for row in rows], schema)
