"""What the terminal shows of Snakemake's messages. Its log file still gets every one."""

import logging
from typing import Any

from rlsort.pipeline.workers import JobError

EVENTS = ("job_info", "job_started", "job_finished", "workflow_started", "resources_info")
CHATTER = ("Select jobs", "Execute ", "Assuming ", "Using shell", "Rules claiming", "Conda env")


class Brief(logging.Filter):
    """Keeps warnings, errors, the count of jobs for each rule, and each tenth of the progress."""

    def __init__(self) -> None:
        super().__init__()
        self._counted = False

    def filter(self, record: logging.LogRecord) -> bool:
        fields = vars(record)
        if record.levelno > logging.INFO:
            return JobError.__name__ not in str(record.msg)  # The job has said why itself.
        if fields.get("event") == "progress":
            done, total = fields["done"], fields["total"]
            return bool(10 * done // total > 10 * (done - 1) // total)
        if fields.get("event") == "run_info":  # A dry run would print it twice.
            first, self._counted = not self._counted, True
            return first
        return fields.get("event") not in EVENTS and not str(record.msg).startswith(CHATTER)


def be_brief(workflow: Any) -> None:
    if not (workflow.output_settings.verbose or workflow.output_settings.printshellcmds):
        for handler in workflow.logger_manager.logger.handlers:
            if handler.name == "DefaultStreamHandler":
                handler.addFilter(Brief())
