"""The race's part of the `extensions:` section, and the slice of it that each job gets."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rlsort.code_names import as_typed, parameters_of
from rlsort.errors import InputError
from rlsort.experiments.passing import Passing
from rlsort.experiments.section import Part, Section
from rlsort.learning.mappings import MappingName
from rlsort.learning.roster import NETWORKS, AgentName, check_agent_takes, is_table
from rlsort.learning.settings import Learner
from rlsort.problem.moves import ANY, Moves, check_size
from rlsort.problem.rewards import SchemeName
from rlsort.schema import Count, Repeats, Settings, Size, Sizes, Whole


class Race(Settings):
    agent: AgentName = "table"
    reward: SchemeName = "immediate"
    lists: Literal["worst", "random"] = "worst"
    mapping: MappingName = "none"
    source: Literal["trained", "trivial", "hand_set"] = "trained"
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
    def _only_a_table_is_set_by_hand(self) -> Self:
        if self.source == "hand_set" and not is_table(self.agent):
            raise ValueError("only the agent `table` has entries to set by hand")
        return self

    @model_validator(mode="after")
    def _a_trivial_source_can_swap(self) -> Self:
        if self.source != "trained" and self.mapping != "none" and self.passing.bound_offset < -1:
            raise ValueError("passing.bound_offset leaves no swap at n = 2, for a trivial source")
        return self


class RaceArm(Settings):
    """All that one arm's race depends on."""

    race: Race
    learner: Learner
    moves: Moves = ANY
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
    moves: Moves = ANY
    race: Race = Field(default_factory=Race)

    def agent_name(self) -> str:
        return self.race.agent

    def count(self, n: int) -> int:
        return self.trials

    def _chain(self) -> range:
        first = 2 if self.race.source != "trained" else min(self.race.chain_start, self.sizes[0])
        return range(first, self.sizes[-1] + 1)

    def check_moves(self) -> None:
        check_agent_takes(self.race.agent, self.moves)
        if self.race.states == "cycle_types" and self.moves != ANY:
            raise InputError("lists of one cycle type are alike only if the moves are `any`")
        for n in self.sizes:
            check_size(self.moves, n, ". Change extensions.sizes.")
        for n in () if self.race.mapping == "none" else self._chain():
            check_size(self.moves, n, ". So the transfer chain cannot start or pass there.")

    def parts(self) -> Iterator[Part]:
        race, smallest, chain = self.race, self.sizes[0], self._chain()
        part = partial(Part, learner=self.learner, moves=self.moves)
        for n in chain:
            yield part("reward", race.reward, n, abstracted=race.states == "cycle_types")
            yield part("mapping", race.mapping, max(n, min(chain[0] + 1, smallest)))
        yield part("agent", race.agent, smallest, mapping=race.mapping, reward=race.reward)

    def arm(self) -> RaceArm:
        return RaceArm(race=self.race, learner=self.learner, moves=self.moves)
