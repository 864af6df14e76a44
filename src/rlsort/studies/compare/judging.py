"""A paper's main effect and its claims, at one point of a comparison."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rlsort.analysis.paper import Paper
from rlsort.analysis.statistics import FEWEST_RUNS, Bootstrap, runs_needed
from rlsort.analysis.verdicts import JUDGED, MORE, NOT_TESTED, Claim, judge_claims
from rlsort.experiments.strategic.settings import REWARDS
from rlsort.schema import Counts, Metrics, Row, Schema

EFFECTS: Schema = {
    "n": int,
    "effect": str,
    "estimate": float,
    "low": float,
    "high": float,
    "verdict": str,
    "runs": int,
    "met_a_cap": int,
    "runs_needed": float,
}
CLAIMS: Schema = JUDGED | {"runs": int, "runs_needed": float}
ARMS: Schema = {"reward": str, "against": str}


class RewardPair(NamedTuple):
    """Two rewards, in the parts of the paper's immediate and delayed ones."""

    reward: str
    against: str

    def cast(self, metrics: Metrics) -> Metrics:
        parts = dict(zip((self.against, self.reward), REWARDS, strict=True))
        return {
            file: rows.assign(reward=rows["reward"].map(parts)).dropna(subset="reward")
            for file, rows in metrics.items()
        }

    def named_in(self, text: str) -> str:
        """The paper's words, about these two."""
        names = dict(zip(REWARDS, (self.against, self.reward), strict=True))
        if tuple(names.values()) == REWARDS:
            return text
        words = r"(?:The )?\b(immediate|delayed)(?: reward)?"
        return re.sub(words, lambda word: names[word[1].lower()], text, flags=re.IGNORECASE)


def pairs_of(rewards: list[str]) -> Iterator[RewardPair]:
    return (RewardPair(later, rewards[0]) for later in rewards[1:])


def _with_runs(judged: pd.DataFrame, runs: list[int]) -> pd.DataFrame:
    family = int((judged["verdict"] != NOT_TESTED).sum())
    needed = [
        runs_needed(p_value, count, family) if verdict == "inconclusive" else np.nan
        for p_value, verdict, count in zip(judged["p_value"], judged["verdict"], runs, strict=True)
    ]
    return judged.assign(runs=runs, runs_needed=needed)


def _why_untested(claim: Claim, sizes: set[int]) -> str:
    if not claim.testable:
        return claim.remark
    if missing := sorted(set(claim.sizes) - sizes):
        return f"It needs {FEWEST_RUNS} runs or more at n = {', '.join(map(str, missing))}."
    if claim.rests_on == "ablation":
        return "It needs the ablation."
    if claim.rests_on == "sweeps":
        return "Quicksort cannot keep to other moves."
    return "The agent has no brain capacity."


def judge_point(
    paper: Paper, metrics: Metrics, counts: Counts, capped: Mapping[Any, int], bootstrap: Bootstrap
) -> tuple[list[Row], pd.DataFrame]:
    """The effect at each n, whose tests are a family of their own, and then the claims."""
    runs, sizes = paper.evidence(metrics)
    effects = {n: paper.effect.at(runs, n, bootstrap) for n in counts}

    def above_1(n: int) -> Claim:
        return Claim(f"n = {n}", "", "", "", MORE, (n,), lambda *_: {"": effects[n]})

    judged = judge_claims(paper.study, list(map(above_1, counts)), runs, sizes, bootstrap)
    judged = _with_runs(judged, list(counts.values()))
    rows = [
        {"n": n, "effect": paper.effect.name}
        | dict(zip(("estimate", "low", "high"), effects[n][:3], strict=True))
        | {"verdict": row["verdict"], "runs": counts[n], "met_a_cap": capped[n]}
        | {"runs_needed": row["runs_needed"] if n in sizes else FEWEST_RUNS}
        for n, row in zip(counts, judged.to_dict("records"), strict=True)
    ]
    claims = judge_claims(paper.study, paper.claims, runs, sizes, bootstrap)
    fewest = [min(counts.get(n, 0) for n in claim.sizes or counts) for claim in paper.claims]
    why_not = [_why_untested(claim, sizes) for claim in paper.claims]
    notes = claims["note"].mask(claims["verdict"] == NOT_TESTED, pd.Series(why_not))
    return rows, _with_runs(claims.assign(note=notes), fewest)[list(CLAIMS)]
