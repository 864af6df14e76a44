"""The `transfer:` section of the config, and the slice of it that each job gets."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rlsort.learning.mappings import MappingName
from rlsort.learning.settings import Evaluation, Learner, Policy
from rlsort.problem.rewards import SchemeName
from rlsort.schema import Bounded, Count, Real, Repeats, Settings, Size, Sizes, Whole
from rlsort.studies.passing import Passing

METHODS = ("nontransfer", "transfer")
Rounds = Annotated[Whole, Field(ge=0, le=10**6)]


class Protocol(Settings):
    """Algorithm 2."""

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


class Trial(Settings):
    """All that one run of Algorithm 2 depends on."""

    seed: int
    n: int
    learner: Learner
    policy: Policy
    passing: Passing
    protocol: Protocol


class Inheritance(Settings):
    """All that one transfer depends on."""

    seed: int
    n: int
    source: Source
    further: Trial | None  # How the source is trained further, if it is.


class Chain(Settings):
    """All that a whole trial depends on, by n."""

    trials: dict[int, Trial]
    inheritances: dict[int, Inheritance]

    def uses(self, table: str) -> bool:
        return any(link.source.table == table for link in self.inheritances.values())


class TransferSettings(Settings):
    sizes: Sizes = (5, 6, 7, 8)
    trials: Repeats = 600
    kept: Repeats = 30
    batch: Count = 30
    learner: Learner = Field(default_factory=Learner)
    evaluation: Evaluation = Field(default_factory=Evaluation)
    passing: Passing = Field(default_factory=Passing)
    protocol: Protocol = Field(default_factory=Protocol)
    source: Source = Field(default_factory=Source)

    @model_validator(mode="after")
    def _chain_reaches_every_size(self) -> Self:
        if self.sizes[0] < self.source.chain_start:
            raise ValueError(f"size {self.sizes[0]} is below source.chain_start")
        return self

    def count(self, _n: int) -> int:
        return self.trials

    def trial(self, seed: int, n: int) -> Trial:
        return Trial(
            seed=seed,
            n=n,
            learner=self.learner,
            policy=self.evaluation.at(n, self.learner),
            passing=self.passing,
            protocol=self.protocol,
        )

    def policies(self, n: int) -> dict[str, Policy]:
        """How a cached table is measured."""
        names = "epsilon_greedy", "greedy"
        return {name: self.evaluation.at(n, self.learner, name) for name in names}

    def inheritance(self, seed: int, n: int) -> Inheritance:
        rounds = self.source.extra_rounds_at.get(n, self.source.extra_rounds)
        unused = {"chain_start", "extra_rounds_at"}
        unused |= {"random_scale"} if self.source.other_entries == "zero" else set()
        kept = self.source.model_dump(exclude=unused)
        source = Source.model_validate(kept | {"extra_rounds": rounds})
        # With early passes, a source would learn too little in its few rounds.
        passing = self.passing.model_copy(update={"first_check": None})
        further = self.trial(seed, n - 1).model_copy(update={"passing": passing})
        return Inheritance(seed=seed, n=n, source=source, further=further if rounds else None)

    def chain(self, seed: int) -> Chain:
        start = self.source.chain_start
        sizes = self.sizes if self.source.table == "fresh" else range(start, self.sizes[-1] + 1)
        return Chain(
            trials={n: self.trial(seed, n) for n in sizes},
            inheritances={n: self.inheritance(seed, n) for n in sizes if n > start},
        )
