"""The `strategic:` section of the config, and the slice of it that each job gets."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any, Literal, Self

from pydantic import Discriminator, Field, Tag, model_validator

from rlsort.code_names import as_typed
from rlsort.experiments.section import Part, Section, check_sweeps_of
from rlsort.learning.roster import Ability, AgentName, check_agent_takes
from rlsort.learning.settings import Evaluation, Learner, Policy
from rlsort.problem.moves import ANY, Moves, check_size
from rlsort.problem.rewards import SchemeName
from rlsort.schema import Count, Repeats, Settings, Share, Size, Sizes, Whole

REWARDS = ("delayed", "immediate")  # The paper's arms. The first is the baseline.
ReplicateCounts = Annotated[
    Annotated[Repeats, Tag("for every n")]
    | Annotated[dict[Size, Repeats], Field(min_length=1), Tag("by n")],
    Discriminator(lambda given: "by n" if isinstance(given, dict) else "for every n"),
]


class PassRate(Settings):
    success_rate: Share = 0.9
    window: Count = 100


class Task1Rules(Settings):
    bound_power: Annotated[Whole, Field(ge=1, le=4)] = 2
    table: Literal["fresh", "shared"] = "fresh"


class Task2Rules(Settings):
    bound_offset: Annotated[Whole, Field(ge=-9, le=10**6)] = 0
    relax: bool = True
    undo: Literal["list", "episode", "none"] = "list"
    iteration_budget: Count = 50
    episode_budget: Literal["fixed", "factorial"] = "fixed"


def check_training_set(n: int, lists: int, task: Task2Rules) -> None:
    if lists > (exist := math.factorial(n) - 1):
        raise ValueError(f"lists is {lists}, but n = {n} has only {exist} unsorted lists")
    if n + task.bound_offset < 1:
        raise ValueError(f"task2.bound_offset leaves no swap at n = {n}")


class Arms(Settings):
    rewards: tuple[SchemeName, ...] = REWARDS

    def arms(self) -> dict[str, str]:
        """Each reward with its parameters, by its name in the metrics. The baseline runs last."""
        return {as_typed(name): name for name in (*self.rewards[1:], self.rewards[0])}


class EitherTask(Arms):
    """What both tasks depend on."""

    agent: AgentName = "table"
    lists: int
    learner: Learner
    moves: Moves = ANY
    passing: PassRate


class Task1(EitherTask):
    rules: Task1Rules


class Task2(EitherTask):
    rules: Task2Rules


class Sweeps(Arms):
    """All that Table 5's sweeps of a table depend on."""

    count: int
    policy: Policy
    learner: Learner
    retraining: Task2 | None  # Set if each sweep has a training of its own.


class SweptTask2(Settings):
    training: Task2
    sweeps: Sweeps


class StrategicSettings(Section):
    sizes: Sizes = (6, 7, 8)
    agent: AgentName = "table"
    rewards: Annotated[tuple[SchemeName, ...], Field(min_length=2, max_length=20)] = REWARDS
    lists: Count = 40
    replicates: ReplicateCounts = {6: 400, 7: 40, 8: 20}
    sweeps: Repeats = 50
    kept: Repeats = 10
    batch: Count = 10
    learner: Learner = Field(default_factory=Learner)
    evaluation: Evaluation = Field(default_factory=Evaluation)
    moves: Moves = ANY
    passing: PassRate = Field(default_factory=PassRate)
    task1: Task1Rules = Field(default_factory=Task1Rules)
    task2: Task2Rules = Field(default_factory=Task2Rules)
    table5: Literal["one_table", "retrained"] = "one_table"

    @model_validator(mode="after")
    def _fits_the_smallest_size(self) -> Self:
        check_training_set(self.sizes[0], self.lists, self.task2)
        return self

    @model_validator(mode="after")
    def _arms_can_run(self) -> Self:
        check_sweeps_of(self.agent, self.evaluation)
        names = list(map(as_typed, self.rewards))
        if twice := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"rewards names {twice[0]} twice")
        return self

    def agent_name(self) -> str:
        return self.agent

    def check_moves(self) -> None:
        check_agent_takes(self.agent, self.moves)
        for n in self.sizes:
            check_size(self.moves, n, ". Change strategic.sizes.")

    def parts(self) -> Iterator[Part]:
        part = partial(Part, learner=self.learner, moves=self.moves)
        needs: tuple[Ability, ...] = ("pass rule",)
        if self.task2.undo != "none":
            needs += ("undo",)
        if self.task2.relax or self.task2.undo == "episode":
            needs += ("new task",)
        for reward in self.rewards:
            yield from (part("reward", reward, n) for n in self.sizes)
            yield part("agent", self.agent, self.sizes[0], reward=reward, needs=needs)

    def count(self, n: int) -> int:
        """The replicates at n. A size that is not listed has those of the nearest that is."""
        if isinstance(self.replicates, int):
            return self.replicates
        return self.replicates[min(self.replicates, key=lambda listed: abs(listed - n))]

    def _either_task(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in EitherTask.model_fields}

    def task_1(self) -> Task1:
        return Task1(**self._either_task(), rules=self.task1)

    def task_2(self) -> Task2:
        return Task2(**self._either_task(), rules=self.task2)

    def sweeping(self, n: int) -> Sweeps:
        return Sweeps(
            rewards=self.rewards,
            count=self.sweeps,
            policy=self.evaluation.at(n, self.learner),
            learner=self.learner,
            retraining=self.task_2() if self.table5 == "retrained" else None,
        )

    def swept_task_2(self, n: int) -> SweptTask2:
        return SweptTask2(training=self.task_2(), sweeps=self.sweeping(n))
