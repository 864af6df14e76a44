"""One combination of settings, as the summary needs it."""

from typing import Any

from rlsort.schema import Settings
from rlsort.variants.selected import Selected


class Point(Settings):
    label: str
    values: dict[str, Any]  # Each varied setting, by its dotted name.
    rows: Selected
