"""The `moves_study:` section of the config. Its defaults are in configs/moves.yaml."""

import math
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from rlsort.problem.moves import ANY, NAMED, REVERSING, Moves, check_size, checked_moves
from rlsort.problem.similarities import SIMILARITIES
from rlsort.schema import (
    MOST_POSITIONS,
    MOST_WIDTH,
    Ascending,
    Count,
    Repeats,
    Settings,
    Share,
    Whole,
)

Positions = Annotated[Whole, Field(ge=2, le=MOST_POSITIONS)]
EnoughForATest = Annotated[Repeats, Field(ge=3)]


class Problem(Settings):
    """A grid with those sides, or n positions under those moves."""

    grid: tuple[Positions, ...] = ()
    n: Positions | None = None
    moves: Moves = ANY

    @model_validator(mode="after")
    def _is_one_or_the_other(self) -> Self:
        if bool(self.grid) == bool(self.n) or (self.grid and self.moves != ANY):
            raise ValueError("give either `grid`, or `n` and `moves`")
        if self.size > MOST_POSITIONS:
            raise ValueError(f"that is {self.size} positions, and the most is {MOST_POSITIONS}")
        check_size(self.moves, self.size)
        return self

    @property
    def size(self) -> int:
        return self.n or math.prod(self.grid)

    @property
    def allowed(self) -> Moves:
        if not self.grid:
            return self.moves
        places = np.array(list(np.ndindex(self.grid)))
        return checked_moves(np.argwhere(abs(places[:, None] - places).sum(axis=2) == 1))


class PairTransfer(Settings):
    source: Problem
    target: Problem
    updates: Annotated[tuple[Count, ...], Field(min_length=1), Ascending]
    source_share: Share
    trials: EnoughForATest

    @model_validator(mode="after")
    def _both_swap_or_both_reverse(self) -> Self:
        if (self.source.moves in REVERSING) != (self.target.moves in REVERSING):
            raise ValueError("the source's and the target's moves must both swap, or both reverse")
        return self


class MovesSettings(Settings):
    sets: dict[Literal[*NAMED], Literal[*SIMILARITIES, "skip"]]  # type: ignore[valid-type]
    sizes: Annotated[
        tuple[Annotated[Whole, Field(ge=3, le=8)], ...], Field(min_length=1), Ascending
    ]
    trials: EnoughForATest
    replicates: EnoughForATest
    sweeps: Repeats
    iteration_budget: Count
    lists: Annotated[EnoughForATest, Field(le=10**5)]
    beams: Annotated[tuple[Annotated[Count, Field(le=MOST_WIDTH)], ...], Ascending]
    problems: dict[str, Problem | Literal["skip"]]
    transfer: PairTransfer

    @model_validator(mode="after")
    def _something_is_left(self) -> Self:
        for name in ("sets", "problems"):
            if all(choice == "skip" for choice in getattr(self, name).values()):
                raise ValueError(f"every one of `{name}` is skipped")
        return self
