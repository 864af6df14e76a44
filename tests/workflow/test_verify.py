"""`rlsort verify`, against a reference made from the small run."""

import shutil

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from project import TRIALS

from rlsort.reference import record
from rlsort.reference.verify import RUNS, verify


@pytest.fixture(autouse=True)
def reference(built, tmp_path, monkeypatch):
    monkeypatch.setattr(record, "FOLDER", tmp_path)
    for name in RUNS:
        record.ship(name, record.record(built.path / "results"))


def change(path, column, how):
    table = pq.read_table(path)
    first, *rest = table[column].to_pylist()
    index = table.column_names.index(column)
    pq.write_table(table.set_column(index, column, pa.array([how(first), *rest])), path)


@pytest.mark.parametrize(
    ("file", "column", "factor", "identical"),
    [
        (TRIALS, "episodes", 1, True),  # Written anew, as another version of Arrow might.
        (TRIALS, "training_level", 1 + 1e-15, False),
        ("results/transfer/summary.parquet", "mean_of_ratios", 1 + 1e-9, True),
        ("results/transfer/summary.parquet", "mean_of_ratios", 1 + 1e-4, False),
        ("results/claims.parquet", "verdict", 2, False),
    ],
)
def test_one_changed_value_fails_and_only_statistics_may_round(
    project, file, column, factor, identical
):
    change(project.path / file, column, lambda value: value * factor)
    same, text = verify(project.path / "results")
    assert same == identical == text.startswith("identical")
    assert (file in text) == ("changed or deleted after the run" in text) == (not identical)


def test_it_names_a_damaged_q_table_and_a_missing_file(project):
    table = "results/strategic/q_tables/n4/batch0/replicate0_delayed.npy"
    (project.path / table).write_bytes(b"")
    (project.path / TRIALS).unlink()
    project.edit("results/transfer/tables/table5.csv", "n=4", "n=5")
    text = verify(project.path / "results")[1]
    assert "table5.csv has other rows or columns" in text
    assert f"{table} holds other values" in text
    assert f"{TRIALS} is missing" in text


@pytest.mark.parametrize("hidden_files", [True, False])
@pytest.mark.parametrize(
    "file",
    ["report.html", "figures/verdicts.png", "strategic/figures/figure1.pdf", "tables/verdicts.csv",
     "strategic/tables/table1.tex", "transfer/verdicts.txt"],
)  # fmt: skip
def test_identical_covers_every_file_that_a_reader_sees(built, tmp_path, file, hidden_files):
    leaving_out = None if hidden_files else shutil.ignore_patterns(".*")
    results = shutil.copytree(built.path / "results", tmp_path / "copy", ignore=leaving_out)
    assert verify(results)[0]
    (results / file).write_bytes((results / file).read_bytes().replace(b"e", b"a", 1))
    changed = verify(results)
    (results / file).unlink()
    for same, text in (changed, verify(results)):
        assert not same and file in text


def test_a_page_that_nothing_vouches_for_is_not_called_identical(project):
    (project.path / "results/checksums.json").unlink()
    assert verify(project.path / "results")[0]  # As in a folder of an earlier release.
    shutil.rmtree(project.path / "results/.ledger")
    same, text = verify(project.path / "results")
    assert not same and "neither checksums.json nor .ledger/" in text


@pytest.mark.slow
def test_it_blames_the_settings_or_the_code(project):
    project.run(TRIALS, "--config", "transfer={source: {mapping: project}}")
    assert 'transfer.source.mapping: "append" → "project"' in verify(project.path / "results")[1]
    project.edit("src/rlsort/learning/mappings.py", '"append": append', '"append": project')
    project.run(TRIALS)
    assert (
        "not the reference's: src/rlsort/learning/mappings.py"
        in verify(project.path / "results")[1]
    )
