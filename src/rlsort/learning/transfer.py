"""Starting a Q-table for n items from one for n - 1."""

import itertools
from functools import lru_cache

import numpy as np

from rlsort.errors import InputError
from rlsort.learning.mappings import MAPPINGS, Mapping
from rlsort.learning.table import QTable, RandomStart
from rlsort.problem.permutations import Array, all_swaps, rank


@lru_cache(maxsize=2)
def _overlays(mapping: Mapping, n: int) -> list[tuple[Array, Array, Array]]:
    """The mapping as target ranks, source ranks, and the target's column for each swap."""
    return [
        (
            rank(overlay.lists),
            rank(overlay.sources),
            np.array([all_swaps(n).index(s) for s in itertools.combinations(overlay.positions, 2)]),
        )
        for overlay in mapping(n)
    ]


def transfer(
    source: QTable, mapping: str | Mapping = "append", random_start: RandomStart | None = None
) -> QTable:
    """A new table for one item more. Entries that do not transfer are zero, or random."""
    if isinstance(mapping, str):
        if mapping not in MAPPINGS:
            raise InputError(f"unknown mapping {mapping!r}; choose from {', '.join(MAPPINGS)}")
        mapping = MAPPINGS[mapping]
    target = QTable(source.n + 1, random_start)
    layers = [(source.rows.values, target.rows.values)]
    if source.gaps is not None:
        layers.append((source.gaps, target.double()))
    opinions = np.zeros(target.shape, np.uint8)

    for ranks, source_ranks, columns in _overlays(mapping, target.n):
        bits = (1 << columns).astype(target.rows.written.dtype)
        for first in range(0, len(ranks), 4096):
            block = slice(first, first + 4096)
            states = target.space.state_of_rank[ranks[block]]
            source_states = source.space.state_of_rank[source_ranks[block]]
            entries = states[:, None].astype(np.int64) * target.shape[1] + columns
            count = opinions.take(entries) + 1
            opinions.put(entries, count)
            for old, new in layers:
                mean = np.where(count > 1, new.take(entries), 0.0)
                new.put(entries, mean + (old[source_states] - mean) / count)
            target.rows.written[states] |= source.written(source_ranks[block]) @ bits
    target.stale.append(np.flatnonzero(opinions.any(axis=1)).astype(np.uint32))
    return target
