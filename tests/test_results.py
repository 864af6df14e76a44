"""`load_results` on folders as people keep them, and how the experiments' results print."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import rlsort
from rlsort import InputError
from rlsort.api.experiments import Gain, Task2Result, TrialResult
from rlsort.pipeline import metrics
from rlsort.pipeline.ledger import Ledger

OURS = {"strategic/sweeps", "transfer/trials"}
ROWS = pd.DataFrame({"n": 3, "trial": range(100), "episodes": 9})


@pytest.fixture
def folder(tmp_path):
    root = tmp_path / "results"
    for name in OURS:
        (path := root / f"{name}.parquet").parent.mkdir(parents=True)
        metrics.write(metrics.to_table([{"n": 3}], {"n": int}), path, {})
    rlsort.save(rlsort.QTable(3), root / "transfer/q_tables/first.npy")
    return root


def test_the_users_own_files_are_passed_over(folder):
    ROWS.to_parquet(folder / "transfer/mine.parquet")
    ROWS.to_parquet(folder / "dataset.parquet", partition_cols=["n"])
    np.save(folder / "mine.npy", np.arange(3))
    (folder / "transfer/._trials.parquet").write_text("macOS leaves these on other disks")
    rlsort.save(rlsort.QTable(3), folder / "saved.npy")
    results = rlsort.load_results(folder)
    assert results.keys() == OURS
    assert results.q_tables.keys() == {"saved", "transfer/q_tables/first"}


def test_a_damaged_file_is_named(folder, monkeypatch):
    (folder / "transfer/trials.parquet").write_bytes(b"PAR1")
    with pytest.warns(UserWarning, match="trials.parquet is left out"):  # It could be anyone's.
        assert rlsort.load_results(folder).keys() == {"strategic/sweeps"}
    order = SimpleNamespace(config={})
    receipt = SimpleNamespace(order=order, checksums={"transfer/trials.parquet": ""})
    monkeypatch.setattr(Ledger, "receipts", lambda _: {"collect": receipt})
    with pytest.raises(InputError, match=r"trials\.parquet is cut short"):
        rlsort.load_results(folder)


def test_links_are_followed_but_not_in_circles(folder, tmp_path):
    (tmp_path / "disk").mkdir()
    elsewhere = (folder / "transfer").rename(tmp_path / "disk/transfer")
    (folder / "transfer").symlink_to(elsewhere)
    for name, target in {"back": folder, "here": ".", "up": tmp_path}.items():
        (elsewhere / name).symlink_to(target)
    results = rlsort.load_results(folder)
    assert results.keys() == OURS
    assert list(results.q_tables) == ["transfer/q_tables/first"]


@pytest.mark.parametrize("target", ["unmounted", "deep"])
def test_a_link_to_nothing_is_named(folder, target):
    (folder / "deep").symlink_to(target)
    with pytest.warns(UserWarning, match="deep is left out"):
        assert rlsort.load_results(folder).keys() == OURS


@pytest.mark.parametrize(
    ("rows", "cause"),
    [(ROWS, "no column 'reached'"), (TrialResult(ROWS, ROWS, {}), "not a TrialResult")],
)
def test_gain_wants_the_races_rows(rows, cause):
    raced = ROWS.assign(reached=True, source_episodes=0)
    with pytest.raises(InputError, match=f"arm must be rows that `race` gave.*{cause}"):
        rlsort.gain(raced, rows)


def test_results_print_briefly(folder):
    tables = {"delayed": rlsort.QTable(3)}
    results = (
        rlsort.load_results(folder),
        TrialResult(ROWS[:2], ROWS, tables),
        Task2Result(ROWS[:2], ROWS, tables),
        Gain(4 / 3, 1.0, 5 / 3, "estimate"),
    )
    assert list(map(str, results)) == [
        "Results(metrics=2, q_tables=1, studies=['strategic', 'transfer'])",
        "TrialResult(trials=<2 rows>, rounds=<100 rows>, tables=['delayed'])",
        "Task2Result(iterations=<2 rows>, sweeps=<100 rows>, tables=['delayed'])",
        "Gain(gain=1.333, low=1, high=1.667, bound='estimate')",
    ]
