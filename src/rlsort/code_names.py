"""How settings name code: `immediate`, `my_ideas.py:thrifty` or `package.module:thrifty`.

In a job's settings the name also holds that code's parameters, as in `my_ideas.py:thrifty(cost=1)`.
"""

import ast
import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from rlsort.errors import InputError

NAME = re.compile(
    r"(?:(?P<module>.+?\.py|[^\W\d]\w*(?:\.\w+)*):)?(?P<name>\w+)(?P<parameters>\(.*\))?"
)


class Given(str):
    """A function that Python code passed where a name goes. It reads as the function's name."""

    function: Callable[..., Any]


def _given(name: str, function: Callable[..., Any]) -> Given:
    given = Given(name)
    given.function = function
    return given


def _part(name: Any, part: str) -> str:
    parts = isinstance(name, str) and not isinstance(name, Given) and NAME.fullmatch(name)
    return (parts and parts[part]) or ""


def module_of(name: Any) -> str:
    """The file or module that it names, or nothing."""
    return _part(name, "module")


def is_own(name: str) -> bool:
    return isinstance(name, Given) or bool(module_of(name))


def as_typed(name: str) -> str:
    """Without its parameters."""
    parameters = _part(name, "parameters")
    return name.removesuffix(parameters) if parameters else name


def bare_name(name: str) -> str:
    """Also without the file that the code lives in."""
    return name.partition("(")[0] if isinstance(name, Given) else _part(name, "name") or name


def parameters_of(name: Any) -> dict[str, Any]:
    if not (text := _part(name, "parameters")):
        return {}
    try:
        call: Any = ast.parse(f"f{text}", mode="eval").body
        parameters = {keyword.arg: ast.literal_eval(keyword.value) for keyword in call.keywords}
        if not call.args and None not in parameters:
            return parameters
    except SyntaxError, ValueError, AttributeError:
        pass
    raise InputError("a name takes no brackets. Put its parameters under `own:`")


def with_parameters(name: str, parameters: Mapping[str, Any]) -> str:
    if not parameters:
        return name
    if isinstance(name, Given):
        return _given(name, partial(name.function, **parameters))
    listed = (f"{key}={value!r}" for key, value in {**parameters_of(name), **parameters}.items())
    return f"{as_typed(name)}({', '.join(listed)})"


def label(code: Any) -> str:
    """What to call a name or a function, in a message and in the metrics."""
    if isinstance(code, partial):
        given = [
            *map(repr, code.args),
            *(f"{key}={value!r}" for key, value in code.keywords.items()),
        ]
        return f"{label(code.func)}({', '.join(given)})"
    return code if isinstance(code, str) else getattr(code, "__name__", type(code).__name__)


def plain_name(typed: str) -> str:
    return re.sub(r"[- ]", "_", typed.strip().lower())


def checked_name(given: Any, built_in: Mapping[str, Any]) -> str:
    """A setting that names one of `built_in`, or a user's own. Nothing is loaded yet."""
    if callable(given):
        return _given(label(given), given)
    if isinstance(given, str) and (as_typed(given) in built_in or is_own(given)):
        parameters_of(given)
        return given
    if isinstance(given, str) and plain_name(given) in built_in:
        return plain_name(given)
    raise InputError(f"should be one of {', '.join(built_in)}, or your own as my_ideas.py:name")
