"""The points of a comparison, each a variant of the settings. The first is the baseline."""

import itertools
import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rlsort.errors import InputError
from rlsort.experiments.listed import experiments_of
from rlsort.schema import leaves
from rlsort.studies.compare.point import Point
from rlsort.studies.replication.plan import Replication
from rlsort.variants.batches import Batches, Permission
from rlsort.variants.checks import own_rewards
from rlsort.variants.sections import SHARED
from rlsort.variants.variant import Variant, vary

MOST_POINTS = 200
UNCHANGED = "unchanged"
WHERE = "in the point {name}"


def _short(path: str, paths: Mapping[str, Any]) -> str:
    last = path.rpartition(".")[2]
    return last if sum(other.rpartition(".")[2] == last for other in paths) == 1 else path


class Comparison:
    def __init__(self, replication: Replication, use_kept: Permission) -> None:
        default, own = replication.default, replication.default.config.compare
        self._study, self._experiments = own.study, experiments_of(own.study)
        self._experiment = self._experiments[0]  # For what they all have in common.
        axes, named = list(leaves(own.grid)), own.variants
        set_by_name = [path for changes in named.values() for path, _ in leaves(changes)]
        paths = list(dict.fromkeys([*set_by_name, *(path for path, _ in axes)]))
        self._check_paths(paths)
        self._check_grid(axes, set_by_name, len(named))
        grid = dict(axes)

        # The unchanged settings are the baseline of named variants, under their own name if listed.
        listed = vary(default, named, where=WHERE)
        same = [v.name for v in listed if self._used(v) == self._used(default)]
        if UNCHANGED in named and not same:
            raise InputError(
                f"compare.variants: {UNCHANGED!r} names the baseline. Choose another name."
            )
        baseline = same[0] if same else UNCHANGED
        named = {baseline: {}, **named} if named else {"": {}}
        self.variants: list[Variant] = []
        self.points: list[Point] = []
        seen = []
        for variant in vary(default, named, grid, where=WHERE):
            if (identity := (variant.name, self._used(variant))) not in seen:
                seen.append(identity)
                self._add(variant, paths)
        self._batches = Batches([*replication.variants, *self.variants], use_kept)

    def _used(self, variant: Variant) -> object:
        return variant.config.seed, variant.section(self._experiment)

    def _in_section(self, path: str) -> str:
        """A shared setting counts as the section's own."""
        return f"{self._experiment.section}.{path}" if path.partition(".")[0] in SHARED else path

    def _value(self, variant: Variant, path: str) -> Any:
        """The setting as it was checked, so that 1e-3 is a number and not text."""
        value = variant.config.model_dump(mode="json", include={"seed", self._experiment.section})
        for key in self._in_section(path).split("."):
            value = value.get(key) if isinstance(value, dict) else value
        return value

    def _add(self, variant: Variant, paths: list[str]) -> None:
        values, name = {path: self._value(variant, path) for path in paths}, variant.name
        shown = [f"{_short(path, variant.choice)} = {values[path]}" for path in variant.choice]
        self.variants.append(variant := replace(variant, name=f"point{len(self.points)}"))
        self.points.append(
            Point(
                label=", ".join(filter(None, [name, *shown])),
                values=({"variant": name} if name else {}) | values,
                rows=variant.selected(self._experiments),
            )
        )

    def _check_paths(self, paths: list[str]) -> None:
        if not paths:
            raise InputError(
                "compare: give a `grid` or `variants` of settings. See docs/compare.md."
            )
        section, keys = self._experiment.section, self._experiment.model.model_fields
        used = ["seed", *(key for key in SHARED if key in keys)]
        used += [f"{section}.{key}" for key in keys if key != "kept"]
        for path in paths:
            if not f"{path}.".startswith(tuple(f"{start}." for start in used)):
                raise InputError(
                    f"compare: {path} has no effect on the study {self._study}. "
                    f"Those that do begin with {', '.join(used)}."
                )

    def _overlap(self, one: str, other: str) -> bool:
        """Could a value for one of those settings override a value for the other?"""
        first, second = sorted(f"{self._in_section(path)}." for path in (one, other))
        return second.startswith(first)

    def _check_grid(self, axes: list[tuple[str, Any]], set_by_name: list[str], names: int) -> None:
        setters = dict.fromkeys(set_by_name, "a variant")
        for axis, values in axes:
            if not isinstance(values, list) or not values:
                raise InputError(f"compare.grid: {axis} should be a list of values")
            reached = [path for v in values for path, leaf in leaves({axis: v}) if leaf != {}]
            for path, (other, setter) in itertools.product(reached, setters.items()):
                if self._overlap(path, other):
                    raise InputError(
                        f"compare: {other} is set by both {setter} and the axis {axis}"
                    )
            setters |= dict.fromkeys(reached, f"the axis {axis}")
        if (points := max(names, 1) * math.prod(len(values) for _, values in axes)) > MOST_POINTS:
            raise InputError(f"compare: that is {points:,} points, and the most is {MOST_POINTS}")

    def inputs(self) -> dict[str, list[str]]:
        return self._batches.inputs(self.variants, self._experiments)

    def rewards(self) -> list[str]:
        """Users' own, in any point."""
        sections = (variant.section(self._experiment) for variant in self.variants)
        return own_rewards(part for own in sections for part in self._experiment.model.parts(own))
