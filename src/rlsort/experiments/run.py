"""One run of an experiment, and what comes of it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from rlsort.code_names import bare_name
from rlsort.learning.streams import stream
from rlsort.schema import Row


class Run(NamedTuple):
    """A trial or a replicate, or one arm of it. This alone decides its random numbers."""

    section: str
    seed: int
    n: int
    number: int
    arm: str = ""

    def at(self, n: int) -> Run:
        return self._replace(n=n)

    def as_arm(self, arm: str) -> Run:
        return self._replace(arm=arm)

    def rng(self, *purpose: str | int) -> np.random.Generator:
        """With no arm, this is a stream that all of the run's arms share."""
        arm = [bare_name(self.arm)] if self.arm else []  # Wherever a user's code lives.
        return stream(self.seed, self.section, self.n, self.number, *arm, *purpose)


class Outcome(NamedTuple):
    run: Run
    rows: dict[str, list[Row]]  # By metrics file.
    learned: Any = None  # The Q-table or agent that it trained.


def numbered(section: str, seed: int, n: int, numbers: Iterable[int]) -> Iterator[Run]:
    return (Run(section, seed, n, number) for number in numbers)


def gather(
    outcomes: Iterable[Outcome], keep: Callable[[Outcome], object] | None = None
) -> dict[str, list[Row]]:
    """The rows of all outcomes, by metrics file. `keep` may save what each has learned."""
    rows: dict[str, list[Row]] = defaultdict(list)
    for outcome in outcomes:
        for file in outcome.rows:
            rows[file] += outcome.rows[file]
        if keep:
            keep(outcome)
        del outcome  # At n = 10, holding its table through the next run would double the memory.
    return rows
