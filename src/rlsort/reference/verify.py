"""`rlsort verify`: does a results folder hold the results that we got?"""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rlsort.files import checksum
from rlsort.pipeline import manifest
from rlsort.pipeline.ledger import Ledger
from rlsort.pipeline.reasons import describe
from rlsort.reference.record import Record, record, shipped
from rlsort.schema import differences

RUNS = ("default", "quick")
ROUNDING = 1e-6  # Relative. Libraries and processors round statistics differently.
MOST_LINES = 12
PARTS = ("statistics", "checksums", "present")
KINDS = {"Q-tables": ".npy", "metrics files": ".parquet", "tables": ".csv", "figures": ".png"}


def _close(ours: Any, theirs: Any) -> bool:
    if isinstance(ours, float) and isinstance(theirs, float):
        return math.isclose(ours, theirs, rel_tol=ROUNDING, abs_tol=1e-12)
    return bool(ours == theirs)


def _difference(expected: Any, held: Any) -> str | None:
    if held is None:
        return "is missing or cannot be read"
    if isinstance(expected, str | bool):
        return None if expected == held else "holds other values"
    if extra := held.keys() - expected.keys():
        return f"has other rows or columns, at {min(extra)}"
    for name, values in expected.items():
        if len(values) != len(held.get(name, ())):
            return f"has other rows or columns, at {name}"
        for row, (ours, theirs) in enumerate(zip(values, held[name], strict=True)):
            if not _close(ours, theirs):
                return f"has {theirs!r} for {name} in row {row}, and the reference has {ours!r}"
    return None


def differing(reference: Record, held: Record) -> Iterator[tuple[str, str]]:
    """Each file that differs, and how. Metrics come before the Q-tables, which are many."""
    for kind in PARTS:
        for name in sorted(reference[kind], key=lambda name: name.endswith(".npy")):
            if how := _difference(reference[kind][name], held[kind].get(name)):
                yield name, how


def _as_made(root: Path) -> dict[str, set[str | None]]:
    """Each file's checksums, by the ledger and by the list that travels without it."""
    made = {path: {checksum} for path, checksum in manifest.read(root).items()}
    for receipt in Ledger(root).receipts().values():
        for path, then in receipt.checksums.items():
            made.setdefault(path, set()).add(then)
    return made


def likely_reason(reference: Record, held: Record, names: set[str], damaged: set[str]) -> str:
    def changed(part: str) -> list[str]:
        return describe(differences(reference[part], held[part]))[:MOST_LINES]

    if not held["settings"]:
        return "the folder has no settings.yaml, so no run has finished there."
    if settings := changed("settings"):
        return f"the settings are not the reference's. {'; '.join(settings)}"
    if names & damaged:
        return (
            "files were changed or deleted after the run. Running the workflow again remakes them."
        )
    if names <= held["present"].keys():
        return f"the folder has neither {manifest.NAME} nor .ledger/ to vouch for those files."
    if not any(name in held[part] for part in PARTS for name in names):
        return "the run did not finish, or built only part of the default target."
    if code := [name for name, now in held["code"].items() if reference["code"].get(name) != now]:
        return f"the code is not the reference's: {', '.join(code[:MOST_LINES])}"
    if versions := changed("versions"):
        return f"the library versions are not the reference's. {'; '.join(versions)}"
    return "unknown. The settings, the code and the library versions are the reference's."


def verify(root: Path) -> tuple[bool, str]:
    """Against the shipped run that it equals, or else the one whose settings are nearest."""
    held, references = record(root), {name: shipped(name) for name in RUNS}
    name = min(
        RUNS,
        key=lambda k: (
            any(differing(references[k], held)),
            len([*differences(references[k]["settings"], held["settings"])]),
        ),
    )
    reference, made = references[name], _as_made(root)
    damaged = {file for file, then in made.items() if checksum(root / file) not in then}
    # What cannot be compared with the reference must at least be as it was made.
    compared = reference["checksums"].keys() | reference["statistics"].keys()
    changed = (file for file in sorted(damaged - compared) if (root / file).exists())
    unvouched = sorted(reference["present"].keys() - made.keys())
    others = dict(differing(reference, held))
    others |= {file: "has no record of how it was made" for file in unvouched if file not in others}
    others |= dict.fromkeys(changed, "is not as its job wrote it")
    if not others:
        files = [file for part in PARTS for file in reference[part]]
        counts = (
            f"{sum(file.endswith(end) for file in files)} {kind}" for kind, end in KINDS.items()
        )
        return True, f"identical to the {name} run: {', '.join(counts)} and the page"
    lines = [f"  {root / file} {how}" for file, how in others.items()][:MOST_LINES]
    lines += [f"  and {len(others) - MOST_LINES} more"] * (len(others) > MOST_LINES)
    reason = likely_reason(reference, held, set(others), damaged)
    return False, "\n".join(
        [f"{root} differs from the {name} run:", *lines, f"Likely reason: {reason}"]
    )
