"""The race's part of the `extensions:` section, and the slice of it that each job gets."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rlsort.code_names import as_typed, parameters_of
from rlsort.experiments.passing import Passing
from rlsort.experiments.section import Part, Section
from rlsort.learning.mappings import MappingName
from rlsort.learning.roster import NETWORKS, AgentName
from rlsort.learning.settings import Learner
from rlsort.problem.rewards import SchemeName
from rlsort.schema import Count, Repeats, Settings, Size, Sizes, Whole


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

    @model_validator(mode="after")
    def _a_trivial_source_can_swap(self) -> Self:
        if self.source == "trivial" and self.mapping != "none" and self.passing.bound_offset < -1:
            raise ValueError("passing.bound_offset leaves no swap at n = 2, for a trivial source")
        return self


class RaceArm(Settings):
    """All that one arm's race depends on."""

    race: Race
    learner: Learner
    easy_lists: bool = False  # In place of random ones.
    train_on: int = 0  # After the level, for this many times as many episodes.

    def names(self) -> dict[str, str]:
        """Its columns in the metrics."""
        race = self.race
        recipe = parameters_of(race.agent) if as_typed(race.agent) in NETWORKS else {}
        return {
            "mapping": as_typed(race.mapping),
            "reward": as_typed(race.reward),
            "algorithm": recipe.get("algorithm", self.learner.algorithm),
            "states": race.states,
            "agent": as_typed(race.agent),
            "lists": race.lists,
            "source": race.source,
        }


class RaceSettings(Section):
    sizes: Sizes = (5, 6, 7, 8)
    trials: Repeats = 30
    learner: Learner = Field(default_factory=Learner)
    race: Race = Field(default_factory=Race)

    def agent_name(self) -> str:
        return self.race.agent

    def count(self, n: int) -> int:
        return self.trials

    def parts(self) -> Iterator[Part]:
        race, smallest = self.race, self.sizes[0]
        first = 2 if race.source == "trivial" else min(race.chain_start, smallest)
        for n in range(first, self.sizes[-1] + 1):
            yield Part("reward", race.reward, n, self.learner, race.states == "cycle_types")
            yield Part("mapping", race.mapping, max(n, min(first + 1, smallest)), self.learner)
        yield Part(
            "agent", race.agent, smallest, self.learner, mapping=race.mapping, reward=race.reward
        )

    def arm(self) -> RaceArm:
        return RaceArm(race=self.race, learner=self.learner)
