"""A stage's view of one job: its files, by the names that its rule gives them."""

import json
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pyarrow as pa

from rlsort.errors import InputError
from rlsort.files import checksum, digest
from rlsort.learning import storage
from rlsort.learning.table import QTable
from rlsort.pipeline import metrics, provenance
from rlsort.pipeline.columns import described
from rlsort.pipeline.order import Files, Hashes, Order
from rlsort.pipeline.waiting import soon
from rlsort.progress import progress
from rlsort.schema import Counts, Row, Schema, Span

if TYPE_CHECKING:
    import pandas as pd


class CachedTable(NamedTuple):
    key: Row
    path: Path
    checksum: str
    patience: float

    def load(self) -> QTable:
        return storage.load(self.checked())

    def checked(self) -> Path:
        if not soon(lambda: checksum(self.path) == self.checksum, self.patience):
            raise InputError(f"{self.path} changed while the workflow was running. Run it again.")
        return self.path


def _named(files: Files, name: str, kind: str) -> list[str]:
    if name not in files:
        raise InputError(f"the rule has no {kind} named {name!r}. It has: {', '.join(files)}")
    return files[name]


class Job:
    def __init__(self, order: Order, root: Path, scratch: Path) -> None:
        self.name, self._order, self._root, self._scratch = order.name, order, root, scratch
        self._contents: Hashes = {}
        self._index: list[Row] = []
        self._inherited: list[provenance.Versions] = []

    def runs(self, span: Span) -> Iterator[int]:
        return progress(range(*span), self.name)

    @property
    def input_names(self) -> list[str]:
        return list(self._order.inputs)

    @property
    def output_names(self) -> list[str]:
        return list(self._order.outputs)

    def inputs(self, name: str) -> list[Path]:
        return [self._root / path for path in _named(self._order.inputs, name, "input")]

    def outputs(self, name: str) -> list[Path]:
        """Where to write. The files move to their places once the stage has succeeded."""
        paths = [self._scratch / path for path in _named(self._order.outputs, name, "output")]
        for path in paths:
            path.parent.mkdir(parents=True, exist_ok=True)
        return paths

    def arrow(self, name: str) -> pa.Table:
        """The metrics of that input, one file after another."""
        return pa.concat_tables(map(self._read, self.inputs(name)), promote_options="default")

    def first_runs(self, name: str, unit: str, counts: Counts) -> pa.Table:
        """Only the first runs at each of those n, in order of n. `unit` numbers the runs."""
        table = self.arrow(name)
        sizes, runs = (np.array(table[column].to_pylist()) for column in ("n", unit))
        wanted = [np.flatnonzero((sizes == n) & (runs < counts[n])) for n in counts]
        return table.take(np.concatenate(wanted))

    def read(self, name: str) -> pd.DataFrame:
        frame: pd.DataFrame = self.arrow(name).to_pandas()
        return frame

    def write(self, name: str, rows: list[Row] | pd.DataFrame, schema: Schema) -> None:
        """Write metrics, which must have exactly the schema's columns."""
        self.write_arrow(name, metrics.to_table(rows, schema))

    def write_arrow(self, name: str, table: pa.Table) -> None:
        (file,), (path,) = self._order.outputs[name], self.outputs(name)
        about = {
            "file": file,
            "settings": self._order.settings,
            "code": digest(json.dumps(self._order.code).encode()),
            "versions": self.versions(),
        }
        # A user's own stage may mean something else by a column of the same name.
        ours = self._order.stage.startswith("rlsort.")
        meanings = {name: described(file, name) for name in table.column_names if ours}
        metrics.write(table, path, about, meanings)
        self._contents[file] = metrics.content(table)

    @cached_property
    def tables(self) -> list[CachedTable]:
        """The Q-tables that the input `tables` lists."""
        return [
            CachedTable(
                row, index.with_name(row.pop("file")), row.pop("checksum"), self._order.patience
            )
            for index in self.inputs("tables")
            for row in self._read(index).to_pylist()
        ]

    def cached(self, **key: Any) -> Path:
        (match,) = (table for table in self.tables if key.items() <= table.key.items())
        return match.checked()

    def load_table(self, **key: Any) -> QTable:
        return storage.load(self.cached(**key))

    def save_table(self, table: QTable, name: str, key: Row) -> None:
        self.cache(partial(storage.save, table), f"{name}.npy", key)

    def cache(self, save: Callable[[Path], None], file: str, key: Row) -> None:
        """Save a Q-table or a network beside the output `tables`, which will list it."""
        (index,) = self.outputs("tables")
        save(path := index.with_name(file))
        self._contents[path.relative_to(self._scratch).as_posix()] = saved = checksum(path)
        self._index.append(key | {"file": path.name, "checksum": saved})

    def finish(self) -> Hashes:
        """Returns the content of each Q-table and metrics file."""
        if self._index:
            self.write("tables", self._index, {k: type(v) for k, v in self._index[0].items()})
        return self._contents

    def versions(self) -> provenance.Versions:
        return provenance.versions(self._order.code, self._inherited)

    def _read(self, path: Path) -> pa.Table:
        table, about = metrics.read(path)
        self._inherited.append(about["versions"])
        return table
