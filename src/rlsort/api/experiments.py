"""The papers' experiments, for Python. Each gives the workflow's rows for the same settings."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from rlsort import config
from rlsort.analysis.statistics import Bootstrap
from rlsort.errors import InputError
from rlsort.learning.table import QTable
from rlsort.pipeline import metrics
from rlsort.pipeline.ledger import Ledger
from rlsort.problem.permutations import whole
from rlsort.schema import MAX_N, Row, Schema, merge, nested
from rlsort.studies.checks import check_own_code
from rlsort.studies.race import gain as gains
from rlsort.studies.race.experiment import Trial
from rlsort.studies.race.settings import RACES
from rlsort.studies.strategic import sweeps, task1, task2
from rlsort.studies.strategic.settings import REWARDS
from rlsort.studies.transfer.algorithm import ROUNDS, TRIALS
from rlsort.studies.transfer.experiment import run_trials

__all__ = ["gain", "load_results", "race", "run_task1", "run_task2", "run_trial"]

Changes = Mapping[str, Any] | None  # To config.yaml, nested or with dotted names.


def _config(study: str, n: int, settings: Changes, seed: int | None) -> config.Config:
    fixed = {study: {"sizes": [whole("n", n, 3, MAX_N)]}} | ({} if seed is None else {"seed": seed})
    found = config.validate(merge(nested(settings or {}), fixed))
    check_own_code(found)
    return found


def _index(run: int) -> int:
    return whole("a trial or replicate", run, 0, 10**9)


def _frame(rows: Iterable[Row], schema: Schema) -> pd.DataFrame:
    return pd.DataFrame(metrics.to_table(list(rows), schema).to_pandas())


class TrialResult(NamedTuple):
    trials: pd.DataFrame
    rounds: pd.DataFrame
    tables: dict[str, QTable]  # By method.


def run_trial(
    n: int, trial: int = 0, *, settings: Changes = None, seed: int | None = None
) -> TrialResult:
    """Algorithm 2 at n, after the chain of smaller sizes that it inherits from."""
    found = _config("transfer", n, settings, seed)
    every = run_trials(found.transfer.chain(found.seed), [_index(trial)])
    arms = [arm for arm in every if arm.table.n == n]
    return TrialResult(
        _frame((arm.row for arm in arms), TRIALS),
        _frame((row for arm in arms for row in arm.rounds), ROUNDS),
        {arm.key["method"]: arm.table for arm in arms},
    )


def run_task1(
    n: int, replicate: int = 0, *, settings: Changes = None, seed: int | None = None
) -> pd.DataFrame:
    """The episodes that each training list takes, under each reward."""
    found = _config("strategic", n, settings, seed)
    study = found.strategic
    rows = task1.task_1(study.replicate(found.seed, study.sizes[0]), study.task1, _index(replicate))
    return _frame(rows, task1.EPISODES)


class Task2Result(NamedTuple):
    iterations: pd.DataFrame
    sweeps: pd.DataFrame
    tables: dict[str, QTable]  # By reward.


def run_task2(
    n: int, replicate: int = 0, *, settings: Changes = None, seed: int | None = None
) -> Task2Result:
    """Goal-driven design and good trajectories, and then the sweeps of Table 5."""
    found, replicate = _config("strategic", n, settings, seed), _index(replicate)
    study, at = found.strategic, (found.seed, found.strategic.sizes[0])
    iterations, swept, tables = [], [], {}
    for reward in REWARDS:
        tables[reward], rows = task2.task_2(study.replicate(*at), study.task2, replicate, reward)
        iterations += rows
        swept += sweeps.sweep_repeatedly(tables[reward], study.sweeping(*at), reward, replicate)
    return Task2Result(_frame(iterations, task2.ITERATIONS), _frame(swept, sweeps.SWEEPS), tables)


def race(
    n: int,
    trials: int | None = None,
    *,
    settings: Changes = None,
    seed: int | None = None,
    **arm: Any,
) -> pd.DataFrame:
    """What it costs to reach the level. `arm` has settings of `extensions.race`."""
    own = {"race": arm} | ({} if trials is None else {"trials": trials})
    found = _config("extensions", n, merge(nested(settings or {}), {"extensions": own}), seed)
    entry = found.extensions.entry(found.seed, found.extensions.sizes[0])
    return _frame((Trial(entry, k).run()[0] for k in range(found.extensions.trials)), RACES)


class Gain(NamedTuple):
    gain: float
    low: float
    high: float
    bound: str  # "estimate", unless runs that never reached the level could move it.


def gain(
    baseline: pd.DataFrame,
    arm: pd.DataFrame,
    *,
    cost: str = "episodes",
    with_source_chain: bool = True,
    settings: Changes = None,
    seed: int | None = None,
) -> Gain:
    """How many times cheaper `arm` is, with a 95% interval. Both come from `race`."""
    if cost not in ("episodes", "updates"):
        raise InputError(f"cost must be episodes or updates, not {cost!r}")
    baseline, arm = (rows.sort_values("trial") for rows in (baseline, arm))
    runs = [rows[["n", "trial"]].to_numpy().tolist() for rows in (baseline, arm)]
    if runs[0] != runs[1] or not arm["trial"].is_unique or arm.empty:
        raise InputError("each side must be one arm at one n, and both must have the same trials")
    found = config.validate(nested(settings or {}) | ({} if seed is None else {"seed": seed}))
    boot = Bootstrap(found.seed, found.statistics.resamples)
    row = gains.gain(baseline, arm, cost, with_source_chain, boot)
    return Gain(float(row["gain"]), float(row["low"]), float(row["high"]), row["bound"])


class Results(dict[str, pd.DataFrame]):
    """A folder's metrics, by their paths without `.parquet`."""

    settings: dict[str, Any]  # Of the latest run there. Empty if the folder does not record them.
    q_tables: dict[str, Path]  # The same way, for `rlsort.load`.


def load_results(folder: str | PathLike[str] = "results") -> Results:
    root = Path(folder)

    def files(suffix: str, skipped: set[str]) -> dict[str, Path]:
        found = (path.relative_to(root) for path in sorted(root.rglob(f"*{suffix}")))
        kept = (path for path in found if not skipped & {*path.parts[:-1]})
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
