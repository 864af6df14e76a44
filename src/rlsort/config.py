"""Checking the whole config."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Literal

import yaml
from pydantic import Field

from rlsort.config_file import load as load
from rlsort.config_file import read as read
from rlsort.files import PROJECT
from rlsort.learning.roster import NETWORKS
from rlsort.schema import Count, Real, Settings, leaves, merge, nested
from rlsort.studies.compare.settings import CompareSettings
from rlsort.studies.deep.settings import DeepSettings
from rlsort.studies.extensions.settings import ExtensionSettings
from rlsort.studies.moves.settings import MovesSettings
from rlsort.studies.sensitivity.settings import SensitivitySettings
from rlsort.studies.strategic.settings import StrategicStudy
from rlsort.variants.parameters import Recipes
from rlsort.variants.sections import ExperimentSections

# Each has a file of defaults.
OTHER_TARGETS = ("sensitivity", "compare", "extensions", "deep", "moves")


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
    moves_study: MovesSettings

    def spare_parameters(self) -> Mapping[str, Any]:
        """So that a parameter that only a comparison sets needs no second mention."""
        axes = leaves(self.compare.grid)
        firsts = {axis: values[0] for axis, values in axes if isinstance(values, list) and values}
        variants = map(nested, reversed(self.compare.variants.values()))
        own = merge({}, *variants, nested(firsts)).get("own")
        return own if isinstance(own, dict) else {}

    def recipes(self) -> Recipes:
        return {name: getattr(self.deep, name).recipe.model_dump() for name in NETWORKS}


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
            if isinstance(own := settings[section][name], dict):
                settings[section][name] = {k: v for k, v in own.items() if v != settings[name][k]}
            elif own == settings[name]:
                del settings[section][name]
    heading = "# The settings behind the results in this folder. Edits here have no effect.\n"
    return heading + yaml.safe_dump(settings, sort_keys=False, allow_unicode=True)
