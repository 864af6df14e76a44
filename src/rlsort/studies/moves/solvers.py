"""The stage that learns one problem's pair table, and sets it against its controls."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from rlsort.analysis.statistics import Bootstrap
from rlsort.learning.pair_table.beam import USUAL_WIDTH, sort_all
from rlsort.learning.pair_table.hand_made import distance_table, gap_table
from rlsort.learning.pair_table.learning import learn, usual_updates
from rlsort.learning.pair_table.table import PairTable
from rlsort.learning.streams import stream
from rlsort.learning.sweep import Sweep
from rlsort.pipeline.job import Job
from rlsort.problem.optimum import fewest_moves
from rlsort.problem.permutations import Array, random_lists
from rlsort.schema import Schema
from rlsort.studies.moves.names import LEARNED, OPTIMUM, UNTRAINED
from rlsort.studies.moves.peer import TRIALS, token_swapper
from rlsort.studies.moves.settings import Problem

POWERS = (1, 1.25, 1.5, 2)
SOLVERS: Schema = {
    "problem": str,
    "n": int,
    "solver": str,
    "hand_made": bool,
    "beam": int,
    "lists": int,
    "mean_swaps": float,
    "extra_swaps": float,
    "low": float,
    "high": float,
    "fallbacks": int,
    "milliseconds": float,
    "learning_seconds": float,
}


class Contender(NamedTuple):
    solver: str
    sort: Callable[[Array], Sweep]
    beam: int = 0
    hand_made: bool = False


def _each(n: int, sort: Callable[[list[int]], list[object]], lists: Array) -> Sweep:
    return Sweep(n, np.array([len(sort(items)) for items in lists.tolist()]), 0, lists)


def contenders(table: PairTable, beams: list[int], peer: bool) -> Iterator[Contender]:
    """The first is the pair table as it is shipped."""
    n, moves, reverses = table.n, table.moves, table.move_set.reverses
    for width in dict.fromkeys([USUAL_WIDTH, *beams]):
        yield Contender(LEARNED, partial(sort_all, table, width), width)
    yield Contender(
        UNTRAINED, partial(sort_all, PairTable(n, moves=moves), USUAL_WIDTH), USUAL_WIDTH
    )
    estimates = {f"distance^{power}": partial(distance_table, power=power) for power in POWERS}
    for name, make in ({"gaps": gap_table} if reverses else estimates).items():
        yield Contender(name, partial(sort_all, make(n, moves), USUAL_WIDTH), USUAL_WIDTH, True)
    for name, trials in TRIALS.items() if peer and not reverses else ():
        yield Contender(name, partial(_each, n, token_swapper(table.move_set, trials)))


def stage(
    job: Job,
    name: str,
    problem: Problem,
    lists: int,
    beams: list[int],
    peer_version: str | None,
    bootstrap: Bootstrap,
) -> None:
    rng, table = (
        stream(bootstrap.seed, "moves", name),
        PairTable(problem.size, moves=problem.allowed),
    )
    sample = random_lists(table.n, lists, rng)
    learn(PairTable(2), 1, rng)  # So that no time below includes compiling.
    began = time.perf_counter()
    learn(table, usual_updates(table.move_set), rng)
    seconds, rows, swaps = time.perf_counter() - began, [], []
    for solver, sort, beam, hand_made in contenders(table, beams, bool(peer_version)):
        sort(sample[:1])
        began = time.perf_counter()
        swept = sort(sample)
        swaps.append(swept.swaps)
        rows.append(
            {"solver": solver, "hand_made": hand_made, "beam": beam, "fallbacks": swept.fallbacks}
            | {"milliseconds": 1000 * (time.perf_counter() - began) / lists}
            | {"learning_seconds": seconds * (solver == LEARNED)}
        )
    if (fewest := fewest_moves(table.moves, sample)) is not None:
        swaps.append(fewest)
        untimed = {"milliseconds": np.nan, "learning_seconds": 0.0}
        rows.append(rows[0] | untimed | {"solver": OPTIMUM, "beam": 0, "fallbacks": 0})
    for row, own in zip(rows, swaps, strict=True):
        extra = bootstrap.mean(own - swaps[0])
        row |= {"problem": name, "n": table.n, "lists": lists, "mean_swaps": own.mean()}
        row |= {"extra_swaps": extra.estimate, "low": extra.low, "high": extra.high}
    job.write("solvers", rows, SOLVERS)
