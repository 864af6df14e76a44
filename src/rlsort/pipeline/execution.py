"""What happens before and after the jobs of a run."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rlsort.errors import InputError, plain_errors
from rlsort.files import write_text
from rlsort.pipeline import memory, reasons, slurm, terminal
from rlsort.pipeline.folder_lock import sole_use, unlock
from rlsort.pipeline.hooks import Hooks, wrap
from rlsort.pipeline.plan import Plan
from rlsort.pipeline.waiting import soon
from rlsort.pipeline.workers import Workers


@dataclass
class Execution:
    workflow: Any
    plan: Plan
    workers: Workers
    standalone: bool  # Otherwise an outer workflow owns the terminal and Snakemake's lock.
    settings_text: str  # For a cluster's jobs, which read the Snakefile again.
    superseded_gb: float
    afterwards: Callable[[Plan], None]  # Whether or not the jobs succeeded.
    closing: Callable[[set[Path]], None]  # If they did. It gets the files that they stand for.

    def __post_init__(self) -> None:
        workflow = self.workflow
        shared = {usage.name for usage in workflow.storage_settings.shared_fs_usage}
        if workflow.storage_settings.default_storage_provider or "INPUT_OUTPUT" not in shared:
            raise InputError(
                "rlsort needs a shared file system, and cannot use a storage provider."
            )
        self._hooks = Hooks(workflow, self.plan, self._before_jobs)
        wrap(workflow, "execute", self._execute)
        wrap(workflow, "unlock", lambda theirs: unlock(self.plan.ledger.folder, theirs))
        if self.standalone:
            refusal = "rlsort's jobs run only with their ledger. Its own tests are in tests/."
            wrap(workflow, "generate_unit_tests", lambda *_, **__: sys.exit(refusal))
        self._terminal = terminal.Brief(workflow) if self.standalone else None

    def _say_why(self) -> None:
        if why := {
            name: self.plan.why[name] or [reasons.FOLLOWS] for name in self._hooks.pending()
        }:
            print(reasons.summarise(why), file=sys.stderr)

    def _before_jobs(self) -> None:
        workflow = self.workflow
        if workflow.touch:
            raise InputError("rlsort judges results by their content, so --touch cannot help.")
        if self._terminal:
            self._terminal.expect(self._hooks.pending())
            if workflow.local_exec:
                memory.keep_within(workflow, self._hooks.pending())
            self._say_why()
        write_text(self.plan.ledger.settings, self.settings_text)

    @plain_errors()
    def _execute(self, execute: Callable[..., Any], **options: Any) -> Any:
        workflow, plugin, hooks = self.workflow, options["executor_plugin"], self._hooks
        if plugin.common_settings.dryrun_exec:
            outcome = execute(**options)
            self._say_why()
            return outcome
        if plugin.name == "slurm":
            slurm.poll_in_time(plugin.executor)
        with sole_use(self.plan.ledger.folder, self.standalone):
            try:
                outcome = execute(**options)
                if waits := not workflow.remote_execution_settings.immediate_submit:
                    soon(lambda: self.plan.ledger.have_arrived(self.plan.begun), hooks.patience())
            finally:
                if self._terminal:
                    self._terminal.close()
                self.workers.close()
                if hooks.started:
                    self.plan.finish(self.superseded_gb)
                    self.afterwards(self.plan)
        if hooks.started and waits:
            self.plan.check()
            if self.standalone:
                jobs = (job for job in workflow.dag.jobs if job in hooks.names)
                self.closing({Path(path) for job in jobs for path in job.output})
        return outcome
