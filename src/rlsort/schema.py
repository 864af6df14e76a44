"""The base of all settings: immutable, and strict about typos."""

import difflib
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args, get_origin

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetPydanticSchema,
    model_validator,
)
from pydantic_core import core_schema

from rlsort.code_names import checked_name, plain_name

if TYPE_CHECKING:
    import pandas as pd

MAX_N = 10  # A dense Q-table is 1.3 GB at n = 10 and would be 18 GB at n = 11.
MOST_POSITIONS = 64  # A pair table has n⁴ weights, which are 67 MB there.
MOST_WIDTH = 1024  # Of a pair table's beam.

Row = dict[str, Any]  # One line of a metrics file,
Schema = dict[str, type]  # and that file's columns: each is int, float, str or bool.
Metrics = Mapping[str, "pd.DataFrame"]  # Whole files, by name.
Span = tuple[int, int]  # A batch's first run, and the one after its last.
Counts = dict[int, int]  # The runs at each n.


def _number(value: Any) -> Any:
    """YAML reads `1e6` as text and `yes` as true; only the first is a number."""
    if isinstance(value, bool):
        raise ValueError("should be a number")
    if isinstance(value, str) and not value.isdigit():
        try:
            return float(value)
        except ValueError:
            raise ValueError("should be a number") from None
    return value


Whole = Annotated[int, BeforeValidator(_number)]
Real = Annotated[float, BeforeValidator(_number)]
# No sum of as many such values as a run could write comes near to overflowing.
LARGEST = 1e100
Bounded = Annotated[Real, Field(ge=-LARGEST, le=LARGEST)]
Count = Annotated[Whole, Field(ge=1, le=10**9)]
Repeats = Annotated[Whole, Field(ge=1, le=100_000)]  # Trials, replicates or sweeps.
Share = Annotated[Real, Field(ge=0, le=1)]
Size = Annotated[Whole, Field(ge=3, le=MAX_N)]
Ascending = AfterValidator(lambda values: tuple(sorted(set(values))))
Sizes = Annotated[tuple[Size, ...], Field(min_length=1), Ascending]


def _as_meant(value: Any, kind: Any) -> Any:
    """A choice such as SARSA or Q-learning, as the settings spell it."""
    choices = [
        choice
        for part in (kind, *get_args(kind))
        if get_origin(part) is Literal
        for choice in get_args(part)
    ]
    if choices and isinstance(value, list):
        return [_as_meant(item, kind) for item in value]
    if isinstance(value, str) and (spelt := plain_name(value)) in choices:
        return spelt
    return None if isinstance(value, str) and value == "null" else value  # As --config gives it.


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _check_keys(cls, given: Any) -> Any:
        if given is None:  # A heading whose settings are all commented out.
            return {}
        if not isinstance(given, dict):
            return given
        for key in given:
            if key not in cls.model_fields:
                (nearest,) = difflib.get_close_matches(str(key), cls.model_fields, n=1, cutoff=0)
                raise ValueError(f"unknown key {key!r}; the nearest is {nearest!r}")
        return {
            key: _as_meant(value, cls.model_fields[key].annotation) for key, value in given.items()
        }


def one_of(kind: str, built_in: Mapping[str, Any]) -> GetPydanticSchema:
    """Accept the keys of a table that users can add to, or the name of their own code.

    If the validation has a context, that function gives each name its parameters.
    """

    def check(given: Any, info: core_schema.ValidationInfo) -> str:
        name = checked_name(given, built_in)
        return info.context(kind, name) if info.context else name

    return GetPydanticSchema(lambda *_: core_schema.with_info_plain_validator_function(check))


def merge(*layers: Any) -> Any:
    """Later layers win, key by key. An empty heading changes nothing."""
    merged, *rest = layers
    for layer in rest:
        if isinstance(merged, Mapping) and isinstance(layer, Mapping):
            merged = {**merged, **{key: merge(merged.get(key), layer[key]) for key in layer}}
        elif layer is not None or not isinstance(merged, Mapping):
            merged = layer
    return merged


def differences(old: Any, new: Any, path: str = "") -> Iterator[tuple[str, Any, Any]]:
    """Each setting that differs, by its dotted name, with both values. An absent one is None."""
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        for key in {**old, **new}:
            yield from differences(old.get(key), new.get(key), f"{path}.{key}".lstrip("."))
    elif old != new:
        yield path, old, new


def nest(path: str, value: Any) -> dict[str, Any]:
    """`a.b` and 1 give {a: {b: 1}}."""
    head, _, rest = path.partition(".")
    return {head: nest(rest, value) if rest else value}


def leaves(settings: Mapping[Any, Any], path: str = "") -> Iterator[tuple[str, Any]]:
    """Each setting, by its dotted name."""
    for key, value in settings.items():
        if isinstance(value, Mapping) and value:
            yield from leaves(value, f"{path}{key}.")
        else:
            yield f"{path}{key}", value


def nested(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Settings whose names may be dotted."""
    return dict(merge({}, *(nest(str(path), value) for path, value in settings.items())))
