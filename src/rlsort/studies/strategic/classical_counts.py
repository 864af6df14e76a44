"""The classical sorts, each run on all n! lists."""

import itertools
from collections import Counter
from collections.abc import Sequence

from rlsort.problem.classical import SORTS, Tally
from rlsort.problem.moves import Moves
from rlsort.problem.optimum import diameter, mean_optimum
from rlsort.progress import progress
from rlsort.schema import Row, Schema

BASELINES: Schema = {"n": int, "algorithm": str, "counted": str, "mean": float, "max": int}


def optimum_alone(n: int, moves: Moves) -> list[Row]:
    """The classical sorts cannot keep to other moves."""
    fewest = {"mean": mean_optimum(moves, n), "max": diameter(moves, n)}
    return [{"n": n, "algorithm": "optimal", "counted": "swaps"} | fewest]


def baselines(n: int, algorithms: Sequence[str] = tuple(SORTS)) -> list[Row]:
    rows = []
    for algorithm in progress(algorithms, f"baselines at n = {n}"):
        work: Counter[tuple[int, int, int]] = Counter()
        for items in itertools.permutations(range(n)):
            tally = Tally(items)
            SORTS[algorithm](tally)
            work[tally.comparisons, tally.swaps, tally.swap_calls] += 1
        for index, counted in enumerate(("comparisons", "swaps", "swap_calls")):
            mean = sum(counts[index] * lists for counts, lists in work.items()) / work.total()
            most = max(counts[index] for counts in work)
            rows.append(
                {"n": n, "algorithm": algorithm, "counted": counted, "mean": mean, "max": most}
            )
    return rows
