"""The stage that judges the main claims under each move set, and tests the explanation."""

import pandas as pd

from rlsort.analysis.statistics import Bootstrap
from rlsort.experiments.transfer.experiment import ALGORITHM_2
from rlsort.pipeline.job import Job
from rlsort.schema import Row, Schema
from rlsort.studies.moves.arms import Signal, Tested
from rlsort.studies.moves.judging import (
    FASTER,
    MAIN_CLAIMS,
    OUTCOME,
    SAVES,
    SHORTER,
    Task1Alone,
    in_either_arm,
    judge_family,
)
from rlsort.studies.moves.signal import GUIDANCE, guidance
from rlsort.studies.strategic.replicates import Replicates
from rlsort.studies.transfer.pairs import pair

CLAIMS: Schema = dict.fromkeys(("moves", "study", "claim", "statement", "measure"), str) | OUTCOME
EXPLANATION: Schema = dict.fromkeys(("moves", "role", "similarity", "reward"), str) | OUTCOME


def claims_under(job: Job, tested: Tested, bootstrap: Bootstrap) -> list[Row]:
    trials = tested.transfer.read(job)["trials"]
    met = ALGORITHM_2.measures.met_a_cap["episodes"](trials.set_index(["n", "trial"]))
    rows = judge_family(pair(trials), {SAVES: in_either_arm(met, "trial")}, bootstrap)
    runs = Replicates(**tested.strategic.read(job), baselines=pd.DataFrame())
    each = runs.replicates
    caps = {FASTER: each["budget_hits"], SHORTER: each["capped"] | each["unfinished"]}
    rows += judge_family(runs, {name: in_either_arm(caps[name]) for name in caps}, bootstrap)
    about = ("study", "statement", "measure")
    return [
        {"moves": tested.moves} | {k: getattr(MAIN_CLAIMS[row["claim"]], k) for k in about} | row
        for row in rows
    ]


def explained(job: Job, signal: Signal, bootstrap: Bootstrap) -> Row:
    """Its shaped reward plays the part of the immediate one."""
    reward, episodes = signal.task.rewards[1], signal.rows.read(job)["episodes"]
    runs = Task1Alone(episodes.replace({"reward": {reward: "immediate"}}))
    (row,) = judge_family(runs, {FASTER: in_either_arm(runs.replicates["budget_hits"])}, bootstrap)
    del row["claim"]
    about = {"moves": signal.moves, "role": signal.role, "reward": reward}
    about["similarity"] = signal.task.learner.similarity
    return about | row | guidance(signal.task, row["n"], reward)


def stage(job: Job, tested: list[Tested], signals: list[Signal], bootstrap: Bootstrap) -> None:
    claims = [row for each in tested for row in claims_under(job, each, bootstrap)]
    job.write("claims", claims, CLAIMS)
    explanation = [explained(job, signal, bootstrap) for signal in signals]
    job.write("explanation", explanation, EXPLANATION | GUIDANCE)
