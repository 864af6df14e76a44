"""A finished comparison, for Python and for notebooks."""

import html
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import pandas as pd

from rlsort.analysis.page import images
from rlsort.analysis.verdicts import short
from rlsort.errors import InputError
from rlsort.pipeline import metrics

__all__ = ["load_comparison"]


@dataclass(frozen=True, repr=False)
class Compared:
    answer: str  # The sentences that open its page.
    runs: pd.DataFrame
    summary: pd.DataFrame
    effects: pd.DataFrame  # These two are empty for a study with no paper.
    claims: pd.DataFrame
    _picture: str

    def __repr__(self) -> str:
        return f"Compared(points={self.summary['point'].nunique()}, answer={self.answer!r})"

    def _repr_html_(self) -> str:
        rows = self.effects if len(self.effects) else self.summary
        table = rows.drop(columns="point").to_html(index=False, float_format=short, na_rep="")
        picture = f'<img src="{self._picture}" style="max-width:45rem">' * bool(self._picture)
        return f"<p>{html.escape(self.answer)}</p>{picture}{table}"


def load_comparison(name: str | None = None, folder: str | PathLike[str] = "results") -> Compared:
    """`name` is its `compare.name`, if it has one."""
    every = Path(folder, "compare")
    own = every if name is None else every / str(name)
    if not (own / "summary.parquet").exists():
        names = sorted(path.parent.name for path in every.glob("*/summary.parquet"))
        others = f" Those there are named {', '.join(names)}." * bool(names)
        raise InputError(f"{own} holds no comparison.{others}")

    def read(file: str) -> pd.DataFrame:
        path = own / f"{file}.parquet"
        return metrics.read(path)[0].to_pandas() if path.exists() else pd.DataFrame()

    text, pictures = own / "verdicts.txt", images(own.glob("figures/*"))
    runs, summary, effects, claims = map(read, ("runs", "summary", "effects", "claims"))
    answer = text.read_text("utf-8").strip() if text.exists() else ""
    picture = pictures.get("effects", pictures.get("ratios", ""))
    return Compared(answer, runs, summary, effects, claims, picture)
