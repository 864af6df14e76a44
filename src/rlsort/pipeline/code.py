"""A hash of what a module does, which comments, docstrings and layout leave unchanged."""

import ast
import hashlib
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
DATA = (".csv", ".j2")


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _source(module: str) -> Path:
    return PACKAGE.joinpath(*module.split(".")[1:]).with_suffix(".py")


@cache
def _read(path: Path) -> tuple[str, set[Path]]:
    """A file's own hash, and the files it names: rlsort imports, and data that lies beside it."""
    if path.suffix in DATA:
        return digest(path.read_text(encoding="utf-8").encode()), set()
    meaning: list[object] = []
    named: set[Path] = set()

    # ast.dump and ast.unparse both differ between Python versions; this walk does not.
    def visit(node: object) -> None:
        match node:
            case ast.Expr(value=ast.Constant()):
                return
            case ast.Import(names=names):
                named.update(
                    _source(name.name) for name in names if name.name.startswith("rlsort.")
                )
            case ast.ImportFrom(module=module, names=names, level=level):
                base = path.parents[level - 1].relative_to(PACKAGE.parent).parts if level else ()
                module = ".".join([*base, *([module] if module else [])])
                if module.partition(".")[0] == "rlsort":
                    named.update(_source(f"{module}.{name.name}") for name in names)
                    named.add(_source(module if "." in module else "rlsort.api"))
            case ast.Constant(value=str(text)) if text.endswith(DATA):
                named.add(path.parent / text)
            case ast.JoinedStr(values=parts):
                node.values = [part for part in parts if getattr(part, "value", None) != ""]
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

    visit(ast.parse(path.read_bytes(), path))
    return digest(ascii(meaning).encode()), {file for file in named if file.is_file()}


@cache
def code_hash(module: str) -> str:
    """Covers the module and all that it imports from rlsort, directly or not."""
    hashes, waiting = {}, {_source(module)}
    while waiting:
        path = waiting.pop()
        hashes[path], named = _read(path)
        waiting |= named - hashes.keys()
    return digest("".join(hashes[path] for path in sorted(hashes)).encode())
