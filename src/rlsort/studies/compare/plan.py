"""The points of a comparison, each a variant of the settings. The first is the baseline."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from rlsort.code_names import as_typed
from rlsort.errors import InputError
from rlsort.experiments.listed import experiments_of
from rlsort.experiments.section import Part
from rlsort.experiments.strategic.experiment import TASK_2
from rlsort.problem.moves import ANY
from rlsort.schema import leaves
from rlsort.studies.compare.paths import (
    PARAMETERS,
    check_grid,
    check_names,
    check_parameters,
    check_paths,
    in_section,
    reached,
)
from rlsort.studies.compare.point import Point
from rlsort.studies.compare.reach import further_reach
from rlsort.studies.replication.plan import Replication, ablation_cells
from rlsort.studies.strategic.names import PAPER_SIZES
from rlsort.variants.batches import Batches, Permission
from rlsort.variants.checks import own_rewards
from rlsort.variants.variant import Variant, vary

UNCHANGED = "unchanged"
WHERE = "in the point {name}"


def _short(path: str, paths: Iterable[str]) -> str:
    last = path.rpartition(".")[2]
    return last if sum(other.rpartition(".")[2] == last for other in paths) == 1 else path


def _without_parameters(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _without_parameters(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(_without_parameters, value))
    return as_typed(value) if isinstance(value, str) else value


def _text(value: Any) -> str:
    return f"[{', '.join(map(_text, value))}]" if isinstance(value, list) else str(value)


class Comparison:
    def __init__(self, replication: Replication, use_kept: Permission) -> None:
        default, own = replication.default, replication.default.config.compare
        self._study, self._experiments = own.study, experiments_of(own.study)
        self._experiment = self._experiments[0]  # For what they all have in common.
        axes, named = list(leaves(own.grid)), own.variants
        set_by_name = [path for changes in named.values() for path, _ in leaves(changes)]
        paths = list(dict.fromkeys([*set_by_name, *(path for path, _ in axes)]))
        check_paths(paths, self._experiment)
        check_names([own.grid, named])
        check_grid(axes, set_by_name, len(named), self._experiment)

        # The unchanged settings are the baseline of named variants, under their own name if listed.
        listed = vary(default, named, where=WHERE)
        same = [v.name for v in listed if self._used(v) == self._used(default)]
        if UNCHANGED in named and not same:
            raise InputError(
                f"compare.variants: {UNCHANGED!r} names the baseline. Choose another name."
            )
        named = {same[0] if same else UNCHANGED: {}, **named} if named else {"": {}}
        self._points: list[Variant] = []
        seen: list[tuple[str, dict[str, Any]]] = []
        for variant in vary(default, named, dict(axes), where=WHERE):
            identity = variant.name, {path: self._value(variant, path) for path in paths}
            if identity not in seen:
                seen.append(identity)
                self._points.append(replace(variant, name=f"point{len(self._points)}"))
        set_by_axes = {axis: reached(axis, values) for axis, values in axes}
        check_parameters(sum(set_by_axes.values(), set_by_name), self._parts())

        self._cells = [self._ablation(point) for point in self._points]
        self._every_cell = [cell for cells in self._cells for cell in cells.values()]
        self.variants = [*self._points, *self._every_cell]
        self._batches = Batches([*replication.variants, *self.variants], use_kept)
        texts = {axis: self._texts(axis, inner) for axis, inner in set_by_axes.items()}
        self.points = [
            self._point(index, name, values, {axis: texts[axis][index] for axis in texts})
            for index, (name, values) in enumerate(seen)
        ]

    def _used(self, variant: Variant) -> object:
        return variant.config.seed, variant.section(self._experiment)

    def _parts(self) -> Iterator[Part]:
        sections = (point.section(self._experiment) for point in self._points)
        return (part for section in sections for part in self._experiment.model.parts(section))

    def _value(self, variant: Variant, path: str) -> Any:
        """The setting as it was checked, so that 1e-3 is a number and not text."""
        keys = in_section(path, self._experiment).split(".")
        value = variant.config.model_dump(mode="json", include={keys[0]})
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else value
        return value if keys[0] in PARAMETERS else _without_parameters(value)

    def _texts(self, axis: str, inner: list[str]) -> list[str]:
        """Each point's value on that axis. Of a mapping, only the parts that vary are shown."""
        if inner in ([axis], []) or axis in inner:
            return [_text(self._value(point, axis)) for point in self._points]
        parts = {path: [_text(self._value(p, path)) for p in self._points] for path in inner}
        parts = {path: texts for path, texts in parts.items() if len(set(texts)) > 1} or parts
        return [
            "{" + ", ".join(f"{_short(path, parts)}: {parts[path][k]}" for path in parts) + "}"
            for k in range(len(self._points))
        ]

    def _ablation(self, point: Variant) -> dict[str, Variant]:
        """Two of Lin et al.'s claims need it, at all of their sizes."""
        section = point.config.strategic
        if TASK_2 not in self._experiments or not set(section.sizes) >= set(PAPER_SIZES):
            return {}
        return ablation_cells(point)

    def _point(self, index: int, name: str, values: dict[str, Any], texts: dict[str, str]) -> Point:
        variant, by_name = self._points[index], {"variant": name} if name else {}
        shown = (f"{_short(axis, texts)} = {text}" for axis, text in texts.items())
        rewards = variant.config.strategic.rewards if TASK_2 in self._experiments else ()
        return Point(
            label=", ".join(filter(None, [name, *shown])) or UNCHANGED,
            values=by_name | values,
            place=by_name | texts,
            rows=variant.selected(self._experiments),
            any_swap=getattr(variant.section(self._experiment), "moves", ANY) == ANY,
            rewards=list(map(as_typed, rewards)),
            cells={key: cell.selected([TASK_2]) for key, cell in self._cells[index].items()},
        )

    def inputs(self) -> dict[str, list[str]]:
        return self._batches.inputs(self._points, self._experiments)

    def cell_inputs(self) -> dict[str, list[str]]:
        return self._batches.inputs(self._every_cell, [TASK_2])

    def rewards(self) -> list[str]:
        """Users' own, in any point."""
        return own_rewards(self._parts())

    def further_reach(self) -> list[str]:
        return further_reach(self._study, [p.section(self._experiment) for p in self._points])
