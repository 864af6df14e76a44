"""results/moves/report.html."""

from pathlib import Path

from rlsort.analysis.page import Shown, images, write_page
from rlsort.analysis.statistics import Bootstrap
from rlsort.pipeline.job import Job
from rlsort.studies.moves import answer, summary

TEMPLATE = Path(__file__).with_name("report.html.j2")


def stage(job: Job, shown: Shown, bootstrap: Bootstrap) -> None:
    claims, explanation, solvers = map(job.read, ("claims", "explanation", "solvers"))
    transfer = summary.transfer_effects(job.read("transfer"), bootstrap)
    write_page(
        job.outputs("page")[0],
        TEMPLATE,
        shown,
        opening=[
            answer.on_the_claims(claims),
            answer.on_the_cause(explanation),
            [*answer.on_the_pair_table(solvers), answer.on_transfer(transfer)],
        ],
        figures=images(job.inputs("figures")),
        claims=claims,
        explanation=explanation,
        controls=summary.controls_table(solvers),
        widths=summary.widths_table(solvers),
        times=summary.times_table(solvers),
        transfer=summary.transfer_table(transfer),
        provenance=job.versions(),
    )
