"""Where a varied setting changes more than its name suggests, or less."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from rlsort.code_names import as_typed, is_own
from rlsort.learning.roster import NETWORKS
from rlsort.schema import differences

WITH_A_PAPER = ("transfer", "strategic")
GAMMA_IN_REWARDS = "γ also enters the potential reward, and any of yours that reads step.gamma."


class Reach(NamedTuple):
    settings: tuple[str, ...]  # How their names begin, within the study's section.
    studies: tuple[str, ...]
    sentence: str
    applies: Callable[[Any], bool] = lambda _section: True


def _sweeps_follow_the_learner(section: Any) -> bool:
    return section.evaluation.greedy_probability is None and section.evaluation.policy != "greedy"


def _a_reward_may_read_gamma(section: Any) -> bool:
    rewards = (part.name for part in section.parts() if part.kind == "reward")
    return any(name == "potential" or is_own(name) for name in rewards)


REACHES = (
    Reach(
        ("moves",),
        (*WITH_A_PAPER, "race"),
        "The moves also scale each bound by their diameter, and each level by their mean optimum.",
    ),
    Reach(
        ("learner.greedy_probability",),
        WITH_A_PAPER,
        "ε (greedy_probability) also sets how much the sweeps explore, so it changes the measure "
        "as well as the learning. To hold the sweeps still, set evaluation.greedy_probability.",
        _sweeps_follow_the_learner,
    ),
    Reach(
        ("learner.ties",),
        (*WITH_A_PAPER, "race"),
        "The rule for ties holds in the sweeps too, so it changes the measure as well.",
    ),
    Reach(
        ("evaluation", "learner.ties"),
        ("transfer",),
        "In Algorithm 2 the sweeps also pick the next list and decide when to stop, so they change "
        "the episodes.",
    ),
    Reach(
        ("learner.greedy_probability",),
        ("transfer",),
        "In Algorithm 2 those sweeps also pick the next list and decide when to stop.",
        _sweeps_follow_the_learner,
    ),
    Reach(
        ("learner.gamma",),
        ("race",),
        GAMMA_IN_REWARDS,
        lambda section: section.race.reward == "potential" or is_own(section.race.reward),
    ),
    Reach(
        ("learner.gamma",),
        WITH_A_PAPER,
        GAMMA_IN_REWARDS,
        _a_reward_may_read_gamma,
    ),
    Reach(
        ("passing.bound_offset",),
        ("transfer",),
        "The bound on swaps is also the level at which Algorithm 2 stops.",
    ),
    Reach(
        ("source",),
        ("transfer",),
        "Both arms stop together, so the source also changes the episodes without transfer.",
        lambda section: section.protocol.stop == "together",
    ),
    Reach(
        ("learner", "passing", "protocol"),
        ("transfer",),
        "Each point also trains its sources at the smaller n under its own settings. The saving "
        "leaves out what they cost, as the paper's does.",
    ),
    Reach(
        ("learner.alpha", "learner.algorithm"),
        (*WITH_A_PAPER, "race"),
        "A network takes its alpha and algorithm from deep.<agent>, so the learner's miss it.",
        lambda section: as_typed(section.agent_name()) in NETWORKS,
    ),
)


def further_reach(study: str, sections: Sequence[Any]) -> list[str]:
    """`sections` has each point's settings."""
    first, *others = (section.model_dump() for section in sections)
    varied = {path for other in others for path, *_ in differences(first, other)}
    return [
        reach.sentence
        for reach in REACHES
        if study in reach.studies
        and any(path.startswith(reach.settings) for path in varied)
        and any(map(reach.applies, sections))
    ]
