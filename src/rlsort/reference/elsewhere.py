"""The verdicts under other readings and a fresh seed, which the default target does not run."""

import json
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

from rlsort.config import Config

FILE = Path(__file__).with_name("elsewhere.json")
NO_EFFECT = {"batch"}


def shaping(config: Config, study: str) -> Any:
    """The settings that decide a study's verdicts as written."""
    return config.model_dump(
        mode="json", include={"seed", "statistics", study}, exclude={study: NO_EFFECT}
    )


@cache
def _shipped() -> dict[str, Any]:
    return dict(json.loads(FILE.read_bytes()))


def elsewhere(config: Config, study: str) -> dict[str, Any]:
    """Nothing, unless those are the reference's settings."""
    held = _shipped().get(study, {})
    return dict(held["verdicts"]) if held.get("settings") == shaping(config, study) else {}


def ship_elsewhere(config: Config, readings: Any, fresh_seed: Any) -> None:
    """From two data frames of claims: the `sensitivity` target's, and a fresh seed's."""
    held = {}
    for study, fresh in fresh_seed.groupby("study", sort=False):
        by_claim: dict[str, dict[str, str]] = defaultdict(dict)
        listed = (readings["study"] == study) & readings["reading"].isin(
            config.sensitivity.readings
        )
        for row in readings[listed].itertuples():
            by_claim[row.claim][row.reading] = row.verdict
        verdicts = {
            "readings": by_claim,
            "fresh_seed": dict(fresh[["claim", "verdict"]].to_numpy()),
        }
        held[study] = {"settings": shaping(config, study), "verdicts": verdicts}
    FILE.write_text(json.dumps(held, indent=1) + "\n", "utf-8")
