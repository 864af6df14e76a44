"""What the config's section for any experiment has."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from rlsort.learning.roster import TABLE, Ability, is_table
from rlsort.learning.settings import Evaluation, Learner
from rlsort.problem.moves import ANY, Moves
from rlsort.schema import Count, Settings, Sizes


class Part(NamedTuple):
    """A place where the settings name code, which may be a user's own."""

    kind: Literal["reward", "mapping", "agent"]
    name: str
    n: int
    learner: Learner
    abstracted: bool = False  # Must a reward be alike for all lists of one cycle type?
    # How an agent must inherit, what rewards it, and what else it must be able to do.
    mapping: str = "none"
    reward: str = "immediate"
    needs: tuple[Ability, ...] = ()
    moves: Moves = ANY


def check_sweeps_of(agent: str, evaluation: Evaluation) -> None:
    if evaluation.policy == "learning" and not is_table(agent):
        raise ValueError("only the agent `table` can go on learning during a sweep")


class Section(Settings):
    """If it has a `learner`, an `evaluation` or `moves`, the shared ones are its defaults."""

    sizes: Sizes
    batch: Count = 30

    def agent_name(self) -> str:
        """What learns in its runs."""
        return TABLE

    def count(self, n: int) -> int:
        """The runs at n."""
        raise NotImplementedError

    def check_moves(self) -> None:
        """Only once its runs are wanted, since a graph need not suit the sizes of every study."""

    def parts(self) -> Iterator[Part]:
        yield from ()
