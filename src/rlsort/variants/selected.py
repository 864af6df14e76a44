"""How a stage reads one variant's rows from batches that may hold other runs too."""

from typing import TYPE_CHECKING

from rlsort.schema import Counts, Metrics, Settings

if TYPE_CHECKING:
    from rlsort.pipeline.job import Job


def input_name(variant: str, file: str) -> str:
    return f"{variant}.{file}"


class Selected(Settings):
    variant: str
    files: list[str]
    unit: str
    counts: Counts

    def read(self, job: Job) -> Metrics:
        return {
            file: job.first_runs(input_name(self.variant, file), self.unit, self.counts).to_pandas()
            for file in self.files
        }
