"""Whole commands on other people's machines. None needs a finished run."""

import json
import sys

import pytest
from project import FIRST, Project

from rlsort.pipeline.folder_lock import sole_use


@pytest.fixture
def new(tmp_path):
    return Project.create(tmp_path / "project")


def test_reproduce_reads_files_that_snakemake_cannot(tmp_path):
    here = Project(tmp_path)
    reproduce = [sys.executable, "-c", "from rlsort.cli import main; main()", "reproduce", "-n"]
    (tmp_path / "empty").write_text("# Nothing yet.")
    (tmp_path / "my settings.txt").write_text("transfer:\xa0{sizes: [3], trials: 1}", "utf-16")
    files = "--configfile", "empty", "--configfile=my settings.txt", "--directory", "other"
    planned = here.run(command=[*reproduce, *files, "--", "results/transfer/trials.parquet"])
    assert "transfer_train" in planned
    assert "transfer_inherit" not in planned
    for text, cause in {"a: &a {b: *a}": "line 1: &a contains itself", "": "is empty"}.items():
        (tmp_path / "bad").write_text(text)
        output = here.run(command=[*reproduce, "--configfile", "bad"], ok=False)
        assert cause in output
        assert "Traceback" not in output


def test_unlock_is_the_way_out_after_a_run_died_on_another_node(new):
    ledger = new.path / "results/.ledger"
    with sole_use(ledger, False):
        (file,) = ledger.glob("claim-*")
        claim = json.loads(file.read_text())
    file.write_text(json.dumps(claim | {"host": "login2", "boot": "another"}))
    assert "on login2). Wait" in new.run(FIRST, ok=False)
    new.run(FIRST, "--unlock")
    assert not file.exists()


def test_a_job_that_pbs_kills_ends_the_run(new, tmp_path, monkeypatch):
    mocks = {"qsub": "echo 7.pbs", "qstat": "echo 'job_state = F'; echo 'Exit_status = 271'"}
    for name, script in mocks.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    options = "--profile", "profiles/cluster", "--seconds-between-status-checks", "1"
    output = new.run(FIRST, *options, "--directory", "other", ok=False)
    assert "external_jobid: 7.pbs" in output
