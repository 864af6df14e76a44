"""From tests and ranges to verdicts."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rlsort.analysis.statistics import ALPHA, FEWEST_RUNS, Effect, holm
from rlsort.schema import Row, Schema

NOT_TESTED = "not tested"
IN_ONE_RUN = " in their one run"  # It follows "holds" or "fails", where no test is possible.
DECIDED = SUPPORTED, NOT_SUPPORTED = "supported", "not supported"
NEGLIGIBLE = "Any effect in the claimed direction is within the margin of nothing."
JUDGED: Schema = {
    "study": str,
    "claim": str,
    "statement": str,
    "section": str,
    "restates": str,
    "test": str,
    "measure": str,
    "part": str,
    "effect": float,
    "low": float,
    "high": float,
    "p_value": float,
    "details": str,
    "p_adjusted": float,
    "verdict": str,
    "by_n": str,
    "note": str,
}
EFFECTS: Schema = {
    "study": str,
    "claim": str,
    "reading": str,
    "part": str,
    "effect": float,
    "low": float,
    "high": float,
    "above": float,
    "below": float,
    "ratio": bool,
}
NUMBERS: Schema = {
    "study": str,
    "item": str,
    "n": int,
    "published": float,
    "estimate": float,
    "low": float,
    "high": float,
    "exact": float,
    "verdict": str,
    "chose_reading": bool,
    "led_to_fit": str,
    "kind": str,
}
FINDINGS: Schema = dict.fromkeys(("study", "finding", "statement", "verdict", "evidence"), str)
MORE, LESS = (1, np.inf), (0, 1)  # The regions of a claim that a ratio is above 1, or below.
Parts = dict[str, Effect]  # A claim holds if each of its parts does.


class Claim(NamedTuple):
    name: str
    statement: str
    test: str
    measure: str  # What the effect size is.
    region: tuple[float, float]  # Where the effect lies if the claim is true.
    sizes: tuple[int, ...]  # The n that it is about. Without all of them it is not tested.
    parts: Callable[[Any, Any], Parts]  # From the runs and a Bootstrap. Empty if untestable.
    rests_on: str = "trials"  # The metrics file that decides it.
    ratio: bool = True  # False for a difference or a share.
    section: str = ""  # Where the paper makes it.
    restates: str = ""  # A claim that it overlaps. It is tested too, and the two count as one.
    remark: str = ""  # What the paper's text adds.
    by_size: Callable[[Any, Any], Parts] | None = None  # If its parts pool the sizes.

    @property
    def testable(self) -> bool:
        return bool(self.test)

    def holds_for(self, estimates: Iterable[float]) -> bool:
        return all(self.region[0] < estimate < self.region[1] for estimate in estimates)


def untestable(name: str, statement: str, section: str, reason: str) -> Claim:
    return Claim(name, statement, "", "", MORE, (), lambda *_: {}, section=section, remark=reason)


def tested_sizes(runs: pd.DataFrame, unit: str) -> set[int]:
    counts = runs.groupby("n")[unit].nunique()
    return set(counts.index[counts >= FEWEST_RUNS].tolist())


def _combine(parts: Parts, family: int) -> dict[str, Any]:
    """All parts must hold (an intersection-union test). One may refute (Bonferroni)."""

    def against(part: str) -> float:
        # An effect that is shown to exist is not held against a claim for being small.
        shown = parts[part].p_for * family < ALPHA
        return min(parts[part].p_against, 1 if shown else parts[part].p_negligible)

    weakest, refuting = max(parts, key=lambda part: parts[part].p_for), min(parts, key=against)
    p_for, p_against = parts[weakest].p_for, min(1, against(refuting) * len(parts))
    refuted = p_against < p_for
    effect = parts[deciding := refuting if refuted else weakest]
    by_margin = refuted and effect.p_against * len(parts) * family >= ALPHA
    return {
        "part": deciding,
        "effect": effect.estimate,
        "low": effect.low,
        "high": effect.high,
        "p_value": min(p_for, p_against),
        "leaning": "not supported" if refuted else "supported",
        "details": "; ".join(f"{part}: {interval(*each[:3])}" for part, each in parts.items()),
        "note": NEGLIGIBLE if by_margin and effect.p_negligible < effect.p_against else "",
    }


def judge_apart(parts: Parts) -> pd.DataFrame:
    """A verdict on each part, as a family of their own."""

    def alone(part: str) -> Claim:
        return Claim(part, "", "", "", MORE, (), lambda *_: {"": parts[part]})

    return judge_claims("", list(map(alone, parts)), None, set(), None)


def _by_n(parts: Parts, verdict: str) -> str:
    """Nothing, unless some size's verdict is not the whole's."""
    if len(parts) < 2 or not all("n = " in part for part in parts):
        return ""
    verdicts = dict(zip(parts, judge_apart(parts)["verdict"], strict=True))
    if set(verdicts.values()) == {verdict}:
        return ""
    return "; ".join(f"{part}: {verdicts[part]}, {interval(*parts[part][:3])}" for part in parts)


def judge_claims(
    study: str, claims: Sequence[Claim], runs: Any, sizes: set[int], bootstrap: Any
) -> pd.DataFrame:
    """A row for each claim, with its `parts`. Those tested are one family for Holm's correction."""
    tested_parts = [
        claim.parts(runs, bootstrap) if sizes >= set(claim.sizes) else {} for claim in claims
    ]
    untested = {
        "part": "",
        "effect": np.nan,
        "low": np.nan,
        "high": np.nan,
        "p_value": np.nan,
        "leaning": NOT_TESTED,
        "details": "",
        "note": "",
    }
    frame = pd.DataFrame(
        {
            "study": study,
            "claim": claim.name,
            "statement": claim.statement,
            "section": claim.section,
            "restates": claim.restates,
            "test": claim.test,
            "measure": claim.measure,
            "rests_on": claim.rests_on,
            "parts": parts,
            **(_combine(parts, sum(map(bool, tested_parts))) if parts else untested),
        }
        for claim, parts in zip(claims, tested_parts, strict=True)
    )
    tested = frame["leaning"] != NOT_TESTED
    frame["p_adjusted"] = np.nan
    frame.loc[tested, "p_adjusted"] = holm(frame.loc[tested, "p_value"])
    undecided = frame["p_adjusted"] >= ALPHA
    frame["verdict"] = frame.pop("leaning").mask(undecided, "inconclusive")
    frame["by_n"] = [
        _by_n(claim.by_size(runs, bootstrap) if parts and claim.by_size else parts, verdict)
        for claim, parts, verdict in zip(claims, tested_parts, frame["verdict"], strict=True)
    ]
    reasons = ["" if claim.testable else claim.remark for claim in claims]
    return frame.assign(note=frame["note"].mask(undecided, "") + reasons)


