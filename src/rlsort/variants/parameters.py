"""Giving each piece of code the parameters that it takes."""

from collections.abc import Iterator, Mapping
from keyword import iskeyword
from typing import Annotated, Any

import numpy as np
from pydantic import AfterValidator, BeforeValidator, JsonValue
from pydantic_core import to_json, to_jsonable_python

from rlsort.code_names import as_typed, is_own, with_parameters
from rlsort.errors import InputError
from rlsort.own_code import signature

Recipes = Mapping[str, Mapping[str, Any]]  # Each network's own settings.


def _checked(parameters: dict[str, Any]) -> dict[str, Any]:
    for name, value in parameters.items():
        if not name.isidentifier() or iskeyword(name):
            raise ValueError(f"{name!r} cannot be the name of a Python parameter")
        if to_json(value, inf_nan_mode="null") != to_json(value):
            raise ValueError(f"{name} should be finite")
    return parameters


def _plain(given: Any) -> Any:
    def convert(value: Any) -> Any:
        if not isinstance(value, np.ndarray | np.generic):
            raise ValueError(f"should hold numbers, text, lists and mappings, not {value!r}")
        return value.tolist()

    return to_jsonable_python(given or {}, fallback=convert)


Parameters = Annotated[dict[str, JsonValue], BeforeValidator(_plain), AfterValidator(_checked)]


def bind(
    own: Mapping[str, Any], spare: Mapping[str, Any], recipes: Recipes, kind: str, name: str
) -> str:
    """`spare` serves only the parameters that would otherwise have no value."""
    if not is_own(name):
        return with_parameters(name, recipes.get(as_typed(name), {})) if kind == "agent" else name
    named = signature(kind, name) if own or spare else {}
    values = {key: spare[key] for key in spare if named.get(key)} | dict(own)
    return with_parameters(name, {key: values[key] for key in named if key in values})


def own_names(settings: Any) -> Iterator[str]:
    if isinstance(settings, Mapping | list | tuple):
        for value in settings.values() if isinstance(settings, Mapping) else settings:
            yield from own_names(value)
    elif isinstance(settings, str) and is_own(settings):
        yield settings


def refuse_untaken(own: Mapping[str, Any], settings: Any, kinds: Mapping[str, str]) -> None:
    """A misspelt parameter would leave its code on the default. `settings` may name any code."""
    untaken, offers = dict(own), {}
    for name in map(as_typed, own_names(settings)):
        if untaken:
            offers[name] = signature(kinds.get(name, "code"), name)
            untaken = {key: value for key, value in untaken.items() if key not in offers[name]}
    if untaken and offers:
        listed = "; ".join(f"{name} names {', '.join(offers[name]) or 'none'}" for name in offers)
        key = next(iter(untaken))
        raise InputError(f"own: no signature of yours names the parameter {key!r}. {listed}.")
