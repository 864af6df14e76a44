"""Training and sweeps on one core, on the work that the studies really do."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from statistics import median
from typing import Any, NamedTuple

import numpy as np

from benchmarks import plain_numba
from rlsort.config import validate
from rlsort.experiments.run import Run
from rlsort.experiments.strategic import training_set
from rlsort.experiments.strategic.task2 import task_2
from rlsort.experiments.transfer.algorithm import new_arm
from rlsort.learning.rl_sort import RLSort
from rlsort.learning.sweep import sweep
from rlsort.learning.table import QTable

CONFIG, SEED = validate({}), 7  # Not the seed of the shipped studies.
WORKLOADS = {
    "Algorithm 2": "immediate",
    "Task 1, immediate": "immediate",
    "Task 1, delayed": "delayed",
    "Task 2, immediate": "immediate",
    "Task 2, delayed": "delayed",
}


@contextmanager
def one_core() -> Iterator[None]:
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(allowed)})
    yield
    os.sched_setaffinity(0, allowed)


class Clock:
    """Adds up the time spent in the calls that it is given."""

    def __init__(self) -> None:
        self.seconds = 0.0

    def __call__(self, function: Callable[..., Any], *arguments: Any) -> Any:
        began = time.perf_counter()
        result = function(*arguments)
        self.seconds += time.perf_counter() - began
        return result


class Call(NamedTuple):
    """One call of RL_Sort, for a peer to repeat."""

    start: int
    updates: int
    last_swap: int


def ours(
    workload: str, n: int, run: int, clock: Clock, moves: str = "any", algorithm: str = "q_learning"
) -> list[Call]:
    """Run the workload, and time its calls of RL_Sort, with any undoing."""
    table, reward, rng = (
        QTable(n, moves=moves),
        WORKLOADS[workload],
        np.random.default_rng([SEED, run]),
    )
    table.rows.values.fill(0)  # No side is timed on its first touch of memory.
    if algorithm == "double_q":
        table.double().fill(0)
    config = validate({"moves": moves, "learner": {"algorithm": algorithm}})
    settings, calls = config.strategic.task_2(), []
    lists = training_set.training_set(settings.lists, Run("strategic", SEED, n, run))

    def call(rl_sort: RLSort, start: int) -> bool:
        trained = clock(rl_sort, start, rng)
        calls.append(Call(start, trained.updates, rl_sort.rules.last_swap))
        return bool(trained.passed)

    if workload == "Algorithm 2":  # Nine rounds are a median trial at n = 8.
        trial, start = config.transfer.algorithm_2(n), lists[0]
        rl_sort = RLSort(table, trial.passing.task(n, trial.learner, reward, moves))
        for following in lists[1:10]:
            call(rl_sort, start)
            # Otherwise the sweeps would take far longer than the benchmark.
            start = (
                sweep(table, trial.policy, rng).worst if n <= 8 and moves == "any" else following
            )
    elif workload.startswith("Task 1"):
        rl_sort = RLSort(table, training_set.task_for(settings, n, reward, n * n))
        for start in lists[:10]:
            table.clear()
            call(rl_sort, start)
    else:
        for bound in range(n, n + 3):
            rl_sort = RLSort(table, training_set.task_for(settings, n, reward, bound), "list")
            lists = [start for start in lists if not call(rl_sort, start)]
    return calls


@cache
def training(
    workload: str, n: int, runs: int = 5, jax: bool = True, moves: str = "any"
) -> dict[str, float]:
    """Nanoseconds per update: the median of runs in which the three take turns."""
    reward, rng, fresh = WORKLOADS[workload], np.random.default_rng(SEED), "Task 1" in workload
    times_of: dict[str, list[float]] = {"rlsort": [], "numba": [], "jax": []}
    for run in range(runs + 1):
        clocks = {name: Clock() for name in times_of}
        calls = ours(workload, n, run, clocks["rlsort"], moves)
        updates = sum(call.updates for call in calls)
        q = np.full(QTable(n, moves=moves).shape, 0.0)
        for start, steps, last_swap in calls:
            problem = plain_numba.mdp(n, reward, moves)
            clocks["numba"](plain_numba.train, q, *problem, start, steps, last_swap, rng)
            if fresh:
                q.fill(0)
        if jax:
            from benchmarks.jax_scan import trainer, zeros

            train, q = trainer(n, reward, updates // len(calls)), zeros(n)
            for seed, (start, _, last_swap) in enumerate(calls):
                q = clocks["jax"](train, zeros(n) if fresh else q, seed, start, last_swap)
        for name, clock in clocks.items():
            times_of[name].append(1e9 * clock.seconds / updates)
    return {name: median(times[1:]) for name, times in times_of.items()}  # The first run compiles.


def double_q(workload: str, n: int, runs: int = 5) -> float:
    """Nanoseconds per update, as for `training`."""
    times = []
    for run in range(runs + 1):
        clock = Clock()
        calls = ours(workload, n, run, clock, algorithm="double_q")
        times.append(1e9 * clock.seconds / sum(call.updates for call in calls))
    return median(times[1:])


@cache
def tables(n: int) -> dict[str, QTable]:
    trained = {}
    for name, rounds in (("1 round of Algorithm 2", 1), ("9 rounds of Algorithm 2", 9)):
        arm = new_arm(
            QTable(n), CONFIG.transfer.algorithm_2(n), Run("transfer", SEED, n, 0), "nontransfer"
        )
        for _ in range(rounds):
            arm.play_round()
        trained[name] = arm.table
    run = Run("strategic", SEED, n, 0, "immediate")
    return trained | {"Task 2": task_2(CONFIG.strategic.task_2(), run).learned}


def optimal_table(n: int) -> QTable:
    """Better than any that the studies train: every greedy swap sends an item home."""
    table, (_, reward) = QTable(n), plain_numba.mdp(n)
    ranks, ones = np.arange(len(reward)), np.ones(len(reward))
    table.put(ranks, reward.argmax(axis=1), ones, ones)
    return table


@cache
def sweeping(table: QTable, runs: int = 5) -> dict[str, float]:
    """Nanoseconds per swap over five whole sweeps in a row, and the swaps per list."""
    policy, rng = CONFIG.transfer.algorithm_2(table.n).policy, np.random.default_rng(SEED)
    q, next_state = table.dense(), plain_numba.mdp(table.n)[0]
    measured: dict[str, list[float]] = {"rlsort": [], "numba": [], "level": []}
    for _ in range(runs + 1):
        clock = Clock()
        swaps = sum(clock(sweep, table, policy, rng).total_swaps for _ in range(5))
        measured["rlsort"].append(1e9 * clock.seconds / swaps)
        measured["level"].append(swaps / 5 / len(q))
        clock = Clock()
        swaps = sum(clock(plain_numba.sweep, q, next_state, rng) for _ in range(5))
        measured["numba"].append(1e9 * clock.seconds / swaps)
    return {name: median(values[1:]) for name, values in measured.items()}
