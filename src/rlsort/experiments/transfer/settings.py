"""The `transfer:` section of the config, and the slice of it that each job gets."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rlsort.experiments.passing import Passing
from rlsort.experiments.section import Part, Section, check_sweeps_of
from rlsort.learning.agent import Task
from rlsort.learning.mappings import MappingName
from rlsort.learning.roster import Ability, AgentName, check_agent_takes, is_table
from rlsort.learning.settings import Evaluation, Learner, Policy
from rlsort.problem.moves import ANY, Moves, check_size
from rlsort.problem.rewards import SchemeName
from rlsort.schema import Bounded, Count, Real, Repeats, Settings, Size, Sizes, Whole

METHODS = ("nontransfer", "transfer")
Rounds = Annotated[Whole, Field(ge=0, le=10**6)]


class TrialProtocol(Settings):
    """What learns in Algorithm 2, and how it is rewarded, goes on and stops."""

    agent: AgentName = "table"
    reward: SchemeName = "immediate"
    tolerance: Annotated[Real, Field(ge=0)] = 0.1
    round_budget: Count = 200
    stop: Literal["together", "separately"] = "together"
    next_list: Literal["worst", "random"] = "worst"
    capacity: Literal["written", "nonzero"] = "written"


class Source(Settings):
    """Where the transfer arm's first table comes from."""

    chain_start: Size = 3
    mapping: MappingName = "append"
    table: Literal["own", "shared", "fresh"] = "own"
    extra_rounds: Rounds = 0
    extra_rounds_at: dict[Size, Rounds] = {}
    other_entries: Literal["zero", "random"] = "zero"
    random_scale: Annotated[Bounded, Field(gt=0)] = 0.01

    def trial_for(self, trial: int) -> int:
        """The trial at n - 1 whose table this trial inherits."""
        return 0 if self.table == "shared" else trial


class Algorithm2(Settings):
    """All that a trial at one n depends on, but for the table that it inherits."""

    learner: Learner
    policy: Policy
    passing: Passing
    protocol: TrialProtocol
    moves: Moves = ANY

    def task(self, n: int) -> Task:
        return self.passing.task(n, self.learner, self.protocol.reward, self.moves)


class Inheritance(Settings):
    """All that one transfer depends on."""

    source: Source
    further: Algorithm2 | None  # How the source is trained further, if it is.
    moves: Moves = ANY


class Chain(Settings):
    """All that a whole trial depends on, by n."""

    trials: dict[int, Algorithm2]
    inheritances: dict[int, Inheritance]

    def uses(self, table: str) -> bool:
        return any(link.source.table == table for link in self.inheritances.values())


class TransferSettings(Section):
    sizes: Sizes = (5, 6, 7, 8)
    trials: Repeats = 600
    kept: Repeats = 30
    batch: Count = 30
    learner: Learner = Field(default_factory=Learner)
    evaluation: Evaluation = Field(default_factory=Evaluation)
    moves: Moves = ANY
    passing: Passing = Field(default_factory=Passing)
    protocol: TrialProtocol = Field(default_factory=TrialProtocol)
    source: Source = Field(default_factory=Source)

    @model_validator(mode="after")
    def _chain_reaches_every_size(self) -> Self:
        if self.sizes[0] < self.source.chain_start:
            raise ValueError(f"size {self.sizes[0]} is below source.chain_start")
        return self

    @model_validator(mode="after")
    def _suits_the_agent(self) -> Self:
        check_sweeps_of(self.protocol.agent, self.evaluation)
        if self.source.other_entries == "random" and not is_table(self.protocol.agent):
            raise ValueError("only the agent `table` can start from random entries")
        return self

    def agent_name(self) -> str:
        return self.protocol.agent

    def count(self, n: int) -> int:
        return self.trials

    def check_moves(self) -> None:
        check_agent_takes(self.protocol.agent, self.moves)
        for n in self.sizes:
            check_size(self.moves, n, ". Change transfer.sizes.")
        advice = ". So the transfer chain cannot start or pass there. Raise source.chain_start."
        for n in range(self.source.chain_start, self.sizes[-1]):
            check_size(self.moves, n, advice)

    def parts(self) -> Iterator[Part]:
        part = partial(Part, learner=self.learner, moves=self.moves)
        protocol, source = self.protocol, self.source
        sizes = range(source.chain_start, self.sizes[-1] + 1)
        yield from (part("reward", protocol.reward, n) for n in sizes)
        for n in (4, *sizes[1:]):  # Figure 1 shows the transfer to 4.
            yield part("mapping", source.mapping, n)
        needs: tuple[Ability, ...] = ("pass rule",)
        if self.passing.first_check:  # A source trains on without it.
            needs += ("new task",)
        first = min(source.chain_start + 1, self.sizes[-1])
        trial = part("agent", protocol.agent, first, needs=needs)
        yield trial._replace(
            mapping=source.mapping if sizes[1:] else "none", reward=protocol.reward
        )

    def algorithm_2(self, n: int) -> Algorithm2:
        return Algorithm2(
            learner=self.learner,
            policy=self.evaluation.at(n, self.learner),
            passing=self.passing,
            protocol=self.protocol,
            moves=self.moves,
        )

    def policies(self, n: int) -> dict[str, Policy]:
        """How a cached table is measured."""
        names = "epsilon_greedy", "greedy"
        return {name: self.evaluation.at(n, self.learner, name) for name in names}

    def inheritance(self, n: int) -> Inheritance:
        rounds = self.source.extra_rounds_at.get(n, self.source.extra_rounds)
        unused = {"chain_start", "extra_rounds_at"}
        unused |= {"random_scale"} if self.source.other_entries == "zero" else set()
        kept = self.source.model_dump(exclude=unused)
        source = Source.model_validate(kept | {"extra_rounds": rounds})
        # With early passes, a source would learn too little in its few rounds.
        passing = self.passing.model_copy(update={"first_check": None})
        further = self.algorithm_2(n - 1).model_copy(update={"passing": passing})
        return Inheritance(source=source, further=further if rounds else None, moves=self.moves)

    def chain(self, largest: int) -> Chain:
        start = self.source.chain_start
        sizes = self.sizes if self.source.table == "fresh" else range(start, largest + 1)
        return Chain(
            trials={n: self.algorithm_2(n) for n in sizes},
            inheritances={n: self.inheritance(n) for n in sizes if n > start},
        )
