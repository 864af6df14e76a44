"""Trying users' own code before any training, so that a mistake in it costs seconds."""

from collections.abc import Iterable, Iterator

from rlsort.code_names import as_typed, is_own
from rlsort.deep.recipe import require_extra
from rlsort.errors import InputError
from rlsort.experiments.section import Part
from rlsort.learning.agent import Task
from rlsort.learning.answers import agent_question, answer
from rlsort.learning.overlays import mapping_question
from rlsort.learning.roster import NETWORKS
from rlsort.own_code import Question, apart
from rlsort.problem.moves import connects
from rlsort.problem.rewards import reward_question
from rlsort.problem.similarities import PLACED, similarity_question


def own_rewards(parts: Iterable[Part]) -> list[str]:
    names = (part.name for part in parts if part.kind == "reward" and is_own(part.name))
    return list(dict.fromkeys(names))


def _questions(part: Part) -> Iterator[Question]:
    name, n, learner, moves = part.name, part.n, part.learner, part.moves
    if part.kind == "reward":
        yield similarity_question(learner.similarity, n)
        yield reward_question(name, n, learner.rewards, learner.gamma, learner.similarity, moves)
    elif part.kind == "mapping":
        yield mapping_question(name, n)
    else:
        yield agent_question(name, n, learner, part.mapping, needs=part.needs, moves=moves)
        if is_own(part.reward):
            yield agent_question(name, n, learner, part.mapping, part.reward, moves=moves)


def _own_questions(part: Part) -> list[Question]:
    if not (is_own(part.name) or is_own(part.learner.similarity)):
        return []  # Most parts end here, before any settings are dumped.
    if not connects(part.moves, part.n):
        return []  # If such a run is wanted, its section says why it cannot be.
    return [question for question in _questions(part) if is_own(question.name)]


def _check_abstraction(part: Part) -> None:
    if is_own(similarity := part.learner.similarity) or similarity != PLACED:
        raise InputError(
            f"Cycle types, and the other abstraction of `extensions`, cannot see the similarity "
            f"{similarity}. Set extensions.learner.similarity to placed."
        )
    if is_own(part.name) and Task(part.n, part.learner, part.name).reads_the_swap:
        raise InputError(
            f"Cycle types, and the other abstraction of `extensions`, cannot see which swap the "
            f"reward {part.name} reads. Race it as one of extensions.rewards, or with `compare`."
        )


def check_parts(parts: Iterable[Part]) -> None:
    asked = []  # By identity too, since two functions may have one name.
    for part in parts:
        if part.kind == "agent" and as_typed(part.name) in NETWORKS:
            require_extra()
        for question in _own_questions(part):
            identity = question, getattr(question.name, "function", None)
            if examiner := apart(question.name):
                examiner.checksum(question)
            elif identity not in asked:
                asked.append(identity)
                answer(question)
        if part.abstracted:
            _check_abstraction(part)
