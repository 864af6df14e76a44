"""Q-tables as .npy files: a structured array of the entries that matter. See docs/outputs.md."""

import json
from os import PathLike
from pathlib import Path

import numpy as np

from rlsort.errors import REMAKE, InputError
from rlsort.files import atomic
from rlsort.learning.table import QTable, RandomStart
from rlsort.problem.blocks import in_blocks
from rlsort.problem.moves import ANY
from rlsort.problem.pairs import within_reach
from rlsort.problem.permutations import Array
from rlsort.schema import MAX_N, Row

FORMATS = ANY_SWAP, OTHER_MOVES = 1, 2  # A reader that knows only the first refuses the second.


def _dtype(table: QTable) -> np.dtype:
    # A field's title is the one place in a plain .npy header that takes free text.
    header: Row = {"rlsort_q_table": ANY_SWAP, "n": table.n, "random_start": table.random_start}
    if (moves := table.moves) != ANY:
        # A header is short, so it keeps only the pairs that a transfer could come to need.
        kept = moves if isinstance(moves, str) else within_reach(moves, MAX_N)
        header |= {"rlsort_q_table": OTHER_MOVES, "moves": kept}
    fields = [((json.dumps(header), "rank"), "<u4"), ("action", "u1"), ("value", "<f8")]
    return np.dtype([*fields, ("written", "?"), *([] if table.gaps is None else [("gap", "<f8")])])


def _entries(table: QTable, block: Array, dtype: np.dtype) -> Array:
    """The entries that were written, or that inherited a random initial value."""
    values, written = table.dense(ranks=block), table.written(ranks=block)
    kept = np.flatnonzero(written | (values != table.initial(block)))
    rows, actions = np.divmod(kept, table.shape[1])
    entries = np.empty(len(kept), dtype)
    entries["rank"], entries["action"] = block[rows], actions
    entries["value"], entries["written"] = values.take(kept), written.take(kept)
    if table.gaps is not None:
        entries["gap"] = table.gaps[table.space.state_of_rank[block[rows]], actions]
    return entries


def save(table: QTable, path: str | PathLike[str]) -> None:
    """Write the table to `path`, whole or not at all."""
    dtype = _dtype(table)
    parts = [_entries(table, block, dtype) for block in table.blocks()]
    header = {"descr": dtype.descr, "fortran_order": False, "shape": (sum(map(len, parts)),)}
    with atomic(Path(path)) as scratch, scratch.open("wb") as file:
        # As np.save would, but that writes gigabytes in one call, and is deaf to Ctrl-C.
        np.lib.format.write_array_header_1_0(file, header)
        for part in parts:
            file.write(part.tobytes())


def load(path: str | PathLike[str]) -> QTable:
    """The table that `save` wrote, bit for bit."""
    try:
        entries = np.asarray(np.lib.format.open_memmap(path, mode="r"))
        header = json.loads(entries.dtype.fields["rank"][2])  # type: ignore[index, misc]
        if header["rlsort_q_table"] in FORMATS:
            start, moves = header["random_start"], header.get("moves", ANY)
            table = QTable(header["n"], start and RandomStart(*start), moves=moves)
            for part in (entries[block] for block in in_blocks(len(entries))):
                gaps = part["gap"] if "gap" in (part.dtype.names or ()) else None
                table.put(part["rank"], part["action"], part["value"], part["written"], gaps)
            return table
    except (ValueError, TypeError, LookupError, EOFError) as error:
        raise InputError(f"{path} is cut short or is not an rlsort Q-table. {REMAKE}") from error
    raise InputError(f"{path} has Q-table format {header['rlsort_q_table']}. Upgrade rlsort.")
