"""An abstraction whose size does not depend on n.

The agent sees six positions, and swaps two of them. The abstraction knows which items are
misplaced and where one of them belongs. It does not know which of the 15 swaps is any good.
"""

import numpy as np

from rlsort.problem.permutations import Array, all_lists, all_swaps
from rlsort.problem.space import Space, abstract_space

POINTERS = (
    "first misplaced",
    "its right neighbour",
    "its item's home",
    "last misplaced",
    "middle",
    "end",
)
PAIRS = np.array(all_swaps(len(POINTERS)))


def observe(lists: Array, many: int) -> tuple[Array, Array]:
    """Each list's row of the Q-table, and where its pointers stand.

    The row is the number of misplaced items: 2, 3, and so on up to `many` or more.
    """
    count, n = lists.shape
    misplaced = lists != np.arange(n, dtype=lists.dtype)
    first, last = misplaced.argmax(axis=1), n - 1 - misplaced[:, ::-1].argmax(axis=1)
    home, fixed = lists[np.arange(count), first], np.tile([n // 2, n - 1], (count, 1))
    rows = np.clip(np.count_nonzero(misplaced, axis=1), 2, many) - 2
    return rows, np.column_stack([first, first + 1, home, last, fixed])


def pointer_space(n: int) -> Space:
    rows, pointers = observe(all_lists(n), many=n)
    return abstract_space(n, rows, pointers[:, PAIRS])
