"""results/checksums.json: each result as it was made, for a copy that has lost the ledger."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from rlsort.files import write_text
from rlsort.pipeline.order import Hashes, Receipt

NAME = "checksums.json"
BATCHES = {"batches", "q_tables", "runs"}  # Those of other sizes and counts may stay for later.


def read(root: Path) -> Hashes:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((root / NAME).read_bytes()))
    return {}


def write(root: Path, receipts: Iterable[Receipt], marked: Hashes) -> None:
    """`marked` has the pages that now carry a notice."""
    made = {path: checksum for receipt in receipts for path, checksum in receipt.checksums.items()}
    whole = {
        path: marked.get(path, made[path])
        for path in sorted(made)
        if BATCHES.isdisjoint(path.split("/"))
    }
    write_text(root / NAME, json.dumps(whole, indent=1) + "\n")
