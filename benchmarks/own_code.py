"""What users' code costs. Each stand-in gives the built-in's values, so the work is the same."""

import time
from collections.abc import Callable
from statistics import median
from typing import Any

import rlsort
from benchmarks.kernels import SEED, one_core
from benchmarks.printing import table
from rlsort.analysis.verdicts import short
from rlsort.problem.permutations import similarity
from rlsort.problem.rewards import immediate

TURNS = 7


def by_swap(step: rlsort.Step, rewards: rlsort.Rewards) -> float:
    """It depends on the swap only in the sorted list, from which no episode goes on."""
    return immediate(step, rewards) + step.swap[0] * (step.before == step.n)


def calls(n: int, reward: Any, learner: dict[str, Any]) -> dict[str, Callable[[], object]]:
    settings = {"learner": learner, "transfer.protocol.reward": reward}
    own = {"learner": rlsort.Learner(**learner), "reward": reward, "seed": SEED}
    return {
        "train": lambda: rlsort.train(rlsort.QTable(n), range(n, 0, -1), success_rate=1, **own),
        "run_trial": lambda: rlsort.run_trial(n, settings=settings, seed=SEED),
    }


@one_core()
def time_own_code() -> None:
    kinds = ("immediate", {}), (by_swap, {}), ("immediate", {"similarity": similarity})
    rows = []
    for n in (5, 8):
        every = [calls(n, *kind) for kind in kinds]
        for name in every[0]:
            times: list[list[float]] = [[] for _ in kinds]
            for _ in range(TURNS):
                for seconds, own in zip(times, every, strict=True):
                    began = time.perf_counter()
                    own[name]()
                    seconds.append(time.perf_counter() - began)
            plain, *others = (1e3 * median(seconds) for seconds in times)
            rows.append(
                [name, n, short(plain), *(f"{short(t)} ({t / plain:.2f}×)" for t in others)]
            )
    table("Call | n | Built in, ms | A reward that reads the swap | One's own similarity", rows)
