"""A small record of a results folder: checksums of what is exact, and the statistics in full."""

import csv
import itertools
import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from rlsort import config
from rlsort.errors import InputError
from rlsort.files import checksum, digest
from rlsort.pipeline import metrics
from rlsort.pipeline.ledger import Ledger

FOLDER = Path(__file__).parent
Record = dict[str, Any]
# Whole numbers and their quotients, which are the same bit for bit on every machine.
EXACT = (
    *("trials", "rounds", "evaluation", "distribution"),
    *("episodes", "iterations", "sweeps", "baselines", "exploration"),
)
OWN = ("transfer", "strategic", "exact", "tables", "figures")  # The default target's folders.
TEXTS = (".tex", ".txt")  # Their numbers have few digits.
PICTURED = (".png", ".pdf", ".html")  # Their bytes depend on the libraries and on the fonts.
BATCHES = {"batches", "q_tables"}
SETTINGS = {"seed", "learner", "evaluation", "transfer", "strategic", "fitted", "statistics"}


def _columns(path: Path) -> tuple[dict[str, list[Any]], dict[str, list[str]]]:
    table, about = metrics.read(path)
    return table.to_pydict(), about["versions"]


def _cell(text: str) -> float | str:
    try:
        return float(text)
    except ValueError:
        return text


def _csv_columns(path: Path) -> dict[str, list[Any]]:
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        columns = itertools.zip_longest(*csv.reader(file), fillvalue="")
        return {name: list(map(_cell, cells)) for name, *cells in columns}


def statistics(path: Path) -> dict[str, list[Any]]:
    """To nine digits, which is past any rounding that is allowed for."""
    columns = _csv_columns(path) if path.suffix == ".csv" else _columns(path)[0]
    return {
        name: [float(f"{value:.9g}") if isinstance(value, float) else value for value in values]
        for name, values in columns.items()
    }


def record(root: Path) -> Record:
    """Of the default target's files. One that cannot be read is recorded as None."""
    if not root.is_dir():
        raise InputError(f"there is no folder {root}. Run the workflow first, or name its results.")
    parts = "settings", "code", "versions", "checksums", "statistics", "present"
    held: Record = {part: {} for part in parts}
    receipts = Ledger(root).receipts()
    if "verdicts" in receipts:  # Another target may have run since, with other settings.
        held["settings"] = {
            k: v for k, v in receipts["verdicts"].order.config.items() if k in SETTINGS
        }
    elif (root / "settings.yaml").exists():
        settings = config.validate(config.read(root / "settings.yaml"))
        held["settings"] = settings.model_dump(mode="json", include=SETTINGS)
    files = [
        *root.glob("*.parquet"),
        *root.glob("report.html"),
        *(path for own in OWN for path in (root / own).rglob("*")),
    ]
    for path in sorted(files):
        name = path.relative_to(root).as_posix()
        if path.suffix in (".npy", *TEXTS):
            held["checksums"][name] = checksum(path)
        elif path.suffix in PICTURED:
            held["present"][name] = True
        elif path.suffix == ".csv":
            with suppress(csv.Error, OSError):
                held["statistics"][name] = statistics(path)
        elif path.suffix == ".parquet" and not BATCHES & set(name.split("/")):
            kind = "checksums" if path.stem in EXACT else "statistics"
            try:
                columns, versions = _columns(path)
            except InputError:
                held[kind][name] = None
                continue
            exact = kind == "checksums"
            held[kind][name] = digest(json.dumps(columns).encode()) if exact else statistics(path)
            held["versions"] |= {key: listed for key, listed in versions.items() if key != "commit"}
    for receipt in receipts.values():
        if receipt.checksums.keys() & (held["checksums"].keys() | held["statistics"].keys()):
            held["code"] |= receipt.order.code
    return held


def shipped(name: str) -> Record:
    return dict(json.loads((FOLDER / f"{name}.json").read_bytes()))


def ship(name: str, held: Record) -> None:
    """An entry to a line, so that a renewal reads well as a diff."""
    parts = (
        f'"{part}": {{\n'
        + ",\n".join(f'"{k}": {json.dumps(v)}' for k, v in entries.items())
        + "\n}"
        for part, entries in held.items()
    )
    (FOLDER / f"{name}.json").write_text("{" + ",\n".join(parts) + "}\n", "utf-8")
