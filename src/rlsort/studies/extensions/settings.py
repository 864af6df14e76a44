"""The `extensions:` section of the config, and the slice of it that each job gets."""

from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from rlsort.learning.mappings import MappingName
from rlsort.learning.settings import Algorithm, Learner
from rlsort.problem.rewards import SchemeName
from rlsort.schema import Count, Repeats, Schema, Settings, Share, Size, Sizes, Whole
from rlsort.studies.strategic.settings import Passing as StrategicPassing
from rlsort.studies.strategic.settings import Task2, check_training_set
from rlsort.studies.transfer.settings import Passing

Strategy = Literal["easy", "hard", "random", "worst_first"]
Tabular = Annotated[Size, Field(le=8)]  # An abstraction is tabulated for every list of this size.


class Runner(NamedTuple):
    """One arm of the race to a fixed level."""

    mapping: str
    reward: str
    algorithm: str
    states: str = "lists"  # Or "cycle_types".

    @property
    def name(self) -> str:
        return "-".join(self)


class Race(Settings):
    reward: SchemeName = "immediate"
    level_offset: Annotated[Whole, Field(ge=-2)] = 1
    round_budget: Count = 400
    chain_start: Size = 4
    passing: Passing = Field(default_factory=Passing)


class Entry(Settings):
    """All that one arm's race at one n depends on."""

    seed: int
    n: int
    runner: Runner
    race: Race
    learner: Learner


RACES: Schema = {
    **{"n": int, "trial": int, **dict.fromkeys(Runner._fields, str)},
    **dict.fromkeys(("episodes", "updates", "sweep_swaps", "budget_hits", "capped_lists"), int),
    **{"rounds": int, "training_level": float, "reached": bool},
    **{"source_episodes": int, "source_updates": int, "source_reached": bool},
}


class Abstraction(Settings):
    reward: SchemeName = "potential"
    train_size: Annotated[Tabular, Field(ge=4)] = 8
    episodes: Count = 200_000
    items: Annotated[Count, Field(ge=4, le=1000)] = 100
    lists: Annotated[Count, Field(le=10**5)] = 10_000


class Selection(Settings):
    n: Size = 7
    lists: Count = 200
    rewards: Annotated[tuple[SchemeName, ...], Field(min_length=1)] = ("immediate", "potential")
    passing: StrategicPassing = Field(default_factory=StrategicPassing)
    task2: Task2 = Field(default_factory=Task2)

    @model_validator(mode="after")
    def _fits_n(self) -> Self:
        check_training_set(self.n, self.lists, self.task2)
        return self


class Enough(Settings):
    """Stop once a stretch of lists improves the level by less than `gain` on the one before."""

    stretch: Count = 20
    gain: Share = 0.02


class ExtensionSettings(Settings):
    sizes: Sizes = (5, 6, 7, 8)
    trials: Repeats = 30
    batch: Count = 30
    learner: Learner = Field(default_factory=Learner)
    mappings: tuple[MappingName, ...] = ("append", "project", "ensemble")
    rewards: tuple[SchemeName, ...] = ("delayed", "potential")
    algorithms: tuple[Algorithm, ...] = ("sarsa", "double_q")
    race: Race = Field(default_factory=Race)
    abstraction: Abstraction = Field(default_factory=Abstraction)
    selection: Selection = Field(default_factory=Selection)
    enough: Enough = Field(default_factory=Enough)

    def comparisons(self) -> dict[str, list[Runner]]:
        """For each field of `Runner`, the arms that differ in it. Each list starts from scratch."""
        scratch = Runner("none", self.race.reward, self.learner.algorithm)
        others = {
            "mapping": self.mappings,
            "reward": self.rewards,
            "algorithm": self.algorithms,
            "states": ("cycle_types",),
        }
        return {
            field: list(dict.fromkeys([scratch, *(scratch._replace(**{field: v}) for v in values)]))
            for field, values in others.items()
        }

    def entry(self, seed: int, n: int, runner: Runner) -> Entry:
        return Entry(seed=seed, n=n, runner=runner, race=self.race, learner=self.learner)

    def races(self) -> list[tuple[int, Runner]]:
        runners = dict.fromkeys(runner for arms in self.comparisons().values() for runner in arms)
        return [(n, r) for n in self.sizes for r in runners if n <= 8 or r.states == "lists"]
