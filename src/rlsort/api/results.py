"""A folder of results, for Python."""

from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from rlsort import config
from rlsort.errors import InputError
from rlsort.pipeline import metrics
from rlsort.pipeline.ledger import Ledger

__all__ = ["load_results"]


class Results(dict[str, pd.DataFrame]):
    """A folder's metrics, by their paths without `.parquet`."""

    settings: dict[str, Any]  # Of the latest run there. Empty if the folder does not record them.
    q_tables: dict[str, Path]  # The same way, for `rlsort.load`.


def load_results(folder: str | PathLike[str] = "results") -> Results:
    root = Path(folder)

    def files(suffix: str, skipped: set[str]) -> dict[str, Path]:
        every = (path.relative_to(root) for path in sorted(root.rglob(f"*{suffix}")))
        kept = (path for path in every if not skipped & {*path.parts[:-1]})
        return {path.with_suffix("").as_posix(): root / path for path in kept}

    whole_ones = files(".parquet", {".ledger", "batches", "runs", "q_tables", "search"})
    results = Results(
        {name: metrics.read(path)[0].to_pandas() for name, path in whole_ones.items()}
    )
    for receipt in Ledger(root).receipts().values():
        for name in results.keys() & {path.removesuffix(".parquet") for path in receipt.checksums}:
            results[name].attrs["settings"] = receipt.order.config
    results.q_tables = files(".npy", {".ledger"})
    if not results and not results.q_tables:
        raise InputError(f"{root} holds no results of rlsort")
    settings = root / "settings.yaml"
    results.settings = config.read(settings) if settings.exists() else {}
    return results
