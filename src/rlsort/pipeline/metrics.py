"""Metrics as Parquet files that say what they are and how they were made."""

import io
import json
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.json
import pyarrow.parquet as pq

from rlsort.errors import REMAKE, InputError

FORMAT = 1
Row = dict[str, Any]


def from_rows(rows: list[Row]) -> pa.Table:
    # Table.from_pylist would import pandas, which takes longer than most jobs' own work.
    lines = "\n".join(json.dumps(row, default=lambda number: number.item()) for row in rows)
    options = pyarrow.json.ReadOptions(use_threads=False)
    return pyarrow.json.read_json(io.BytesIO(lines.encode()), read_options=options)


def write(table: pa.Table, path: Path, about: dict[str, Any]) -> None:
    metadata = {"rlsort": json.dumps({"format": FORMAT, **about})}
    pq.write_table(table.replace_schema_metadata(metadata), path, write_page_checksum=True)


def read(path: Path) -> tuple[pa.Table, dict[str, Any]]:
    """The table, and the `about` that it was written with."""
    try:
        with pq.ParquetFile(path, page_checksum_verification=True) as file:
            table = file.read(use_threads=False)
        about = json.loads(table.schema.metadata[b"rlsort"])
    except (pa.ArrowException, OSError, TypeError, KeyError) as error:
        raise InputError(f"{path} is cut short or is not an rlsort file. {REMAKE}") from error
    if about["format"] != FORMAT:
        raise InputError(f"{path} has metrics format {about['format']}. Upgrade rlsort.")
    if not path.match(about["file"]):
        raise InputError(f"{path} is a copy of {about['file']}. {REMAKE}")
    return table, about
