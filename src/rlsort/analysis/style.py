"""One look for every figure."""

import math
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator, StrMethodFormatter

MARKERS = "os^Dv<"  # So that series also differ in greyscale.
WIDTH = 7.2  # Inches: a full journal page.

mpl.rcdefaults()  # Whatever the user's matplotlibrc says.
mpl.rcParams.update(
    {
        "font.size": 9,
        "axes.titlesize": 9.5,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
        "legend.fontsize": 8.5,
        "lines.markersize": 4,
        "pdf.fonttype": 42,  # Publishers refuse Type 3 fonts.
    }
)


def panels(
    columns: int = 1, rows: int = 1, height: float = 3.2, width: float = WIDTH, **options: Any
) -> tuple[Figure, list[Any]]:
    figure = Figure(figsize=(width, height), layout="constrained")
    return figure, list(figure.subplots(rows, columns, squeeze=False, **options).flat)


def log_scale(axes: Any, which: str = "y", most: int = 12) -> None:
    """A log axis in plain numbers, with about `most` ticks at most. Call it after plotting."""
    axes.set(**{f"{which}scale": "log"})
    axis = getattr(axes, f"{which}axis")
    low, high = axis.get_view_interval()
    steps = (1,) if high > 500 * low else (1, 2, 5) if high > 10 * low else (1, 1.5, 2, 3, 5, 7)
    if len(steps) * math.log10(high / low) > most:
        steps = (1, 2, 5) if 3 * math.log10(high / low) <= most else (1,)
    if high > 2.5 * low:
        axis.set_major_locator(LogLocator(subs=steps, numticks=most + 2))
    else:
        axis.set_major_locator(MaxNLocator(min(5, most - 1)))
    axis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
    axis.set_minor_locator(NullLocator())


def legend_below(figure: Figure, axes: Any, columns: int) -> None:
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=columns)


def save_figure(figure: Figure, png: Path, pdf: Path) -> None:
    figure.savefig(png, format="png", dpi=200)
    figure.set_layout_engine("none")  # Laid out once is enough.
    figure.savefig(pdf, format="pdf", metadata={"CreationDate": None})
