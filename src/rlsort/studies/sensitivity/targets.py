"""The fixed names of the sensitivity study."""

from typing import Any, NamedTuple

# The 2 × 2 control for the strategic paper's two devices.
ABLATION: dict[str, dict[str, Any]] = {
    name: {"strategic": {"task2": {"relax": relax, "undo": undo}}}
    for name, relax, undo in (
        ("relax_and_undo", True, "list"),
        ("no_relaxing", False, "list"),
        ("no_undoing", True, "none"),
        ("neither", False, "none"),
    )
}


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