def effects(claims: Sequence[Claim], judged: pd.DataFrame, reading: str) -> list[Row]:
    """A row for each part of each claim."""
    return [
        {"study": row["study"], "claim": claim.name, "reading": reading, "part": part}
        | dict(zip(("effect", "low", "high"), effect[:3], strict=True))
        | {"above": claim.region[0], "below": claim.region[1], "ratio": claim.ratio}
        for claim, row in zip(claims, judged.to_dict("records"), strict=True)
        for part, effect in row["parts"].items()
    ]


def beside(
    ours: pd.DataFrame, schema: Schema, prefix: str, other: pd.DataFrame | None, *columns: str
) -> tuple[pd.DataFrame, Schema]:
    """Add some columns of the same rows under another reading. Without one, none is tested."""
    if other is None:
        blank = {name: "" if schema[name] is str else np.nan for name in columns}
        other = ours.assign(**blank | {"verdict": NOT_TESTED})
    added = other[list(columns)].add_prefix(f"{prefix}_")
    kinds = {f"{prefix}_{name}": schema[name] for name in columns}
    return ours[list(schema)].join(added), schema | kinds


def number(
    study: str,
    item: str,
    n: int,
    published: float,
    ours: tuple[float, float, float] | None,
    *,
    exact: float = np.nan,
    decimals: int = 2,
    chose_reading: bool = False,
    kind: str = "measured",
    capped: bool = False,
    led_to_fit: str = "",
    drawn: Any = np.nan,
) -> dict[str, Any]:
    """A published number beside our estimate and range (`ours`), or beside its `exact` value.

    If lists were `capped`, ours is only a lower bound. `drawn` is the number in each of many
    studies of the paper's size that are drawn from our runs.
    """
    estimate, low, high = ours or (np.nan,) * 3
    rounding = 0.5 * 10.0**-decimals + 1e-9
    if abs(published - exact) > rounding:
        verdict = "erratum"
    elif ours is None or (capped and published >= low - rounding):
        verdict = NOT_TESTED
    else:
        verdict = "consistent" if low - rounding <= published <= high + rounding else "differs"
    return {
        "study": study,
        "item": item,
        "n": n,
        "published": float(published),
        "estimate": float(estimate),
        "low": float(low),
        "high": float(high),
        "exact": float(exact),
        "verdict": verdict,
        "chose_reading": chose_reading,
        "led_to_fit": led_to_fit,
        "kind": kind,
        "drawn_consistent": (low - rounding <= drawn) & (drawn <= high + rounding),
    }


def finding(
    study: str, name: str, statement: str, holds: bool | str, evidence: str = ""
) -> dict[str, str]:
    """A check that goes beyond what the paper claims. `holds` may be another verdict, in words."""
    verdict = holds if isinstance(holds, str) else "confirmed" if holds else "refuted"
    return {
        "study": study,
        "finding": name,
        "statement": statement,
        "verdict": verdict,
        "evidence": evidence,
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
