"""Each result in the README and the docs stands as `<!--=expression-->value<!---->`.

The expression is a field of an f-string, over the functions here. They read only the reference.
"""

import re
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd

from rlsort.analysis.gain import gain_text
from rlsort.analysis.verdicts import interval, short
from rlsort.reference.record import shipped
from rlsort.studies.deep.settings import AGENTS
from rlsort.studies.extensions.report import headline
from rlsort.studies.replication.answer import answer

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
QUOTE = re.compile(r"<!--=(.+?)-->.*?<!---->", re.S)


@cache
def _file(name: str) -> pd.DataFrame:
    files = shipped("default")["statistics"] | shipped("beyond")["statistics"]
    return pd.DataFrame(files[f"{name}.parquet"])


def rows(file: str, **where: Any) -> pd.DataFrame:
    every = _file(file)
    return every[(every[list(where)] == pd.Series(where)).all(axis=1)] if where else every


def row(file: str, **where: Any) -> "pd.Series[Any]":
    ((_, only),) = rows(file, **where).iterrows()
    return only


def claim(name: str) -> "pd.Series[Any]":
    return row("claims", claim=name)


def finding(name: str) -> "pd.Series[Any]":
    return row("findings", finding=name)


def gain(comparison: str, arm: str, n: int = 8) -> "pd.Series[Any]":
    key = {"comparison": comparison, "arm": arm, "n": n}
    return row("extensions/gains", **key, cost="episodes", with_source_chain=True)


def opening(study: str) -> str:
    return " ".join(answer(study, rows("claims"), rows("numbers")))


def consistent(study: str, column: str = "verdict", **where: Any) -> str:
    numbers = rows("numbers", study=study, **where)
    return f"{(numbers[column] == 'consistent').sum()} of {len(numbers)}"


def table(headings: str, lines: Any) -> str:
    body = "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)
    return f"\n\n| {headings} |\n|{' --- |' * len(headings.split('|'))}\n{body}\n"


def claims_table(study: str) -> str:
    def reversed_by(judged: Any) -> str:
        others = rows("sensitivity/claims", claim=judged.claim)
        decided = others[others["verdict"].isin(["supported", "not supported"])]
        return ", ".join(f"`{r}`" for r in decided[decided["verdict"] != judged.verdict]["reading"])

    return table(
        "Claim and effect | As written | Fitted | Other readings that reverse it",
        (
            [
                f"{judged.statement}. *Effect: {judged.measure}.*",
                f"**{judged.verdict}**. {judged.details}",
                f"**{judged.fitted_verdict}**. {judged.fitted_details}",
                reversed_by(judged),
            ]
            for judged in rows("claims", study=study).itertuples()
        ),
    )


def notes() -> str:
    noted = (judged for judged in rows("claims").itertuples() if judged.note)
    return "\n\n" + "".join(f"- **{judged.statement}.** {judged.note}\n" for judged in noted) + "\n"


def findings(study: str) -> str:
    return table(
        "Statement, with the evidence as written | As written | Fitted",
        (
            [
                f"**{checked.statement}.** {checked.evidence}",
                checked.verdict,
                checked.fitted_verdict,
            ]
            for checked in rows("findings", study=study).itertuples()
        ),
    )


def ablation() -> list[list[str]]:
    return [
        [cell.statement, cell.details, cell.verdict, full.verdict]
        for cell, full in zip(
            *(
                rows(f"{study}/ablation_claims").itertuples()
                for study in ("strategic", "sensitivity")
            ),
            strict=True,
        )
    ]


def nearness(reading: str, study: str) -> str:
    """The consistent numbers in the tables that a reading changes."""
    tables = rows("sensitivity/nearness", reading=reading, study=study).sort_values("table")
    return ", ".join(
        f"{r.consistent} of {r.numbers} in Table {r.table[5]}" for r in tables.itertuples()
    )


