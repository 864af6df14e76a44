"""A verdict is fragile if another reading or average reverses it, or another seed changes it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import pandas as pd

from rlsort.analysis.verdicts import DECIDED, NOT_TESTED
from rlsort.analysis.words import in_words
from rlsort.schema import Schema, Settings

FRAGILITY: Schema = {"fragile": bool, "reversed_by": str}


class Caveat(NamedTuple):
    """How one claim fares if something is done otherwise."""

    claim: str
    change: str
    verdict: str
    note: str = ""


class Elsewhere(Settings):
    """Each claim's verdict in runs that the default target does not make."""

    readings: dict[str, dict[str, str]] = {}  # By claim, and then by reading.
    fresh_seed: dict[str, str] = {}


def opposed(one: str, other: str) -> bool:
    return {one, other} == set(DECIDED)


def reversing(readings: Mapping[str, str], verdict: str) -> list[str]:
    return [name for name, other in readings.items() if opposed(verdict, other)]


def with_caveats(judged: pd.DataFrame, caveats: Iterable[Caveat], other: Elsewhere) -> pd.DataFrame:
    """Adds their notes, and the columns of FRAGILITY."""
    every, notes, reversals = list(caveats), [], []
    for claim, verdict, note in judged[["claim", "verdict", "note"]].to_numpy():
        own = [caveat for caveat in every if caveat.claim == claim]
        notes.append(" ".join(filter(None, [note, *(caveat.note for caveat in own)])))
        changes = [caveat.change for caveat in own if opposed(verdict, caveat.verdict)]
        if names := reversing(other.readings.get(claim, {}), verdict):
            changes.append(f"the reading{'s' * (len(names) > 1)} {in_words(names, 'and')}")
        if verdict != NOT_TESTED and other.fresh_seed.get(claim, verdict) != verdict:
            changes.append("another seed")
        reversals.append("; ".join(changes))
    return judged.assign(note=notes, fragile=list(map(bool, reversals)), reversed_by=reversals)


def marked(verdict: str, fragile: bool) -> str:
    return verdict + ", fragile" * bool(fragile)
