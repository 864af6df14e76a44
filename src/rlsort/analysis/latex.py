"""Tables for LaTeX that fit the text width of a plain `article`. They need only booktabs."""

import re

import pandas as pd

WIDTH, GAP = 345, 7  # Points: an article's text, and the room between two columns.
SIZES = {"small": 5.0, "footnotesize": 4.6, "scriptsize": 4.3, "tiny": 4.1}  # Points per character.
MANY_ROWS = 24  # More than this fit a page in two lines each only in small type, set close.
BREAKS = r"(?<=[ _/:-])"
ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"_": r"\_\allowbreak{}", "/": r"/\allowbreak{}", ":": r":\allowbreak{}", "[": "{[}"}
    | {"\xa0": "~"}
    | {"<": "$<$", ">": "$>$", "|": "$|$", "–": "--", "−": "$-$", "÷": r"$\div$", "×": r"$\times$"}
)


def _layout(text: pd.DataFrame) -> tuple[str, list[float], bool]:
    """The size of type, each column's share of the line, and whether cells wrap."""
    columns = [[str(name), *cells] for name, cells in text.items()]
    least = [1 + max(len(w.strip()) for cell in c for w in re.split(BREAKS, cell)) for c in columns]
    whole = [max(need, *map(len, column[1:])) for need, column in zip(least, columns, strict=True)]
    room = WIDTH - GAP * (len(columns) - 1)
    # The largest type in which no cell wraps, or else one in which every word fits.
    sizes = [size for size in SIZES if SIZES[size] * sum(whole) <= room and size != "tiny"]
    wrapping = list(SIZES)[2 if len(text) > MANY_ROWS else 1 :]
    smaller = [size for size in wrapping if SIZES[size] * sum(least) <= room]
    size = (sizes or smaller or ["tiny"])[0]
    # What is left over goes to the columns whose cells would otherwise wrap.
    spare, wanted = room / SIZES[size] - sum(least), sum(whole) - sum(least)
    met = min(1, max(0, spare) / wanted) if wanted else 0
    widths = [low + met * (high - low) for low, high in zip(least, whole, strict=True)]
    return size, [0.995 * room / WIDTH * width / sum(widths) for width in widths], not sizes


def _unbroken(cell: str) -> str:
    """With an interval, and "n = 8", each kept on one line."""
    return re.sub(r"\([^a-z()]+ to [^a-z()]+\)|n = ", lambda m: m[0].replace(" ", "\xa0"), cell)


def tabular(text: pd.DataFrame, note: str = "") -> str:
    text = text.map(_unbroken)
    size, shares, wraps = _layout(text)
    spaced = wraps and len(text) <= MANY_ROWS
    wordy = [cells.str.contains("[A-Za-z]{3}").any() for _, cells in text.items()]

    def line(cells: list[str]) -> str:
        aligned = (
            (r"\raggedright " if left else r"\raggedleft ") + cell.translate(ESCAPES)
            for cell, left in zip(cells, wordy, strict=True)
        )
        before_published = r"\\" if wraps and not spaced else " "
        return " & ".join(aligned).replace(" {[}", before_published + "{[}") + r" \tabularnewline"

    columns = rf"@{{\hspace{{{GAP}pt}}}}".join(rf"p{{{share:.3f}\linewidth}}" for share in shares)
    whole = rf"\multicolumn{{{len(shares)}}}{{@{{}}p{{0.98\linewidth}}@{{}}}}"
    lines = [
        rf"{{\noindent\{size}\begin{{tabular}}{{@{{}}{columns}@{{}}}}",
        *[r"\toprule", line(list(text.columns)), r"\midrule"],
        ("\n\\addlinespace[2pt]\n" if spaced else "\n").join(map(line, text.to_numpy().tolist())),
        r"\bottomrule",
        *(
            [rf"\addlinespace[2pt]{whole}{{\raggedright {note.translate(ESCAPES)}}}"]
            if note
            else []
        ),
        r"\end{tabular}}",
    ]
    return "\n".join(lines) + "\n"
