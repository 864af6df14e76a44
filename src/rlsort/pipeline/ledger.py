"""Deciding by content whether a job's results are current.

Snakemake misses edits to imported code, and forgets settings when .snakemake/ is deleted. So
each job has a folder under results/.jobs/ that holds:

- specs: its settings and code hash. The job takes the wanted spec as an input.
- a receipt, written last: which spec it ran, on which inputs, and which files it wrote.

Without a matching receipt, the spec is written anew, and Snakemake sees an updated input.
"""

import json
import uuid
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from rlsort.files import write_text
from rlsort.pipeline.code import code_hash, digest

RECEIPT = "receipt.json"


def describe(module: str, settings: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """A spec's file name and content."""
    spec = {"module": module, "code": code_hash(module), "settings": to_jsonable_python(settings)}
    return f"{digest(json.dumps(spec).encode())}.json", spec


def checksum(path: Path) -> str:
    return digest(path.read_bytes())


@lru_cache(maxsize=4096)
def _checksum_once(path: Path, _modified: int, _size: int) -> str:
    return checksum(path)


def _receipt(folder: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((folder / RECEIPT).read_bytes()))
    except (FileNotFoundError, ValueError):
        return {"spec": None, "inputs": {}, "files": []}


def _unchanged(path: Path, recorded: str) -> bool:
    if not path.exists():
        return False
    status = path.stat()
    return _checksum_once(path, status.st_mtime_ns, status.st_size) == recorded


def is_current(spec: Path) -> bool:
    receipt = _receipt(spec.parent)
    return (
        receipt["spec"] == spec.name
        and all(Path(file).exists() for file in receipt["files"])
        and all(_unchanged(Path(file), recorded) for file, recorded in receipt["inputs"].items())
    )


def request(path: Path, spec: dict[str, Any], *, renew: bool) -> None:
    """Write the spec if it is missing or, with `renew`, if the job is not current."""
    if not path.exists() or (renew and not is_current(path)):
        write_text(path, json.dumps(spec | {"request": uuid.uuid4().hex}, indent=1))


def withdraw(spec: Path) -> None:
    """Delete the job's earlier results, which may include files that it no longer writes."""
    files = _receipt(spec.parent)["files"]
    (spec.parent / RECEIPT).unlink(missing_ok=True)
    for file in files:
        Path(file).unlink(missing_ok=True)


def sign(spec: Path, inputs: dict[str, str], files: Iterable[Path]) -> None:
    receipt = {"spec": spec.name, "inputs": inputs, "files": [str(file) for file in files]}
    write_text(spec.parent / RECEIPT, json.dumps(receipt, indent=1))
