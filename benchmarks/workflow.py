"""The workflow as users run it, in a copy of the project with nothing compiled."""

import math
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd

from benchmarks import kernels

ROOT = Path(__file__).parents[1]
CACHES = "MPLCONFIGDIR", "NUMBA_CACHE_DIR"


def copy_project(folder: Path) -> None:
    for name in ("src", "workflow", "profiles", "envs", "configs"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("Snakefile", "config.yaml"):
        shutil.copy(ROOT / name, folder)


def snakemake(folder: Path, *arguments: str) -> float:
    """Seconds."""
    command = [sys.executable, "-m", "snakemake", *arguments, "--cores", "2"]
    environment = os.environ | {name: str(folder / "cache") for name in CACHES}
    began = time.perf_counter()
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    return time.perf_counter() - began


def megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


def jobs(folder: Path, pattern: str) -> tuple[float, float]:
    """The total seconds and the most megabytes of memory of the jobs whose logs match."""
    logs = (path.read_text() for path in folder.glob(f"results/logs/{pattern}.log"))
    found = [re.findall(r"done in ([\d.]+) s, using (\d+) MB", log)[-1] for log in logs]
    return sum(float(seconds) for seconds, _ in found), max(int(memory) for _, memory in found)


def plain_seconds(folder: Path) -> float:
    """What the plain Numba loops would need on two cores, for the runs as written alone."""
    names = "transfer/trials transfer/evaluation strategic/episodes strategic/iterations"
    trials, evaluation, episodes, iterations, sweeps = (
        pd.read_parquet(folder / f"results/{name}.parquet")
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
        nanoseconds += sum(work[name] * kernels.training(name, n)["numba"] for name in work)
    return nanoseconds / 1e9 / 2
