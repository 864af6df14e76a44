"""Reading and checking the whole config."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import Field, ValidationError

from rlsort.errors import InputError
from rlsort.learning.settings import Evaluation, Learner
from rlsort.schema import Count, Settings, Whole, merge
from rlsort.studies.extensions.settings import ExtensionSettings
from rlsort.studies.sensitivity.settings import SensitivitySettings
from rlsort.studies.strategic.settings import StrategicSettings
from rlsort.studies.transfer.settings import TransferSettings

SHARED = ("learner", "evaluation")


class Shared(Settings):
    learner: Learner = Field(default_factory=Learner)
    evaluation: Evaluation = Field(default_factory=Evaluation)


class Statistics(Settings):
    resamples: Annotated[Count, Field(ge=100, le=10**5)] = 2000


class Config(Shared):
    seed: Annotated[Whole, Field(ge=0)] = 2020
    transfer: TransferSettings = Field(default_factory=TransferSettings)
    strategic: StrategicSettings = Field(default_factory=StrategicSettings)
    statistics: Statistics = Field(default_factory=Statistics)
    sensitivity: SensitivitySettings = Field(default_factory=SensitivitySettings)
    extensions: ExtensionSettings = Field(default_factory=ExtensionSettings)


def validate(raw: Mapping[str, Any], where: str = "") -> Config:
    """Check the settings, and give each study the shared ones that it does not override."""
    shared = {key: raw[key] for key in SHARED if raw.get(key) is not None}
    inherited = {
        "transfer": shared,
        "strategic": shared,
        "extensions": {"learner": shared.get("learner")},
    }
    try:
        Shared.model_validate(shared)  # First, or one mistake would be reported for every study.
        return Config.model_validate(merge(inherited, raw))
    except ValidationError as error:
        lines = []
        for problem in error.errors():
            key = ".".join(map(str, problem["loc"])) or "top level"
            given = "" if isinstance(problem["input"], Mapping) else f" (got {problem['input']!r})"
            lines.append(f"  {key}: {problem['msg'].removeprefix('Value error, ')}{given}")
        raise InputError("\n".join([f"Invalid settings{where}:", *lines])) from None


def _refuse_repeats(node: yaml.Node | None, path: Path) -> None:
    """YAML would keep the last of two equal keys, and silently drop all under the first."""
    seen = set()
    for key, value in node.value if isinstance(node, yaml.MappingNode) else ():
        if str(key.value) in seen:
            raise InputError(f"{path}, line {key.start_mark.line + 1}: {key.value!r} is set twice")
        seen.add(str(key.value))
        _refuse_repeats(value, path)


def read(path: Path) -> dict[str, Any]:
    try:
        loader = yaml.SafeLoader(path.read_bytes())
        node = loader.get_single_node()
        _refuse_repeats(node, path)
        settings = node and loader.construct_document(node)
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {error}") from None
    if not isinstance(settings, dict | None):
        raise InputError(f"{path} should hold settings as `key: value` lines")
    return settings or {}


def load(files: Iterable[Path], overrides: Mapping[str, Any]) -> dict[str, Any]:
    """The files' settings, later ones winning, and the overrides on top."""
    return dict(merge({}, *map(read, files), overrides))
