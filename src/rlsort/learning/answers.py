"""What users' code gives: a table, or the outcome of a short trial."""

from collections.abc import Sequence
from typing import Any

from rlsort.learning.overlays import overlays
from rlsort.learning.roster import Ability
from rlsort.learning.settings import Learner
from rlsort.learning.short_trial import short_trial
from rlsort.own_code import Question, signature
from rlsort.problem.rewards import Rewards, reward_table
from rlsort.problem.similarities import own_similarity


def agent_question(
    name: str,
    n: int,
    learner: Learner,
    mapping: str,
    reward: str = "immediate",
    needs: Sequence[Ability] = (),
) -> Question:
    about = {"n": n, "learner": learner.model_dump(), "mapping": mapping, "reward": reward}
    return Question("agent", name, about | {"needs": list(needs)})


def answer(question: Question) -> Any:
    kind, name, about = question
    if kind == "signature":
        return signature(about["kind"], name)
    if kind == "mapping":
        return overlays(name, about["n"])
    if kind == "agent":
        rest = (about[key] for key in ("mapping", "reward", "needs"))
        return short_trial(name, about["n"], Learner(**about["learner"]), *rest)
    own = own_similarity(name if kind == "similarity" else about["similarity"], about["n"])
    if kind == "reward":
        return reward_table(name, about["n"], Rewards(**about["rewards"]), about["gamma"], own)
    return own and own.by_rank
