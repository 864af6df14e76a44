"""`python -m benchmarks.power PILOT`: how often the default's numbers of runs decide each claim.

PILOT is the results folder of a run under another seed. Each simulated study draws its trials and
replicates from the pilot's with replacement, and is judged as a real one is.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from rlsort.analysis.statistics import Bootstrap
from rlsort.config import Config
from rlsort.studies.strategic import claims as strategic
from rlsort.studies.strategic.runs import Runs
from rlsort.studies.transfer import claims as transfer
from rlsort.studies.transfer.pairs import pair

STUDIES = 200
CELLS = ("relax_and_undo", "neither")
CONFIG, BOOTSTRAP, RNG = Config(), Bootstrap(0, 100), np.random.default_rng(0)


def drawn(rows: pd.DataFrame, unit: str, picks: dict[int, np.ndarray]) -> pd.DataFrame:
    chosen = pd.concat(
        pd.DataFrame({"n": n, unit: runs, "new": range(len(runs))}) for n, runs in picks.items()
    )
    return rows.merge(chosen).drop(columns=unit).rename(columns={"new": unit})


def simulate(pilot: Path, reading: str) -> pd.Series:
    def read(study: str, name: str) -> pd.DataFrame:
        return pd.read_parquet(pilot / study / reading / f"{name}.parquet")

    def read_cell(cell: str, name: str) -> pd.DataFrame:
        folder = pilot / "runs" / "_".join(filter(None, [reading, cell]))
        files = folder.glob(f"task2/*/*/{name}.parquet")
        return (
            pd.concat(map(pd.read_parquet, files)) if folder.exists() else read("strategic", name)
        )

    pairs, baselines = pair(read("transfer", "trials")), pilot / "strategic/baselines.parquet"
    files = [read("strategic", name) for name in ("episodes", "iterations", "sweeps")]
    cells = {cell: [read_cell(cell, name) for name in ("iterations", "sweeps")] for cell in CELLS}
    have, baselines = files[1].groupby("n")["replicate"].nunique(), pd.read_parquet(baselines)
    verdicts = []
    for _ in range(STUDIES):
        trials = RNG.integers(pairs["trial"].nunique(), size=CONFIG.transfer.trials)
        study = drawn(pairs, "trial", dict.fromkeys(CONFIG.transfer.sizes, trials))
        picks = {n: RNG.integers(have[n], size=CONFIG.strategic.count(n)) for n in have.index}
        runs = Runs(*(drawn(rows, "replicate", picks) for rows in files), baselines)
        few = RNG.integers(
            cells["neither"][0]["replicate"].nunique(), size=CONFIG.strategic.ablation.replicates
        )
        for cell, found in cells.items():
            same = dict.fromkeys(have.index, few)
            runs.cells[cell] = Runs(
                *(drawn(f, "replicate", same) for f in (files[0], *found)), baselines
            )
        verdicts += [
            transfer.judge_claims(study, BOOTSTRAP),
            strategic.judge_claims(runs, BOOTSTRAP),
        ]
    every = pd.concat(verdicts)
    return (every["verdict"] != "inconclusive").groupby(every["claim"], sort=False).mean()


if __name__ == "__main__":
    readings = {"as written": "", "fitted": "fitted"}
    print(
        pd.DataFrame({k: simulate(Path(sys.argv[1]), v) for k, v in readings.items()}).to_string()
    )
