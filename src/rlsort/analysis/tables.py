"""Tables as CSV for programs, and as LaTeX and HTML for readers."""

from collections.abc import Hashable
from pathlib import Path

import pandas as pd

from rlsort.analysis.latex import tabular
from rlsort.analysis.verdicts import interval, short

SPREAD = (" (min)", " (max)")
PUBLISHED = " (published)"


def readable(table: pd.DataFrame) -> pd.DataFrame:
    """The table as text. X and its (min), (max) and (published) become "X (min to max) [X]"."""
    text: dict[Hashable, list[str]] = {}
    for name, column in table.items():
        if f"{name} (min)" in table:
            spread = table[[name, f"{name} (min)", f"{name} (max)"]].to_numpy(float)
            text[name] = [interval(*row) for row in spread]
        elif str(name).endswith(PUBLISHED):
            ours = zip(text[own := str(name).removesuffix(PUBLISHED)], column, strict=True)
            text[own] = [cell if pd.isna(value) else f"{cell} [{value:,g}]" for cell, value in ours]
        elif column.dtype.kind == "f" and not str(name).endswith(SPREAD):
            digits = 4 if str(name).endswith("Trans_Br_Capacity") else 2  # As the paper prints.
            as_paper = str(name).startswith(("n=", "Ratio_")) or digits == 4
            text[name] = [
                f"{v:.{digits}f}" if as_paper and pd.notna(v) else short(v) for v in column
            ]
        elif column.dtype.kind == "i":
            text[name] = [f"{value:,}" for value in column]
        elif column.dtype.kind != "f":
            text[name] = [str(value) for value in column]
    return pd.DataFrame(text)


def _as_text(cell: object) -> object:
    """A spreadsheet would run a name that begins as a formula does."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@")) else cell


def save_table(
    table: pd.DataFrame,
    csv: Path,
    tex: Path,
    *,
    note: str = "",
    printed: pd.DataFrame | None = None,
) -> None:
    """`note` says what the brackets mean. `printed` is the LaTeX table's text, if not all of it."""
    words = [name for name in table if table[name].dtype.kind not in "biuf"]
    table.assign(**{str(name): table[name].map(_as_text) for name in words}).to_csv(
        csv, index=False
    )
    if printed is None:
        printed = readable(table)
        if any(name.endswith(SPREAD) for name in table.columns):
            note = "Cells give the mean of our replicates, and in round brackets their range."
        if any(name.endswith(PUBLISHED) for name in table.columns):
            note += " Square brackets give the published value."
    tex.write_text(tabular(printed, note.strip()), encoding="utf-8")
