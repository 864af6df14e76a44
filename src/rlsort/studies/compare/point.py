"""One combination of settings, as the summary needs it."""

from typing import Any

from rlsort.schema import Settings
from rlsort.variants.selected import Selected


class Point(Settings):
    label: str
    values: dict[str, Any]  # Each varied setting, by its dotted name.
    place: dict[str, str]  # Its value on each axis, as a reader sees it.
    rows: Selected
    any_swap: bool = True
    rewards: list[str] = []  # The arms of Lin et al. (2020),
    cells: dict[str, Selected] = {}  # and the runs of their ablation.
