"""The few plain sentences that open the report, built from the results."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from rlsort.analysis.verdicts import NOT_TESTED
from rlsort.analysis.words import in_words


def disagree(claim: Any) -> bool:
    """Do the readings come to opposite verdicts on this row of `claims`?"""
    return {claim["verdict"], claim["fitted_verdict"]} == {"supported", "not supported"}


def _quoted(claims: pd.DataFrame, word: str = "and") -> str:
    return in_words((f"“{statement}”" for statement in claims["statement"]), word)


def _counts(claims: pd.DataFrame, both: bool) -> str:
    held, fitted = ((claims[c] == "supported").sum() for c in ("verdict", "fitted_verdict"))
    text = (
        f"Of its {len(claims)} claims, {held} {'is' if held == 1 else 'are'} supported as written"
    )
    text += f", and {fitted} under the fitted reading." if both else "."
    for verdict in ("inconclusive", NOT_TESTED):
        if count := (claims["verdict"] == verdict).sum():
            text += f" {count} {'is' if count == 1 else 'are'} {verdict} with these runs."
    return text


def _verdicts(claims: pd.DataFrame, both: bool) -> Iterator[str]:
    opposed = claims[[disagree(claim) for claim in claims.to_dict("records")]]
    for verdict, only in (
        ("not supported", "under the fitted reading"),
        ("supported", "as written"),
    ):
        if len(named := opposed[opposed["verdict"] == verdict]):
            holds = "holds" if len(named) == 1 else "hold"
            yield f"The readings disagree: {_quoted(named)} {holds} only {only}."
    for claim in claims.to_dict("records") if both else []:
        if claim["verdict"] != claim["fitted_verdict"] and not disagree(claim):
            yield (
                f"“{claim['statement']}” is {claim['verdict']} as written, "
                f"and {claim['fitted_verdict']} as fitted."
            )
    refuted = claims["verdict"] == "not supported"
    if len(named := claims[refuted & ((claims["fitted_verdict"] == "not supported") | (not both))]):
        subject = "Neither reading supports" if both else "Our runs do not support"
        yield f"{subject} {_quoted(named, 'or')}."


def _numbers(numbers: pd.DataFrame, both: bool) -> str:
    ours, fitted = ((numbers[c] == "consistent").sum() for c in ("verdict", "fitted_verdict"))
    text = f"{ours} of its {len(numbers)} numbers are consistent with ours as written"
    return text + (f", and {fitted} under the fitted reading." if both else ".")


def _effects(claims: pd.DataFrame, both: bool) -> Iterator[str]:
    """The one effect that each paper is mainly about."""
    by_name = {claim["claim"]: claim for claim in claims.to_dict("records")}
    if (saving := by_name.get("transfer_saves_episodes")) and saving["verdict"] != NOT_TESTED:
        fitted = f", {saving['fitted_effect']:.2f} as fitted" if both else ""
        theirs = f" and {saving['published_effect']:.2f} in the authors' rows" * bool(
            saving["published_part"]
        )
        yield (
            f"Without transfer, a trial takes {saving['effect']:.2f} times the episodes as written"
            f"{fitted}{theirs}."
        )
    if (lead := by_name.get("immediate_trains_faster")) and lead["verdict"] != NOT_TESTED:
        yield (
            f"At {lead['part']}, the delayed reward takes {lead['effect']:.1f} times the episodes "
            "of the immediate one."
        )


def answer(study: str, claims: pd.DataFrame, numbers: pd.DataFrame) -> list[str]:
    claims, numbers = claims[claims["study"] == study], numbers[numbers["study"] == study]
    both = bool((claims["fitted_verdict"] != NOT_TESTED).any())
    said = _counts(claims, both), *_effects(claims, both), *_verdicts(claims, both)
    return [*said, _numbers(numbers, both)] if len(numbers) else list(said)
