"""The strategic study's verdicts."""

from rlsort.analysis.fragility import Elsewhere
from rlsort.analysis.paper import judge
from rlsort.analysis.readings import WRITTEN
from rlsort.analysis.statistics import Bootstrap
from rlsort.analysis.verdicts import JUDGED
from rlsort.pipeline.job import Job
from rlsort.problem.moves import Moves
from rlsort.studies.readings import JudgedReading, read_readings, write_verdicts
from rlsort.studies.strategic.ablation import ABLATION, summarise_cells
from rlsort.studies.strategic.exploration import where_exploration_decides
from rlsort.studies.strategic.findings import check_findings
from rlsort.studies.strategic.paper import STRATEGIC_PAPER, cell_metrics
from rlsort.variants.selected import Selected


def stage(
    job: Job,
    bootstrap: Bootstrap,
    cells: dict[str, dict[str, Selected]],
    moves: Moves,
    elsewhere: Elsewhere,
) -> None:
    """`cells` has Task 2 with its devices, and its controls, under each reading."""
    readings, ablation = {}, []
    exploration, optimal = job.read("exploration"), job.read("optimal_policies")
    for reading, metrics in read_readings(job, "episodes", "iterations", "sweeps").items():
        metrics["baselines"] = job.read("baselines")
        metrics.update(cell_metrics({k: cell.read(job) for k, cell in cells[reading].items()}))
        runs, claims, _ = judgement = judge(STRATEGIC_PAPER, metrics, bootstrap, moves)
        ablation += [{"reading": reading} | row for row in summarise_cells(runs.cells)]
        swept = exploration if reading == WRITTEN else exploration[:0]  # It has cached tables.
        findings = check_findings(runs, optimal, swept, bootstrap)
        caveats = where_exploration_decides(runs, swept, claims, bootstrap)
        readings[reading] = JudgedReading(metrics, judgement, findings, caveats)
    job.write("ablation", ablation, {"reading": str} | ABLATION)
    claims = readings[WRITTEN].judgement.claims
    job.write("ablation_claims", claims.loc[claims["rests_on"] == "ablation", [*JUDGED]], JUDGED)
    write_verdicts(job, STRATEGIC_PAPER, readings, elsewhere, bootstrap, moves)
