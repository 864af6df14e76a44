"""Tables for LaTeX that fit the text width of a plain `article`. They need only booktabs."""

import re

import pandas as pd

WIDTH, GAP = 345, 5  # Points: an article's text, and the room between two columns.
SIZES = {"small": 5.0, "footnotesize": 4.6, "scriptsize": 4.3, "tiny": 4.1}  # Points per character.
BREAKS = r"(?<=[ _/:-])"
ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"_": r"\_\allowbreak{}", "/": r"/\allowbreak{}", ":": r":\allowbreak{}", "[": "{[}"}
    | {"<": "$<$", ">": "$>$", "|": "$|$", "–": "--", "−": "$-$", "÷": r"$\div$", "×": r"$\times$"}
)


def _shares(text: pd.DataFrame) -> tuple[str, list[float]]:
    """The largest type in which every word fits, and each column's share of the line."""
    columns = [[str(name), *cells] for name, cells in text.items()]
    least = [1 + max(len(w.strip()) for cell in c for w in re.split(BREAKS, cell)) for c in columns]
    whole = [max(need, *map(len, column[1:])) for need, column in zip(least, columns, strict=True)]
    room = WIDTH - GAP * (len(columns) - 1)
    size = next((size for size, each in SIZES.items() if each * sum(least) <= room), "tiny")
    # What is left over goes to the columns whose cells would otherwise wrap.
    spare, wanted = room / SIZES[size] - sum(least), sum(whole) - sum(least)
    met = min(1, max(0, spare) / wanted) if wanted else 0
    widths = [low + met * (high - low) for low, high in zip(least, whole, strict=True)]
    return size, [0.995 * room / WIDTH * width / sum(widths) for width in widths]


def tabular(text: pd.DataFrame, note: str = "") -> str:
    size, shares = _shares(text)
    wordy = [cells.str.contains("[A-Za-z]{3}").any() for _, cells in text.items()]

    def line(cells: list[str]) -> str:
        aligned = (
            (r"\raggedright " if left else r"\raggedleft ") + cell.translate(ESCAPES)
            for cell, left in zip(cells, wordy, strict=True)
        )
        return " & ".join(aligned) + r" \tabularnewline"

    columns = rf"@{{\hspace{{{GAP}pt}}}}".join(rf"p{{{share:.3f}\linewidth}}" for share in shares)
    whole = rf"\multicolumn{{{len(shares)}}}{{@{{}}p{{0.98\linewidth}}@{{}}}}"
    lines = [
        rf"{{\noindent\{size}\begin{{tabular}}{{@{{}}{columns}@{{}}}}",
        *[r"\toprule", line(list(text.columns)), r"\midrule"],
        *map(line, text.to_numpy().tolist()),
        r"\bottomrule",
        *([rf"{whole}{{\raggedright {note.translate(ESCAPES)}}}"] if note else []),
        r"\end{tabular}}",
    ]
    return "\n".join(lines) + "\n"
