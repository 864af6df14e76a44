"""Each paper's answer in a few plain sentences, built from the verdicts."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import pandas as pd

from rlsort.analysis.verdicts import NOT_SUPPORTED, NOT_TESTED, SUPPORTED, short
from rlsort.analysis.words import in_words


class Wording(NamedTuple):
    """How a claim's verdict reads. `{effect}` is its range over the claim's parts."""

    holds: str
    fails: str
    size: str = ""


MAIN = {
    "transfer_saves_episodes": Wording(
        "Transfer helps, as the paper says.",
        "Transfer does not help, though the paper says that it does.",
        "Over all sizes, a typical trial needs {effect} times as many episodes without it.",
    ),
    "saving_shrinks_with_n": Wording(
        "The help fades as lists grow longer, as the paper says.",
        "The paper says that the help fades as lists grow longer, and in our runs it does not.",
    ),
    "capacities_alike": Wording(
        "Both ways mostly fill a similar share of the table, as the paper says.",
        "The paper says that both ways fill a similar share of the table, and mostly ours do not.",
    ),
    "immediate_trains_faster": Wording(
        "The immediate reward trains faster, as the paper says.",
        "The immediate reward does not always train faster, though the paper says that it does.",
        "The delayed one needs {effect} times as many episodes.",
    ),
    "immediate_sorts_best": Wording(
        "The agent that the immediate reward trains also sorts in fewer swaps.",
        "The agent that the immediate reward trains does not always sort in fewer swaps.",
    ),
    "about_half_of_quicksort": Wording(
        "Its swaps come to about half of Quicksort's comparisons, as the paper says.",
        "Its swaps do not come to about half of Quicksort's comparisons, as they do in the paper.",
    ),
    "design_helps": Wording(
        "The two training devices improve the sorting.",
        "The two training devices do not improve the sorting under both rewards.",
        "With them the agent takes {effect} times the swaps of plain training.",
    ),
    "design_shortens_training": Wording(
        "They also shorten training, as they are meant to.",
        "They are meant to shorten training, and do not.",
        "They take {effect} times the work.",
    ),
}


def least_to_greatest(effects: pd.Series[float]) -> str:
    return " to ".join(dict.fromkeys(map(short, (effects.min(), effects.max()))))


def _sentences(claim: dict[Any, Any], effects: pd.Series[float]) -> Iterator[str]:
    wording = MAIN[claim["claim"]]
    undecided = f"Our runs cannot decide the claim “{claim['statement']}”."
    yield {SUPPORTED: wording.holds, NOT_SUPPORTED: wording.fails}.get(claim["verdict"], undecided)
    if wording.size:
        yield wording.size.format(effect=least_to_greatest(effects))
    if claim["fragile"]:
        changes = (
            "some other readings of the paper" if change.startswith("the reading") else change
            for change in claim["reversed_by"].split("; ")
        )
        yield f"That verdict is fragile: it changes with {in_words(changes, 'or')}."


def answer(claims: pd.DataFrame, effects: pd.DataFrame) -> list[str]:
    """A point for each main claim of one paper. `effects` has their parts, as written."""
    tested = claims[claims["claim"].isin(MAIN) & (claims["verdict"] != NOT_TESTED)]
    return [
        " ".join(_sentences(claim, effects.loc[effects["claim"] == claim["claim"], "effect"]))
        for claim in tested.to_dict("records")
    ]
