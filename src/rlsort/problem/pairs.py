"""A graph of positions as pairs, from Python or from a file. Positions count from 0."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import pairwise
from numbers import Real
from typing import Any

import numpy as np

from rlsort.errors import InputError
from rlsort.files import read_text, working_folder

Pair = tuple[int, int]
Pairs = tuple[Pair, ...]

MOST_POSITIONS = 1000
NUMBER = re.compile(r"[-+]?\d+\.?\d*(e[-+]?\d+)?", re.IGNORECASE)
COMMENT = re.compile(r"#(?![A-Z/0]+[!?]|N/A).*")  # But not a spreadsheet's error, such as #REF!.
BRACKETED = re.compile(r"""[(\[][\s"']*(\d[\d.]*)[\s,;"']+(\d[\d.]*)[\s,"']*[)\]]""")


def unreached(pairs: Pairs, n: int) -> list[int]:
    """Those of the first n positions that the pairs among them do not connect to position 0."""
    neighbours, reached = defaultdict(set), [0]
    for i, j in (pair for pair in pairs if pair[1] < n):
        neighbours[i].add(j)
        neighbours[j].add(i)
    left = set(range(1, n))
    for position in reached:  # It grows as the search goes on.
        reached += neighbours[position] & left
        left -= neighbours[position]
    return sorted(left)


def within_reach(pairs: Pairs, most: int) -> Pairs:
    """The pairs among as many of the first `most` positions as they connect."""
    n = max(size for size in range(1, most + 1) if not unreached(pairs, size))
    return tuple(pair for pair in pairs if pair[1] < n)


def _position(given: Any) -> int:
    number: Any = float(given) if isinstance(given, str) and NUMBER.fullmatch(given) else given
    is_number = isinstance(number, Real) and not isinstance(number, bool)
    if not is_number or not 0 <= number < MOST_POSITIONS or number % 1:
        raise InputError(
            f"a position is a whole number from 0 to {MOST_POSITIONS - 1}, not {given}"
        )
    return int(number)


def _pair(given: Any) -> Pair:
    ends = list(given) if np.iterable(given) and not isinstance(given, str) else [given]
    if len(ends) != 2:
        raise InputError(f"a pair has two positions, not {' '.join(map(str, ends))[:60]!r}")
    i, j = sorted(map(_position, ends))
    if i == j:
        raise InputError(f"position {i} is paired with itself")
    return i, j


def checked_pairs(given: Any) -> Pairs:
    """Repeated and reversed pairs merge."""
    if not np.iterable(given) or isinstance(given, Mapping):
        raise InputError("moves should be a name, a file, or pairs such as [[0, 1], [1, 2]]")
    # A data frame would give its columns' names.
    rows = np.asarray(given) if hasattr(given, "columns") else given
    if not (pairs := tuple(sorted(set(map(_pair, rows))))):
        raise InputError("the moves have no pairs")
    if pairs[0][0] != 0:
        raise InputError("no pair has position 0. Positions in pairs count from 0.")
    if lost := unreached(pairs, 1 + max(j for _, j in pairs)):
        raise InputError(f"the pairs do not connect position {lost[0]} to position 0")
    return pairs


def _is_header(fields: list[str]) -> bool:
    """One number and one word may be a mistyped pair, and so may two numbers in a row."""
    numbers = [bool(NUMBER.fullmatch(field)) for field in fields]
    words = sum(bool(re.search(r"[^\W\d]", field)) for field in fields)
    return words >= 1 + any(numbers) and not any(map(all, pairwise(numbers)))


def _rows(text: str) -> list[tuple[int, list[str]]]:
    """The fields of each line, with its number. A pair in brackets is a row of its own."""
    text = COMMENT.sub("", "\n".join(text.splitlines()))
    text = BRACKETED.sub(lambda pair: f"|{pair[1]} {pair[2]}|" + "\n" * pair[0].count("\n"), text)
    return [
        (number, fields)
        for number, line in enumerate(text.splitlines(), 1)
        for part in line.split("|")
        if (fields := [f for f in re.findall(r"[^\s,;\"'()\[\]{}\ufeff]+", part) if f != "-"])
    ]


def read_pairs(file: str | os.PathLike[str], names: Iterable[str]) -> Pairs:
    """A pair on each line or in each bracket, after any header. `names` are the other choices."""
    try:
        typed = str(file).lstrip().startswith(("[[", "[("))
        text = str(file) if typed else read_text(working_folder() / os.path.expanduser(file))
    except OSError as error:
        raise InputError(
            f"moves should be one of {', '.join(names)}, or pairs, or a file of pairs. "
            f"The file {file} cannot be read: {error.strerror}"
        ) from None
    rows, pairs = _rows(text), []
    for number, fields in rows[1:] if rows and _is_header(rows[0][1]) else rows:
        try:
            pairs.append(_pair(fields))
        except InputError as error:
            raise InputError(f"{file}, line {number}: {error}") from None
    try:
        return checked_pairs(pairs)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
