"""One list's swaps, each with the reason for it."""

import html
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Any, Literal, NamedTuple

import numpy as np

from rlsort.learning.agent import Valuer, checked_values
from rlsort.learning.pair_table.beam import Solution
from rlsort.learning.policy import choose, exploring_below
from rlsort.learning.rollout import pick
from rlsort.learning.rows import current_rows
from rlsort.learning.settings import Policy
from rlsort.learning.table import QTable
from rlsort.problem.moves import Moves, move_set
from rlsort.problem.optimum import fewest_moves
from rlsort.problem.permutations import Array, as_permutation, rank_of_any

MOST_VALUES = 45  # Every swap of 10 items. Above that, a choice keeps only the best.
MOST_SHOWN = 50
Why = Literal["learned", "explored", "guessed", "fallback"]


class Swap(NamedTuple):
    i: int  # Positions count from 1, as in the papers.
    j: int
    items: list[Any]  # The list after the swap.


class Choice(Swap):
    """A `Swap`, with what lay behind it."""

    why: Why
    _moves: Moves
    _values: Array = np.empty(0)  # A beam judges whole paths, and so has none.
    _actions: Array = np.empty(0, int)  # Those that `_values` are for.

    @property
    def detour(self) -> bool:
        """Is it known to have left the list no nearer to sorted?"""
        after = as_permutation(self.items).tolist()
        move_set(self._moves, len(after)).make(before := list(after), self.i - 1, self.j - 1)
        fewest = fewest_moves(self._moves, np.array([before, after]))
        return fewest is not None and bool(fewest[1] >= fewest[0])

    @property
    def values(self) -> dict[tuple[int, int], float]:
        """By swap, in the list before this one. The best come first."""
        swaps = move_set(self._moves, len(self.items)).pairs
        order = np.argsort(-self._values, kind="stable")
        positions = ((i + 1, j + 1) for i, j in map(swaps.__getitem__, self._actions[order]))
        return dict(zip(positions, self._values[order].tolist(), strict=True))

    @property
    def reason(self) -> str:
        tied = int((self._values == self._values.max(initial=-np.inf)).sum())
        among = f", among {tied} that tie" * (self.why == "learned" and tied > 1)
        return self.why + among + ": a detour" * self.detour


class Sorting:
    """An iterator of `Swap`. Showing it in a notebook uses none of them up."""

    fell_back = False  # Did a fallback have to finish what a beam began?

    def __init__(self, items: list[Any], start: Array, moves: Moves) -> None:
        self._items, self._start, self._moves = items, start, moves
        self._move_set = move_set(moves, len(items))
        self._first: list[Choice] = []  # As many as a notebook shows.
        self._given, self._later = 0, self._play()

    @cached_property
    def fewest_swaps(self) -> int | None:
        """Nothing where the optimum is not known."""
        fewest = fewest_moves(self._moves, self._start)
        return None if fewest is None else int(fewest)

    def __repr__(self) -> str:
        return f"Sorting(n={len(self._items)}, fewest_swaps={self.fewest_swaps})"

    def __iter__(self) -> Sorting:
        return self

    def __next__(self) -> Choice:
        swap = self._first[self._given] if self._given < len(self._first) else next(self._later)
        self._given += 1
        return swap

    def _decide(self) -> Iterator[tuple[int, int, dict[str, Any]]]:
        """Each move's positions from 0, and the attributes of its `Choice`."""
        raise NotImplementedError

    def _play(self) -> Iterator[Choice]:
        items = list(self._items)
        for i, j, behind in self._decide():
            self._move_set.make(items, i, j)
            swap = Choice(i + 1, j + 1, items.copy())
            vars(swap).update(behind, _moves=self._moves)
            if len(self._first) <= MOST_SHOWN:
                self._first.append(swap)
            yield swap

    def _repr_html_(self) -> str:
        def row(*cells: Any, tag: str = "td") -> str:
            texts = (html.escape(str(cell)) for cell in cells)
            return f"<tr>{''.join(f'<{tag} style=text-align:left>{t}</{tag}>' for t in texts)}</tr>"

        list(islice(self._later, MOST_SHOWN + 1 - len(self._first)))
        rows = [
            row("", "Swap", "List", "Why", "Best values", tag="th"),
            row(0, "", " ".join(map(str, self._items)), "", ""),
        ]
        for count, swap in enumerate(self._first[:MOST_SHOWN], 1):
            best = (f"a{pair} {value:.3g}" for pair, value in islice(swap.values.items(), 3))
            listed = " ".join(map(str, swap.items))
            rows.append(row(count, f"a{swap[:2]}", listed, swap.reason, "; ".join(best)))
        more = f" These are the first {MOST_SHOWN} swaps." * (len(self._first) > MOST_SHOWN)
        fewest = "not known" if self.fewest_swaps is None else self.fewest_swaps
        return f"<table>{''.join(rows)}</table><p>The optimum is {fewest}.{more}</p>"


class PolicySorting(Sorting):
    def __init__(
        self,
        items: list[Any],
        start: Array,
        moves: Moves,
        valuer: Valuer,
        policy: Policy,
        rng: np.random.Generator,
    ) -> None:
        super().__init__(items, start, moves)
        self._valuer, self._policy, self._rng = valuer, policy, rng

    def _choose(self, current: Array) -> tuple[int, Why, Array]:
        if not isinstance(table := self._valuer, QTable):
            (values,) = checked_values(self._valuer, current[None], self._moves)
            ((action,), (explored,)) = pick((values == values.max())[None], self._policy, self._rng)
            seen = True
        else:
            rows, state = current_rows(table), table.space.state_of_rank[rank_of_any(current)]
            draw = self._rng.integers(2**32, dtype=np.uint32)
            exploring = exploring_below(self._policy.greedy_probability)
            summary = rows.summaries[state]
            action = choose(summary["ties"], table.shape[1], draw, exploring)
            values, seen, explored = rows.values[state], summary["written"], draw < exploring
        knows = seen and values.min() < values.max()
        return action, "explored" if explored else "learned" if knows else "guessed", values

    def _decide(self) -> Iterator[tuple[int, int, dict[str, Any]]]:
        current, swaps = self._start.tolist(), self._move_set.pairs
        every, goal = np.arange(len(swaps)), sorted(current)
        for _ in range(self._policy.cap):
            if current == goal:
                return
            action, why, values = self._choose(np.array(current))
            self._move_set.make(current, *swaps[action])
            many = len(every) > MOST_VALUES
            kept = np.sort(values.argpartition(-MOST_VALUES)[-MOST_VALUES:]) if many else every
            behind = {"why": why, "_actions": kept, "_values": values[kept].astype(float)}
            yield *swaps[action], behind


class BeamSorting(Sorting):
    def __init__(self, items: list[Any], start: Array, moves: Moves, solution: Solution) -> None:
        super().__init__(items, start, moves)
        self._solution, self.fell_back = solution, solution.searched < len(solution.moves)

    def _decide(self) -> Iterator[tuple[int, int, dict[str, Any]]]:
        for step, (i, j) in enumerate(self._solution.moves):
            yield i, j, {"why": "learned" if step < self._solution.searched else "fallback"}
