"""`rlsort.sort` against rustworkx, through the library, on lists that the study never drew."""

import resource
from collections.abc import Iterator
from functools import partial

import numpy as np

import rlsort
from benchmarks.kernels import SEED, Clock, one_core
from benchmarks.printing import table
from rlsort import config
from rlsort.analysis.verdicts import short
from rlsort.files import PROJECT
from rlsort.studies.moves.peer import TRIALS, token_swapper
from rlsort.studies.moves.plan import problems

LISTS = 200


def our_swaps(learned: rlsort.PairTable, items: list[int]) -> list[rlsort.Swap]:
    return list(rlsort.sort(learned, items))


def rows() -> Iterator[list[object]]:
    study = config.validate(config.read(PROJECT / "configs/moves_8x8.yaml")).moves_study
    our_swaps(rlsort.learn(2, progress=False), [1, 0])  # It compiles.
    for name, problem in problems(study).values():
        if problem.moves == "pancake":
            continue
        learning, rng = Clock(), np.random.default_rng(SEED)
        learn = partial(rlsort.learn, seed=SEED, progress=False)
        learned = learning(learn, problem.size, problem.allowed)
        peers = (token_swapper(learned.move_set, trials) for trials in TRIALS.values())
        solvers = [(sort, Clock()) for sort in (partial(our_swaps, learned), *peers)]
        lists = (rng.permutation(learned.n).tolist() for _ in range(LISTS))
        swaps = np.mean([[len(clock(sort, x)) for sort, clock in solvers] for x in lists], axis=0)
        each = [clock.seconds / LISTS for _, clock in solvers]
        cells = (
            f"{count:.1f} in {short(1000 * s)} ms" for count, s in zip(swaps, each, strict=True)
        )
        repaid = learning.seconds / (each[2] - each[0])
        yield [
            name,
            f"{learning.seconds:.1f}",
            *cells,
            f"{each[2] / each[0]:.0f}×",
            f"{repaid:.0f}",
        ]


@one_core()
def time_token_swapping() -> None:
    table(
        "Graph | Learning, s | `rlsort.sort` | rustworkx | With 100 trials | Sooner than those"
        " | Lists that repay the learning",
        rows(),
    )
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000} MB")
