"""A paper's verdicts as written and as fitted, side by side in files and in the terminal."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

import pandas as pd

from rlsort.analysis.calibration import ALL, CALIBRATION, calibrate
from rlsort.analysis.fragility import FRAGILITY, Caveat, Elsewhere, marked, with_caveats
from rlsort.analysis.paper import Judgement, Paper, exchanged_numbers, judge_published
from rlsort.analysis.readings import FITTED, PUBLISHED, WRITTEN
from rlsort.analysis.statistics import Bootstrap
from rlsort.analysis.verdicts import EFFECTS, FINDINGS, JUDGED, NOT_TESTED, NUMBERS, beside, effects
from rlsort.problem.moves import Moves
from rlsort.schema import Metrics, Row, Schema

if TYPE_CHECKING:
    from rlsort.pipeline.job import Job

OF_A_TEST = ("part", "effect", "low", "high", "details", "verdict")
OF_A_CLAIM = (*OF_A_TEST, "p_adjusted", "by_n", "note")
OF_A_NUMBER = ("published", "estimate", "low", "high", "verdict")


class JudgedReading(NamedTuple):
    metrics: Metrics
    judgement: Judgement
    findings: list[Row]
    caveats: Sequence[Caveat] = ()


def read_readings(job: Job, *files: str) -> dict[str, dict[str, pd.DataFrame]]:
    """Those inputs under each reading that was run. The fitted one's names begin with `fitted_`."""
    return {
        reading: {file: job.read(prefix + file) for file in files}
        for reading, prefix in ((WRITTEN, ""), (FITTED, "fitted_"))
        if job.inputs(prefix + files[0])
    }


def as_text(title: str, claims: pd.DataFrame, calibration: list[Row]) -> str:
    both = bool((claims["fitted_verdict"] != NOT_TESTED).any())

    def line(written: str, fitted: str, text: str) -> str:
        return f"  {written:24}{f'{fitted:15}' * both}{text}"

    def lines() -> Iterator[str]:
        yield title
        yield line("As written", "Fitted", "Claim")
        for claim in claims.to_dict("records"):
            text = "  or: " * bool(claim["restates"]) + claim["statement"]
            yield line(marked(claim["verdict"], claim["fragile"]), claim["fitted_verdict"], text)
        for row in (row for row in calibration if row["subset"] == ALL):
            yield (
                "  {consistent} of its {numbers} numbers are consistent with ours, {reading}. A "
                "correct model scores {correct_median:.0f}, and a wrong one {wrong_consistent}."
            ).format_map(row)

    return "\n".join(lines()) + "\n"


def _side_by_side(
    by_reading: Mapping[str, pd.DataFrame], schema: Schema, fitted_columns: Sequence[str]
) -> tuple[pd.DataFrame, Schema]:
    return beside(by_reading[WRITTEN], schema, FITTED, by_reading.get(FITTED), *fitted_columns)


def _claims(readings: Mapping[str, JudgedReading], elsewhere: Elsewhere) -> dict[str, pd.DataFrame]:
    claims, caveats = {}, [*readings[WRITTEN].caveats]
    if fitted := readings.get(FITTED):
        claims[FITTED] = with_caveats(fitted.judgement.claims, fitted.caveats, Elsewhere())
        verdicts = claims[FITTED][["claim", "verdict"]].to_numpy()
        caveats += [Caveat(claim, "the fitted reading", verdict) for claim, verdict in verdicts]
    return {WRITTEN: with_caveats(readings[WRITTEN].judgement.claims, caveats, elsewhere)} | claims


def write_verdicts(
    job: Job,
    paper: Paper,
    readings: Mapping[str, JudgedReading],
    elsewhere: Elsewhere,
    bootstrap: Bootstrap,
    moves: Moves,
) -> None:
    judged = _claims(readings, elsewhere)
    theirs = judge_published(paper, readings[WRITTEN].metrics, bootstrap, moves)
    claims = _side_by_side(judged, JUDGED | FRAGILITY, OF_A_CLAIM)
    job.write("claims", *beside(*claims, PUBLISHED, theirs, *OF_A_TEST))
    parts = [
        part
        for reading, rows in (judged | {PUBLISHED: theirs}).items()
        for part in effects(paper.claims, rows, reading)
    ]
    job.write("effects", parts, EFFECTS)

    numbers = {name: reading.judgement.numbers for name, reading in readings.items()}
    job.write("numbers", *_side_by_side(numbers, NUMBERS, OF_A_NUMBER))
    calibration = [
        {"study": paper.study, "reading": name} | row
        for name, reading in readings.items()
        if len(numbers[name])
        for row in calibrate(numbers[name], exchanged_numbers(paper, reading.metrics, bootstrap))
    ]
    job.write("calibration", calibration, CALIBRATION)

    findings = {k: pd.DataFrame(own.findings, columns=[*FINDINGS]) for k, own in readings.items()}
    job.write("findings", *_side_by_side(findings, FINDINGS, ("verdict", "evidence")))
    job.outputs("text")[0].write_text(as_text(paper.title, claims[0], calibration), "utf-8")
