"""Mending how Snakemake's Slurm plugin waits for jobs."""

from typing import Any


def poll_within(executor: Any, min_job_age: int | None) -> None:
    """Slurm forgets a job MinJobAge after it ends. The plugin slows to one poll in 180 s, and waits
    for ever on a job that it never saw end."""
    sleep = executor.sleep

    async def briefly(executor: Any) -> None:
        wait = executor.next_seconds_between_status_checks
        if min_job_age and wait:  # At 0 Slurm never forgets.
            executor.next_seconds_between_status_checks = min(wait, min_job_age / 2)
        await sleep(executor)

    executor.sleep = briefly


def poll_in_time(executor: Any) -> None:
    from snakemake_executor_plugin_slurm.job_status_query import get_min_job_age

    poll_within(executor, get_min_job_age())
