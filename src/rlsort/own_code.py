"""Users' own code, named as `my_ideas.py:thrifty` or `package.module:thrifty`."""

import importlib.util
import json
import re
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, Protocol

from rlsort.errors import InputError
from rlsort.files import PACKAGE, digest, working_folder
from rlsort.fingerprint import along, closure, is_library

REFERENCE = re.compile(r"(?P<module>.+\.py|[^\W\d]\w*(?:\.\w+)*):(?P<name>\w+)")
LOADING = "rlsort.own_code"  # An audit event, with the name of the code that is about to load.


class Question(NamedTuple):
    """What does this reward, mapping or agent give? `learning/answers.py` works it out."""

    kind: str
    name: str
    about: dict[str, Any]

    def __str__(self) -> str:
        return json.dumps(self)


class Apart(Protocol):
    """Answers questions in another process."""

    def checksum(self, question: Question) -> str: ...

    def table(self, question: Question) -> Any: ...


_apart: list[Apart] = []
_loaded: dict[Path, tuple[bytes, ModuleType]] = {}


def keep_apart(examiner: Apart) -> None:
    """The workflow's processes do this. The library runs users' code in their own process."""
    _apart[:] = [examiner]


def apart(code: Any) -> Apart | None:
    """What to ask about that code, if it must not run here."""
    named = isinstance(code, str) and not isinstance(code, Given) and REFERENCE.fullmatch(code)
    return _apart[0] if named and _apart else None


class Given(str):
    """A function that Python code passed where a name goes. It reads as the function's name."""

    function: Callable[..., Any]


def _search(folder: Path) -> None:
    # Last, so that a file such as random.py hides no library.
    if str(folder) not in sys.path:
        sys.path.append(str(folder))


def module_files(module: str) -> Iterator[Path]:
    """The files that loading the module runs first, found without running them."""
    if module.endswith(".py"):
        if not (path := working_folder() / Path(module).expanduser()).is_file():
            raise InputError(f"there is no file {module} in {working_folder()}")
        yield path
        return
    _search(working_folder())
    top = importlib.util.find_spec(module.partition(".")[0])
    if top is None:
        raise InputError(f"there is no module {module}, installed or in {working_folder()}")
    for place in top.submodule_search_locations or [top.origin or ""]:
        yield from along(Path(place).parent, module)


def _refuse_namesakes(path: Path) -> None:
    """Python keeps one module of each name, so two folders cannot each have their own `helper`."""
    for own in (module for module in closure([path]) if module != path):
        if own.is_relative_to(path.parent) and not own.is_relative_to(PACKAGE):
            name = own.relative_to(path.parent).parts[0].removesuffix(".py")
            loaded = Path(getattr(importlib.util.find_spec(name), "origin", None) or own)
            if (
                loaded.is_file()
                and not is_library(loaded)
                and not loaded.is_relative_to(path.parent)
            ):
                raise InputError(f"it imports {own}, but {loaded} has the same name. Rename one.")


def _module_name(module: str, path: Path) -> str:
    """The same wherever the folder lies, since pickles and Numba's cache refer to it by name."""
    if path.parent == working_folder() and path.stem.isidentifier():
        spec = importlib.util.find_spec(path.stem)
        if spec and spec.origin and Path(spec.origin) == path:
            return path.stem  # As `import` would name it.
    return f"{re.sub(r'[^A-Za-z0-9]', '_', path.stem)}_{digest(module.encode())}"


def load_module(module: str) -> ModuleType:
    if not module.endswith(".py"):
        _search(working_folder())
        return importlib.import_module(module)
    (path,) = module_files(module)
    source, (then, earlier) = path.read_bytes(), _loaded.get(path, (None, None))
    if earlier and source == then:
        return earlier
    _search(path.parent)
    _refuse_namesakes(path)
    spec = importlib.util.spec_from_file_location(name := _module_name(module, path), path)
    assert spec
    fresh, imported = importlib.util.module_from_spec(spec), sys.modules.get(name)
    # If the user's program has imported the file too, it keeps its own copy.
    if not imported or any(imported is ours for _, ours in _loaded.values()):
        sys.modules[name] = fresh
    try:
        exec(compile(source, path, "exec"), vars(fresh))  # Never stale bytecode.
    except BaseException:
        if sys.modules.get(name) is fresh:
            del sys.modules[name]
        raise
    _loaded[path] = source, fresh
    return fresh


def label(code: Any) -> str:
    """What to call a name or a function, in a message and in the metrics."""
    if isinstance(code, partial):
        given = [
            *map(repr, code.args),
            *(f"{key}={value!r}" for key, value in code.keywords.items()),
        ]
        return f"{label(code.func)}({', '.join(given)})"
    return code if isinstance(code, str) else getattr(code, "__name__", type(code).__name__)


def bare_name(name: str) -> str:
    """Without the file that the code lives in, and without a partial's arguments."""
    return name.partition("(")[0] if isinstance(name, Given) else name.rpartition(":")[2]


def plain_name(typed: str) -> str:
    return re.sub(r"[- ]", "_", typed.strip().lower())


def checked_name(given: Any, built_in: Mapping[str, Any]) -> str:
    """A setting that names one of `built_in`, or a user's own. Nothing is loaded yet."""
    if callable(given):
        name = Given(label(given))
        name.function = given
        return name
    if isinstance(given, str) and (
        given in built_in or isinstance(given, Given) or REFERENCE.fullmatch(given)
    ):
        return given
    if isinstance(given, str) and plain_name(given) in built_in:
        return plain_name(given)
    raise InputError(f"should be one of {', '.join(built_in)}, or your own as my_ideas.py:name")


def is_own(name: str) -> bool:
    return isinstance(name, Given) or bool(REFERENCE.fullmatch(name))


@contextmanager
def blaming(kind: str, code: Any) -> Iterator[None]:
    """Turn whatever goes wrong into an InputError that names the code, and the line if it can."""
    try:
        yield
    except (Exception, SystemExit) as error:
        files = ((Path(f.filename), f.lineno) for f in traceback.extract_tb(error.__traceback__))
        own = [
            f" ({path.name}, line {line})"
            for path, line in files
            if path.is_file() and not is_library(path) and not path.is_relative_to(PACKAGE)
        ]
        cause = error if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        raise InputError(f"the {kind} {label(code)}: {cause}{''.join(own[-1:])}") from error


def resolve(kind: str, code: Any, built_in: Mapping[str, Any]) -> Any:
    """The function or class that a name stands for. One given directly stands for itself."""
    if callable(code) or isinstance(code, Given):
        return code.function if isinstance(code, Given) else code
    reference = isinstance(code, str) and REFERENCE.fullmatch(code)
    if not reference:
        if isinstance(code, str) and code in built_in:
            return built_in[code]
        raise InputError(f"unknown {kind} {code!r}; choose from {', '.join(built_in)}")
    with blaming(kind, code):
        list(module_files(reference["module"]))
        sys.audit(LOADING, code)
        module = vars(load_module(reference["module"]))
        if not callable(module.get(reference["name"])):
            defined = (
                k for k, v in module.items() if getattr(v, "__module__", "") == module["__name__"]
            )
            raise InputError(
                f"{reference['module']} has no function or class {reference['name']}. "
                f"It defines: {', '.join(defined) or 'none'}"
            )
    return module[reference["name"]]
