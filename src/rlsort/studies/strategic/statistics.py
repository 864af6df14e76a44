"""The strategic study's verdicts."""

import pandas as pd

from rlsort.analysis.readings import Verdicts, as_text, side_by_side
from rlsort.analysis.statistics import Bootstrap
from rlsort.analysis.verdicts import (
    EFFECTS,
    FITTED,
    JUDGED,
    PUBLISHED,
    WRITTEN,
    annotate,
    effects,
    judge,
)
from rlsort.pipeline.collect import Counts, select
from rlsort.pipeline.job import Job
from rlsort.studies.strategic.ablation import ABLATION, judge_ablation, summarise_cells
from rlsort.studies.strategic.claims import CLAIMS, judge_claims
from rlsort.studies.strategic.exploration import where_exploration_decides
from rlsort.studies.strategic.findings import check_findings
from rlsort.studies.strategic.names import TITLE
from rlsort.studies.strategic.numbers import compare_numbers
from rlsort.studies.strategic.runs import Runs, published_runs
from rlsort.studies.strategic.settings import CELLS


def read_runs(job: Job, prefix: str, ablation: Counts) -> Runs:
    episodes, baselines = job.read(f"{prefix}episodes"), job.read("baselines")

    def cell(name: str) -> Runs:
        iterations, sweeps = (
            select(job.arrow(f"{prefix}{name}.{file}"), ablation).to_pandas()
            for file in ("iterations", "sweeps")
        )
        return Runs(episodes, iterations, sweeps, baselines).with_sweeps(sweeps)

    iterations, sweeps = job.read(f"{prefix}iterations"), job.read(f"{prefix}sweeps")
    cells = {name: cell(name) for name in CELLS if f"{prefix}{name}.sweeps" in job.input_names}
    return Runs(episodes, iterations, sweeps, baselines, cells=cells)


def stage(job: Job, bootstrap: Bootstrap, ablation: Counts) -> None:
    readings = {WRITTEN: read_runs(job, "", ablation)}
    if job.inputs("fitted_sweeps"):
        readings[FITTED] = read_runs(job, "fitted_", ablation)
    verdicts, ours = {}, readings[WRITTEN]
    for reading, runs in readings.items():
        claims = judge_claims(runs, bootstrap)
        if reading == WRITTEN:
            notes = where_exploration_decides(runs, job.read("exploration"), claims, bootstrap)
            claims = annotate(claims, notes)
        findings = check_findings(runs, job.read("optimal_policies"), bootstrap)
        verdicts[reading] = Verdicts(claims, compare_numbers(runs), pd.DataFrame(findings))

    judged = {reading: found.claims for reading, found in verdicts.items()}
    paper = published_runs(ours.baselines)
    judged[PUBLISHED] = judge("strategic", CLAIMS, paper, set(ours.sizes), bootstrap)
    job.write("effects", [r for key in judged for r in effects(CLAIMS, judged[key], key)], EFFECTS)
    files = side_by_side(verdicts[WRITTEN], verdicts.get(FITTED))
    files["ablation_claims"] = judge_ablation(ours, bootstrap)[list(JUDGED)], JUDGED
    for name, (rows, schema) in files.items():
        job.write(name, rows, schema)
    cells = [{"reading": k} | row for k, r in readings.items() for row in summarise_cells(r.cells)]
    job.write("ablation", cells, {"reading": str} | ABLATION)
    text = as_text(TITLE, files["claims"][0], files["numbers"][0])
    job.outputs("text")[0].write_text(text, "utf-8")
