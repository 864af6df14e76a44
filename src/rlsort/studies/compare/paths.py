"""Which settings a comparison may vary, and which it may not vary together."""

import itertools
import math
from collections.abc import Iterable
from typing import Any

from rlsort.code_names import as_typed, is_own, parameters_of
from rlsort.errors import InputError
from rlsort.experiments.experiment import Experiment
from rlsort.experiments.section import Part
from rlsort.schema import leaves
from rlsort.variants.parameters import own_names
from rlsort.variants.sections import SHARED

MOST_POINTS = 200
PARAMETERS = ("own", "deep")  # Their settings count only if some code takes them.


def in_section(path: str, experiment: Experiment) -> str:
    """A shared setting counts as the section's own."""
    return f"{experiment.section}.{path}" if path.partition(".")[0] in SHARED else path


def _within(path: str, starts: Iterable[str]) -> bool:
    return f"{path}.".startswith(tuple(f"{start}." for start in starts))


def reached(axis: str, values: list[Any]) -> list[str]:
    """The settings that an axis sets. Its values may be mappings of them."""
    paths = (path for value in values for path, leaf in leaves({axis: value}) if leaf != {})
    return list(dict.fromkeys(paths))


def check_paths(paths: list[str], experiment: Experiment) -> None:
    keys = experiment.model.model_fields
    used = ["seed", *(key for key in SHARED if key in keys), *PARAMETERS]
    used += [f"{experiment.section}.{key}" for key in keys if key != "kept"]
    for path in (path for path in paths if not _within(path, used)):
        raise InputError(
            f"compare: {path} has no effect on the study {experiment.study}. "
            f"Those that do begin with {', '.join(used)}."
        )


def check_names(settings: Any) -> None:
    """Points are told apart by their settings, which leave out what a name has in brackets."""
    for name in (name for name in own_names(settings) if name != as_typed(name)):
        raise InputError(f"compare: {name} takes no brackets. Vary own.<parameter> instead.")


def check_parameters(paths: list[str], parts: Iterable[Part]) -> None:
    """`parts` is the code that the points run."""
    names = dict.fromkeys(name for part in parts for name in (part.name, part.learner.similarity))
    taken = [
        f"own.{key}" if is_own(name) else f"deep.{as_typed(name)}.{key}"
        for name in names
        for key in parameters_of(name)
    ]
    for path in (path for path in paths if _within(path, PARAMETERS) and not _within(path, taken)):
        own = dict.fromkeys(as_typed(name) for name in names if is_own(name))
        raise InputError(
            f"compare: {path} has no effect, since no code that this study runs takes it. "
            f"Of your own, it runs {', '.join(own) or 'none'}."
            + f" Its code takes {', '.join(dict.fromkeys(taken))}."
            * bool(taken)
        )


def check_grid(
    axes: list[tuple[str, Any]], set_by_name: list[str], names: int, experiment: Experiment
) -> None:
    def overlap(one: str, other: str) -> bool:
        """Could a value for one of those settings override a value for the other?"""
        first, second = sorted(in_section(path, experiment) for path in (one, other))
        return _within(second, [first])

    setters = dict.fromkeys(set_by_name, "a variant")
    for axis, values in axes:
        if not isinstance(values, list) or not values:
            raise InputError(f"compare.grid: {axis} should be a list of values")
        for path, (other, setter) in itertools.product(reached(axis, values), setters.items()):
            if overlap(path, other):
                raise InputError(f"compare: {other} is set by both {setter} and the axis {axis}")
        setters |= dict.fromkeys(reached(axis, values), f"the axis {axis}")
    if (points := max(names, 1) * math.prod(len(values) for _, values in axes)) > MOST_POINTS:
        raise InputError(f"compare: that is {points:,} points, and the most is {MOST_POINTS}")
