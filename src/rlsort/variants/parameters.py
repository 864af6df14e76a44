"""Giving each piece of code the parameters that it takes."""

from collections.abc import Iterator, Mapping
from keyword import iskeyword
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, JsonValue
from pydantic_core import to_json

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


Parameters = Annotated[
    dict[str, JsonValue], BeforeValidator(lambda given: given or {}), AfterValidator(_checked)
]


def bind(
    own: Mapping[str, Any], spare: Mapping[str, Any], recipes: Recipes, kind: str, name: str
) -> str:
    """`spare` serves only the parameters that would otherwise have no value."""
    if not is_own(name):
        return with_parameters(name, recipes.get(as_typed(name), {})) if kind == "agent" else name
    named = signature(kind, name) if own or spare else {}
    values = {key: spare[key] for key in spare if named.get(key)} | dict(own)
    return with_parameters(name, {key: values[key] for key in named if key in values})


def _own_names(settings: Any) -> Iterator[str]:
    if isinstance(settings, Mapping | list | tuple):
        for value in settings.values() if isinstance(settings, Mapping) else settings:
            yield from _own_names(value)
    elif isinstance(settings, str) and is_own(settings):
        yield as_typed(settings)


def refuse_untaken(own: Mapping[str, Any], settings: Mapping[str, Any]) -> None:
    """A misspelt parameter would leave its code on the default. `settings` may name any code."""
    untaken, offers = dict(own), {}
    for name in _own_names(settings):
        if untaken:
            offers[name] = signature("code", name)
            untaken = {key: value for key, value in untaken.items() if key not in offers[name]}
    if untaken and offers:
        listed = "; ".join(f"{name}({', '.join(keys)})" for name, keys in offers.items())
        raise InputError(f"own: none of your code takes {next(iter(untaken))!r}. It has {listed}.")
