"""The claims for Task 2's two devices, against the control that Lin et al. (2020) did not run."""

from functools import partial

import numpy as np
import pandas as pd

from rlsort.analysis.contrast import contrast
from rlsort.analysis.statistics import Bootstrap, Effect
from rlsort.analysis.verdicts import LESS, Claim, Parts, tested_sizes
from rlsort.studies.strategic.names import PAPER_SIZES
from rlsort.studies.strategic.replicates import Replicates
from rlsort.studies.strategic.settings import BOTH_DEVICES, CONTROLS


def _in_blocks(runs: Replicates, reward: str, sizes: tuple[int, ...]) -> pd.DataFrame:
    """Replicates dealt into as many blocks as every size can fill, so that sizes weigh alike."""
    rows = pd.concat({n: runs.of(n, reward) for n in sizes}, names=["n"]).reset_index()
    blocks = rows.groupby("n").size().min()
    return rows.assign(block=rows["replicate"] % blocks).set_index(["n", "replicate", "block"])


def _effect(
    column: str, runs: Replicates, reward: str, sizes: tuple[int, ...], bootstrap: Bootstrap
) -> Effect:
    devices, control = (
        _in_blocks(runs.cells[cell], reward, sizes) for cell in (BOTH_DEVICES, CONTROLS[reward])
    )

    def by_block(rows: pd.DataFrame) -> pd.Series[float]:
        return rows[column].map(np.log).groupby(level=["n", "block"]).mean().map(np.exp)

    effect = contrast(
        by_block(devices), by_block(control), bootstrap, better="below 1", unit="block"
    )
    if column == "updates":  # The control's one pass is all that it is meant to make.
        return effect.censored(flattered=bool(devices["unfinished"].any()), wronged=False)
    flattered, wronged = (bool(rows["capped"].any()) for rows in (devices, control))
    return effect.censored(flattered=flattered, wronged=wronged)


def _pooled(column: str, runs: Replicates, bootstrap: Bootstrap) -> Parts:
    cell = runs.cells.get(CONTROLS["delayed"])
    if not cell or not tested_sizes(cell.iterations, "replicate") >= set(PAPER_SIZES):
        return {}
    return {reward: _effect(column, runs, reward, PAPER_SIZES, bootstrap) for reward in CONTROLS}


def _by_size(column: str, runs: Replicates, bootstrap: Bootstrap) -> Parts:
    return {
        f"{reward}, n = {n}": _effect(column, runs, reward, (n,), bootstrap)
        for reward in CONTROLS
        for n in PAPER_SIZES
    }


def _claim(
    name: str, statement: str, column: str, counted: str, section: str, remark: str
) -> Claim:
    return Claim(
        name,
        statement,
        "paired t-test for each reward on the mean log ratio over n",
        f"{counted}, with the devices ÷ with a fixed bound",
        LESS,
        PAPER_SIZES,
        partial(_pooled, column),
        "ablation",
        section=section,
        remark=f"{remark} The shipped bounds are the best for the shipped settings. "
        "Of the other readings, only the fitted one has this control.",
        by_size=partial(_by_size, column),
    )


DEVICES = (
    _claim(
        "design_helps",
        "Goal-driven design and good trajectories improve the sorting",
        "mean",
        "swaps",
        "§4.2",
        "The paper claims this for both rewards, and ran no control.",
    ),
    _claim(
        "design_shortens_training",
        "Goal-driven design and good trajectories shorten training",
        "updates",
        "updates",
        "§1, §2, §5",
        "That is their stated purpose. §4.2 also admits a training overhead.",
    ),
)
