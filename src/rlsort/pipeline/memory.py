"""Keeping a local run within the memory that it may use."""

import resource
from pathlib import Path
from typing import Any

import psutil

from rlsort.errors import InputError


def machine_mb() -> int:
    """The least of the machine's memory, a container's limit and `ulimit`."""
    limits = [psutil.virtual_memory().total]
    limits += [resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    container = Path("/sys/fs/cgroup/memory.max")
    if container.exists() and (text := container.read_text().strip()).isdigit():
        limits.append(int(text))
    return int(min(limit for limit in limits if limit > 0)) // 10**6


def keep_within(workflow: Any, jobs: dict[str, Any]) -> None:
    """Refuse a job that cannot fit, and start only as many of the others at once as do."""
    have = machine_mb()
    for name, job in jobs.items():
        if (need := job.resources.get("mem_mb", 0)) > have:
            raise InputError(
                f"{name} needs {need} MB of memory, and this machine has {have} MB. "
                "Choose a smaller n, or run on a cluster with --profile."
            )
    if "mem_mb" not in workflow.global_resources:
        workflow.register_resource("mem_mb", have)
