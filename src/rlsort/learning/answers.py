"""What users' code gives: a table, or the outcome of a short trial."""

from collections.abc import Sequence
from typing import Any

from rlsort.learning.overlays import overlays
from rlsort.learning.roster import Ability
from rlsort.learning.settings import Learner
from rlsort.learning.short_trial import short_trial
from rlsort.own_code import Question, signature
from rlsort.problem.moves import ANY, Moves, checked_moves
from rlsort.problem.rewards import Rewards, reward_table
from rlsort.problem.similarities import own_similarity


def agent_question(
    name: str,
    n: int,
    learner: Learner,
    mapping: str,
    reward: str = "immediate",
    needs: Sequence[Ability] = (),
    moves: Moves = ANY,
) -> Question:
    about = {"n": n, "learner": learner.model_dump(), "mapping": mapping, "reward": reward}
    return Question("agent", name, about | {"needs": list(needs), "moves": moves})


def answer(question: Question) -> Any:
    kind, name, about = question
    if kind == "signature":
        return signature(about["kind"], name)
    if kind == "mapping":
        return overlays(name, about["n"])
    n, moves = about["n"], checked_moves(about.get("moves", ANY))
    if kind == "agent":
        mapping, reward, needs = about["mapping"], about["reward"], about["needs"]
        return short_trial(name, n, Learner(**about["learner"]), mapping, reward, needs, moves)
    own = own_similarity(name if kind == "similarity" else about["similarity"], n, moves)
    if kind == "reward":
        return reward_table(name, n, Rewards(**about["rewards"]), about["gamma"], own, moves)
    return own and own.by_rank
