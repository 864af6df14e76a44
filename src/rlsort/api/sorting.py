"""One list's swaps, each with the reason for it."""

import html
from collections.abc import Iterator
from itertools import islice
from typing import Any, Literal, NamedTuple

import numpy as np

from rlsort.learning.agent import Valuer, checked_values
from rlsort.learning.policy import choose, exploring_below
from rlsort.learning.rollout import pick
from rlsort.learning.rows import current_rows
from rlsort.learning.settings import Policy
from rlsort.learning.table import QTable
from rlsort.problem.permutations import (
    Array,
    all_swaps,
    as_permutation,
    fewest_swaps,
    rank_of_any,
    splits,
)

MOST_VALUES = 45  # Every swap of 10 items. Above that, a choice keeps only the best.
MOST_SHOWN = 50
Why = Literal["learned", "explored", "guessed"]


class Swap(NamedTuple):
    i: int  # Positions count from 1, as in the papers.
    j: int
    items: list[Any]  # The list after the swap.


class Choice(Swap):
    """A `Swap`, with what lay behind it."""

    why: Why
    detour: bool  # It left the list one swap further from sorted, and not one nearer.
    _values: Array
    _actions: Array  # Those that `_values` are for.

    @property
    def values(self) -> dict[tuple[int, int], float]:
        """By swap, in the list before this one. The best come first."""
        swaps, order = all_swaps(len(self.items)), np.argsort(-self._values, kind="stable")
        positions = ((i + 1, j + 1) for i, j in map(swaps.__getitem__, self._actions[order]))
        return dict(zip(positions, self._values[order].tolist(), strict=True))

    @property
    def reason(self) -> str:
        tied = int((self._values == self._values.max()).sum())
        among = f", among {tied} that tie" * (self.why == "learned" and tied > 1)
        return self.why + among + ": a detour" * self.detour


class Sorting:
    """An iterator of `Swap`. Showing it in a notebook uses none of them up."""

    def __init__(
        self, valuer: Valuer, items: list[Any], policy: Policy, rng: np.random.Generator
    ) -> None:
        self._valuer, self._items, self._policy, self._rng = valuer, items, policy, rng
        self._start = as_permutation(items)
        self.fewest_swaps = int(fewest_swaps(self._start))
        self._first: list[Choice] = []  # As many as a notebook shows.
        self._given, self._later = 0, self._play()

    def __repr__(self) -> str:
        return f"Sorting(n={len(self._items)}, fewest_swaps={self.fewest_swaps})"

    def __iter__(self) -> "Sorting":
        return self

    def __next__(self) -> Choice:
        swap = self._first[self._given] if self._given < len(self._first) else next(self._later)
        self._given += 1
        return swap

    def _choose(self, current: Array) -> tuple[int, Why, Array]:
        if not isinstance(table := self._valuer, QTable):
            (values,) = checked_values(self._valuer, current[None])
            ((action,), (explored,)) = pick((values == values.max())[None], self._policy, self._rng)
            seen = True
        else:
            rows, state = current_rows(table), table.space.state_of_rank[rank_of_any(current)]
            draw = self._rng.integers(2**32, dtype=np.uint32)
            exploring = exploring_below(self._policy.greedy_probability)
            action = choose(rows.ties[state], table.shape[1], draw, exploring)
            values, seen, explored = rows.values[state], rows.written[state], draw < exploring
        knows = seen and values.min() < values.max()
        return action, "explored" if explored else "learned" if knows else "guessed", values

    def _play(self) -> Iterator[Choice]:
        current, ordered, left = self._start.tolist(), sorted(self._items), self.fewest_swaps
        swaps = all_swaps(len(current))
        every = np.arange(len(swaps))
        for _ in range(self._policy.cap):
            if not left:
                return
            action, why, values = self._choose(np.array(current))
            i, j = swaps[action]
            detour = not splits(current, i, j)
            current[i], current[j], left = current[j], current[i], left + (1 if detour else -1)
            swap = Choice(i + 1, j + 1, [ordered[item] for item in current])
            many = len(every) > MOST_VALUES
            kept = np.sort(values.argpartition(-MOST_VALUES)[-MOST_VALUES:]) if many else every
            swap.why, swap.detour = why, detour
            swap._actions, swap._values = kept, values[kept].astype(float)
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
        return f"<table>{''.join(rows)}</table><p>The optimum is {self.fewest_swaps}.{more}</p>"
