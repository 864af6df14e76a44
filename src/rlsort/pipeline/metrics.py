"""Metrics as Parquet files that say what they are and how they were made."""

import io
import json
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.json
import pyarrow.parquet as pq
from pydantic_core import to_json

from rlsort.errors import REMAKE, InputError

FORMAT = 1
Row = dict[str, Any]


def from_rows(rows: list[Row]) -> pa.Table:
    """NaN becomes null, which pandas reads back as NaN."""
    # Table.from_pylist would import pandas, which takes longer than most jobs' own work.
    lines = (to_json(row, inf_nan_mode="null", fallback=lambda value: value.item()) for row in rows)
    options = pyarrow.json.ReadOptions(use_threads=False)
    table = pyarrow.json.read_json(io.BytesIO(b"\n".join(lines)), read_options=options)
    for index, field in enumerate(table.schema):
        if field.type == pa.null():
            table = table.set_column(index, field.name, pa.nulls(len(table), pa.float64()))
    return table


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
