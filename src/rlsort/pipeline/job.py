"""A stage's view of one job: its settings, and its files by name."""

import glob
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import pyarrow as pa
from tqdm import tqdm

from rlsort.errors import REMAKE, InputError
from rlsort.files import atomic
from rlsort.learning import storage
from rlsort.learning.table import QTable
from rlsort.pipeline import metrics, provenance
from rlsort.pipeline.ledger import checksum
from rlsort.pipeline.metrics import Row as Row

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")
PATIENCE = 5  # Seconds.


def progress(items: Collection[T], name: str) -> Iterable[T]:
    """A progress bar that appears only if the job takes a while."""
    # A line at a time: jobs share the terminal, and a log keeps every update.
    line = "{l_bar}{bar:20}{r_bar}\n"
    return tqdm(items, desc=name, delay=PATIENCE, mininterval=PATIENCE, bar_format=line)


class CachedTable(NamedTuple):
    key: Row
    path: Path
    checksum: str


class Job:
    """Files go by the end of their path: `trials`, `table1.csv`, `transfer/tables/*.csv`."""

    def __init__(
        self, name: str, spec: dict[str, Any], root: Path, inputs: list[Path], outputs: list[Path]
    ) -> None:
        self.name, self.root, self.inputs, self.outputs = name, root, inputs, outputs
        self.settings: dict[str, Any] = spec["settings"]
        self.code: str = spec["code"]
        self.written: list[Path] = []
        self._index: list[Row] = []
        self._inherited: list[provenance.Versions] = []

    def runs(self) -> Iterable[int]:
        """This batch's trials or replicates."""
        return progress(range(*self.settings["runs"]), self.name)

    def find(self, name: str, among: list[Path] | None = None) -> list[Path]:
        pattern = name if "." in name else f"{name}.parquet"
        return [path for path in (self.inputs if among is None else among) if path.match(pattern)]

    def arrow(self, name: str) -> pa.Table:
        """All inputs of that name, one after another."""
        parts = [self._read(path) for path in self.find(name)]
        return pa.concat_tables(parts, promote_options="permissive")

    def read(self, name: str) -> "pd.DataFrame":
        frame: pd.DataFrame = self.arrow(name).to_pandas()
        return frame

    @contextmanager
    def output(self, name: str) -> Iterator[Path]:
        """A scratch path that becomes the output once the block ends."""
        (path,) = self.find(name, self.outputs)
        self._claim(path)
        with atomic(path) as scratch:
            yield scratch

    def write(self, name: str, rows: "list[Row] | pd.DataFrame | pa.Table") -> None:
        if isinstance(rows, list):
            table = metrics.from_rows(rows)
        else:
            table = rows if isinstance(rows, pa.Table) else pa.table(rows.reset_index(drop=True))
        (path,) = self.find(name, self.outputs)
        file = path.relative_to(self.root).as_posix()
        about = {
            "file": file,
            "settings": self.settings,
            "code": self.code,
            "versions": self.versions(),
        }
        with self.output(name) as scratch:
            metrics.write(table, scratch, about)

    @cached_property
    def tables(self) -> list[CachedTable]:
        """The Q-tables that this job's index.parquet inputs list."""
        return [
            CachedTable(row, index.with_name(row.pop("file")), row.pop("checksum"))
            for index in self.find("index")
            for row in self._read(index).to_pylist()
        ]

    def load_table(self, **key: Any) -> QTable:
        (found,) = (table for table in self.tables if key.items() <= table.key.items())
        if checksum(found.path) != found.checksum:
            raise InputError(
                f"{found.path} is cut short or is not the Q-table that was saved there. {REMAKE}"
            )
        return storage.load(found.path)

    def save_table(self, table: QTable, name: str, key: Row) -> None:
        """Cache a Q-table beside this job's index.parquet."""
        (index,) = self.find("index", self.outputs)
        path = index.with_name(f"{name}.npy")
        self._claim(path)
        storage.save(table, path)
        self._index.append(key | {"file": path.name, "checksum": checksum(path)})

    def finish(self) -> None:
        if self._index:
            self.write("index", self._index)

    def versions(self) -> provenance.Versions:
        return provenance.versions(self._inherited)

    def _read(self, path: Path) -> pa.Table:
        table, about = metrics.read(path)
        self._inherited.append(about["versions"])
        return table

    def _claim(self, path: Path) -> None:
        self.written.append(path)
        for left_by_a_kill in path.parent.glob(f".{glob.escape(path.name)}.*.partial"):
            left_by_a_kill.unlink()
