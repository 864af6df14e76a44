"""The published results that the default reading misses, and that a search tries to explain."""

from typing import NamedTuple


class Sought(NamedTuple):
    title: str
    study: str
    sizes: tuple[int, ...]
    items: str  # A regular expression for its rows of numbers.parquet.


SOUGHT = {
    "n5_column": Sought("Transfer paper, n = 5", "transfer", (5,), r"table1\."),
    "capacities": Sought(
        "Transfer paper, brain capacities", "transfer", (5, 6, 7, 8), r"table[1-4]\..*Capacity"
    ),
    "table2": Sought(
        "Strategic paper, Table 2", "strategic", (6,), r"table2\..*(successes|iterat)"
    ),
}
