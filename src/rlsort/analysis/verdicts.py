"""From tests and ranges to verdicts."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rlsort.analysis.statistics import ALPHA, FEWEST_RUNS, Effect, holm
from rlsort.schema import Schema

NOT_TESTED = "not tested"
JUDGED: Schema = {
    **dict.fromkeys(("study", "claim", "statement", "test", "measure", "part"), str),
    **dict.fromkeys(("effect", "low", "high", "p_value"), float),
    **{"details": str, "p_adjusted": float, "verdict": str},
}
NUMBERS: Schema = {
    **{"study": str, "item": str, "n": int},
    **dict.fromkeys(("published", "estimate", "low", "high", "exact"), float),
    **{"verdict": str, "chose_reading": bool},
}
FINDINGS: Schema = dict.fromkeys(("study", "finding", "statement", "verdict", "evidence"), str)
# The same test on the paper's own rows, where it prints any.
ON_PUBLISHED: Schema = {
    f"published_{name}": JUDGED[name] for name in ("part", "effect", "low", "high", "verdict")
}
Parts = dict[str, Effect]  # A claim holds if each of its parts does.


class Claim(NamedTuple):
    name: str
    statement: str
    test: str
    measure: str  # What the effect size is.
    limits: tuple[float, ...]  # The edges of the region in which the claim is true.
    sizes: tuple[int, ...]  # The n that it is about. Without all of them it is not tested.
    parts: Callable[[Any, Any], Parts]  # From the runs and a Bootstrap.
    rests_on: str = "trials"  # The metrics file that decides it.


def tested_sizes(runs: pd.DataFrame, unit: str) -> set[int]:
    counts = runs.groupby("n")[unit].nunique()
    return set(counts.index[counts >= FEWEST_RUNS].tolist())


def _combine(parts: Parts) -> dict[str, Any]:
    """All parts must hold (an intersection-union test). One may refute (Bonferroni)."""
    weakest = max(parts, key=lambda part: parts[part].p_for)
    refuting = min(parts, key=lambda part: parts[part].p_against)
    p_for, p_against = parts[weakest].p_for, min(1, parts[refuting].p_against * len(parts))
    deciding = refuting if p_against < p_for else weakest
    effect = parts[deciding]
    return {
        "part": deciding,
        "effect": effect.estimate,
        "low": effect.low,
        "high": effect.high,
        "p_value": min(p_for, p_against),
        "leaning": "not supported" if p_against < p_for else "supported",
        "details": "; ".join(f"{part}: {interval(*found[:3])}" for part, found in parts.items()),
    }


def judge(
    study: str, claims: Sequence[Claim], runs: Any, sizes: set[int], bootstrap: Any
) -> pd.DataFrame:
    """A row for each claim. The claims tested here are one family for Holm's correction."""
    untested = dict.fromkeys(("effect", "low", "high", "p_value"), np.nan)
    frame = pd.DataFrame(
        {
            "study": study,
            "claim": claim.name,
            "statement": claim.statement,
            "test": claim.test,
            "measure": claim.measure,
            **(
                _combine(claim.parts(runs, bootstrap))
                if sizes >= set(claim.sizes)
                else {"part": "", **untested, "leaning": NOT_TESTED, "details": ""}
            ),
        }
        for claim in claims
    )
    tested = frame["leaning"] != NOT_TESTED
    frame["p_adjusted"] = np.nan
    frame.loc[tested, "p_adjusted"] = holm(frame.loc[tested, "p_value"])
    frame["verdict"] = frame.pop("leaning").mask(frame["p_adjusted"] >= ALPHA, "inconclusive")
    return frame


def number(
    study: str,
    item: str,
    n: int,
    published: float,
    found: tuple[float, float, float] | None,
    *,
    exact: float = np.nan,
    decimals: int = 2,
    chose_reading: bool = False,
) -> dict[str, Any]:
    """A published number beside our estimate and range (`found`), or beside its `exact` value."""
    estimate, low, high = found or (np.nan,) * 3
    rounding = 0.5 * 10.0**-decimals + 1e-9
    if abs(published - exact) > rounding:
        verdict = "erratum"
    elif found is None:
        verdict = NOT_TESTED
    else:
        verdict = "consistent" if low - rounding <= published <= high + rounding else "differs"
    return {
        **{"study": study, "item": item, "n": n, "published": float(published)},
        **{"estimate": float(estimate), "low": float(low), "high": float(high)},
        **{"exact": float(exact), "verdict": verdict, "chose_reading": chose_reading},
    }


def finding(
    study: str, name: str, statement: str, holds: bool | str, evidence: str = ""
) -> dict[str, str]:
    """A check that goes beyond what the paper claims. `holds` may be another verdict, in words."""
    verdict = holds if isinstance(holds, str) else "confirmed" if holds else "refuted"
    return {
        **{"study": study, "finding": name, "statement": statement},
        **{"verdict": verdict, "evidence": evidence},
    }


def short(value: float) -> str:
    """Three significant digits, or the whole part if that is longer."""
    if np.isnan(value):
        return "–"
    return f"{value:,.0f}" if abs(value) >= 99.95 or value == int(value) else f"{value:#.3g}"


def interval(estimate: float, low: float, high: float) -> str:
    if np.isnan(low) or short(low) == short(high):
        return short(estimate)
    return f"{short(estimate)} ({short(low)} to {short(high)})"
