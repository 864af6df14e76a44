"""A paper, and the verdicts on it from any variant's metrics."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rlsort.analysis.statistics import Bootstrap, Effect
from rlsort.analysis.verdicts import IN_ONE_RUN, NUMBERS, Claim, judge_claims
from rlsort.problem.moves import ANY, Moves
from rlsort.schema import Metrics, Row


class Evidence(NamedTuple):
    runs: Any  # In the form that the paper's claims and numbers take.
    sizes: set[int]  # Those with enough runs for a test.


class MainEffect(NamedTuple):
    """The ratio of episodes that a paper is mainly about. The paper says that it lies above 1."""

    name: str
    meaning: str
    statement: str
    at: Callable[[Any, int, Bootstrap], Effect]  # From the runs, at one n.


class Paper(NamedTuple):
    study: str
    title: str
    effect: MainEffect
    claims: Sequence[Claim]
    evidence: Callable[[Metrics], Evidence]
    published: Callable[[Metrics], Evidence]  # The authors' rows, with our exact counts if need be.
    numbers: Callable[[Any, Bootstrap], pd.DataFrame]  # Each published number beside those runs.
    budgets: Callable[[Metrics], list[Row]]  # How often the runs met each budget or cap.
    arms: tuple[str, str, str]  # The column that tells its two arms apart, and their names there.


class Judgement(NamedTuple):
    """Each claim and number has a column `rests_on`, the metrics file that decides it."""

    runs: Any
    claims: pd.DataFrame
    numbers: pd.DataFrame


def judge(paper: Paper, metrics: Metrics, bootstrap: Bootstrap, moves: Moves = ANY) -> Judgement:
    """The published numbers say nothing about other moves."""
    runs, sizes = paper.evidence(metrics)
    claims = judge_claims(paper.study, paper.claims, runs, sizes, bootstrap)
    numbers = paper.numbers(runs, bootstrap) if moves == ANY else pd.DataFrame(columns=[*NUMBERS])
    return Judgement(runs, claims, numbers)


def exchanged_numbers(paper: Paper, metrics: Metrics, bootstrap: Bootstrap) -> pd.DataFrame:
    """Against a model that is surely wrong: our runs, with each arm under the other's name."""
    column, one, other = paper.arms
    names = {column: {one: other, other: one}}
    runs, _ = paper.evidence({file: rows.replace(names) for file, rows in metrics.items()})
    return paper.numbers(runs, bootstrap)


def _on_one_run(claim: Claim, row: dict[Any, Any]) -> dict[Any, Any]:
    """One run allows no test. Its values either lie where the claim says, or do not."""
    parts = row["parts"]
    if not parts or np.isfinite(row["low"]):
        return row
    failing = [part for part, effect in parts.items() if not claim.holds_for(effect[:1])]
    part = (failing or [row["part"]])[0]
    verdict = ("fails" if failing else "holds") + IN_ONE_RUN
    return row | {"part": part, "effect": parts[part].estimate, "verdict": verdict}


def judge_published(
    paper: Paper, metrics: Metrics, bootstrap: Bootstrap, moves: Moves
) -> pd.DataFrame:
    """The same tests of its claims, on the authors' own rows."""
    runs, sizes = paper.published(metrics) if moves == ANY else (None, set())
    judged = judge_claims(paper.study, paper.claims, runs, sizes, bootstrap)
    return pd.DataFrame(map(_on_one_run, paper.claims, judged.to_dict("records"), strict=True))
