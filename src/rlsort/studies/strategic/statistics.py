"""The strategic study's verdicts."""

from rlsort.analysis.paper import judge, judge_published
from rlsort.analysis.readings import WRITTEN
from rlsort.analysis.statistics import Bootstrap
from rlsort.analysis.verdicts import JUDGED, annotate
from rlsort.pipeline.job import Job
from rlsort.problem.moves import Moves
from rlsort.studies.readings import read_readings, write_verdicts
from rlsort.studies.strategic.ablation import ABLATION, judge_ablation, summarise_cells
from rlsort.studies.strategic.exploration import where_exploration_decides
from rlsort.studies.strategic.findings import check_findings
from rlsort.studies.strategic.paper import STRATEGIC_PAPER, cell_metrics
from rlsort.variants.selected import Selected


def stage(
    job: Job, bootstrap: Bootstrap, cells: dict[str, dict[str, Selected]], moves: Moves
) -> None:
    """`cells` has the ablation's cells under each reading."""
    readings = read_readings(job, "episodes", "iterations", "sweeps")
    judged, findings, ablation = {}, {}, []
    for reading, metrics in readings.items():
        metrics["baselines"] = job.read("baselines")
        metrics.update(
            cell_metrics({name: cell.read(job) for name, cell in cells[reading].items()})
        )
        runs, claims, _ = judged[reading] = judge(STRATEGIC_PAPER, metrics, bootstrap, moves)
        findings[reading] = check_findings(runs, job.read("optimal_policies"), bootstrap)
        ablation += [{"reading": reading} | row for row in summarise_cells(runs.cells)]
        if reading == WRITTEN:
            notes = where_exploration_decides(runs, job.read("exploration"), claims, bootstrap)
            judged[reading] = judged[reading]._replace(claims=annotate(claims, notes))
            job.write("ablation_claims", judge_ablation(runs, bootstrap), JUDGED)
    job.write("ablation", ablation, {"reading": str} | ABLATION)
    theirs = judge_published(STRATEGIC_PAPER, readings[WRITTEN], bootstrap, moves)
    write_verdicts(job, STRATEGIC_PAPER, judged, findings, theirs)
