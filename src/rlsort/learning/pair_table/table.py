"""The pair table, and its file."""

from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np

from rlsort.errors import REMAKE, InputError
from rlsort.files import atomic
from rlsort.problem.moves import ANY, GivenMoves, checked_moves, described, move_set
from rlsort.problem.permutations import Array, whole
from rlsort.schema import MOST_POSITIONS

FORMAT = 1


class PairWeights(NamedTuple):
    """A placement is an item at a position, and is numbered position × n + item."""

    singles: Array  # [placement]
    pairs: Array  # [placement, placement]: symmetric, and 0 for two that share a position or item.


class Board(NamedTuple):
    """The moves, as the kernels see them."""

    pairs: Array  # [action, end]
    reverses: bool
    action_of: Array  # [i, j], or -1 where that is no move.


class PairTable:
    """It estimates the moves to go as the sum of a list's single and pair weights."""

    def __init__(self, n: int, *, moves: GivenMoves = ANY) -> None:
        self.n, self.moves = whole("n", n, 2, MOST_POSITIONS), checked_moves(moves)
        self.move_set, placements = move_set(self.moves, self.n), self.n**2
        self.weights = PairWeights(
            np.zeros(placements, np.float32), np.zeros((placements, placements), np.float32)
        )
        self.updates = 0  # What its learning cost, with that of any source.

    def __repr__(self) -> str:
        return f"PairTable(n={self.n}, moves={described(self.moves)!r}, updates={self.updates})"

    @cached_property
    def board(self) -> Board:
        pairs, action_of = self.move_set.array, np.full((self.n, self.n), -1)
        action_of[pairs[:, 0], pairs[:, 1]] = np.arange(len(pairs))
        return Board(pairs, self.move_set.reverses, action_of)


def save_pair_table(table: PairTable, path: str | PathLike[str]) -> None:
    about: dict[str, Any] = {"rlsort_pair_table": FORMAT, "n": table.n, "updates": table.updates}
    with atomic(Path(path)) as scratch, scratch.open("wb") as file:
        np.savez(file, moves=np.array(table.moves), **about, **table.weights._asdict())


def load_pair_table(path: str | PathLike[str]) -> PairTable:
    try:
        with Path(path).open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            if (version := arrays["rlsort_pair_table"].item()) == FORMAT:
                table = PairTable(arrays["n"].item(), moves=arrays["moves"].tolist())
                table.updates = arrays["updates"].item()
                for name, weights in table.weights._asdict().items():
                    weights[:] = arrays[name].reshape(weights.shape)
                return table
    except (BadZipFile, EOFError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path} is cut short or is not an rlsort table. {REMAKE}") from error
    raise InputError(f"{path} has pair table format {version}. Upgrade rlsort.")
