"""What a rule says about its job: the stage to run, and the settings to pass it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from rlsort.errors import InputError
from rlsort.fingerprint import closure, fingerprint, portable
from rlsort.own_code import REFERENCE, module_files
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


def _own_modules(settings: Any) -> Iterator[str]:
    if isinstance(settings, dict | list):
        for value in settings.values() if isinstance(settings, dict) else settings:
            yield from _own_modules(value)
    elif isinstance(settings, str) and (reference := REFERENCE.fullmatch(settings)):
        with suppress(InputError):  # Then it is just text.
            list(module_files(reference["module"]))
            yield reference["module"]


@cache
def _code(module: str) -> Hashes:
    return {portable(path): fingerprint(path) for path in closure(module_files(module))}


def code_for(stage: str, settings: dict[str, Any]) -> Hashes:
    """The stage, and users' code that the settings name. A page only prints those names."""
    used = {name: value for name, value in settings.items() if name != "shown"}
    modules = {stage, *_own_modules(used)}
    return dict(sorted(item for module in modules for item in _code(module).items()))
