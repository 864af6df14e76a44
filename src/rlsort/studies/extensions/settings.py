"""What the `extensions:` section adds to the race's settings. See configs/extensions.yaml."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rlsort.experiments.race.settings import RaceSettings
from rlsort.experiments.section import Part
from rlsort.experiments.strategic.settings import PassRate, Task2Rules, check_training_set
from rlsort.learning.mappings import MappingName
from rlsort.learning.roster import AgentName
from rlsort.learning.settings import Algorithm
from rlsort.problem.rewards import SchemeName
from rlsort.schema import Count, Settings, Share, Size

Strategy = Literal["easy", "hard", "random", "worst_first"]
LARGEST_ABSTRACTED = 8  # An abstraction is tabulated for every list.
# Each comparison of arms, and the metrics file that holds their rows.
FILES = {
    "mapping": "transfer",
    "reward": "rewards",
    "algorithm": "learners",
    "states": "states",
    "lists": "lists",
    "trivial": "trivial",
    "hand_set": "hand_set",
    "on_random_lists": "on_random_lists",
    "agent": "agents",
}


class Abstraction(Settings):
    reward: SchemeName
    train_size: Annotated[Size, Field(ge=4, le=LARGEST_ABSTRACTED)]
    episodes: Count
    items: Annotated[Count, Field(ge=4, le=1000)]
    lists: Annotated[Count, Field(le=10**5)]


class Selection(Settings):
    """How lists are added, under any one reward."""

    n: Size
    lists: Count
    passing: PassRate
    task2: Task2Rules

    @model_validator(mode="after")
    def _fits_n(self) -> Self:
        check_training_set(self.n, self.lists, self.task2)
        return self


class SelectionStudy(Selection):
    rewards: Annotated[tuple[SchemeName, ...], Field(min_length=1)]


class Enough(Settings):
    """Stop once a stretch of lists improves the level by less than `gain` on the one before."""

    stretch: Count
    gain: Share


class ExtensionSettings(RaceSettings):
    mappings: tuple[MappingName, ...]
    rewards: tuple[SchemeName, ...]
    algorithms: tuple[Algorithm, ...]
    agents: tuple[AgentName, ...]
    abstraction: Abstraction
    selection: SelectionStudy
    enough: Enough

    def parts(self) -> Iterator[Part]:
        others = {"reward": self.rewards, "mapping": self.mappings}
        for part in super().parts():
            yield part
            listed = others.get(part.kind, ())
            yield from (part._replace(name=name, abstracted=False) for name in listed)
        for name in self.agents:
            yield Part("agent", name, self.sizes[0], self.learner, reward=self.race.reward)
        yield Part("reward", self.abstraction.reward, self.abstraction.train_size, self.learner)
        for name in self.selection.rewards:
            yield Part("reward", name, self.selection.n, self.learner)
