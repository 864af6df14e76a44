"""The stage that runs a batch of any experiment, and keeps its metrics alone."""

from pkgutil import resolve_name
from typing import Any, get_type_hints

from pydantic import ImportString

from rlsort.experiments.run import gather, numbered
from rlsort.pipeline.job import Job
from rlsort.schema import Span


def stage(
    job: Job,
    function: str,
    settings: dict[str, Any],
    files: dict[str, dict[str, ImportString[type]]],
    section: str,
    seed: int,
    n: int,
    runs: Span,
) -> None:
    """It gets these parts of the experiment, and not the whole, so that no other reruns it."""
    perform = resolve_name(function)
    checked = get_type_hints(perform)["settings"].model_validate(settings)
    rows = gather(perform(checked, numbered(section, seed, n, job.runs(runs))))
    for file, schema in files.items():
        job.write(file, rows[file], schema)