def searched(target: str) -> list[str]:
    finalists = rows("sensitivity/search", target=target)
    best = finalists.groupby("fitted")["consistent"].max()
    return [
        finalists["tried"].max(),
        *(f"{count} of {finalists['numbers'].max()}" for count in best),
    ]


def gains_table(*comparisons: str) -> str:
    key = {"n": 8, "cost": "episodes", "with_source_chain": True}
    lines = (
        [
            f"`{line['arm']}`" + " on a trivial source" * (comparison == "trivial"),
            *[short(line["level_before"]), f"{line['reached']} of {line['trials']}"],
            *[short(line["median"]), gain_text(line), gain_text(line, "random_")],
        ]
        for comparison in comparisons
        for line in rows("extensions/gains", comparison=comparison, **key).to_dict("records")[1:]
    )
    headings = "Arm | Level before training | Reached the target | Median episodes"
    return table(f"{headings} | Gain over worst-first | Gain over random lists", lines)


def choices_table() -> str:
    choices = rows("extensions/choices", reward="immediate")
    lines = (
        [
            strategy,
            *map(short, of["mean_swaps"]),
            short(of["episodes"].iloc[-2]),
            short(of["lists"].iloc[-1]),
        ]
        for strategy, of in choices.groupby("strategy", sort=False)
    )
    counts = " | ".join(f"{point} lists" for point in choices["point"].unique()[:-1])
    return table(
        f"Lists chosen | {counts} | Where the rule stops | Episodes for all | Lists when it stops",
        lines,
    )


def arm(agent: str, variant: str = "shipped", n: int = 8) -> "pd.Series[Any]":
    return row("deep/summary", agent=agent, variant=variant, n=n)


def arm_gain(
    agent: str, variant: str = "shipped", n: int = 8, cost: str = "episodes", chain: bool = False
) -> str:
    key = {"agent": agent, "variant": variant, "n": n}
    return gain_text(row("deep/gains", **key, cost=cost, with_source_chain=chain).to_dict())


def episodes(agent: str, variant: str = "shipped", n: int = 8, spread: bool = False) -> str:
    """The median with its interval, or with its range. Nothing for an arm that does not race."""
    if rows("deep/summary", agent=agent, variant=variant, n=n).empty:
        return ""
    summary = arm(agent, variant, n)
    ends = ("fewest", "most") if spread else ("episodes_low", "episodes_high")
    text = "over " * summary["censored"] + interval(summary["episodes"], *summary[list(ends)])
    return text + f", {summary['reached']} of {summary['trials']}" * (
        summary["reached"] < summary["trials"]
    )


def sizes_table() -> str:
    def line(n: int) -> list[Any]:
        plain = episodes("table", n=n)
        gained = plain and arm_gain("mlp", n=n)
        return [n, plain, episodes("mlp", n=n), gained, episodes("equivariant", n=n)]

    sizes = rows("deep/summary", agent="mlp", variant="shipped")["n"]
    return table("n | `table`, episodes | `mlp` | Times fewer | `equivariant`", map(line, sizes))


def variants_table() -> str:
    variants = rows("deep/summary", n=8)["variant"].unique()
    return table(
        "Variant | `table` | `mlp` | `equivariant`",
        ([f"`{v}`", *(episodes(agent, v, spread=True) for agent in AGENTS)] for v in variants),
    )


def sources_table() -> str:
    return table(
        "Source for n = 12 | Mean swaps before training | Episodes | Times fewer than from scratch"
        " | With the source's episodes counted",
        (
            [
                *[
                    name,
                    short(arm("mlp", variant, 12)["level_before"]),
                    episodes("mlp", variant, 12),
                ],
                *(arm_gain("mlp", variant, 12, chain=chain) for chain in (False, True)),
            ]
            for variant, name in {
                "transfer": "Trained at n = 11",
                "trivial_source": "Trivial",
            }.items()
        ),
    )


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
    names = globals() | {"interval": interval, "headline": headline}
    return QUOTE.sub(
        lambda q: f"<!--={q[1]}-->{eval('f' + repr('{' + q[1] + '}'), names)}<!---->", text
    )
