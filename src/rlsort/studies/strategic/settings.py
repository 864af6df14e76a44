"""The `strategic:` section of the config, and the slice of it that each job gets."""

import math
from typing import Annotated, Any, Literal, Self

from pydantic import Discriminator, Field, Tag, model_validator

from rlsort.learning.settings import Evaluation, Learner, Policy
from rlsort.schema import Count, Repeats, Settings, Share, Size, Sizes, Whole

REWARDS = ("immediate", "delayed")
Replicates = Annotated[
    Annotated[Repeats, Tag("for every n")]
    | Annotated[dict[Size, Repeats], Field(min_length=1), Tag("by n")],
    Discriminator(lambda given: "by n" if isinstance(given, dict) else "for every n"),
]


class Passing(Settings):
    success_rate: Share = 0.9
    window: Count = 100


class Task1(Settings):
    bound_power: Annotated[Whole, Field(ge=1, le=4)] = 2
    table: Literal["fresh", "shared"] = "fresh"


class Task2(Settings):
    bound_offset: Annotated[Whole, Field(ge=-9, le=10**6)] = 0
    relax: bool = True
    undo: Literal["list", "episode", "none"] = "list"
    iteration_budget: Count = 50
    episode_budget: Literal["fixed", "factorial"] = "fixed"


def check_training_set(n: int, lists: int, task: Task2) -> None:
    if lists > (exist := math.factorial(n) - 1):
        raise ValueError(f"lists is {lists}, but n = {n} has only {exist} unsorted lists")
    if n + task.bound_offset < 1:
        raise ValueError(f"task2.bound_offset leaves no swap at n = {n}")


class Replicate(Settings):
    """What both tasks depend on."""

    seed: int
    n: int
    lists: int
    learner: Learner
    passing: Passing


class Retraining(Settings):
    replicate: Replicate
    task2: Task2


class Sweeps(Settings):
    """All that Table 5's sweeps depend on."""

    seed: int
    count: int
    policy: Policy
    learner: Learner
    retraining: Retraining | None  # Set if each sweep has a training of its own.


# The 2 × 2 control for the paper's two devices: each cell's settings of Task 2.
CELLS: dict[str, dict[str, Any]] = {
    "relax_and_undo": {"relax": True, "undo": "list"},
    "no_relaxing": {"relax": False, "undo": "list"},
    "no_undoing": {"relax": True, "undo": "none"},
    "neither": {"relax": False, "undo": "none"},
}


class Ablation(Settings):
    """Task 2 without relaxing, without undoing, and without either."""

    replicates: Annotated[Whole, Field(ge=0, le=100_000)] = 12
    iteration_budget: Count = 10


class Procedure(Settings):
    """What the flowchart of Task 2 shows."""

    lists: int
    passing: Passing
    task2: Task2
    budget: int


class StrategicSettings(Settings):
    sizes: Sizes = (6, 7, 8)
    lists: Count = 40
    replicates: Replicates = {6: 400, 7: 40, 8: 20}
    sweeps: Repeats = 50
    kept: Repeats = 10
    batch: Count = 10
    learner: Learner = Field(default_factory=Learner)
    evaluation: Evaluation = Field(default_factory=Evaluation)
    passing: Passing = Field(default_factory=Passing)
    task1: Task1 = Field(default_factory=Task1)
    task2: Task2 = Field(default_factory=Task2)
    ablation: Ablation = Field(default_factory=Ablation)
    table5: Literal["one_table", "retrained"] = "one_table"

    @model_validator(mode="after")
    def _fits_the_smallest_size(self) -> Self:
        check_training_set(self.sizes[0], self.lists, self.task2)
        return self

    def count(self, n: int) -> int:
        """The replicates at n. A size that is not listed has those of the nearest that is."""
        if isinstance(self.replicates, int):
            return self.replicates
        return self.replicates[min(self.replicates, key=lambda listed: abs(listed - n))]

    def procedure(self) -> Procedure:
        budget = self.learner.episode_budget
        return Procedure(lists=self.lists, passing=self.passing, task2=self.task2, budget=budget)

    def replicate(self, seed: int, n: int) -> Replicate:
        return Replicate(
            seed=seed, n=n, lists=self.lists, learner=self.learner, passing=self.passing
        )

    def sweeping(self, seed: int, n: int) -> Sweeps:
        retraining = Retraining(replicate=self.replicate(seed, n), task2=self.task2)
        return Sweeps(
            seed=seed,
            count=self.sweeps,
            policy=self.evaluation.at(n, self.learner),
            learner=self.learner,
            retraining=retraining if self.table5 == "retrained" else None,
        )
