"""Keeping a local run within the memory that it may use."""

import os
import re
import resource
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from rlsort.errors import InputError

PROCESS = Path("/proc/self")


def _lines(path: Path) -> list[str]:
    with suppress(OSError):
        return os.fsdecode(path.read_bytes()).splitlines()
    return []


def _cgroup_limits() -> Iterator[int]:
    """Those of this process's group and of each above it, in bytes."""
    entries = (line.split(":", 2) for line in _lines(PROCESS / "cgroup"))
    groups = {name: Path(group) for _, names, group in entries for name in names.split(",")}
    for mount in _lines(PROCESS / "mountinfo"):
        _, _, _, top, folder, *_, kind, _, options = mount.split(" ")
        if kind == "cgroup2":
            group, file = groups.get(""), "memory.max"
        elif kind == "cgroup" and "memory" in options.split(","):
            group, file = groups.get("memory"), "memory.limit_in_bytes"
        else:
            continue
        # A container sees only the groups from `top` down.
        below = group.relative_to(top) if group and group.is_relative_to(top) else Path()
        for level in (below, *below.parents):
            yield from (int(text) for text in _lines(folder / level / file) if text.isdigit())


def _slurm_limits() -> Iterator[int]:
    """Not every site enforces an allocation by a cgroup."""

    def number(name: str) -> int:
        digits = re.match(r"\d+", os.environ.get(name, ""))  # A count may read 4(x2).
        return int(digits[0]) if digits else 0

    cpus = number("SLURM_CPUS_ON_NODE") or number("SLURM_JOB_CPUS_PER_NODE")
    yield number("SLURM_MEM_PER_NODE") * 2**20
    yield number("SLURM_MEM_PER_CPU") * cpus * 2**20


def tightest_limit() -> tuple[int, str]:
    """In MB, and what sets it."""
    kinds = resource.RLIMIT_AS, resource.RLIMIT_DATA
    limits = [
        (psutil.virtual_memory().total, "its hardware"),
        *((resource.getrlimit(kind)[0], "ulimit") for kind in kinds),
        *((limit, "a cgroup") for limit in _cgroup_limits()),
        *((limit, "the Slurm allocation") for limit in _slurm_limits()),
    ]
    least, source = min(limit for limit in limits if limit[0] > 0)
    return least // 10**6, source


def keep_within(workflow: Any, jobs: dict[str, Any]) -> None:
    """Refuse a job that cannot fit, and start only as many of the others at once as do."""
    have, source = tightest_limit()
    for name, job in jobs.items():
        if (need := job.resources.get("mem_mb", 0)) > have:
            raise InputError(
                f"{name} needs {need} MB of memory, and this machine has {have} MB, as limited by "
                f"{source}. Choose a smaller n, or run on a cluster with --profile."
            )
    if "mem_mb" not in workflow.global_resources:
        workflow.register_resource("mem_mb", have)
