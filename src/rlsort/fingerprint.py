"""Hashes of what code does. Comments, docstrings, layout and a `__main__` block do not count.

In rlsort's own code, nor do error messages, lines of progress and imports for type checking.

The ledger and the cache of compiled kernels both decide by these.
"""

import ast
import os
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rlsort.files import PACKAGE, checksum, digest, working_folder

SOURCE = PACKAGE.parent
STANDARD_LIBRARY = Path(os.__file__).parent
FILE_NAME = re.compile(r"[\w ./-]{1,200}\.[A-Za-z]\w{1,11}")

# These move files, load code and print. They shape no result, so editing them reruns nothing.
PLUMBING = {
    PACKAGE / f"{name}.py" for name in ("errors", "files", "fingerprint", "own_code", "progress")
} | {
    PACKAGE / f"pipeline/{name}.py"
    for name in """__init__ examiner ledger order provenance run sources supervisor waiting watch
        workers""".split()  # noqa: SIM905
}


class Parsed(NamedTuple):
    meaning: str
    imports: list[str]  # Dotted names. A relative one starts with its dots.
    names: list[str]  # Strings that look like the name of a file.


KNOWN: dict[str, Parsed] = {}  # By the checksum of the source. The ledger saves this for the jobs.


def _parse(source: bytes, path: Path, ours: bool) -> Parsed:
    meaning: list[object] = []
    imports: list[str] = []
    names: list[str] = []

    # ast.dump and ast.unparse both differ between Python versions; this walk does not.
    def visit(node: object) -> None:
        match node:
            case ast.Expr(value=ast.Constant()):
                return
            case ast.If(
                test=ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]),
                orelse=[],
            ):
                return
            case ast.Expr(value=ast.Call(func=ast.Name("say"))) if ours:
                return
            case ast.If(test=ast.Name("TYPE_CHECKING"), orelse=[]) if ours:
                return
            case ast.Raise(exc=ast.Call(func=kind)) if ours:
                node.exc = kind
            case ast.Import(names=aliases):
                imports.extend(alias.name for alias in aliases)
            case ast.ImportFrom(module=module, names=aliases, level=level):
                base = "." * level + (f"{module}." if module else "")
                imports.extend(base + alias.name for alias in aliases)
            case ast.Constant(value=str(text)) if FILE_NAME.fullmatch(text):
                names.append(text)
        if isinstance(node, ast.AST):
            meaning.append(type(node).__name__)
            for field, value in ast.iter_fields(node):
                if value is not None and value != []:
                    meaning.append(field)
                    for item in value if isinstance(value, list) else [value]:
                        visit(item)
            meaning.append(")")
        else:
            meaning.append(node)

    try:
        visit(ast.parse(source, path))
    except SyntaxError, ValueError:  # Importing it will say what is wrong.
        return Parsed(digest(source), [], [])
    return Parsed(digest(ascii(meaning).encode()), imports, names)


def parsed(path: Path, source: bytes | None = None) -> Parsed:
    """`source` is what the file held earlier, if that is what counts."""
    source = path.read_bytes() if source is None else source
    ours = path.is_relative_to(PACKAGE)
    if (key := f"{digest(source)} {ours}") not in KNOWN:
        KNOWN[key] = _parse(source, path, ours)
    return KNOWN[key]


def fingerprint(path: Path) -> str | None:
    """A module's meaning, another file's bytes or a folder's names. None for anything else."""
    if path.is_dir():
        names = sorted(name for name in os.listdir(path) if not name.startswith((".", "__")))
        return digest(ascii(names).encode())
    if not path.is_file():
        return None
    return parsed(path).meaning if path.suffix == ".py" else checksum(path)


def is_library(path: Path) -> bool:
    """Libraries are described by their versions, and not hashed."""
    installed = "site-packages" in path.parts or "dist-packages" in path.parts
    return (installed or path.is_relative_to(STANDARD_LIBRARY)) and not path.is_relative_to(PACKAGE)


def along(folder: Path, dotted: str) -> Iterator[Path]:
    """The files that importing a name from `folder` runs: each __init__.py, then the module."""
    for part in dotted.split("."):
        folder /= part
        if (folder / "__init__.py").is_file():
            yield folder / "__init__.py"
        elif (module := folder.with_name(f"{part}.py")).is_file():
            yield module
            return


@cache
def _ours_along(dotted: str) -> tuple[Path, ...]:
    """Our modules import the same few names over and over, and each look at the disk costs."""
    outer, _, last = dotted.rpartition(".")
    if not outer:
        return tuple(along(SOURCE, last))
    if (files := _ours_along(outer))[-1].name != "__init__.py":
        return files
    return *files, *along(SOURCE.joinpath(*outer.split(".")), last)


@cache
def _imported(path: Path, _meaning: str) -> frozenset[Path]:
    top = path
    while (top.parent / "__init__.py").is_file():
        top = top.parent
    files: set[Path] = set()
    for name in parsed(path).imports:
        dotted = name.lstrip(".")
        if level := len(name) - len(dotted):
            files.update(along(path.parents[level - 1], dotted))
            continue
        first = name.partition(".")[0]
        if first == PACKAGE.name and top == PACKAGE:
            files.update(_ours_along(name))
            continue
        for root in {top.parent, SOURCE}:
            if not is_library(root / first) or root / first == top:
                files.update(along(root, name))
    return frozenset(files - PLUMBING)


def closure(modules: Iterable[Path]) -> list[Path]:
    """The modules, and all that they import from rlsort or from beside themselves."""
    reached, waiting = set(), set(modules)
    while waiting:
        reached.add(path := waiting.pop())
        waiting |= _imported(path, parsed(path).meaning) - reached
    return sorted(reached)


def named_files(module: Path) -> list[Path]:
    """The files that a module's strings may mean. Those of users' modules need not exist yet."""
    beside = [module.parent / name for name in parsed(module).names]
    if module.is_relative_to(PACKAGE):
        return [path for path in beside if path.is_file()]
    return beside + [working_folder() / name for name in parsed(module).names]


def portable(path: Path) -> str:
    """A name for the file that still holds when the project or the working folder has moved."""
    if path.is_relative_to(working_folder()) and not path.is_relative_to(SOURCE):
        return f"./{path.relative_to(working_folder()).as_posix()}"
    near = path.is_relative_to(SOURCE.parent if SOURCE.name == "src" else SOURCE)
    return f"src/{os.path.relpath(path, SOURCE)}" if near else str(path)


def locate(name: str) -> Path:
    """The inverse of `portable`."""
    return (
        SOURCE / name.removeprefix("src/") if name.startswith("src/") else working_folder() / name
    )


def edited(fingerprints: dict[str, str | None]) -> list[str]:
    """The files, by portable name, that no longer have these fingerprints."""
    return [name for name, then in fingerprints.items() if fingerprint(locate(name)) != then]
