"""A folder of results, for Python."""

import warnings
from collections.abc import Iterator
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from rlsort import config
from rlsort.errors import InputError
from rlsort.pipeline import metrics
from rlsort.pipeline.ledger import Ledger
from rlsort.studies.strategic import published as strategic_paper
from rlsort.studies.transfer import published as transfer_paper

__all__ = ["load_results", "published"]

PARTS = {"batches", "runs", "q_tables", "search"}  # Folders whose rows are joined in other files.


class Results(dict[str, pd.DataFrame]):
    """A folder's metrics, by their paths without `.parquet`."""

    settings: dict[str, Any]  # Of settings.yaml. Empty if the folder has none.
    q_tables: dict[str, Path]  # The same way, for `rlsort.load`.

    def __repr__(self) -> str:
        studies = sorted({name.split("/")[0] for name in self if "/" in name})
        return f"Results(metrics={len(self)}, q_tables={len(self.q_tables)}, studies={studies})"


def published() -> dict[str, pd.DataFrame]:
    """The rows that Jwo et al. (2020) and Lin et al. (2020) print, misprints included."""
    return {"transfer": transfer_paper.rows(), "strategic": strategic_paper.rows()}


def _files(folder: Path, outer: tuple[Path, ...] = ()) -> Iterator[Path]:
    """All that are not hidden. Links are followed, unless they lead back to where they lie."""
    real = folder.resolve()
    if any(passed.is_relative_to(real) for passed in outer):
        return
    with suppress(PermissionError):  # Such as another disk's lost+found.
        for path in sorted(folder.glob("[!.]*")):
            if path.is_dir():
                yield from _files(path, (*outer, real))
            elif path.is_file():
                yield path
            elif path.is_symlink():
                warnings.warn(f"{path} is left out: it is a link to nothing", stacklevel=1)


def _has_our_metrics(path: Path) -> bool:
    try:
        return b"rlsort" in (pq.read_schema(path).metadata or {})
    except pa.ArrowException, OSError:
        warnings.warn(f"{path} is left out: it is cut short or is not Parquet", stacklevel=1)
        return False


def _is_q_table(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return b"rlsort_q_table" in file.read(256)
    return False


def load_results(folder: str | PathLike[str] = "results") -> Results:
    root = Path(folder)
    receipts = Ledger(root).receipts().values()
    made_with = {file: receipt.order.config for receipt in receipts for file in receipt.checksums}
    results = Results()
    results.q_tables = {}
    for path in _files(root):
        file = path.relative_to(root)
        name, folders = file.with_suffix("").as_posix(), set(file.parts[:-1])
        # A damaged file may no longer say that it is ours, but the ledger does.
        in_ledger = file.as_posix() in made_with
        if path.suffix == ".npy" and (in_ledger or "q_tables" in folders or _is_q_table(path)):
            results.q_tables[name] = path
        if (
            path.suffix == ".parquet"
            and (file.parts[0] == "compare" or not PARTS & folders)  # Users name its folders.
            and (in_ledger or _has_our_metrics(path))
        ):
            results[name] = metrics.read(path)[0].to_pandas()
            if in_ledger:
                results[name].attrs["settings"] = made_with[file.as_posix()]
    if not results and not results.q_tables:
        raise InputError(f"{root} holds no results of rlsort")
    settings = root / "settings.yaml"
    results.settings = config.read(settings) if settings.exists() else {}
    return results
