"""Reading and checking the whole config."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import Field, ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.constructor import DuplicateKeyError
from ruamel.yaml.error import YAMLError

from rlsort.errors import InputError
from rlsort.learning.settings import Evaluation, Learner
from rlsort.schema import Count, Real, Settings, Whole, merge
from rlsort.studies.compare.settings import CompareSettings
from rlsort.studies.deep.settings import DeepSettings
from rlsort.studies.extensions.settings import ExtensionSettings
from rlsort.studies.sensitivity.settings import SensitivitySettings
from rlsort.studies.strategic.settings import StrategicSettings
from rlsort.studies.transfer.settings import TransferSettings

SHARED = ("learner", "evaluation")
STUDIES = ("transfer", "strategic", "extensions")


class Shared(Settings):
    learner: Learner = Field(default_factory=Learner)
    evaluation: Evaluation = Field(default_factory=Evaluation)


class Statistics(Settings):
    resamples: Annotated[Count, Field(ge=100, le=10**5)] = 2000


class Cache(Settings):
    superseded_gb: Annotated[Real, Field(ge=0)] = 10


class Config(Shared):
    seed: Annotated[Whole, Field(ge=0)] = 2020
    cache: Cache = Field(default_factory=Cache)
    transfer: TransferSettings = Field(default_factory=TransferSettings)
    strategic: StrategicSettings = Field(default_factory=StrategicSettings)
    fitted: dict[str, Any] | Literal["skip"] = "skip"
    statistics: Statistics = Field(default_factory=Statistics)
    sensitivity: SensitivitySettings = Field(default_factory=SensitivitySettings)
    compare: CompareSettings = Field(default_factory=CompareSettings)
    extensions: ExtensionSettings = Field(default_factory=ExtensionSettings)
    deep: DeepSettings = Field(default_factory=DeepSettings)


def _spread(raw: Mapping[str, Any]) -> dict[str, Any]:
    """The settings, with the shared ones given to each study that does not override them."""
    shared = {key: raw[key] for key in SHARED if raw.get(key) is not None}
    inherited = {
        "transfer": shared,
        "strategic": shared,
        "extensions": {"learner": shared.get("learner")},
    }
    return dict(merge(inherited, raw))


def validate(raw: Mapping[str, Any], where: str = "") -> Config:
    try:
        # First, or one mistake would be reported for every study.
        Shared.model_validate({key: raw[key] for key in SHARED if key in raw})
        return Config.model_validate(_spread(raw))
    except ValidationError as error:
        lines = []
        for problem in error.errors():
            key = ".".join(map(str, problem["loc"])) or "top level"
            given = "" if isinstance(problem["input"], Mapping) else f" (got {problem['input']!r})"
            lines.append(f"  {key}: {problem['msg'].removeprefix('Value error, ')}{given}")
        raise InputError("\n".join([f"Invalid settings{where}:", *lines])) from None


def vary(config: Config, changes: Mapping[str, Any], where: str = "") -> Config:
    """The config with some settings changed. A shared setting then changes in every study."""
    return validate(merge(config.model_dump(), _spread(changes)), where)


def as_yaml(config: Config) -> str:
    """Every setting, in a form that `--configfile` takes."""
    settings = config.model_dump()
    for study in map(settings.__getitem__, STUDIES):
        for name in study.keys() & set(SHARED):
            study[name] = {k: v for k, v in study[name].items() if v != settings[name][k]}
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
