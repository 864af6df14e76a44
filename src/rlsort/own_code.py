"""Loading users' own code, or asking about it where it must not run."""

import importlib.util
import inspect
import json
import re
import sys
import traceback
from annotationlib import Format
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, Protocol

from rlsort.code_names import Given, as_typed, bare_name, label, module_of, parameters_of
from rlsort.errors import InputError
from rlsort.files import PACKAGE, digest, working_folder
from rlsort.fingerprint import along, closure, is_library

LOADING = "rlsort.own_code"  # An audit event, with the name of the code that is about to load.
# Each kind of code, and how many arguments it is called with. Any others are its parameters.
ARGUMENTS = {"reward": 2, "similarity": 1, "mapping": 1, "agent": 2}


class Question(NamedTuple):
    """What does this code give, or which parameters does it take? See `learning/answers.py`."""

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
    return _apart[0] if _apart and module_of(code) else None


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
    """The same wherever the folder lies: pickles, child processes and Numba's cache go by it."""
    if "." not in path.stem:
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
        if isinstance(error, TypeError) and not own and " required " in str(error):
            cause = f"{cause}. Give each parameter a value under `own:`."
        raise InputError(f"the {kind} {label(code)}: {cause}{''.join(own[-1:])}") from error


def _load(code: str) -> Any:
    module, name = module_of(code), bare_name(code)
    list(module_files(module))
    sys.audit(LOADING, code)
    held = vars(load_module(module))
    if not callable(held.get(name)):
        defined = (k for k, v in held.items() if getattr(v, "__module__", "") == held["__name__"])
        raise InputError(
            f"{module} has no function or class {name}. It defines: {', '.join(defined) or 'none'}"
        )
    return held[name]


def resolve(kind: str, code: Any, built_in: Mapping[str, Any]) -> Any:
    """The function or class that a name stands for. One given directly stands for itself."""
    if callable(code) or isinstance(code, Given):
        return code.function if isinstance(code, Given) else code
    if module_of(code):
        with blaming(kind, code):
            function = _load(code)
    elif isinstance(code, str) and as_typed(code) in built_in:
        function = built_in[as_typed(code)]
    else:
        raise InputError(f"unknown {kind} {code!r}; choose from {', '.join(built_in)}")
    parameters = parameters_of(code)
    return partial(function, **parameters) if parameters else function


def signature(kind: str, code: str) -> dict[str, bool]:
    """The parameters that it names, and whether each needs a value."""
    if examiner := apart(code):
        return dict(examiner.table(Question("signature", as_typed(code), {"kind": kind})))
    try:
        function = resolve(kind, as_typed(code), {})
        # Its annotations may name what is imported only for type checking.
        named = inspect.signature(function, annotation_format=Format.STRING).parameters.values()
    except InputError:
        raise
    except TypeError, ValueError:  # Some compiled functions have no signature.
        return {}
    return {
        parameter.name: parameter.default is parameter.empty
        for place, parameter in enumerate(named)
        if parameter.kind is parameter.KEYWORD_ONLY
        or (parameter.kind is parameter.POSITIONAL_OR_KEYWORD and place >= ARGUMENTS.get(kind, 1))
    }
