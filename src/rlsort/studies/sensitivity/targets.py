"""The fixed names of the sensitivity study."""

from typing import NamedTuple


class Target(NamedTuple):
    """A published result that a search tries to explain."""

    title: str
    study: str
    sizes: tuple[int, ...]
    items: str  # A regular expression for its rows of numbers.parquet.


TARGETS = {
    "n5_column": Target("Transfer paper, n = 5", "transfer", (5,), r"table1\."),
    "capacities": Target(
        "Transfer paper, brain capacities", "transfer", (5, 6, 7, 8), r"table[1-4]\..*Capacity"
    ),
    "table2": Target(
        "Strategic paper, Table 2", "strategic", (6,), r"table2\..*(successes|iterat)"
    ),
}
