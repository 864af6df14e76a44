"""The pair table's results, a line for each problem or budget."""

import pandas as pd

from rlsort.analysis.statistics import Bootstrap
from rlsort.analysis.verdicts import interval, short
from rlsort.studies.moves.names import (
    COUNTED,
    FREE,
    LEARNED,
    OPTIMUM,
    PEER,
    PEER_AT_ITS_BEST,
    SCRATCH,
    UNTRAINED,
)

HAND_MADE = "best hand-made"


def rivals(solvers: pd.DataFrame) -> pd.DataFrame:
    """By problem and solver: the shipped pair table, the best hand-made estimate, and the rest."""
    first = solvers.drop_duplicates(["problem", "solver"])
    by_hand = first[first["hand_made"]]
    best = by_hand.loc[by_hand.groupby("problem")["mean_swaps"].idxmin()].assign(solver=HAND_MADE)
    return pd.concat([first[~first["hand_made"]], best]).set_index(["problem", "solver"])


def controls_table(solvers: pd.DataFrame) -> pd.DataFrame:
    def cell(row: pd.Series[float]) -> str:
        return f"{row['mean_swaps']:.2f}" + f" [{row['fallbacks']}]" * bool(row["fallbacks"])

    wide = rivals(solvers).apply(cell, axis=1).unstack().reindex(solvers["problem"].unique())
    order = LEARNED, OPTIMUM, HAND_MADE, UNTRAINED, PEER, PEER_AT_ITS_BEST
    wide = wide[[name for name in order if name in wide]].fillna("–")
    return wide.rename_axis(index="problem", columns=None).reset_index()


def widths_table(solvers: pd.DataFrame) -> pd.DataFrame:
    learned = solvers[solvers["solver"] == LEARNED]
    wide = learned.pivot_table("mean_swaps", "problem", "beam", sort=False).sort_index(axis=1)
    return wide.map("{:.2f}".format).add_prefix("beam ").rename_axis(columns=None).reset_index()


def repaying_lists(solvers: pd.DataFrame) -> pd.Series[float]:
    """After how many lists the time saved on rustworkx's 100 trials exceeds the learning's."""
    each = rivals(solvers)
    ours, theirs = (each.xs(solver, level="solver") for solver in (LEARNED, PEER_AT_ITS_BEST))
    saved = (theirs["milliseconds"] - ours["milliseconds"]).dropna()
    return (1000 * ours["learning_seconds"] / saved[saved > 0]).dropna()


def times_table(solvers: pd.DataFrame) -> pd.DataFrame:
    each, problems = rivals(solvers), solvers["problem"].unique()
    columns = {"learning, s": each["learning_seconds"].xs(LEARNED, level="solver")}
    for solver in (LEARNED, PEER, PEER_AT_ITS_BEST):
        if solver in set(solvers["solver"]):
            columns[f"{solver}, ms"] = each["milliseconds"].xs(solver, level="solver")
    if PEER in set(solvers["solver"]):
        columns["lists that repay the learning"] = repaying_lists(solvers).round()
    return pd.DataFrame(columns).reindex(problems).map(short).reset_index()


def transfer_effects(transfer: pd.DataFrame, bootstrap: Bootstrap) -> pd.DataFrame:
    """For each budget and source: the moves that it saves on learning from scratch, by trial."""
    swaps = transfer.pivot(index=["updates", "trial"], columns="arm", values="mean_swaps")
    return pd.DataFrame(
        {"updates": updates, "arm": arm, "scratch": rows[SCRATCH].mean()}
        | bootstrap.mean(rows[SCRATCH] - rows[arm])._asdict()
        for updates, rows in swaps.groupby(level="updates")
        for arm in (COUNTED, FREE)
    )


def transfer_table(effects: pd.DataFrame) -> pd.DataFrame:
    lines: dict[int, dict[str, str]] = {}
    for row in effects.to_dict("records"):
        start = {"updates": f"{row['updates']:,}", f"moves, {SCRATCH}": short(row["scratch"])}
        line = lines.setdefault(row["updates"], start)
        line[f"moves saved, {row['arm']}"] = interval(row["estimate"], row["low"], row["high"])
    return pd.DataFrame(lines.values())
