"""The answer to a comparison's question, in the few sentences that open its page."""

from collections.abc import Iterable, Iterator

import pandas as pd

from rlsort.analysis.paper import MainEffect
from rlsort.analysis.verdicts import DECIDED, interval, short
from rlsort.analysis.words import in_words
from rlsort.studies.compare.judging import RewardPair

MOST_NAMED = 3


def _listed(texts: Iterable[str]) -> str:
    every = list(texts)
    more = len(every) - MOST_NAMED
    return in_words([*every[:MOST_NAMED], f"{more} more"] if more > 1 else every, "and")


def _places(rows: pd.DataFrame, effects: pd.DataFrame) -> str:
    """Those rows' points, with their sizes unless that is all of them."""

    def place(point: str, sizes: pd.Series[int]) -> str:
        some = "n = " + ", ".join(map(str, sizes))
        if effects["point"].nunique() == 1:
            return some
        return f"“{point}”" + f" ({some})" * (len(sizes) < list(effects["point"]).count(point))

    return _listed(place(str(k), group["n"]) for k, group in rows.groupby("point", sort=False))


def _holds(statement: str, name: str, effects: pd.DataFrame) -> str:
    held = (effects["verdict"] == "supported").groupby(effects["point"]).all()
    if len(held) == 1:
        where = "these settings"
        each = effects[["n", "estimate", "low", "high"]].to_numpy()
        extent = "is " + _listed(f"{interval(*row[1:])} at n = {row[0]:.0f}" for row in each)
    else:
        where = f"all {len(held)} points" if held.all() else f"{held.sum()} of {len(held)} points"
        extent = (
            f"runs from {short(effects['estimate'].min())} to {short(effects['estimate'].max())}"
        )
    if held.any():
        verdict = f"holds at {where}"
        if not held.all() and "not supported" not in set(effects["verdict"]):
            verdict += ", and fails at none"
    elif (effects["verdict"] == "supported").any():
        verdict = f"holds only at {_places(effects[effects['verdict'] == 'supported'], effects)}"
    else:
        verdict = "does not hold" if (effects["verdict"] == DECIDED[1]).all() else "is not shown"
        verdict += " at these settings" if len(held) == 1 else " at any point"
    return f"“{statement}” {verdict}: the {name} {extent}."


def _sentences(statement: str, name: str, effects: pd.DataFrame, setting: str) -> Iterator[str]:
    yield _holds(statement, name, effects)
    if 0 < len(refuted := effects[effects["verdict"] == "not supported"]) < len(effects):
        yield f"It does not hold at {_places(refuted, effects)}."
    undecided = effects[~effects["verdict"].isin(DECIDED)]
    if len(few := undecided[undecided["runs_needed"].notna()]):
        needed, tested = short(few["runs_needed"].max()), (few["verdict"] == "inconclusive").any()
        yield f"There are too few runs to tell at {_places(few, effects)}."
        yield (
            f"About {needed} would do, if the effects are as they seem: raise {setting}."
            if tested
            else f"A verdict needs at least {needed}, and often about 30: raise {setting}."
        )
    stuck = undecided[undecided["runs_needed"].isna()]
    if len(capped := stuck[stuck["met_a_cap"] > 0]):
        yield (
            f"At {_places(capped, effects)}, runs that met the episode budget leave it open. "
            "Raise learner.episode_budget."
        )
    if len(level := stuck[stuck["met_a_cap"] == 0]):
        yield f"At {_places(level, effects)}, both arms took the same episodes in every run."


def meaning_in(effects: pd.DataFrame, effect: MainEffect) -> str:
    """What the effect is, in the names of those rows' rewards."""
    if "reward" not in effects:
        return effect.meaning
    general = {"reward": "each later reward", "against": "the first reward"}
    names = (effects[k].iloc[0] if effects[k].nunique() == 1 else general[k] for k in general)
    return RewardPair(*names).named_in(effect.meaning)


def opening(effect: MainEffect, effects: pd.DataFrame, setting: str) -> list[str]:
    """A paragraph for each pair of arms. `setting` is the number of runs."""

    def statement(arms: Iterable[object]) -> str:
        return RewardPair(*map(str, arms)).named_in(effect.statement)

    if "reward" not in effects:
        return [" ".join(_sentences(effect.statement, effect.name, effects, setting))]
    return [
        " ".join(_sentences(statement(arms), effect.name, rows, setting))
        for arms, rows in effects.groupby(["reward", "against"], sort=False)
    ]
