"""Training is never repeated."""

import shutil

import pytest
from project import FIRST, TRIALS


def test_a_trial_run_and_back_restores_everything(project, built):
    assert "transfer_train_n4_batch0" in project.trained(TRIALS, "--config", "transfer={trials: 1}")
    shutil.rmtree(project.path / ".snakemake")
    assert not project.trained()
    assert project.results() == built.results()


def test_a_reverted_edit_is_restored_and_the_same_bytes_stop_a_rerun(project, built):
    file = "src/rlsort/studies/transfer/inherit.py"
    project.edit(file, "maxsize=1", "maxsize=2")
    assert project.trained(TRIALS) == {"transfer_inherit_n4_batch0"}
    project.edit(file, "maxsize=2", "maxsize=1")
    (project.path / "results/transfer/q_tables/n3/batch0/trial0_transfer.npy").unlink()
    assert not project.trained(TRIALS)
    assert project.results() == built.results()


def test_forcerun_recomputes(project):
    assert project.trained(TRIALS, "--forcerun", FIRST) == {"transfer_train_n3_batch0"}


@pytest.mark.slow
def test_superseded_results_are_bounded_and_the_oldest_go_first(fresh):
    def run(seed, gigabytes=1):
        return fresh.trained(
            FIRST, "--config", f"seed={seed}", f"cache={{superseded_gb: {gigabytes}}}"
        )

    run(1)
    one = sum(map(len, fresh.bytes("results/.ledger/kept").values())) / 1e9
    run(2)
    run(3, 1.5 * one)
    assert not run(2)
    assert run(1)
