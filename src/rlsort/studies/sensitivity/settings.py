"""The `sensitivity:` section of the config."""

from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints

from rlsort.schema import Count, Repeats, Settings

Name = Annotated[str, StringConstraints(pattern=r"^\w[\w.-]*$", max_length=60)]  # Names a folder.
Runs = Annotated[Repeats, Field(ge=3)]


class Search(Settings):
    """A hunt for a reading that explains one published result."""

    candidates: Count = 1
    runs: Runs = 30
    grid: dict[str, Annotated[list[Any], Field(min_length=1)]] = {}


class Searches(Settings):
    finalists: Count = 3
    n5_column: Search = Field(default_factory=Search)
    capacities: Search = Field(default_factory=Search)
    table2: Search = Field(default_factory=Search)


class SensitivitySettings(Settings):
    runs: Runs | None = None
    alternative_runs: Runs = 30
    ablation_replicates: Runs = 10
    batch: Count = 50
    readings: dict[Name, dict[str, Any] | Literal["skip"]] = {}
    search: Searches = Field(default_factory=Searches)
