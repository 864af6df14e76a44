"""The bound and pass rule of Jwo et al. (2020), which the race shares."""

from typing import Annotated

from pydantic import Field

from rlsort.learning.agent import SUCCESS_RATE, WINDOW, Task
from rlsort.learning.settings import Learner
from rlsort.problem.moves import ANY, Moves
from rlsort.problem.optimum import scaled_bound
from rlsort.schema import Count, Settings, Share, Whole


class Passing(Settings):
    """Lines 2, 4 and 18 of Algorithm 1."""

    bound_offset: Annotated[Whole, Field(ge=-2, le=10**6)] = 1
    success_rate: Share = SUCCESS_RATE
    window: Count = WINDOW
    small_window: Count = 10
    small_up_to: Whole = 5
    first_check: Count | None = None

    def task(self, n: int, learner: Learner, reward: str, moves: Moves = ANY) -> Task:
        return Task(
            n,
            learner,
            reward,
            moves=moves,
            bound=scaled_bound(n + self.bound_offset, moves, n),
            window=self.small_window if n <= self.small_up_to else self.window,
            success_rate=self.success_rate,
            first_check=self.first_check,
        )
