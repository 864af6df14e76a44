"""One arm of the race, and its rows."""

from importlib import import_module
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from rlsort.learning.mappings import MappingName
from rlsort.learning.settings import Learner
from rlsort.problem.rewards import SchemeName
from rlsort.schema import Count, Schema, Settings, Size, Whole, one_of
from rlsort.studies.passing import Passing

# Imported on first use, since reading the settings should not wait for Numba.
AGENTS: dict[str, Any] = {
    "table": lambda *given: import_module("rlsort.learning.tabular").Tabular(*given)
}
AgentName = Annotated[str, one_of(AGENTS)]
ARM = (
    "mapping",
    "reward",
    "algorithm",
    "states",
    "agent",
    "lists",
    "source",
)  # What sets one apart.
RACES: Schema = {
    "n": int,
    "trial": int,
    **dict.fromkeys(ARM, str),
    "episodes": int,
    "updates": int,
    "sweep_swaps": int,
    "budget_hits": int,
    "capped_lists": int,
    "rounds": int,
    "level_before": float,
    "training_level": float,
    "reached": bool,
    "source_episodes": int,
    "source_updates": int,
    "source_reached": bool,
}


class Race(Settings):
    agent: AgentName = "table"
    reward: SchemeName = "immediate"
    lists: Literal["worst", "random"] = "worst"
    mapping: MappingName = "none"
    source: Literal["trained", "trivial"] = "trained"
    states: Literal["lists", "cycle_types"] = "lists"
    level_offset: Annotated[Whole, Field(ge=-2)] = 1
    sample: Annotated[Count, Field(le=10**6)] | None = None
    round_budget: Count = 400
    episode_limit: Count = 2_000_000
    chain_start: Size = 4
    passing: Passing = Field(default_factory=Passing)

    @model_validator(mode="after")
    def _cycle_types_stand_alone(self) -> Self:
        if self.states == "cycle_types" and (self.agent, self.mapping, self.sample) != (
            "table",
            "none",
            None,
        ):
            raise ValueError("cycle types go only with the table, no mapping and no sample")
        return self


class Entry(Settings):
    """All that one arm's race at one n depends on."""

    seed: int
    n: int
    race: Race
    learner: Learner

    def arm(self) -> dict[str, str]:
        return {
            name: getattr(self.learner if name == "algorithm" else self.race, name) for name in ARM
        }
