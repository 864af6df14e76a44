"""What a rule says about its job: the stage to run, and the settings to pass it."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from rlsort.code_names import module_of
from rlsort.fingerprint import closure, fingerprint, portable
from rlsort.own_code import module_files
from rlsort.pipeline.order import Hashes


@dataclass(frozen=True, eq=False, repr=False)
class Spec:
    root: Path
    stage: str
    settings: dict[str, Any]  # A value may be a function of the wildcards.

    def __repr__(self) -> str:
        return self.stage

    def settings_for(self, wildcards: Any) -> dict[str, Any]:
        values = {k: v(wildcards) if callable(v) else v for k, v in self.settings.items()}
        return dict(to_jsonable_python(values))


@cache
def _code(module: str) -> Hashes:
    return {portable(path): fingerprint(path) for path in closure(module_files(module))}


def code_for(stage: str, settings: dict[str, Any]) -> Hashes:
    """The stage, and any function of ours that it is given by name, as a batch is."""
    named = map(module_of, settings.values())
    modules = {stage, *(module for module in named if module.startswith("rlsort."))}
    return dict(sorted(item for module in modules for item in _code(module).items()))
