"""One study's verdicts under the reading as written and the fitted one, side by side."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import pandas as pd

from rlsort.analysis.verdicts import FINDINGS, JUDGED, NOT_TESTED, NUMBERS, beside
from rlsort.schema import Schema

OF_A_CLAIM = ("part", "effect", "low", "high", "details", "p_adjusted", "verdict", "note")
OF_A_NUMBER = ("published", "estimate", "low", "high", "verdict")


class Verdicts(NamedTuple):
    """Under one reading."""

    claims: pd.DataFrame
    numbers: pd.DataFrame
    findings: pd.DataFrame


def side_by_side(
    written: Verdicts, fitted: Verdicts | None
) -> dict[str, tuple[pd.DataFrame, Schema]]:
    """Each metrics file, with its schema."""
    files = {
        "claims": (JUDGED, OF_A_CLAIM),
        "numbers": (NUMBERS, OF_A_NUMBER),
        "findings": (FINDINGS, ("verdict", "evidence")),
    }
    return {
        name: beside(getattr(written, name), schema, "fitted", getattr(fitted, name, None), *shown)
        for name, (schema, shown) in files.items()
    }


def disagree(claim: Any) -> bool:
    """Do the readings come to opposite verdicts on this row of `claims`?"""
    return {claim["verdict"], claim["fitted_verdict"]} == {"supported", "not supported"}


def as_text(title: str, claims: pd.DataFrame, numbers: pd.DataFrame) -> str:
    """The verdicts, for a terminal."""
    both = (claims["fitted_verdict"] != NOT_TESTED).any()
    columns = ["verdict", "fitted_verdict"][: 1 + both]

    def line(cells: Sequence[str], text: str) -> str:
        return "  " + "".join(f"{cell:15}" for cell in cells[: len(columns)]) + text

    def lines() -> Iterator[str]:
        yield title
        yield line(("As written", "Fitted"), "Claim")
        for claim in claims.to_dict("records"):
            yield line([claim[column] for column in columns], claim["statement"])
        counts = [f"{(numbers[c] == 'consistent').sum()} of {len(numbers)}" for c in columns]
        yield line(counts, "Published numbers that are consistent with ours")

    return "\n".join(lines()) + "\n"
