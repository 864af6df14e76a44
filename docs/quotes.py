"""Each result in the README and the docs stands as `<!--=expression-->value<!---->`.

The expression is a field of an f-string, over the functions here. They read only the reference.
"""

import re
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd

from rlsort.analysis.calibration import calibration_table
from rlsort.analysis.fragility import marked
from rlsort.analysis.gain import gain_text
from rlsort.analysis.statistics import Bootstrap
from rlsort.analysis.verdicts import IN_ONE_RUN, interval, short
from rlsort.pipeline import columns
from rlsort.reference.record import shipped
from rlsort.studies.deep.settings import AGENTS
from rlsort.studies.moves import summary
from rlsort.studies.replication.answer import least_to_greatest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
QUOTE = re.compile(r"<!--=(.+?)-->.*?<!---->", re.S)

HOW = {
    "trivial": ", trivial source",
    "hand_set": ", set by hand",
    "on_random_lists": ", random lists",
}


@cache
def _file(name: str) -> pd.DataFrame:
    files = shipped("default")["statistics"] | shipped("beyond")["statistics"]
    return pd.DataFrame(files[f"{name}.parquet"])


def rows(file: str, **where: Any) -> pd.DataFrame:
    every = _file(file)
    return every[(every[list(where)] == pd.Series(where)).all(axis=1)] if where else every


def row(file: str, **where: Any) -> pd.Series[Any]:
    ((_, only),) = rows(file, **where).iterrows()
    return only


def claim(name: str) -> pd.Series[Any]:
    return row("claims", claim=name)


def finding(name: str) -> pd.Series[Any]:
    return row("findings", finding=name)


def gain(comparison: str, arm: str, n: int = 8, cost: str = "episodes") -> pd.Series[Any]:
    key = {"comparison": comparison, "arm": arm, "n": n}
    return row("extensions/gains", **key, cost=cost, with_source_chain=True)


def table(headings: str, lines: Any) -> str:
    body = "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)
    return f"\n\n| {headings} |\n|{' --- |' * len(headings.split('|'))}\n{body}\n"


def frame(lines: pd.DataFrame) -> str:
    names = (f"`{name}`" if name in (*AGENTS, "n") else str(name).capitalize() for name in lines)
    return table(" | ".join(names), lines.to_numpy())


def claims_table(study: str) -> str:
    def line(judged: Any) -> list[str]:
        ours = f"**{marked(judged.verdict, judged.fragile)}**, {span(judged.claim)}"
        changes = re.sub("the readings? ", "", judged.reversed_by)
        theirs = judged.published_verdict.removesuffix(IN_ONE_RUN)
        statement = f"{'Or: ' * bool(judged.restates)}{judged.statement} ({judged.section})"
        return [statement, ours, judged.fitted_verdict, theirs, changes]

    tested = (judged for judged in rows("claims", study=study).itertuples() if judged.test)
    return table(
        "Claim | As written | Fitted | The authors' rows | Changes with", map(line, tested)
    )


def span(name: str, **where: str) -> str:
    """A claim's effect, from its least part to its greatest."""
    return least_to_greatest(rows("effects", claim=name, reading="as written", **where)["effect"])


def calibration() -> str:
    every = rows("calibration")
    authors = every["study"].map({"transfer": "Jwo", "strategic": "Lin"})
    return frame(calibration_table(every.assign(reading=authors + ", " + every["reading"])))


def glossary() -> str:
    lines = []
    for entries in map(columns.glossary, columns.GLOSSARIES):
        for name, meaning in entries["columns"].items():
            lines.append(f"`{name}`: {meaning}")
        lines += [f"`{prefix}…`: {addition}" for prefix, addition in entries["prefixes"].items()]
        for file, own in entries["in"].items():
            lines += [f"`{name}` in `{file}`: {meaning}" for name, meaning in own.items()]
    return "\n\n" + "<br>\n".join(sorted(lines, key=str.lower)) + "\n\n"


def shorter_than(name: str) -> str:
    """On the graphs of over 10 positions."""
    swaps = summary.rivals(rows("moves/solvers").query("n > 10"))["mean_swaps"].unstack()
    shares = (1 - swaps["pair table"] / swaps[name]).dropna()
    return f"{shares.min():.0%} to {shares.max():.0%}"


def explanation_table() -> str:
    effects = rows("moves/explanation").pivot_table("effect", "moves", "role", sort=False)
    climbed = rows("moves/explanation", role="as in the paper")["share_climbed"].map(
        "{:.0%}".format
    )
    return frame(effects.map(short).assign(**{"climbs that sort": list(climbed)}).reset_index())


def pair_transfer() -> str:
    effects = summary.transfer_effects(rows("moves/transfer"), Bootstrap(2020, 2000))
    return frame(summary.transfer_table(effects))


def gains_table(*comparisons: str) -> str:
    key = {"n": 8, "cost": "episodes", "with_source_chain": True}
    lines = (
        [
            f"`{line['arm']}`{HOW.get(comparison, '')}",
            short(line["median"])
            + f" ({line['reached']} reached)" * (line["reached"] < line["trials"]),
            gain_text(line, "random_"),
        ]
        for comparison in comparisons
        for line in rows("extensions/gains", comparison=comparison, **key).to_dict("records")[1:]
    )
    return table("Arm | Median episodes | Gain over random lists", lines)


def arm(agent: str, variant: str = "shipped", n: int = 8) -> pd.Series[Any]:
    return row("deep/summary", agent=agent, variant=variant, n=n)


def arm_gain(
    agent: str, variant: str = "shipped", n: int = 8, cost: str = "episodes", chain: bool = False
) -> str:
    key = {"agent": agent, "variant": variant, "n": n}
    return gain_text(row("deep/gains", **key, cost=cost, with_source_chain=chain).to_dict())


def sizes_table() -> str:
    episodes = rows("deep/summary", variant="shipped").pivot(
        index="n", columns="agent", values="episodes"
    )
    return frame(episodes[list(AGENTS)].map(short).reset_index())


def random_networks() -> str:
    networks = rows("deep/untrained", weights="random")
    return f"{(networks['mean_swaps'] == networks['optimal_swaps']).sum()} of {len(networks)}"


def networks_in_the_papers() -> str:
    def line(name: str, study: str) -> list[str]:
        effects = rows(f"compare/mlp_{study}/effects").itertuples()
        return [name, *(f"{interval(e.estimate, e.low, e.high)}, {e.verdict}" for e in effects)]

    return table(
        "Effect, with its 95% interval | `table` | `mlp`",
        [
            line("Episodes without transfer ÷ with it", "transfer"),
            line("Task 1's episodes, delayed ÷ immediate", "strategic"),
        ],
    )


def unfinished(agent: str, reward: str) -> int:
    key = {"strategic.agent": agent, "reward": reward}
    return int(rows("compare/mlp_strategic/runs", **key)["unfinished"].sum())


def filled(text: str) -> str:
    """The page, with every quoted result written anew."""
    return QUOTE.sub(lambda q: f"<!--={q[1]}-->{eval('f' + repr('{' + q[1] + '}'))}<!---->", text)
