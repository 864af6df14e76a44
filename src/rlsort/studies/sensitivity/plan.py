"""Which runs the sensitivity study needs."""

import math
import random
from functools import reduce
from typing import Any, NamedTuple

from rlsort.config import Config, validate
from rlsort.errors import InputError
from rlsort.schema import merge
from rlsort.studies.sensitivity.targets import ABLATION, DEFAULT, PARTS, TARGETS
from rlsort.studies.strategic.published import LISTS


def _slice(config: Config, part: str) -> dict[str, Any]:
    """The settings that a part's results depend on."""
    unused = {
        "trials": {"trials"},
        "episodes": {"replicates", "sweeps", "evaluation", "task2", "table5"},
        "sweeps": {"replicates", "task1"},
    }[part]
    study = getattr(config, PARTS[part])
    return {"seed": config.seed, "study": study.model_dump(exclude={"batch", *unused})}


class Part(NamedTuple):
    owner: str  # The reading whose runs these are: the default's, if this one changes nothing here.
    runs: int
    settings: dict[str, Any]

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(self.settings["study"]["sizes"])

    @property
    def largest(self) -> int:
        return self.sizes[-1]


def readings(raw: dict[str, Any]) -> dict[str, dict[str, Part]]:
    """Every reading's parts. The default comes first."""
    own = validate(raw).sensitivity
    listed = {name: changes for name, changes in own.readings.items() if changes != "skip"}
    if taken := sorted(listed.keys() & {DEFAULT, *ABLATION}):
        raise InputError(f"sensitivity.readings: the name {taken[0]!r} is taken")
    plan: dict[str, dict[str, Part]] = {}
    every: dict[str, dict[str, Any]] = {DEFAULT: {}, **listed, **ABLATION}
    special = {DEFAULT: own.runs} | dict.fromkeys(ABLATION, own.ablation_replicates)
    for name, changes in every.items():
        count = special.get(name, own.alternative_runs)
        counts = {"transfer": {"trials": count}, "strategic": {"replicates": count}}
        config = validate(merge(raw, counts, changes), f" in the reading {name!r}")
        plan[name] = {}
        for part, study in PARTS.items():
            settings = _slice(config, part)
            runs = config.transfer.trials if study == "transfer" else config.strategic.replicates
            same = name != DEFAULT and settings == plan[DEFAULT][part].settings
            plan[name][part] = plan[DEFAULT][part] if same else Part(name, runs, settings)
    return plan


def _nest(path: str, value: Any) -> dict[str, Any]:
    return dict(reduce(lambda inner, key: {key: inner}, reversed(path.split(".")), value))


def _study(raw: dict[str, Any], target: str, choice: dict[str, Any]) -> dict[str, Any]:
    part, sizes = TARGETS[target].part, TARGETS[target].sizes
    as_published = {"sizes": sizes} | ({"lists": LISTS} if PARTS[part] == "strategic" else {})
    changes = merge(as_published, *(_nest(path, value) for path, value in choice.items()))
    config = validate(merge(raw, {PARTS[part]: changes}), f" in the search for {target}")
    return _slice(config, part)


def check_grids(raw: dict[str, Any]) -> None:
    searches = validate(raw).sensitivity.search
    for target in TARGETS:
        for path, values in getattr(searches, target).grid.items():
            for value in values:
                _study(raw, target, {path: value})


def _points(grid: dict[str, list[Any]]) -> int:
    return math.prod(map(len, grid.values())) if grid else 0


def sample_size(config: Config, target: str) -> int:
    search = getattr(config.sensitivity.search, target)
    return min(_points(search.grid), int(search.candidates))


def candidates(raw: dict[str, Any], target: str) -> list[dict[str, Any]]:
    """The default reading, then a seeded sample of the grid without repeats."""
    config = validate(raw)
    search = getattr(config.sensitivity.search, target)
    rng, points = random.Random(config.seed), range(_points(search.grid))
    choices: list[dict[str, Any]] = [{}]
    for point in rng.sample(points, sample_size(config, target)):
        choices.append({})
        for path, values in search.grid.items():
            point, index = divmod(point, len(values))  # noqa: PLW2901
            choices[-1][path] = values[index]
    return [{"choice": choice, **_study(raw, target, choice)} for choice in choices]
