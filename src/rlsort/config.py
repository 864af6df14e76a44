"""Reading and checking the whole config."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import Field
from ruamel.yaml import YAML
from ruamel.yaml.constructor import DuplicateKeyError
from ruamel.yaml.error import YAMLError

from rlsort.errors import InputError
from rlsort.files import PROJECT
from rlsort.schema import Count, Real, Settings, merge
from rlsort.studies.compare.settings import CompareSettings
from rlsort.studies.deep.settings import DeepSettings
from rlsort.studies.extensions.settings import ExtensionSettings
from rlsort.studies.sensitivity.settings import SensitivitySettings
from rlsort.studies.strategic.settings import StrategicStudy
from rlsort.variants.sections import ExperimentSections

OTHER_TARGETS = ("sensitivity", "compare", "extensions", "deep")  # Each has a file of defaults.


class Statistics(Settings):
    resamples: Annotated[Count, Field(ge=100, le=10**5)] = 2000


class Cache(Settings):
    superseded_gb: Annotated[Real, Field(ge=0)] = 10


class Config(ExperimentSections):  # type: ignore[misc, valid-type]
    """Every experiment's section, and what the studies add."""

    strategic: StrategicStudy = Field(default_factory=StrategicStudy)
    extensions: ExtensionSettings
    fitted: dict[str, Any] | Literal["skip"] = "skip"
    statistics: Statistics = Field(default_factory=Statistics)
    cache: Cache = Field(default_factory=Cache)
    sensitivity: SensitivitySettings
    compare: CompareSettings
    deep: DeepSettings


@cache
def _target_defaults() -> dict[str, Any]:
    return load((PROJECT / f"configs/{target}.yaml" for target in OTHER_TARGETS), {})


def validate(raw: Mapping[str, Any]) -> Config:
    """Those settings, and the defaults for the rest."""
    config: Config = Config.checked(merge(_target_defaults(), raw))
    return config


def as_yaml(config: Config) -> str:
    """Every setting, in a form that `--configfile` takes."""
    settings = config.model_dump()
    for section, shared in Config.sharing().items():
        for name in shared:
            own = settings[section][name]
            settings[section][name] = {k: v for k, v in own.items() if v != settings[name][k]}
    heading = "# The settings of the latest run in this folder. Edits here have no effect.\n"
    return heading + yaml.safe_dump(settings, sort_keys=False, allow_unicode=True)


def read(path: Path) -> dict[str, Any]:
    """As YAML 1.2, in which 010 is ten and 1:30 is text."""
    try:
        settings = YAML(typ="safe", pure=True).load(path.read_bytes())
    except DuplicateKeyError as error:
        key, line = str(error.problem).split('"')[1], error.problem_mark.line + 1
        raise InputError(f"{path}, line {line}: {key!r} is set twice") from None
    except (YAMLError, ValueError) as error:  # The second is a date that does not exist.
        raise InputError(f"{path} is not valid YAML: {error}") from None
    if not isinstance(settings, dict | None):
        raise InputError(f"{path} should hold settings as `key: value` lines")
    return settings or {}


def load(files: Iterable[Path], overrides: Mapping[str, Any]) -> dict[str, Any]:
    """The files' settings, later ones winning, and the overrides on top."""
    return dict(merge({}, *map(read, files), overrides))
