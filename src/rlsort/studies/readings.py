"""A paper's verdicts as written and as fitted, side by side in files and in the terminal."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

import pandas as pd

from rlsort.analysis.paper import Judgement, Paper
from rlsort.analysis.readings import FITTED, PUBLISHED, WRITTEN
from rlsort.analysis.verdicts import EFFECTS, FINDINGS, JUDGED, NOT_TESTED, NUMBERS, beside, effects
from rlsort.schema import Row, Schema

if TYPE_CHECKING:
    from rlsort.pipeline.job import Job

OF_A_CLAIM = ("part", "effect", "low", "high", "details", "p_adjusted", "verdict", "note")
OF_A_NUMBER = ("published", "estimate", "low", "high", "verdict")


def read_readings(job: "Job", *files: str) -> dict[str, dict[str, pd.DataFrame]]:
    """Those inputs under each reading that was run. The fitted one's names begin with `fitted_`."""
    return {
        reading: {file: job.read(prefix + file) for file in files}
        for reading, prefix in ((WRITTEN, ""), (FITTED, "fitted_"))
        if job.inputs(prefix + files[0])
    }


def as_text(title: str, claims: pd.DataFrame, numbers: pd.DataFrame) -> str:
    both = (claims["fitted_verdict"] != NOT_TESTED).any()
    columns = ["verdict", "fitted_verdict"][: 1 + both]

    def line(cells: Sequence[str], text: str) -> str:
        return "  " + "".join(f"{cell:15}" for cell in cells[: len(columns)]) + text

    def lines() -> Iterator[str]:
        yield title
        yield line(("As written", "Fitted"), "Claim")
        for claim in claims.to_dict("records"):
            yield line([claim[column] for column in columns], claim["statement"])
        counts = [f"{(numbers[c] == 'consistent').sum()} of {len(numbers)}" for c in columns]
        if len(numbers):
            yield line(counts, "Published numbers that are consistent with ours")

    return "\n".join(lines()) + "\n"


def _side_by_side(
    by_reading: Mapping[str, pd.DataFrame], schema: Schema, fitted_columns: Sequence[str]
) -> tuple[pd.DataFrame, Schema]:
    return beside(by_reading[WRITTEN], schema, FITTED, by_reading.get(FITTED), *fitted_columns)


def write_verdicts(
    job: "Job",
    paper: Paper,
    judged: Mapping[str, Judgement],
    findings: Mapping[str, list[Row]],
    theirs: pd.DataFrame,
    of_theirs: Sequence[str] = (),
) -> None:
    """`theirs` has the claims on the authors' rows, and `of_theirs` its columns to add to ours."""
    by_reading = {reading: judgement.claims for reading, judgement in judged.items()}
    claims = _side_by_side(by_reading, JUDGED, OF_A_CLAIM)
    job.write("claims", *beside(*claims, PUBLISHED, theirs, *of_theirs))
    parts = [
        part
        for reading, rows in (by_reading | {PUBLISHED: theirs}).items()
        for part in effects(paper.claims, rows, reading)
    ]
    job.write("effects", parts, EFFECTS)
    by_reading = {reading: judgement.numbers for reading, judgement in judged.items()}
    job.write("numbers", *(numbers := _side_by_side(by_reading, NUMBERS, OF_A_NUMBER)))
    by_reading = {
        reading: pd.DataFrame(rows, columns=[*FINDINGS]) for reading, rows in findings.items()
    }
    job.write("findings", *_side_by_side(by_reading, FINDINGS, ("verdict", "evidence")))
    job.outputs("text")[0].write_text(as_text(paper.title, claims[0], numbers[0]), "utf-8")
