"""Users' own code, named as `my_ideas.py:thrifty` or `package.module:thrifty`."""

import importlib.util
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from rlsort.errors import InputError
from rlsort.files import digest
from rlsort.fingerprint import along

REFERENCE = re.compile(r"(?P<module>.+\.py|\w+(?:\.\w+)*):(?P<name>\w+)")


def _search(folder: Path) -> None:
    # Last, so that a file such as random.py hides no library.
    if str(folder) not in sys.path:
        sys.path.append(str(folder))


def module_files(module: str) -> Iterator[Path]:
    """The files that loading the module runs first, found without running them."""
    if module.endswith(".py"):
        if not (path := Path(module).expanduser().absolute()).is_file():
            raise InputError(f"there is no file {module} in {Path.cwd()}")
        yield path
        return
    _search(Path.cwd())
    top = importlib.util.find_spec(module.partition(".")[0])
    if top is None:
        raise InputError(f"there is no module {module}, installed or in {Path.cwd()}")
    for place in top.submodule_search_locations or [top.origin or ""]:
        yield from along(Path(place).parent, module)


def load_module(module: str) -> ModuleType:
    if not module.endswith(".py"):
        _search(Path.cwd())
        return importlib.import_module(module)
    (path,) = module_files(module)
    name = f"{path.stem}_{digest(bytes(path) + path.read_bytes())}"  # So that an edit is seen.
    if name not in sys.modules:
        _search(path.parent)
        spec = importlib.util.spec_from_file_location(name, path)
        assert spec
        sys.modules[name] = loaded = importlib.util.module_from_spec(spec)
        try:
            exec(compile(path.read_bytes(), path, "exec"), vars(loaded))  # Never stale bytecode.
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]
