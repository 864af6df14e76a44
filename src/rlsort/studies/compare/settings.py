"""The `compare:` section of the config. Its defaults are in configs/compare.yaml."""

import re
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


def _folder_name(given: Any) -> Any:
    if given in (None, "null"):
        return None
    if not re.fullmatch(r"[A-Za-z0-9][\w.-]{0,59}", name := str(given), re.ASCII):
        raise ValueError("should be up to 60 letters, digits, dots, hyphens and underscores")
    if re.fullmatch(r"figures|.*\.(parquet|html|yaml|txt)", name, re.IGNORECASE):
        raise ValueError("is kept for the files of the comparison that has no name")
    return name


class CompareSettings(Settings):
    name: Annotated[str | None, BeforeValidator(_folder_name)]
    study: Literal[STUDIES]  # type: ignore[valid-type]
    grid: dict[str, Values | dict[str, Any]]
    variants: Annotated[dict[str, TypedChanges], BeforeValidator(_named)]

    @property
    def folder(self) -> str:
        """Under results/."""
        return f"compare/{self.name}" if self.name else "compare"

    def log(self, job: str) -> str:
        return f"results/logs/compare_{job}{f'_of_{self.name}' if self.name else ''}.log"
