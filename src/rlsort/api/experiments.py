"""The experiments, for Python. Each gives the workflow's rows for the same settings."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import pandas as pd

from rlsort import config as configuration
from rlsort import progress
from rlsort.analysis import gain as gains
from rlsort.analysis.statistics import Bootstrap
from rlsort.errors import InputError
from rlsort.experiments.experiment import Experiment
from rlsort.experiments.race.experiment import RACE
from rlsort.experiments.race.metrics import COSTS
from rlsort.experiments.run import Outcome, gather
from rlsort.experiments.strategic.experiment import TASK_1, TASK_2
from rlsort.experiments.transfer.experiment import ALGORITHM_2
from rlsort.pipeline import metrics
from rlsort.problem.moves import GivenMoves, checked_moves
from rlsort.problem.permutations import whole
from rlsort.schema import MAX_N, merge, nested
from rlsort.variants.checks import check_parts
from rlsort.variants.variant import DEFAULT, Changes, Variant

__all__ = ["gain", "race", "run_task1", "run_task2", "run_trial"]


def _config(settings: Changes | None, seed: int | None, *more: Changes) -> configuration.Config:
    seeded = {} if seed is None else {"seed": seed}
    return configuration.validate(merge(nested(settings or {}), seeded, *more))


def _perform(
    experiment: Experiment,
    n: int,
    numbers: Iterable[int] | None,
    settings: Changes | None,
    seed: int | None,
) -> tuple[dict[str, pd.DataFrame], dict[str, Any]]:
    """The rows at n by file, and any Q-tables by arm. With no `numbers`, it makes every run."""
    progress.begin()
    n = whole("n", n, 3, MAX_N)
    config = _config(settings, seed, {experiment.section: {"sizes": [n]}}).as_given()
    variant = Variant(DEFAULT, config)
    variant.section(experiment).check_moves()
    check_parts(variant.section(experiment).parts())
    if numbers is None:
        numbers = range(variant.counts(experiment)[n])
    checked = [whole("a trial or replicate", number, 0, 10**9) for number in numbers]
    outcomes = experiment.perform(variant.settings(experiment, n), variant.config.seed, n, checked)
    tables = {}

    def keep(outcome: Outcome) -> None:
        tables[outcome.run.arm] = getattr(outcome.learned, "agent", outcome.learned)

    at_n = filter(lambda outcome: outcome.run.n == n, outcomes)
    rows = gather(at_n, keep if experiment.keeps_tables else None)
    files = experiment.files.items()
    return {
        file: metrics.to_table(rows[file], schema).to_pandas() for file, schema in files
    }, tables


def _summary(result: TrialResult | Task2Result) -> str:
    parts = (
        f"{name}={list(part)}" if isinstance(part, dict) else f"{name}=<{len(part)} rows>"
        for name, part in result._asdict().items()
    )
    return f"{type(result).__name__}({', '.join(parts)})"


class TrialResult(NamedTuple):
    trials: pd.DataFrame
    rounds: pd.DataFrame
    tables: dict[str, Any]  # Q-tables or agents, by method.

    def __repr__(self) -> str:
        return _summary(self)


def run_trial(
    n: int, trial: int = 0, *, settings: Changes | None = None, seed: int | None = None
) -> TrialResult:
    """Algorithm 2 at n, after the chain of smaller sizes that it inherits from."""
    rows, tables = _perform(ALGORITHM_2, n, [trial], settings, seed)
    return TrialResult(rows["trials"], rows["rounds"], tables)


def run_task1(
    n: int, replicate: int = 0, *, settings: Changes | None = None, seed: int | None = None
) -> pd.DataFrame:
    """The episodes that each training list takes, under each reward."""
    no_task_2 = {
        "strategic": {"task2": {"undo": "none", "relax": False}}
    }  # Its needs do not count.
    settings = merge(nested(settings or {}), no_task_2)
    return _perform(TASK_1, n, [replicate], settings, seed)[0]["episodes"]


class Task2Result(NamedTuple):
    iterations: pd.DataFrame
    sweeps: pd.DataFrame
    tables: dict[str, Any]  # Q-tables or agents, by reward.

    def __repr__(self) -> str:
        return _summary(self)


def run_task2(
    n: int, replicate: int = 0, *, settings: Changes | None = None, seed: int | None = None
) -> Task2Result:
    """Goal-driven design and good trajectories, and then the sweeps of Table 5."""
    rows, tables = _perform(TASK_2, n, [replicate], settings, seed)
    return Task2Result(rows["iterations"], rows["sweeps"], tables)


def race(
    n: int,
    trials: int | None = None,
    *,
    settings: Changes | None = None,
    seed: int | None = None,
    moves: GivenMoves | None = None,
    **arm: Any,
) -> pd.DataFrame:
    """What it costs to reach the level. `arm` has settings of `extensions.race`."""
    own: dict[str, Any] = {"race": arm} | ({} if trials is None else {"trials": trials})
    own |= {} if moves is None else {"moves": checked_moves(moves)}
    settings = merge(nested(settings or {}), {"extensions": own})
    return _perform(RACE, n, None, settings, seed)[0]["races"]


class Gain(NamedTuple):
    gain: float
    low: float
    high: float
    bound: str  # "estimate", unless runs that never reached the level could move it.

    def __repr__(self) -> str:
        interval = f"low={self.low:.4g}, high={self.high:.4g}"
        return f"Gain(gain={self.gain:.4g}, {interval}, bound={self.bound!r})"


def gain(
    baseline: pd.DataFrame,
    arm: pd.DataFrame,
    *,
    cost: str = "episodes",
    with_source_chain: bool = True,
    settings: Changes | None = None,
    seed: int | None = None,
) -> Gain:
    """How many times cheaper `arm` is, with a 95% interval. Both come from `race`."""
    if cost not in COSTS:
        raise InputError(f"cost must be episodes, updates or swaps, not {cost!r}")
    for side, rows in (("baseline", baseline), ("arm", arm)):
        wanted = f"{side} must be rows that `race` gave"
        if not isinstance(rows, pd.DataFrame):
            raise InputError(f"{wanted}, not a {type(rows).__name__}")
        if missing := [
            c for c in ("n", "trial", "reached", cost, f"source_{cost}") if c not in rows
        ]:
            raise InputError(f"{wanted}, and these have no column {missing[0]!r}")
    baseline, arm = (rows.sort_values("trial") for rows in (baseline, arm))
    runs = [rows[["n", "trial"]].to_numpy().tolist() for rows in (baseline, arm)]
    if runs[0] != runs[1] or not arm["trial"].is_unique or arm.empty:
        raise InputError("each side must be one arm at one n, and both must have the same trials")
    config = _config(settings, seed)
    bootstrap = Bootstrap(config.seed, config.statistics.resamples)
    row = gains.gain(baseline, arm, cost, with_source_chain, bootstrap)
    return Gain(float(row["gain"]), float(row["low"]), float(row["high"]), row["bound"])
