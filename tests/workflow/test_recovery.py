"""Nothing is lost."""

import os
import resource
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager, suppress

import pandas as pd
import psutil
import pytest
from project import TRIALS

TABLES = "results/transfer/q_tables/"


@contextmanager
def stalled(project):
    """A run whose job at n = 4 is stopped partway, with some of its files written."""
    project.edit(
        "workflow/scripts/stage.py",
        "status = main(",
        "if os.path.exists('stall'):\n"
        "    replace = os.replace\n"
        "    def stall(old, new):\n"
        "        if 'n4/batch0/trial1' in str(new):\n"
        "            Path('stalled').touch()\n"
        "            while os.path.exists('stall'): __import__('time').sleep(0.05)\n"
        "        replace(old, new)\n"
        "    os.replace = stall\n"
        "status = main(",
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
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))\nstatus = "
    fresh.edit("workflow/scripts/stage.py", "status = ", limit)
    output = fresh.run(TRIALS, ok=False)
    assert "File too large" in output
    assert not list(fresh.path.rglob("*.parquet"))
    fresh.edit("workflow/scripts/stage.py", limit, "status = ")
    assert_resumes(fresh, built)


@pytest.mark.parametrize(
    ("file", "damage"),
    [
        (TABLES + "n4/batch0/trial1_transfer.npy", "cut"),
        (TABLES + "n4/batch0/trial1_transfer.npy", TABLES + "n4/batch0/trial2_transfer.npy"),
        (TABLES + "n4/batch0/index.parquet", "cut"),
        (TABLES + "n4/batch0/index.parquet", "foreign"),
        (TABLES + "n4/batch0/index.parquet", TABLES + "n3/batch0/index.parquet"),
    ],
)
def test_a_damaged_file_is_named_and_the_way_out_works(project, built, file, damage):
    path, target = project.path / file, "results/transfer/batches/n4/batch0/evaluation.parquet"
    if damage == "cut":
        path.write_bytes(path.read_bytes()[:-20])
    elif damage == "foreign":
        pd.DataFrame({"n": [4]}).to_parquet(path)
    else:
        shutil.copy(project.path / damage, path)
    (project.path / target).unlink()
    output = project.run(target, ok=False)
    assert f"{file} is " in output
    assert "delete it" in output
    assert "Traceback" not in output
    if damage == "cut":
        path.unlink()
        project.run(target)
        assert project.read(target).equals(built.read(target))


def test_an_n_past_the_machines_memory_is_refused_before_any_job(fresh):
    def small_machine():
        resource.setrlimit(resource.RLIMIT_DATA, (3 * 10**9,) * 2)

    output = fresh.run("--config", "transfer={sizes: [10]}", ok=False, preexec_fn=small_machine)
    assert "at n = 10 needs" in output
    assert "Traceback" not in output
    assert not list(fresh.path.rglob("*.parquet"))
