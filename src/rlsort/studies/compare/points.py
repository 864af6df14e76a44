"""The points of a comparison, each a variant of the settings. The first is the baseline."""

import itertools
import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from rlsort.errors import InputError
from rlsort.schema import merge, nested
from rlsort.studies.compare.settings import Point
from rlsort.studies.variants import STUDY, Variant, name_for

MOST_POINTS = 200
FILES = {
    "transfer": ("trials",),
    "strategic": ("episodes", "iterations", "sweeps"),
    "race": ("races",),
}
# The settings that each study's runs depend on, by how their names begin.
USED = {
    "transfer": ("seed", "learner", "evaluation", "transfer"),
    "strategic": ("seed", "learner", "evaluation", "strategic"),
    "race": (
        "seed",
        "learner",
        *(f"extensions.{key}" for key in ("race", "learner", "sizes", "trials")),
    ),
}
UNUSED = ("transfer.kept", "strategic.kept", "strategic.ablation")


def leaves(settings: Mapping[Any, Any], path: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in settings.items():
        if isinstance(value, Mapping) and value:
            yield from leaves(value, f"{path}{key}.")
        else:
            yield f"{path}{key}", value


def _value(point: Variant, section: str, path: str) -> Any:
    """The setting as it was checked, so that 1e-3 is a number and not text."""
    shared = path.partition(".")[0] in ("learner", "evaluation")
    value: Any = point.config.model_dump(mode="json")
    for key in (f"{section}.{path}" if shared else path).split("."):
        value = value.get(key) if isinstance(value, dict) else value
    return value


class Comparison:
    def __init__(self, default: Variant) -> None:
        own = default.config.compare
        self.study, self.metrics = own.study, FILES[own.study]
        self._section = STUDY[self.metrics[0]]
        grid = dict(leaves(own.grid))
        named = {name: nested(changes) for name, changes in own.variants.items()}
        paths = list(dict.fromkeys([*(p for v in named.values() for p, _ in leaves(v)), *grid]))
        self._check(grid, paths, len(named))
        if both := [
            path for changes in named.values() for path, _ in leaves(changes) if path in grid
        ]:
            raise InputError(f"compare: {both[0]} is set by both a variant and the grid")
        self._base = Variant("compare-baseline", default.config)
        self.by_name: dict[str, Variant] = {}
        # The unchanged settings are the baseline of named variants, under their own name if listed.
        same = [k for k, v in named.items() if self._vary(v, k).name == self._base.name]
        first = next(iter(same), "unchanged")
        named = {first: {}, **named} if named else {"": {}}
        found: dict[tuple[str, str], Point] = {}
        for (name, changes), *values in itertools.product(named.items(), *grid.values()):
            choice = dict(zip(grid, values, strict=True))
            point = self._vary(merge(changes, nested(choice)), name or choice)
            self.by_name |= {point.name: point, self._base.name: self._base}
            checked = {path: _value(point, self._section, path) for path in paths}
            shown = [f"{self._short(path, grid)} = {checked[path]}" for path in grid]
            found.setdefault(
                (name, point.name),
                Point(
                    variant=point.name,
                    label=", ".join(filter(None, [name, *shown])),
                    values=({"variant": name} if name else {}) | checked,
                    counts=point.counts(self.metrics[0]),
                ),
            )
        self.points = list(found.values())

    def _check(self, grid: dict[str, Any], paths: list[str], named: int) -> None:
        if not paths:
            raise InputError(
                "compare: give a `grid` or `variants` of settings. See docs/compare.md."
            )
        used = USED[self.study]
        for path in paths:
            if not f"{path}.".startswith(tuple(f"{start}." for start in used)) or path.startswith(
                UNUSED
            ):
                raise InputError(
                    f"compare: {path} has no effect on the study {self.study}. "
                    f"Those that do begin with {', '.join(used)}."
                )
        if odd := [
            path for path, values in grid.items() if not isinstance(values, list) or not values
        ]:
            raise InputError(f"compare.grid: {odd[0]} should be a list of values")
        if (points := max(named, 1) * math.prod(map(len, grid.values()))) > MOST_POINTS:
            raise InputError(f"compare: that is {points:,} points, and the most is {MOST_POINTS}")

    def _vary(self, changes: Mapping[str, Any], where: Any) -> Variant:
        point = self._base.vary("", changes, f" in the point {where}")
        parts = {"seed", self._section}
        return replace(
            point, name=name_for("compare", self._base.config, point.config, include=parts)
        )

    @staticmethod
    def _short(path: str, paths: Mapping[str, Any]) -> str:
        last = path.rpartition(".")[2]
        return last if sum(other.rpartition(".")[2] == last for other in paths) == 1 else path

    def files(self) -> dict[str, list[str]]:
        return {
            f"{point.variant}.{file}": self.by_name[point.variant].files(file)
            for point in self.points
            for file in self.metrics
        }

    def rewards(self) -> list[str]:
        configs = (self.by_name[point.variant].config for point in self.points)
        if self.study == "transfer":
            return [config.transfer.protocol.reward for config in configs]
        return [config.extensions.race.reward for config in configs if self.study == "race"]
