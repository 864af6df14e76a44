"""The workflow and the command line, on 2 cores."""

import json
import math
from collections.abc import Iterator
from statistics import median

import pandas as pd

from benchmarks import kernels
from benchmarks.printing import table
from benchmarks.project import Project, cold

QUICK = "--configfile", "configs/quick.yaml"
LOAD = "import rlsort; rlsort.load_results()"
Rows = Iterator[list[object]]


def changed(**sections: object) -> list[str]:
    return ["--config", *(f"{name}={json.dumps(value)}" for name, value in sections.items())]


@kernels.one_core()
def plain_seconds(project: Project) -> float:
    """What the plain Numba loops would need on two cores, for the runs as written alone."""
    names = "transfer/trials transfer/evaluation strategic/episodes strategic/iterations"
    trials, evaluation, episodes, iterations, sweeps = (
        pd.read_parquet(project.folder / f"results/{name}.parquet")
        for name in (*names.split(), "strategic/sweeps")
    )
    nanoseconds = 0.0
    for n in trials["n"].unique().tolist():
        rate = {name: kernels.sweeping(table)["numba"] for name, table in kernels.tables(n).items()}
        first, later, final = rate.values()
        at_n, lists = f"n == {n}", math.factorial(n)
        nanoseconds += trials.query(at_n)["sweep_swaps"].sum() * min(first, later)
        nanoseconds += evaluation.query(at_n)["mean_swaps"].sum() * lists * later
        nanoseconds += sweeps.query(at_n)["mean_swaps"].sum() * lists * final
        work = {"Algorithm 2": trials.query(at_n)["updates"].sum()}
        for task, rows in (("Task 1", episodes), ("Task 2", iterations)):
            for reward, updates in rows.query(at_n).groupby("reward")["updates"].sum().items():
                work[f"{task}, {reward}"] = updates
        nanoseconds += sum(
            work[name] * kernels.training(name, n, jax=False)["numba"] for name in work
        )
    return nanoseconds / 1e9 / 2


def life_of_a_folder(*size: str) -> dict[str, float]:
    with cold() as project:
        seconds = {"From cold": project.snakemake(*size)}
        seconds["Plain Numba, for the runs as written"] = plain_seconds(project)
        seconds["All its jobs"] = sum(cost.seconds for cost in project.jobs().values())
        seconds["Its longest chain of jobs"] = project.longest_chain()
        seconds["results/, in MB"] = project.megabytes()
        seconds["Nothing to do"] = median(project.snakemake(*size) for _ in range(5))
        figure = "results/strategic/figures/figure2.png"
        (project.folder / figure).unlink()
        seconds["One figure deleted"] = project.snakemake(*size)
        seconds["One figure drawn again"] = project.snakemake(*size, "--forcerun", figure)
        seconds["rlsort verify"] = project.rlsort("verify")
        seconds["rlsort sort"] = project.rlsort("sort", *"85237164")
        seconds["load_results, with its import"] = project.python("-c", LOAD)
        seconds["Another α"] = project.snakemake(*size, *changed(learner={"alpha": 0.06}))
        seconds["Back to the first, by restoring"] = project.snakemake(*size)
    return seconds


def time_workflow() -> None:
    quick, default = life_of_a_folder(*QUICK), life_of_a_folder()
    table("Seconds | Quick | Default", ([k, f"{quick[k]:.1f}", f"{default[k]:.1f}"] for k in quick))


def from_cold(runs: dict[str, list[str]]) -> None:
    def rows() -> Rows:
        for name, arguments in runs.items():
            with cold() as project:
                seconds, jobs = project.snakemake(*arguments), project.jobs().values()
            yield [name, f"{seconds:.1f}", len(jobs), max(cost.megabytes for cost in jobs)]

    table("From cold | Seconds | Jobs | Largest job, MB", rows())


def compared(points: int, sizes: list[int]) -> list[str]:
    grid = {"learner.alpha": [round(0.04 + 0.002 * k, 3) for k in range(points)]}
    return [
        "compare",
        *changed(seed=7, compare={"grid": grid}, transfer={"sizes": sizes, "trials": 30}),
    ]


def time_growth() -> None:
    """Ten times the work."""
    runs = {}
    for count in (100, 1000):
        runs[f"{count} trials"] = ["transfer_study", *QUICK, *changed(transfer={"trials": count})]
    for count in (10, 100):
        more = changed(strategic={"replicates": count})
        runs[f"{count} replicates"] = ["strategic_study", *QUICK, *more]
    from_cold(runs | {f"compare, {k} points": compared(k, [5, 6, 7]) for k in (6, 60)})


def time_scale() -> None:
    configs = {"30 trials up to n = 9": "n9", "One trial at n = 10": "n10"}
    from_cold(
        {k: ["transfer_study", "--configfile", f"configs/{v}.yaml"] for k, v in configs.items()}
    )


def time_targets() -> None:
    small = changed(
        seed=7, deep={"sizes": [5], "trials": 3, "variants": [], "unseen": {"items": 20}}
    )
    runs = {"deep, 3 trials at n = 5": ["deep", *small]}
    from_cold(runs | {target: [target] for target in ("deep", "extensions", "sensitivity")})
