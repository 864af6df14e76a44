"""Learning a pair table."""

import sys

import numpy as np
from tqdm import tqdm

from rlsort.errors import InputError
from rlsort.learning.pair_table import learning
from rlsort.learning.pair_table.symmetry import inherit
from rlsort.learning.pair_table.table import PairTable
from rlsort.problem.moves import ANY, GivenMoves
from rlsort.problem.permutations import whole

__all__ = ["PairTable", "learn"]


def learn(
    n: int,
    moves: GivenMoves = ANY,
    *,
    seed: int | np.random.Generator | None = None,
    updates: int | None = None,
    source: PairTable | None = None,
    progress: bool = True,
) -> PairTable:
    """Train a pair table for n positions from the win alone, from zeros or from `source`."""
    table, rng = PairTable(n, moves=moves), np.random.default_rng(seed)
    usual = learning.usual_updates(table.move_set)
    updates = whole("updates", usual if updates is None else updates, 0, 10**12)
    if source is not None:
        if not isinstance(source, PairTable) or source.board.reverses != table.board.reverses:
            raise InputError("source must be a pair table whose moves also swap, or also reverse")
        inherit(table, source)
    # In a log, each redrawing of the bar would stay.
    pause = 0.1 if sys.stderr and sys.stderr.isatty() else 10
    with tqdm(
        desc="Learning", total=updates, unit_scale=True, mininterval=pause, disable=not progress
    ) as bar:
        learning.learn(table, updates, rng, bar.update)
    return table
