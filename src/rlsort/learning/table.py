"""The Q-table."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from rlsort.errors import InputError
from rlsort.problem.blocks import in_blocks
from rlsort.problem.moves import ANY, GivenMoves, checked_moves, described, move_set
from rlsort.problem.permutations import Array, as_list, as_permutation, rank, whole
from rlsort.problem.space import Space, sorting_space
from rlsort.schema import LARGEST, MAX_N

CACHE_LINE = 64


class Rows(NamedTuple):
    """The table as the kernels see it, a row per state."""

    values: Array
    summaries: Any  # An array of records, whose fields a kernel reads as attributes.


class RandomStart(NamedTuple):
    """Initial values, uniform in [0, scale). A file stores these two numbers in their place."""

    seed: int
    scale: float

    def values(self, first: int, count: int) -> Array:
        """`count` initial values, starting at entry `first` of the dense table."""
        bits = np.random.PCG64(self.seed)  # NumPy keeps raw streams the same in every version.
        bits.advance(first)
        return np.asarray((bits.random_raw(count) >> 11) * 2.0**-53 * self.scale)


def mask_type(actions: int) -> type:
    return np.uint32 if actions <= 32 else np.uint64


def zeros_in_lines(count: int, kind: np.dtype) -> Array:
    """They start where a cache line does, so that a small record is not split between two."""
    memory = np.zeros(count * kind.itemsize + CACHE_LINE, np.uint8)
    return np.ndarray(count, kind, memory, -memory.ctypes.data % CACHE_LINE)


def _untrained(states: int, actions: int) -> Array:
    """Summaries, which save scanning a row at each step. A mask has a bit per action."""
    mask = mask_type(actions)
    fields = [
        ("best", float),
        ("runner_up", float),  # No value is higher, apart from the best.
        ("ties", mask),  # The actions whose value is the best.
        ("written", mask),  # The entries ever updated.
        ("noted", mask),  # Those in the journal.
        ("parted", mask),  # Those that may have a gap.
    ]
    summaries = zeros_in_lines(states, np.dtype(fields, align=True))
    summaries["runner_up"], summaries["ties"] = -np.inf, 2**actions - 1
    return summaries


class QTable:
    """Q[s, a] for lists of n items, and the record of which entries were ever written."""

    def __init__(
        self, n: int | Space, random_start: RandomStart | None = None, *, moves: GivenMoves = ANY
    ) -> None:
        if random_start:
            seed, scale = random_start
            if not abs(float(scale)) <= LARGEST:
                raise InputError("the scale of random values must be finite, and within ±1e100")
            random_start = RandomStart(whole("the seed", seed, 0, 2**128), float(scale))
        if not isinstance(n, Space):
            n = sorting_space(whole("n", n, 2, MAX_N), checked_moves(moves))
        self.space, self.n, self.moves = n, n.n, n.moves
        self.random_start = random_start
        self.shape = states, _ = self.space.shape
        self.rows = Rows(np.zeros(self.shape), _untrained(*self.shape))
        # Double Q-learning's two estimates are values + gaps and values - gaps.
        self.gaps: Array | None = None
        self.estimates: Array | None = None  # Their summaries, while only it changes the table.
        self.stale: list[Array] = []  # Rows set from Python, whose `best` is out of date.
        if random_start:
            for ranks in self.blocks():
                self.rows.values[self.space.state_of_rank[ranks]] = self.initial(ranks)
            self.stale.append(np.arange(states, dtype=np.uint32))

    def __repr__(self) -> str:
        moves = f", moves={described(self.moves)!r}" * (self.moves != ANY)
        return f"QTable(n={self.n}{moves}, brain_capacity={self.brain_capacity:.4f})"

    @property
    def swaps(self) -> tuple[tuple[int, int], ...]:
        """Each column's two positions, from 0."""
        return move_set(self.moves, self.n).pairs

    @property
    def written_masks(self) -> Array:
        return np.asarray(self.rows.summaries["written"])

    @property
    def brain_capacity(self) -> float:
        """The share of entries ever written, inherited ones included."""
        return int(np.bitwise_count(self.written_masks).sum()) / self.rows.values.size

    @property
    def nonzero_share(self) -> float:
        return int(np.count_nonzero(self.rows.values.view(np.int64) != 0)) / self.rows.values.size

    def dense(self, *mistaken: Any, ranks: Array | slice = slice(None)) -> Array:
        """A copy of the values: lists in lexicographic order, by swaps (1,2), (1,3), ..."""
        if mistaken:
            raise InputError("dense() gives the whole table. For one list, use q_values(items).")
        states = self.space.state_of_rank[ranks]
        values = np.empty((len(states), self.shape[1]))
        for block in in_blocks(*values.shape):
            values[block] = self.rows.values[states[block]]
        return values

    def q_values(self, lists: Iterable[Any]) -> Array:
        """The value of each swap, for one list of any n distinct items, or a row for each list."""
        given = lists if isinstance(lists, np.ndarray) else as_list(lists)
        if len(given) and all(isinstance(row, list | np.ndarray) for row in given[:1]):
            rows = np.asarray(given)
            if rows.shape[1:] != (self.n,) or not (np.diff(np.sort(rows)) > 0).all():
                raise InputError(f"each row must be a list of {self.n} distinct numbers")
            ranks = rank(rows)
        else:
            ranks = rank(as_permutation(given, self.n))
        states = self.space.state_of_rank[ranks]
        return np.array(
            self.rows.values[states if self.space.rows is None else self.space.rows[states]]
        )

    def best_swaps(self, items: Iterable[Any]) -> list[tuple[int, int]]:
        """The swaps that share the best value for that list. Positions count from 1."""
        values = self.q_values(as_permutation(items, self.n))
        best = np.flatnonzero(values == values.max())
        return [(i + 1, j + 1) for i, j in map(self.swaps.__getitem__, best)]

    def written(self, *mistaken: Any, ranks: Array | slice = slice(None)) -> Array:
        """True where an entry of `dense()` was ever written."""
        if mistaken:
            raise InputError("written() gives the whole table. Index it by rlsort.rank_of(items).")
        masks = self.written_masks[self.space.state_of_rank[ranks]]
        octets = masks.astype(f"<u{masks.itemsize}")[:, None].view(np.uint8)
        return np.unpackbits(octets, axis=1, count=self.shape[1], bitorder="little").view(bool)

    def put(
        self, ranks: Array, actions: Array, values: Array, written: Array, gaps: Array | None = None
    ) -> None:
        """Set single entries of the dense table."""
        if not all(
            (np.abs(part) < LARGEST**2).all() for part in (values, gaps) if part is not None
        ):
            raise InputError("Q-values must be finite, and far from overflowing")
        states = self.space.state_of_rank[ranks]
        self.rows.values[states, actions] = values
        mask = self.written_masks.dtype
        np.bitwise_or.at(self.written_masks, states, written.astype(mask) << actions.astype(mask))
        if gaps is not None:
            self.double()[states, actions] = gaps
        self.stale.append(np.flatnonzero(np.bincount(states)).astype(np.uint32))

    def clear(self) -> None:
        """Back to a table of zeros, without asking for new memory."""
        self.rows.values.fill(0)
        self.rows = self.rows._replace(summaries=_untrained(*self.shape))
        if self.gaps is not None:
            self.gaps.fill(0)
        self.random_start = None

    def double(self) -> Array:
        """`gaps`, which start at zero on first use."""
        if self.gaps is None:
            self.gaps = np.zeros(self.shape)
        return self.gaps

    def blocks(self) -> list[Array]:
        """All ranks, in blocks small enough to copy."""
        ranks = np.arange(self.shape[0])
        return np.array_split(ranks, 1 + len(ranks) // 8192)

    def initial(self, block: Array) -> Array:
        """What a block of the dense table held before any learning or transfer."""
        actions = self.shape[1]
        if not self.random_start:
            return np.zeros((1, actions))
        values = self.random_start.values(int(block[0]) * actions, len(block) * actions)
        return values.reshape(-1, actions)
