"""All that the rest of rlsort knows about an experiment."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from rlsort.experiments.cost import Cost
from rlsort.experiments.run import Outcome, numbered
from rlsort.experiments.section import Section
from rlsort.schema import Metrics, Schema, Settings

if TYPE_CHECKING:
    import pandas as pd


class Measures(NamedTuple):
    """What a comparison sets side by side."""

    per_run: Callable[[Metrics], pd.DataFrame]  # A row for each n, arm and run,
    columns: Schema  # with these columns.
    # Each measure's column, and which of the rows met a budget or a cap that bears on it.
    met_a_cap: Mapping[str, Callable[[pd.DataFrame], pd.Series[bool]]]
    arm: str | None = None  # The column that tells a run's arms apart, if it has several.
    caveat: str = ""  # For whoever reads them.


@dataclass(frozen=True, eq=False, kw_only=True)
class Experiment:
    name: str
    study: str  # Its name in `compare.study`. Those that share one are compared together.
    section: str  # Its key in the config,
    model: type[Section]  # and the settings under that key.
    settings: Callable[[Any, int], Settings]  # From those and n, all that its rows depend on.
    # `module:name` of a function from those `settings` and some `runs` to their outcomes. It goes
    # by name, so that planning a run need not wait for Numba.
    function: str
    unit: str  # The column that numbers its runs.
    files: Mapping[str, Schema]  # Its metrics.
    measures: Measures
    cost: Cost
    chained: bool = False  # Does a run at n give the rows of the smaller sizes too?
    keeps_tables: bool = False  # Does the replication cache its first runs' Q-tables?
    unaffected: Mapping[str, set[str]] = field(default_factory=dict)  # By file: these `settings`.

    def perform(
        self, settings: Settings, seed: int, n: int, numbers: Iterable[int]
    ) -> Iterator[Outcome]:
        function: Callable[..., Iterator[Outcome]] = resolve_name(self.function)
        return function(settings, numbered(self.section, seed, n, numbers))
