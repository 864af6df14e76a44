"""The stage that judges a paper at each point of a comparison."""

from functools import cache

import pandas as pd

from rlsort.analysis.statistics import Bootstrap
from rlsort.experiments.listed import experiments_of
from rlsort.pipeline.job import Job
from rlsort.schema import Metrics
from rlsort.studies.compare.judging import ARMS, CLAIMS, EFFECTS, judge_point, pairs_of
from rlsort.studies.compare.opening import opening
from rlsort.studies.compare.point import Point
from rlsort.studies.compare.summary import columns
from rlsort.studies.papers import PAPERS
from rlsort.studies.strategic.classical_counts import baselines
from rlsort.studies.strategic.names import PAPER_SIZES
from rlsort.studies.strategic.paper import cell_metrics


@cache
def _quicksort(sizes: tuple[int, ...]) -> pd.DataFrame:
    """Counted here, so that a comparison makes none of the replication's files."""
    return pd.DataFrame(row for n in sizes for row in baselines(n, ["quicksort"]))


def stage(job: Job, study: str, points: list[Point], bootstrap: Bootstrap) -> None:
    paper, experiment = PAPERS[study], experiments_of(study)[0]
    (settings, schema), every_run = columns(points), job.read("runs")

    def judged(
        point: Point, metrics: Metrics, runs: pd.DataFrame
    ) -> tuple[pd.DataFrame, pd.DataFrame]:
        met = experiment.measures.met_a_cap["episodes"](runs)
        capped = met.groupby([runs["n"], runs[experiment.unit]]).any().groupby(level=0).sum()
        effects, claims = judge_point(
            paper, metrics, point.rows.counts, capped.to_dict(), bootstrap
        )
        return pd.DataFrame(effects), claims

    every = []
    for point, own in zip(points, settings, strict=True):
        cells = cell_metrics({name: cell.read(job) for name, cell in point.cells.items()})
        metrics = {**point.rows.read(job), **cells}
        runs = every_run[every_run["point"] == point.label]
        if not point.rewards:
            every.append([rows.assign(**own) for rows in judged(point, metrics, runs)])
        for arms in pairs_of(point.rewards):
            sizes = tuple(n for n in PAPER_SIZES if point.rows.counts.keys() >= {n, 7, 8})
            cast = {**arms.cast(metrics), "baselines": _quicksort(sizes * point.any_swap)}
            effects, claims = judged(point, cast, runs[runs["reward"].isin(arms)])
            texts = {text: claims[text].map(arms.named_in) for text in ("statement", "measure")}
            both = effects, claims.assign(**texts)
            every.append([rows.assign(**own, **arms._asdict()) for rows in both])

    schema |= ARMS if points[0].rewards else {}
    effects, claims = (pd.concat(rows, ignore_index=True) for rows in zip(*every, strict=True))
    job.write("effects", effects, schema | EFFECTS)
    job.write("claims", claims, schema | CLAIMS)
    paragraphs = opening(paper.effect, effects, f"{experiment.section}.{experiment.unit}s")
    job.outputs("text")[0].write_text("\n".join(paragraphs) + "\n", "utf-8")
