"""The plain sentences that open the page, built from the results."""

from collections.abc import Iterator

import pandas as pd

from rlsort.analysis.words import in_words
from rlsort.studies.moves.judging import FASTER, SAVES
from rlsort.studies.moves.names import (
    AS_IN_PAPER,
    COUNTED,
    LEARNED,
    NO_LOOP_PAYS,
    PEER,
    PEER_AT_ITS_BEST,
    SUITED,
)
from rlsort.studies.moves.summary import HAND_MADE, rivals


def _sets(rows: pd.DataFrame) -> str:
    return in_words(dict.fromkeys(rows["moves"]), "and") if len(rows) else "no set"


def on_the_claims(claims: pd.DataFrame) -> Iterator[str]:
    last = claims[claims["n"] == (n := claims["n"].max())]
    faster, saves = last[last["claim"] == FASTER], last[last["claim"] == SAVES]
    yield (
        f"At n = {n}, the immediate reward trains faster than the delayed one under "
        f"{_sets(faster[faster['verdict'] == 'supported'])}, as Lin et al. (2020) claim."
    )
    if len(slower := faster[faster["reversed"]]):
        yield (
            f"Under {_sets(slower)} the claim reverses: it takes up to "
            f"{1 / slower['effect'].min():.0f} times the episodes"
            f"{', or more' * bool(slower['met_a_cap'].any())}."
        )
    yield (
        "The transfer of Jwo et al. (2020) is shown to save episodes there under "
        f"{_sets(saves[saves['verdict'] == 'supported'])}, and to cost episodes under "
        f"{_sets(saves[saves['reversed']])}."
    )


def on_the_cause(explanation: pd.DataFrame) -> Iterator[str]:
    lost = explanation[(explanation["role"] == AS_IN_PAPER) & explanation["reversed"]]
    won = explanation[explanation["moves"].isin(lost["moves"])].query("verdict == 'supported'")
    if len(lost):
        yield (
            "Where the claim reverses, moves that put more items in place lead all the way to the "
            f"sorted list at most {lost['share_climbed'].max():.0%} of the time, and the reward "
            "pays for going round in circles instead."
            if (lost["share_sortable"] < 1).all()
            else "Where the claim reverses, the table below shows how the reward guides the agent."
        )
        yield (
            "A reward that no circle pays restores the claim under "
            f"{_sets(won[won['role'] == NO_LOOP_PAYS])}. A measure of progress that suits the "
            f"moves restores it under {_sets(won[won['role'] == SUITED])}."
        )


def on_the_pair_table(solvers: pd.DataFrame) -> Iterator[str]:
    each = rivals(solvers)

    def wins(solver: str) -> str:
        theirs = each.xs(solver, level="solver")
        return f"{(theirs['low'] > 0).sum()} of {len(theirs)} problems"

    yield (
        "The pair table is our own learner for longer lists. It is shown to take fewer moves than "
        f"the best hand-made estimate, under the same search, on {wins(HAND_MADE)}."
    )
    if PEER in set(solvers["solver"]):
        ours, theirs = (each.xs(name, level="solver") for name in (LEARNED, PEER_AT_ITS_BEST))
        sooner = (theirs["milliseconds"] / ours["milliseconds"]).min()
        yield (
            "It takes fewer than the best of 100 trials of rustworkx's token swapper, which Qiskit "
            f"uses, on {wins(PEER_AT_ITS_BEST)}, and searches at least {sooner:.0f} times as fast."
        )


def on_transfer(effects: pd.DataFrame) -> str:
    counted = effects[effects["arm"] == COUNTED]
    helped = [f"{updates:,}" for updates in counted.loc[counted["low"] > 0, "updates"]]
    outcome = f"only with {in_words(helped, 'or')} updates in all" if helped else "at no budget"
    if len(helped) == len(counted):
        outcome = "at every budget"
    return f"With its own cost counted, a smaller graph's table is shown to help {outcome}."
