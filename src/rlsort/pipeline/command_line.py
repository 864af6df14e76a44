"""The settings that were typed after `snakemake`."""

import argparse
import re
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from snakemake.cli import parse_config

from rlsort.errors import InputError
from rlsort.schema import merge

PLAIN = re.compile(r"[-+]?[\d.]+(e[-+]?\d+)?|true|false|null", re.IGNORECASE)


def _with_typed_parameters(settings: Any, under_own: bool = False) -> Any:
    """Snakemake gives nested values as text. Those under `own` have no type to say otherwise."""
    if isinstance(settings, dict):
        return {
            key: _with_typed_parameters(value, under_own or str(key).split(".")[0] == "own")
            for key, value in settings.items()
        }
    if isinstance(settings, list):
        return [_with_typed_parameters(value, under_own) for value in settings]
    is_plain = under_own and isinstance(settings, str) and PLAIN.fullmatch(settings)
    return YAML(typ="safe", pure=True).load(settings) if is_plain else settings


def typed_settings(workflow: Any) -> tuple[list[Path], dict[str, Any]]:
    """The files of `--configfile`, and the settings of `--config`.

    Snakemake keeps only the last use of each option, and reads the files as YAML 1.1.
    """
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    for names in (("--configfile", "--configfiles"), ("--config", "-C")):
        parser.add_argument(*names, nargs="*", action="append", default=[])
    typed = parser.parse_known_args()[0]
    # Snakemake has already changed to the working folder.
    earlier = [Path(workflow.rundir, file) for files in typed.configfile[:-1] for file in files]
    for file in earlier:
        if file.is_file() and not file.stat().st_size:  # As a failed copy leaves it.
            raise InputError(f"The config file {file} is empty.")
    settings = merge(
        {}, *map(parse_config, typed.config[:-1]), dict(workflow.config_settings.config)
    )
    return [*earlier, *workflow.config_settings.configfiles], _with_typed_parameters(settings)
