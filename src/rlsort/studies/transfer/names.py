"""File names, numbered as in the paper."""

from collections.abc import Iterable

TITLE = "Jwo et al. (2020): transfer"
PAPER_SIZES = (5, 6, 7, 8)


def trials_table(n: int) -> str:
    return f"table{n - 4}" if n in PAPER_SIZES else f"table_n{n}"


def tables(sizes: Iterable[int]) -> list[str]:
    return [*map(trials_table, sizes), "table5"]
