"""The `sensitivity:` section of the config. Its defaults are in configs/sensitivity.yaml."""

from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints

from rlsort.schema import Count, Repeats, Settings

ReadingName = Annotated[str, StringConstraints(pattern=r"^\w[\w.-]*$", max_length=60)]
EnoughRuns = Annotated[Repeats, Field(ge=3)]


class Search(Settings):
    """A hunt for a reading that explains one published result."""

    candidates: Count
    runs: EnoughRuns
    grid: dict[str, Annotated[list[Any], Field(min_length=1)]]


class Searches(Settings):
    finalists: Count
    n5_column: Search
    capacities: Search
    table2: Search


class SensitivitySettings(Settings):
    runs: EnoughRuns | None
    alternative_runs: EnoughRuns
    ablation_replicates: EnoughRuns
    batch: Count
    readings: dict[ReadingName, dict[str, Any] | Literal["skip"]]
    search: Searches
