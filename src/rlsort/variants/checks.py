"""Trying users' own code before any training, so that a mistake in it costs seconds."""

from collections.abc import Iterable

from rlsort.experiments.section import Part
from rlsort.learning.answers import agent_question, answer
from rlsort.learning.overlays import mapping_question
from rlsort.own_code import Question, apart, is_own
from rlsort.problem.rewards import reward_question
from rlsort.schema import Settings


def own_rewards(parts: Iterable[Part]) -> list[str]:
    names = (part.name for part in parts if part.kind == "reward" and is_own(part.name))
    return list(dict.fromkeys(names))


def _question(part: Part) -> Question:
    kind, name, n, learner, mapping = part
    if kind == "reward":
        return reward_question(name, n, learner.rewards, learner.gamma)
    if kind == "mapping":
        return mapping_question(name, n)
    return agent_question(name, n, learner, mapping)


def check_parts(parts: Iterable[Part]) -> None:
    for part in (part for part in parts if is_own(part.name)):
        examiner = apart(part.name)
        (examiner.checksum if examiner else answer)(_question(part))


def check_own_code(config: Settings) -> None:
    sections = (section for section in vars(config).values() if hasattr(section, "parts"))
    check_parts(part for section in sections for part in section.parts())
