"""What each column of the metrics means. Parquet's metadata and docs/outputs.md both say this."""

import tomllib
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any

# The runs' columns are apart from the rest, so that rewording those trains nothing again.
GLOSSARIES = ("runs", "summaries")


@cache
def glossary(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"columns_of_{name}.toml").read_text("utf-8"))


def _meaning(entries: dict[str, Any], file: str, column: str) -> str | None:
    own = entries.get("in", {}).get(PurePosixPath(file).stem, {})
    if meaning := own.get(column) or entries["columns"].get(column):
        return str(meaning)
    for prefix, addition in entries.get("prefixes", {}).items():
        if column.startswith(prefix) and (rest := described(file, column.removeprefix(prefix))):
            return f"{rest} {addition}"
    return None


def described(file: str, column: str) -> str | None:
    """`file` is its path under results/."""
    in_a_batch = not {"runs", "batches", "q_tables", "weights"}.isdisjoint(file.split("/")[:-1])
    for name in GLOSSARIES if in_a_batch else reversed(GLOSSARIES):
        if meaning := _meaning(glossary(name), file, column):
            return meaning
    return f"The setting {column} at that point." if file.startswith("compare/") else None
