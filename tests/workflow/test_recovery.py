"""Nothing is lost."""

import os
import re
import resource
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager, suppress

import pandas as pd
import psutil
import pytest
from project import FIRST, TRIALS

TABLES = "results/transfer/q_tables/"


@contextmanager
def stalled(project):
    """A run whose job at n = 4 is stopped partway, with some of its files written."""
    project.edit(
        "workflow/scripts/stage.py",
        "if __name__ ==",
        "if os.path.exists('stall'):\n"
        "    replace = os.replace\n"
        "    def stall(old, new):\n"
        "        if 'n4/batch0/trial1' in str(new):\n"
        "            Path('stalled').touch()\n"
        "            while os.path.exists('stall'): __import__('time').sleep(0.05)\n"
        "        replace(old, new)\n"
        "    os.replace = stall\n"
        "if __name__ ==",
    )
    (project.path / "stall").touch()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    run = subprocess.Popen(
        project.command(TRIALS), cwd=project.path, start_new_session=True, **quiet
    )
    try:
        while not (project.path / "stalled").exists():
            assert run.poll() is None
            time.sleep(0.05)
        yield run
    finally:
        (project.path / "stall").unlink(missing_ok=True)
        run.wait(60)


def assert_resumes(project, built):
    project.run(TRIALS)
    assert project.results(TABLES) == built.results(TABLES)
    assert project.read(TRIALS).equals(built.read(TRIALS))
    assert not list(project.path.rglob("*.partial"))
    assert not list(project.path.glob("results/.ledger/scratch/*/*"))


@pytest.mark.parametrize("how", ["kill -9", "kill -9 of Snakemake alone", "Ctrl-C"])
def test_the_same_command_resumes(fresh, built, how):
    with stalled(fresh) as run:
        if how == "Ctrl-C":
            os.killpg(run.pid, signal.SIGINT)
            run.wait(60)
        else:
            children = psutil.Process(run.pid).children(recursive=True)
            run.kill()
            for child in children if how == "kill -9" else []:
                with suppress(psutil.NoSuchProcess):
                    child.kill()
    assert not (fresh.path / TRIALS).exists()
    assert_resumes(fresh, built)


def test_a_second_run_is_refused_and_does_the_first_no_harm(fresh, built):
    with stalled(fresh) as run:
        for target in (TRIALS, "results/strategic/batches/n4/baselines.parquet"):
            assert "Another run is using this folder" in fresh.run(target, ok=False)
    assert run.returncode == 0
    assert fresh.read(TRIALS).equals(built.read(TRIALS))


def test_a_run_resumes_after_the_disk_was_full(fresh, built):
    """A limit on file size fails a write partway, as a full disk does."""
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))\nif __name"
    fresh.edit("workflow/scripts/stage.py", "if __name", limit)
    output = fresh.run(TRIALS, ok=False)
    assert "File too large" in output
    assert not list(fresh.path.glob("results/transfer/**/*.parquet"))
    fresh.edit("workflow/scripts/stage.py", limit, "if __name")
    assert_resumes(fresh, built)


def test_each_kind_of_damaged_result_is_remade(project, built):
    results = project.path / "results"
    project.edit("results/transfer/tables/table5.csv", "n=4", "n=5")
    (results / "transfer/q_tables/n4/batch0/trial1_transfer.npy").write_bytes(b"")
    (results / "strategic/tables/table1.tex").write_bytes(b"")
    (results / "report.html").write_bytes((results / "report.html").read_bytes()[:999])
    pd.DataFrame({"n": [4]}).to_parquet(results / "strategic/q_tables/n4/batch0/index.parquet")
    shutil.copy(results / "claims.parquet", results / "numbers.parquet")
    (results / ".ledger/receipts/transfer_evaluate_n4_batch0.json").write_text("{")
    project.run()

    def shown(run):
        found = run.bytes().items()
        return {k: v for k, v in found if not k.startswith(("results/.ledger", "results/logs"))}

    assert shown(project) == shown(built)


def test_results_that_have_lost_their_ledger_are_replaced_whole(project, built):
    shutil.rmtree(project.path / "results/.ledger")
    project.run(FIRST, "--config", "transfer={trials: 1}")
    folder = project.path / TABLES / "n3/batch0"
    assert {path.name[:6] for path in folder.glob("*.npy")} == {"trial0"}
    assert project.read(FIRST).equals(built.read(FIRST).query("trial < 1"))


@pytest.mark.parametrize("code", ["ENOSYS", "ENOLCK"])
def test_it_works_with_neither_locks_nor_hard_links(fresh, built, code, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(
        "import errno, fcntl, os\n"
        f"def refuse(*_): raise OSError(errno.{code}, 'refused')\n"
        "fcntl.flock = os.link = refuse\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    fresh.run(FIRST)
    assert fresh.read(FIRST).equals(built.read(FIRST))
    assert (fresh.path / FIRST).stat().st_nlink == 1


def test_an_n_past_the_machines_memory_is_refused_before_any_job(fresh):
    def small_machine():
        resource.setrlimit(resource.RLIMIT_DATA, (3 * 10**9,) * 2)

    output = fresh.run("--config", "transfer={sizes: [10]}", ok=False, preexec_fn=small_machine)
    assert re.search(r"_n10_batch\d needs 4000 MB", output)
    assert "Traceback" not in output
    assert not list(fresh.path.rglob("*.parquet"))
