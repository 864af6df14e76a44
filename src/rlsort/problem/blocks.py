"""Large arrays, a block at a time. Python hears Ctrl-C only between two calls of NumPy."""

MOST_VALUES = 2**22  # In one block. An agent's draws come by the block, so results depend on it.


def in_blocks(rows: int, width: int = 1) -> list[slice]:
    """At least one slice, for that many rows of `width` values each."""
    size = max(1, MOST_VALUES // width)
    return [slice(first, first + size) for first in range(0, rows or 1, size)]
