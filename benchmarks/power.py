"""`python -m benchmarks.power PILOT`: how often the default's numbers of runs decide each claim.

PILOT is the results folder of a run under another seed. Each simulated study draws its trials and
replicates from the pilot's with replacement, and is judged as a real one is.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from rlsort import config
from rlsort.analysis.readings import FITTED, WRITTEN
from rlsort.analysis.statistics import Bootstrap
from rlsort.analysis.verdicts import judge_claims
from rlsort.experiments.strategic.experiment import TASK_2
from rlsort.studies.papers import PAPERS
from rlsort.studies.replication.plan import Replication
from rlsort.studies.strategic.paper import cell_metrics
from rlsort.studies.strategic.settings import BOTH_DEVICES
from rlsort.variants.selected import input_name

STUDIES = 200
CONFIG, BOOTSTRAP, RNG = config.validate({}), Bootstrap(0, 100), np.random.default_rng(0)


def drawn(rows: pd.DataFrame, unit: str, picks: dict[int, np.ndarray]) -> pd.DataFrame:
    chosen = pd.concat(
        pd.DataFrame({"n": n, unit: runs, "new": range(len(runs))}) for n, runs in picks.items()
    )
    return rows.merge(chosen).drop(columns=unit).rename(columns={"new": unit})


def read_cells(pilot: Path, reading: str) -> dict[str, dict[str, pd.DataFrame]]:
    plan = Replication(config.validate(config.read(pilot / "settings.yaml")))
    batches, cells = plan.cell_inputs(), plan.cells()[reading]

    def read(cell: str, file: str) -> pd.DataFrame:
        paths = batches[input_name(cells[cell].variant, file)]
        rows = pd.concat(pd.read_parquet(pilot / path.removeprefix("results/")) for path in paths)
        return rows[rows["replicate"] < rows["n"].map(cells[cell].counts)]

    return {cell: {file: read(cell, file) for file in TASK_2.files} for cell in cells}


def simulate(pilot: Path, reading: str) -> pd.Series:
    def read(study: str, file: str) -> pd.DataFrame:
        return pd.read_parquet(pilot / study / (FITTED * (reading == FITTED)) / f"{file}.parquet")

    trials, cells = read("transfer", "trials"), read_cells(pilot, reading)
    tasks = {file: read("strategic", file) for file in ("episodes", "iterations", "sweeps")}
    baselines = pd.read_parquet(pilot / "strategic/baselines.parquet")
    have = tasks["sweeps"].groupby("n")["replicate"].nunique()
    in_cells = cells[BOTH_DEVICES]["sweeps"].groupby("n")["replicate"].nunique()
    verdicts = []
    for _ in range(STUDIES):
        chains = RNG.integers(trials["trial"].nunique(), size=CONFIG.transfer.trials)
        picks = {n: RNG.integers(have[n], size=CONFIG.strategic.count(n)) for n in have.index}
        few = {n: RNG.integers(count, size=count) for n, count in in_cells.items()}
        metrics = {file: drawn(rows, "replicate", picks) for file, rows in tasks.items()}
        metrics |= {
            file: drawn(rows, "replicate", few) for file, rows in cell_metrics(cells).items()
        }
        metrics["trials"] = drawn(trials, "trial", dict.fromkeys(CONFIG.transfer.sizes, chains))
        metrics["baselines"] = baselines
        verdicts += [
            judge_claims(paper.study, paper.claims, *paper.evidence(metrics), BOOTSTRAP)
            for paper in PAPERS.values()
        ]
    every = pd.concat(verdicts)
    every = every[every["test"] != ""]
    return (every["verdict"] != "inconclusive").groupby(every["claim"], sort=False).mean()


if __name__ == "__main__":
    decided = {reading: simulate(Path(sys.argv[1]), reading) for reading in (WRITTEN, FITTED)}
    print(pd.DataFrame(decided).to_string())
