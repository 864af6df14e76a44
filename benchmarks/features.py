"""Other moves, the pair table and one's own questions, through each interface, small and large."""

from collections.abc import Callable

import numpy as np

import rlsort
from benchmarks.library import seconds
from benchmarks.printing import table
from benchmarks.project import Project, cold
from benchmarks.workflow import Rows, changed
from rlsort.analysis.verdicts import short

SEED = 11
LADDERS = 4, 14  # Rungs.


def ladder(rungs: int) -> list[tuple[int, int]]:
    sides = [(i, i + 2) for i in range(2 * rungs - 2)]
    return sides + [(i, i + 1) for i in range(0, 2 * rungs, 2)]


def shuffled(n: int) -> list[int]:
    return list(map(int, np.random.default_rng(SEED).permutation(n)))


def library(rungs: int, n: int) -> dict[str, float]:
    moves, items, star = ladder(rungs), shuffled(2 * rungs), {"moves": "star"}
    learned = rlsort.learn(len(items), moves, seed=SEED, progress=False)
    calls: dict[str, Callable[[], object]] = {
        "`learn`": lambda: rlsort.learn(len(items), moves, seed=SEED, progress=False),
        "`sort`, by a pair table": lambda: list(rlsort.sort(learned, items)),
        "`evaluate`, on 100 lists": lambda: rlsort.evaluate(learned, sample=100, seed=SEED),
        "`run_trial`, under `star`": lambda: rlsort.run_trial(n, settings=star, seed=SEED),
        "`run_task1`, under `star`": lambda: rlsort.run_task1(n, settings=star, seed=SEED),
        "`published`": rlsort.published,
    }
    return {name: seconds(call) for name, call in calls.items()}


def command_line(project: Project, rungs: int) -> dict[str, float]:
    (project.folder / "chip.csv").write_text("".join(f"{i},{j}\n" for i, j in ladder(rungs)))
    command = "sort", "--moves", "chip.csv", *map(str, shuffled(2 * rungs))
    return {
        "`rlsort sort --moves`, which learns": project.rlsort(*command),
        "The same again, cached": project.rlsort(*command),
    }


def workflow(project: Project, n: int) -> dict[str, float]:
    runs = {"sizes": [n], "trials": 30}
    star = changed(seed=SEED, moves="star", transfer=runs)
    grid = {"grid": {"moves": ["any", "star"]}}
    return {
        "`transfer_study`, under `star`": project.snakemake("transfer_study", *star),
        "`compare`, of two move sets": project.snakemake(
            "compare", *changed(seed=SEED + 1, transfer=runs, compare=grid)
        ),
    }


def rows() -> Rows:
    sizes = []
    for rungs, n in zip(LADDERS, (5, 7), strict=True):
        with cold() as project:
            sizes.append(library(rungs, n) | command_line(project, rungs) | workflow(project, n))
    return ([name, *(short(size[name]) for size in sizes)] for name in sizes[0])


def time_features() -> None:
    table("Seconds | 8 positions, or n = 5 | 28 positions, or n = 7", rows())
