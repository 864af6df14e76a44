"""The `compare:` section of the config."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from rlsort.schema import Settings

Study = Literal["transfer", "strategic", "race"]
Name = Annotated[str, BeforeValidator(str)]  # YAML reads a name such as 0.5 as a number.
Values = Annotated[list[Any], Field(min_length=1)]
# --config gives an empty variant as text.
Changes = Annotated[
    dict[str, Any], BeforeValidator(lambda given: {} if given in (None, "", "null") else given)
]


class CompareSettings(Settings):
    study: Study = "transfer"
    grid: dict[str, Values | dict[str, Any]] = {}
    variants: dict[Name, Changes] = {}


class Point(Settings):
    """One combination of settings, as the summary needs it."""

    variant: str  # The name of its runs.
    label: str
    values: dict[str, Any]  # Each varied setting, by its dotted name.
    counts: dict[int, int]  # The runs at each n.
