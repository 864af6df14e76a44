"""Mending how Snakemake's Slurm plugin waits for jobs."""

import re
import time
from collections.abc import AsyncIterator
from typing import Any

# A state and its reason, as squeue prints them, in which a job stays unless someone steps in.
HOPELESS = re.compile(
    r"^(BOOT_FAIL|CANCELLED|DEADLINE|FAILED|NODE_FAIL|OUT_OF_MEMORY|PREEMPTED|SPECIAL_EXIT|TIMEOUT)"
    r"|^PENDING .*(BadConstraints|PartitionTimeLimit|PerJob|requeued.held)"
)
SILENT_MINUTES = 60  # Long enough for Slurm's controller to be restarted.
RESUME = "The same command resumes the run, and --retries 3 would submit such a job again. "


def poll_within(executor: Any, min_job_age: int | None) -> None:
    """Slurm forgets a job MinJobAge after it ends, and the plugin slows to one poll in 180 s."""
    sleep = executor.sleep

    async def briefly(executor: Any) -> None:
        wait = executor.next_seconds_between_status_checks
        if min_job_age and wait:  # At 0 Slurm never forgets.
            executor.next_seconds_between_status_checks = min(wait, min_job_age / 2)
        await sleep(executor)

    executor.sleep = briefly


class LostJobs:
    """The plugin waits for ever on a job that is preempted and not requeued, that cannot start,
    or that it never saw end. So squeue is asked about each job that the plugin leaves open."""

    def __init__(self, check: Any, query: Any) -> None:
        self._check, self._query = check, query
        self._suspects: set[str] = set()
        self._silent_since: float | None = None

    async def _states(self, executor: Any) -> dict[str, str] | None:
        command = "squeue --all --array --states=all --noheader '--format=%i|%T %r'"
        clusters = " --clusters=all" if executor._submitted_job_clusters else ""
        command += f" --name={executor.run_uuid}{clusters}"
        states: dict[str, str] | None = (await self._query(command, executor.logger))[0]
        if states is not None:
            self._silent_since = None
        elif self._silent_since is None:
            self._silent_since = time.monotonic()
            executor.logger.warning(f"Slurm does not answer. Trying for {SILENT_MINUTES} minutes.")
        return states

    def _trouble(self, state: str | None) -> str | None:
        if self._silent_since is not None:
            too_long = time.monotonic() - self._silent_since > 60 * SILENT_MINUTES
            return f"has had no status for {SILENT_MINUTES} minutes" if too_long else None
        if state is None:
            return "is no longer known to Slurm"
        return (
            f"will not run again: {state.removesuffix(' None')}" if HOPELESS.match(state) else None
        )

    async def still_active(self, executor: Any, active: list[Any]) -> AsyncIterator[Any]:
        left_open = [submitted async for submitted in self._check(executor, active)]
        if not left_open:
            return
        states = await self._states(executor) or {}
        earlier, self._suspects = self._suspects, set()
        for submitted in left_open:
            number = submitted.external_jobid
            state = states.get(number)
            if state and state.startswith("COMPLETED"):  # The plugin may be asking a broken sacct.
                executor.report_job_success(submitted)
            elif not (trouble := self._trouble(state)):
                yield submitted
            elif number not in earlier:  # One more poll, for a requeue or for the plugin to see it.
                self._suspects.add(number)
                yield submitted
            else:
                if state and state.startswith(("PENDING", "SPECIAL_EXIT")):
                    executor.cancel_jobs([submitted])
                executor.report_job_error(submitted, msg=f"Slurm job {number} {trouble}. {RESUME}")


def poll_in_time(executor: Any) -> None:
    """Have that class of executor notice the end of every job."""
    import snakemake_executor_plugin_slurm
    from snakemake_executor_plugin_slurm.job_status_query import get_min_job_age, query_job_status

    async def empty_if_unanswered(command: str, logger: Any) -> tuple[dict[str, str], float]:
        """After a failed query the plugin would drop its jobs, and never hear of them again."""
        states, seconds = await query_job_status(command, logger)
        return states or {}, seconds or 0.0

    snakemake_executor_plugin_slurm.query_job_status = empty_if_unanswered
    lost = LostJobs(executor.check_active_jobs, query_job_status)

    def check_active_jobs(executor: Any, active: list[Any]) -> AsyncIterator[Any]:
        return lost.still_active(executor, active)

    executor.check_active_jobs = check_active_jobs
    poll_within(executor, get_min_job_age())
