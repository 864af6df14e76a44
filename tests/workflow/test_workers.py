"""A job that is forked from a worker behaves as one with a process of its own."""

import json
import re
import sys

import pytest

from rlsort.pipeline.workers import Workers

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has workers.")

STAGE = """
import json, multiprocessing, os, signal, sys, time
import numpy as np


def stage(job, name, settings):
    print("to the log")
    print("to the terminal", file=sys.stderr)
    if name == "killed":
        os.kill(os.getpid(), signal.SIGKILL)
    if name == "broken":
        multiprocessing.Process(target=time.sleep, args=[3600], daemon=True).start()
        raise KeyError("a bug of its own")
    if name == "quits":
        os._exit(0)
    if name == "untidy":
        global unflushed
        (unflushed := open("unflushed.txt", "w")).write("kept")
        os.system("sleep 20 &")  # It holds the job's streams.
        os.chdir("/")
        settings["changed"] = True
    if name == "orphan":
        os.kill(os.getppid(), signal.SIGKILL)
        print("." * 10**6, file=sys.stderr)
    seen = {
        "draw": np.random.random(),
        "left": hasattr(np, "left_behind"),
        "threads": os.environ["OMP_NUM_THREADS"] + os.environ["OPENBLAS_NUM_THREADS"],
    }
    np.left_behind = True
    job.outputs("seen")[0].write_text(json.dumps(seen))
"""
RULE = """
use rule stage as probe with:
    output:
        seen="results/probe/{name}.json",
    log:
        "results/logs/probe_{name}.log",
    threads: 3
    params:
        spec=spec("probe.py", name=lambda w: w.name, settings={}),
"""


@pytest.fixture
def probe(project):
    (project.path / "probe.py").write_text(f"from rlsort.learning import table\n{STAGE}")
    with (project.path / "Snakefile").open("a") as file:
        file.write(RULE)

    def run(*names, ok=True):
        targets = (f"results/probe/{name}.json" for name in names)
        return project.run(command=[*project.command(*targets, "--keep-going")[:-1], "3"], ok=ok)

    return run


def test_jobs_share_nothing_and_get_their_threads(project, probe):
    probe("a", "b")
    a, b = (json.loads(path.read_text()) for path in project.path.glob("results/probe/*.json"))
    assert a["draw"] != b["draw"]
    assert [(seen["left"], seen["threads"]) for seen in (a, b)] == [(False, "33")] * 2


def test_a_job_that_fails_says_why_and_the_others_go_on(project, probe):
    said = probe("killed", "broken", "orphan", "quits", "whole", ok=False)
    assert "Error in probe_quits: it ended before its work was done" in said
    assert "Killed" in said and "a bug of its own" in said
    assert "Error in probe_orphan: its worker has ended" in said
    assert "to the terminal" in said and "to the log" not in said
    assert "snakemake/executors" not in said
    assert [path.stem for path in project.path.glob("results/probe/*")] == ["whole"]
    logs = {path.stem: path.read_text() for path in project.path.glob("results/logs/probe_*")}
    assert "to the log" in logs["probe_whole"] and "to the terminal" in logs["probe_whole"]
    assert "to the log" in logs["probe_broken"] and "a bug of its own" in logs["probe_broken"]
    assert "Killed" in logs["probe_killed"]


def test_a_job_that_does_not_tidy_up_still_ends_whole_and_current(project, probe):
    probe("untidy")
    assert (project.path / "unflushed.txt").read_text() == "kept"
    assert not project.stale("results/probe/untidy.json")


def test_a_worker_that_ended_while_idle_is_replaced():
    workers = Workers([sys.executable, "-c", "input(); print(0)"])
    for _ in range(2):
        workers.run("results/logs/any.log", 1, ".")
        assert workers._idle[1, "."][0].wait() == 0


def test_the_costliest_reading_starts_before_the_others_and_asks_for_longer(project):
    project.configure({"strategic": {"sizes": [8], "sweeps": 50}})
    planned = project.run("sensitivity", "--dry-run")
    pattern = r"log: results/logs/runs_task2_(\S+)_n8.*?priority: ([\d.]+).*?runtime=(\d+)"
    asked = {name: (float(p), int(r)) for name, p, r in re.findall(pattern, planned, re.S)}
    (sarsa,) = (name for name in asked if "sarsa" in name)
    assert "learning=True" in (first := max(asked, key=asked.get))
    assert asked[first][1] > asked[sarsa][1]
