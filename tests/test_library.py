import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers import state_of, swapped, table_with, trained

import rlsort
from rlsort import InputError, Learner, QTable, RandomStart
from rlsort.pipeline import metrics

ROOT = Path(__file__).parents[1]
TABLES = {
    "empty": lambda: QTable(4),
    "trained": lambda: trained(6),
    "wide": lambda: table_with(9, {((9, 8, 7, 6, 5, 4, 3, 2, 1), (8, 9)): -0.0}),
    "double": lambda: trained(5, learner=Learner(algorithm="double_q")),
    "random": lambda: trained(
        5, table=rlsort.transfer(QTable(4, RandomStart(1, 1.0)), "append", RandomStart(2, 0.01))
    ),
    "random over several blocks": lambda: QTable(8, RandomStart(2**62, 0.01)),
}


@pytest.mark.parametrize("kind", TABLES)
def test_a_saved_table_comes_back_bit_for_bit(kind, tmp_path):
    table, path = TABLES[kind](), tmp_path / "no suffix"
    rlsort.save(table, path)
    loaded = rlsort.load(path)
    assert state_of(loaded) == state_of(table)
    swept = [rlsort.evaluate(t, cap=20, seed=0).swaps for t in (table, loaded)]
    assert np.array_equal(*swept)
    entries = np.load(path, allow_pickle=False)
    assert entries["written"].sum() == table.written().sum()
    assert len(entries) < table.dense().size / 2
    assert [file.name for file in tmp_path.iterdir()] == ["no suffix"]


def test_files_of_format_1_still_open():
    table = rlsort.load(ROOT / "tests/data/format1.npy")
    expected = QTable(3, RandomStart(5, 0.5)).dense()
    expected[1, 2] = 0.25
    assert table.dense().tolist() == expected.tolist()
    assert table.dense()[0, 0] == 0.5 * np.random.default_rng(5).random()
    assert np.argwhere(table.written()).tolist() == [[1, 2]]
    rows, about = metrics.read(ROOT / "tests/data/format1.parquet")
    assert (rows.to_pylist(), about["format"]) == ([{"n": 3, "episodes": 10}], 1)


@pytest.mark.parametrize("damage", ["cut", "empty", "text", "dense", "zip"])
def test_a_damaged_table_names_the_file_and_the_way_out(damage, tmp_path):
    path = tmp_path / "table.npy"
    rlsort.save(trained(4), path)
    whole = path.read_bytes()
    with path.open("wb") as file:
        if damage in ("dense", "zip"):
            (np.save if damage == "dense" else np.savez)(file, np.zeros((24, 6)))
        else:
            file.write({"cut": whole[:-9], "empty": b"", "text": b"n,value\n"}[damage])
    with pytest.raises(InputError, match=r"table\.npy .* run the workflow again"):
        rlsort.load(path)


def test_a_newer_format_asks_for_an_upgrade(tmp_path):
    path = tmp_path / "table.npy"
    rlsort.save(QTable(3), path)
    path.write_bytes(path.read_bytes().replace(b'table": 1', b'table": 3'))
    with pytest.raises(InputError, match=r"format 3\. Upgrade"):
        rlsort.load(path)


def test_sort_takes_any_distinct_items_swap_by_swap():
    items = ("pear", "apple", "quince", "fig")
    for swap in rlsort.sort(trained(4), items, seed=0):
        items = swapped(items, swap.i, swap.j)
        assert list(items) == swap.items
    assert items == ("apple", "fig", "pear", "quince")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: QTable(11), "between 2 and 10"),
        (lambda: rlsort.sort(QTable(3), [1, 2]), "lists of 3 items"),
        (lambda: rlsort.sort(QTable(3), [1, 2, 2]), "distinct"),
        (lambda: rlsort.sort(QTable(3), [1, float("nan"), 2]), "distinct"),
        (lambda: rlsort.train(QTable(3), [1, 2, 3]), "already sorted"),
        (lambda: rlsort.train(QTable(3), [2, 1, 3], reward="late"), "unknown reward"),
        (lambda: rlsort.train(QTable(3), [2, 1, 3], window=0), "window"),
        (lambda: rlsort.train(QTable(3), [2, 1, 3], bound=2.5), "whole number"),
        (lambda: QTable(3, RandomStart(1, float("nan"))), "finite"),
        (lambda: rlsort.transfer(QTable(3), "prepend"), "unknown mapping"),
        (lambda: rlsort.evaluate(QTable(3), greedy_probability=85), "less than or equal to 1"),
        (lambda: Learner(aplha=0.1), "nearest is 'alpha'"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("page", ["library.md", "extending.md"])
def test_the_guides_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(
        r"```python\n(.*?)```",
        (ROOT / "docs" / page).read_text("utf-8").split("## An agent from")[0],
        re.S,
    )
    assert "assert" in "".join(blocks)
    exec("\n".join(blocks), {})


def test_metrics_keep_their_values_and_types():
    rows = [{"x": 0.1 + 0.2, "k": np.int64(3), "y": np.float64(2), "none": np.nan, "list": "1 2"}]
    schema = {"x": float, "k": int, "y": float, "none": float, "list": str}
    table = metrics.to_table(rows, schema)
    with pytest.raises(InputError, match="disagree on the column 'z'"):
        metrics.to_table(rows, schema | {"z": int})
    assert table.to_pylist() == [rows[0] | {"none": None}]
    assert list(map(str, table.schema.types)) == ["double", "int64", "double", "double", "string"]


def command(*arguments, cwd):
    call = [sys.executable, "-c", "from rlsort.cli import main; main()", *arguments]
    return subprocess.run(call, cwd=cwd, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("typed", [["20", "-1.5", "30"], ["20,-1.5,30"], ["[20, −1.5, 30]"]])
def test_the_command_sorts_a_list_as_typed(typed, tmp_path):
    rlsort.save(table_with(3, {((2, 1, 3), (1, 2)): 1}), tmp_path / "q.npy")
    shown = command("sort", "--table", "q.npy", "--greedy", *typed, cwd=tmp_path).stdout
    assert "a(1, 2)   -1.5 20 30   learned\nSorted in 1 swap. The optimum is 1." in shown


@pytest.mark.parametrize(
    ("typed", "message"),
    [("2 1 x", "'x' is not a number"), ("2 1 3", "no current Q-table for n = 3")],
)
def test_the_command_refuses_without_a_traceback(typed, message, tmp_path):
    done = command("sort", typed, cwd=tmp_path)
    assert (done.returncode, message in done.stderr, "Traceback" in done.stderr) == (2, True, False)
