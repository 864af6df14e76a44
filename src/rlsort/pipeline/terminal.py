"""What the terminal shows of Snakemake's messages. Its log file still gets every one."""

import logging
from typing import Any

from rlsort.pipeline.progress_bar import ProgressBar
from rlsort.pipeline.workers import JobError

EVENTS = (
    "job_info",
    "job_started",
    "job_finished",
    "progress",
    "workflow_started",
    "resources_info",
)
CHATTER = ("Select jobs", "Execute ", "Assuming ", "Using shell", "Rules claiming", "Conda env")


class Brief(logging.Filter):
    """Keeps warnings, errors and the count of jobs for each rule. Jobs' news goes to a bar."""

    def __init__(self, workflow: Any) -> None:
        super().__init__()
        self._counted, self._jobs = False, dict[str, Any]()
        self._workflow = workflow
        self._bar: ProgressBar | None = None
        if not (workflow.output_settings.verbose or workflow.output_settings.printshellcmds):
            for handler in workflow.logger_manager.logger.handlers:
                if handler.name == "DefaultStreamHandler":
                    handler.addFilter(self)

    def expect(self, jobs: dict[str, Any]) -> None:
        """The bar appears once the first of those starts."""
        self._jobs = jobs

    def close(self) -> None:
        self._jobs = {}
        if self._bar:
            self._bar.close()

    def _keeps(self, record: logging.LogRecord, event: str | None) -> bool:
        if record.levelno > logging.INFO:
            return JobError.__name__ not in str(record.msg)  # The job has said why itself.
        if event == "run_info":  # A dry run would print it twice.
            first, self._counted = not self._counted, True
            return first
        return event not in EVENTS and not str(record.msg).startswith(CHATTER)

    def filter(self, record: logging.LogRecord) -> bool:
        fields, workflow = vars(record), self._workflow
        if (event := fields.get("event")) == "job_info" and self._jobs:
            cores = workflow.cores if workflow.local_exec else None
            self._bar = self._bar or ProgressBar(self._jobs, cores)
            self._bar.started(fields["jobid"], fields["log"])
        if event == "job_finished" and self._bar:
            self._bar.finished(fields["job_id"])
        if (kept := self._keeps(record, event)) and self._bar:
            self._bar.clear()
        return kept
