"""The `extensions:` section of the config, and the slice of it that each job gets."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from rlsort.learning.mappings import MappingName
from rlsort.learning.settings import Algorithm, Learner
from rlsort.problem.rewards import SchemeName
from rlsort.schema import Count, Repeats, Settings, Share, Size, Sizes
from rlsort.studies.race.settings import AgentName, Entry, Race
from rlsort.studies.strategic.settings import Passing as StrategicPassing
from rlsort.studies.strategic.settings import Task2, check_training_set

Strategy = Literal["easy", "hard", "random", "worst_first"]
Tabular = Annotated[Size, Field(le=8)]  # An abstraction is tabulated for every list of this size.
# Each comparison of arms, and the metrics file that holds their rows.
FILES = {
    "mapping": "transfer",
    "reward": "rewards",
    "algorithm": "learners",
    "states": "states",
    "lists": "lists",
    "trivial": "trivial",
    "agent": "agents",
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
    rewards: tuple[SchemeName, ...] = ("delayed", "potential", "progress")
    algorithms: tuple[Algorithm, ...] = ("sarsa", "double_q")
    agents: tuple[AgentName, ...] = ()
    race: Race = Field(default_factory=Race)
    abstraction: Abstraction = Field(default_factory=Abstraction)
    selection: Selection = Field(default_factory=Selection)
    enough: Enough = Field(default_factory=Enough)

    def count(self, _n: int) -> int:
        return self.trials

    def entry(self, seed: int, n: int) -> Entry:
        return Entry(seed=seed, n=n, race=self.race, learner=self.learner)

    def comparisons(self) -> dict[str, list[dict[str, Any]]]:
        """Each comparison's arms, as changes to these settings. Each starts with the baseline."""
        alone = {"agent": "table", "mapping": "none", "sample": None}
        inheriting = [mapping for mapping in self.mappings if mapping != "none"]
        others: dict[str, list[dict[str, Any]]] = {
            "mapping": [{"race": {"mapping": name}} for name in self.mappings],
            "reward": [{"race": {"reward": name}} for name in self.rewards],
            "algorithm": [{"learner": {"algorithm": name}} for name in self.algorithms],
            "states": [{"race": {"states": "cycle_types", **alone}}],
            "lists": [{"race": {"lists": name}} for name in ("worst", "random")],
            "trivial": [{"race": {"mapping": name, "source": "trivial"}} for name in inheriting],
            "agent": [{"race": {"agent": name}} for name in self.agents],
        }
        return {field: [{}, *arms] for field, arms in others.items()}
