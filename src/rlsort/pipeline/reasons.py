"""Saying why a job is stale, in the user's own terms."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from rlsort.pipeline.order import Order
from rlsort.schema import differences

NEW = "not run yet"
FOLLOWS = "what it reads is being remade"
MOST_LINES = 8

Change = tuple[str, Any, Any]


def describe(changes: Iterable[Change]) -> list[str]:
    """A study's copy of a shared setting is left out."""
    every = list(changes)
    return [
        f"{path}: {json.dumps(old, ensure_ascii=False)} → {json.dumps(new, ensure_ascii=False)}"
        for path, old, new in every
        if (path.partition(".")[2], old, new) not in every
    ]


def changed_work(then: Order, now: Order) -> list[str]:
    """What differs between two orders for one job, apart from the code."""
    own = list(differences(then.settings, now.settings))
    files = [kind for kind in ("inputs", "outputs") if getattr(then, kind) != getattr(now, kind)]
    if not own and not files:
        return []
    # The job has its slice under other names, or has only what follows from a setting.
    settings = list(differences(then.config, now.config))
    names = {path.rpartition(".")[2] for path, *_ in own}
    matching = [change for change in settings if change[0].rpartition(".")[2] in names]
    return describe(matching or settings or own) or [f"its rule lists other {files[0]}"]


def summarise(reasons: Mapping[str, list[str]]) -> str:
    """A few lines for all jobs, given each job's reasons."""
    counts = Counter(reason for own in reasons.values() for reason in own)
    last = [reason for reason in (NEW, FOLLOWS) if reason in counts]
    causes = [reason for reason in counts if reason not in last]
    lines = [
        f"{reason} ({counts[reason]} job{'s' * (counts[reason] > 1)})"
        for reason in causes[:MOST_LINES] + last
    ]
    if more := len(causes[MOST_LINES:]):
        lines.append(f"and {more} more reasons, which --printshellcmds shows beside each job")
    return "\n  ".join(["Why jobs run:", *lines])
