"""Metrics as Parquet files that say what they are and how they were made."""

import io
import json
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.json
import pyarrow.parquet as pq
from pydantic_core import to_json

from rlsort.errors import REMAKE, InputError
from rlsort.files import digest
from rlsort.schema import Row, Schema

if TYPE_CHECKING:
    import pandas as pd

FORMAT = 1
TYPES = {int: pa.int64(), float: pa.float64(), str: pa.string(), bool: pa.bool_()}


def to_table(rows: list[Row] | pd.DataFrame, schema: Schema) -> pa.Table:
    """NaN becomes null, which pandas reads back as NaN."""
    for columns in rows if isinstance(rows, list) else [rows.columns]:
        if odd := sorted(set(columns) ^ schema.keys()):
            raise InputError(f"the rows and their schema disagree on the column {odd[0]!r}")
    typed = pa.schema({name: TYPES[kind] for name, kind in schema.items()})
    if not isinstance(rows, list):
        return pa.Table.from_pandas(rows, typed, preserve_index=False, nthreads=1)
    if not rows:
        return typed.empty_table()
    # Table.from_pylist would import pandas, which takes longer than most jobs' own work.
    lines = (to_json(row, inf_nan_mode="null", fallback=lambda value: value.item()) for row in rows)
    return pyarrow.json.read_json(
        io.BytesIO(b"\n".join(lines)),
        pyarrow.json.ReadOptions(use_threads=False),
        pyarrow.json.ParseOptions(explicit_schema=typed),
    )


def content(table: pa.Table) -> str:
    """A checksum of the columns and their values alone."""
    bare = pa.Table.from_arrays(table.columns, table.column_names)
    pq.write_table(bare.combine_chunks(), buffer := io.BytesIO())
    return digest(buffer.getvalue())


def write(
    table: pa.Table, path: Path, about: dict[str, Any], meanings: Mapping[str, str | None] = {}
) -> None:
    fields = [
        field.with_metadata(
            {"description": meaning} if (meaning := meanings.get(field.name)) else {}
        )
        for field in table.schema
    ]
    schema = pa.schema(fields, {"rlsort": json.dumps({"format": FORMAT, **about})})
    pq.write_table(
        pa.Table.from_arrays(table.columns, schema=schema), path, write_page_checksum=True
    )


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
    return table, about
