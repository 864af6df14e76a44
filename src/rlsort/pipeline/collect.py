"""Join the batches: each output is all the inputs of its name, in their order."""

from rlsort.pipeline.job import Job


def stage(job: Job) -> None:
    for output in job.outputs:
        job.write(output.stem, job.arrow(output.stem))
