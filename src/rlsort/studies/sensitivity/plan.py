"""Which runs the sensitivity study needs."""

import math
import random
from typing import Any

from rlsort.config import Config, vary
from rlsort.errors import InputError
from rlsort.schema import merge, nested
from rlsort.studies.sensitivity.targets import TARGETS
from rlsort.studies.strategic.published import LISTS
from rlsort.studies.strategic.settings import CELLS
from rlsort.studies.variants import DEFAULT, STUDY, Variant

FILES = ("trials", "episodes", "iterations", "sweeps")
ABLATION = {name: {"strategic": {"task2": task}} for name, task in CELLS.items()}
SHARDS = 4  # Jobs that share one search's candidates.


def readings(default: Variant) -> dict[str, Variant]:
    """Every reading by its name, with the default first."""
    own = default.config.sensitivity
    listed = {name: changes for name, changes in own.readings.items() if changes != "skip"}
    if taken := sorted(listed.keys() & {DEFAULT, *ABLATION}):
        raise InputError(f"sensitivity.readings: the name {taken[0]!r} is taken")
    every: dict[str, dict[str, Any]] = {DEFAULT: {}, **listed, **ABLATION}
    special = {DEFAULT: own.runs} | dict.fromkeys(ABLATION, own.ablation_replicates)
    found = {}
    for name, changes in every.items():
        count = special.get(name, own.alternative_runs)
        counts = (
            {"transfer": {"trials": count}, "strategic": {"replicates": count}} if count else {}
        )
        where = f" in the reading {name!r}"
        found[name] = default.vary(
            f"reading-{name}", merge(counts, nested(changes)), where, own.batch
        )
    return found


def uses(reading: Variant) -> dict[str, Any]:
    """The metrics files that the reading changes, and the runs that judging those takes."""
    own = [f for f in FILES if reading.name == f"reading-{DEFAULT}" or reading.changes(f)]
    studies = {STUDY[file] for file in own}
    studies |= {"strategic"} if reading.name.removeprefix("reading-") in ABLATION else set()
    return {"own": own, "counts": {f: reading.counts(f) for f in FILES if STUDY[f] in studies}}


def files(found: dict[str, Variant]) -> dict[str, list[str]]:
    return {
        f"{name}.{file}": reading.files(file)
        for name, reading in found.items()
        for file in uses(reading)["counts"]
    }


def sizes(found: dict[str, Variant]) -> list[int]:
    return sorted({n for reading in found.values() for n in reading.config.strategic.sizes})


def _study(config: Config, target: str, choice: dict[str, Any]) -> dict[str, Any]:
    study, sizes = TARGETS[target].study, TARGETS[target].sizes
    as_published = {"sizes": sizes} | ({"lists": LISTS} if study == "strategic" else {})
    changes = merge(as_published, nested(choice))
    found = getattr(vary(config, {study: changes}, f" in the search for {target}"), study)
    unused = {"trials", "replicates", "kept", "batch", "task1", "ablation"}
    return {"seed": config.seed, "study": found.model_dump(exclude=unused)}


def check_grids(config: Config) -> None:
    for target in TARGETS:
        for path, values in getattr(config.sensitivity.search, target).grid.items():
            for value in values:
                _study(config, target, {path: value})


def _points(grid: dict[str, list[Any]]) -> int:
    return math.prod(map(len, grid.values())) if grid else 0


def sample_size(config: Config, target: str) -> int:
    search = getattr(config.sensitivity.search, target)
    return min(_points(search.grid), int(search.candidates))


def shards(config: Config, target: str) -> range:
    return range(min(SHARDS, 1 + sample_size(config, target)))


def candidates(config: Config, target: str, shard: int) -> list[dict[str, Any]]:
    """One job's share of the default reading and a seeded sample of the grid."""
    search = getattr(config.sensitivity.search, target)
    rng, points = random.Random(config.seed), range(_points(search.grid))
    choices: list[dict[str, Any]] = [{}]
    for point in rng.sample(points, sample_size(config, target)):
        choices.append({})
        for path, values in search.grid.items():
            point, index = divmod(point, len(values))  # noqa: PLW2901
            choices[-1][path] = values[index]
    return [
        {"choice": choice, **_study(config, target, choice)} for choice in choices[shard::SHARDS]
    ]
