"""What the config's section for any experiment has."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from rlsort.learning.settings import Learner
from rlsort.schema import Count, Settings, Sizes


class Part(NamedTuple):
    """A place where the settings name code, which may be a user's own."""

    kind: Literal["reward", "mapping", "agent"]
    name: str
    n: int
    learner: Learner
    mapping: str = "none"  # How an agent must inherit.


class Section(Settings):
    """If it has a `learner` or an `evaluation`, the shared ones are its defaults."""

    sizes: Sizes
    batch: Count = 30

    def count(self, n: int) -> int:
        """The runs at n."""
        raise NotImplementedError

    def parts(self) -> Iterator[Part]:
        yield from ()
