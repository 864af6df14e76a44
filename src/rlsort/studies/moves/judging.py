"""The papers' main claims at each n, by the replication's own tests."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from typing import Any, NamedTuple

import pandas as pd

from rlsort.analysis.statistics import Bootstrap, Effect
from rlsort.analysis.verdicts import judge_apart
from rlsort.experiments.strategic.measures import task_1_replicates
from rlsort.schema import Row, Schema
from rlsort.studies.strategic.claims import advantage, delayed_over_immediate
from rlsort.studies.strategic.replicates import KEY, Replicates
from rlsort.studies.transfer.claims import saving

OUTCOME: Schema = {
    "n": int,
    "effect": float,
    "low": float,
    "high": float,
    "p_adjusted": float,
    "verdict": str,
    "reversed": bool,
    "runs": int,
    "met_a_cap": int,
}


class MainClaim(NamedTuple):
    study: str
    statement: str
    measure: str
    at: Callable[[Any, int, Bootstrap], Effect]


SAVES, FASTER, SHORTER = (
    "transfer_saves_episodes",
    "immediate_trains_faster",
    "immediate_sorts_best",
)
MAIN_CLAIMS = {
    SAVES: MainClaim("transfer", "Transfer saves episodes", "episodes without ÷ with", saving),
    FASTER: MainClaim(
        "strategic", "Immediate reward trains faster", "episodes, delayed ÷ immediate", advantage
    ),
    SHORTER: MainClaim(
        "strategic",
        "Immediate reward sorts in fewer moves",
        "moves, delayed ÷ immediate",
        partial(delayed_over_immediate, "mean", "capped"),
    ),
}


class Task1Alone(Replicates):
    def __init__(self, episodes: pd.DataFrame) -> None:
        self.episodes = episodes

    @cached_property
    def replicates(self) -> pd.DataFrame:
        return task_1_replicates({"episodes": self.episodes}).set_index(KEY)


def judge_family(
    runs: Any, met_a_cap: Mapping[str, pd.Series[bool]], bootstrap: Bootstrap
) -> list[Row]:
    """One family for Holm's correction. `met_a_cap` has each claim's runs, by n and number."""
    cells = [(name, int(n)) for name, met in met_a_cap.items() for n in met.index.unique("n")]

    judged = judge_apart(
        {f"{name} {n}": MAIN_CLAIMS[name].at(runs, n, bootstrap) for name, n in cells}
    )
    return [
        {"claim": name, "n": n}
        | {column: row[column] for column in ("effect", "low", "high", "p_adjusted", "verdict")}
        | {"reversed": row["verdict"] == "not supported" and not row["note"]}
        | {"runs": len(met_a_cap[name].xs(n)), "met_a_cap": int(met_a_cap[name].xs(n).sum())}
        for (name, n), row in zip(cells, judged.to_dict("records"), strict=True)
    ]


def in_either_arm(met: pd.Series[Any], unit: str = "replicate") -> pd.Series[bool]:
    return (met > 0).groupby(level=["n", unit]).any()
