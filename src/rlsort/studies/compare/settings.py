"""The `compare:` section of the config. Its defaults are in configs/compare.yaml."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from rlsort.experiments.listed import EXPERIMENTS
from rlsort.schema import Settings

STUDIES = tuple(dict.fromkeys(experiment.study for experiment in EXPERIMENTS))
Values = Annotated[list[Any], Field(min_length=1)]
# --config gives an empty variant as text.
TypedChanges = Annotated[
    dict[str, Any], BeforeValidator(lambda given: {} if given in (None, "", "null") else given)
]


def _named(given: Any) -> Any:
    """YAML reads a name such as 0.5 as a number."""
    if not isinstance(given, dict):
        return given
    named = {str(name): changes for name, changes in given.items()}
    if len(named) < len(given) or "" in named:
        raise ValueError("each needs a name of its own")
    return named


class CompareSettings(Settings):
    study: Literal[STUDIES]  # type: ignore[valid-type]
    grid: dict[str, Values | dict[str, Any]]
    variants: Annotated[dict[str, TypedChanges], BeforeValidator(_named)]
