"""Tables as CSV for programs, and as LaTeX and HTML for readers."""

import re
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from rlsort.analysis.verdicts import interval, short

SPREAD = (" (min)", " (max)")


def readable(table: pd.DataFrame) -> pd.DataFrame:
    """The table as text. Columns X, X (min) and X (max) become one: "X (min to max)"."""
    text = {}
    for name, column in table.items():
        if f"{name} (min)" in table:
            spread = table[[name, f"{name} (min)", f"{name} (max)"]].to_numpy(float)
            text[name] = [interval(*row) for row in spread]
        elif str(name).endswith(" (published)"):
            text[name] = ["–" if pd.isna(value) else f"{value:,g}" for value in column]
        elif column.dtype.kind == "f" and not str(name).endswith(SPREAD):
            digits = 4 if str(name).endswith("Trans_Br_Capacity") else 2  # As the paper prints.
            as_paper = str(name).startswith(("n=", "Ratio_")) or digits == 4
            text[name] = [f"{v:.{digits}f}" if as_paper else short(v) for v in column]
        elif column.dtype.kind == "i":
            text[name] = [f"{value:,}" for value in column]
        elif column.dtype.kind != "f":
            text[name] = [str(value) for value in column]
    return pd.DataFrame(text)


def _latex_row(cells: Iterable[str]) -> str:
    return " & ".join(cells).replace("_", r"\_").replace("–", "--") + r" \\"


def _stacked(heading: str) -> str:
    """A long heading on several lines, so that the table fits a page."""
    lines = re.split(r"(?<=_)(?=Steps|Capacity)|(?<=[a-z:]) (?=\(|reward|Success|Failure)", heading)
    return heading if len(lines) == 1 else r"\shortstack[r]{" + r"\\".join(lines) + "}"


def save_table(table: pd.DataFrame, csv: Path, tex: Path) -> None:
    table.to_csv(csv, index=False)
    text = readable(table)
    lines = [  # DataFrame.to_latex would import Matplotlib, and double this job's time.
        rf"\begin{{tabular}}{{l{'r' * (text.shape[1] - 1)}}}",
        *[r"\toprule", _latex_row(map(_stacked, text.columns)), r"\midrule"],
        *map(_latex_row, text.to_numpy()),
        *[r"\bottomrule", r"\end{tabular}", ""],
    ]
    tex.write_text("\n".join(lines), encoding="utf-8")
