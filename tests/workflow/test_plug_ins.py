"""Users' code reruns exactly when it gives something else, and disturbs nothing."""

import os
import shutil

import pytest
from project import FIRST, Project

RACES = "results/compare/runs.parquet"
REWARD = """import os
COST, HERE = float(os.environ["COST"]), os.getcwd()
os.chdir("../B")
def r(step, rewards):
    with open(f"{HERE}/parents.txt", "a") as file:
        print(open(f"/proc/{os.getpid()}/cmdline").read().split(chr(0))[2], file=file)
    return 1 if step.won else -COST
"""
AGENT = """import atexit, multiprocessing, os, subprocess, time
import numpy as np

HERE = os.getcwd()
log = open("log.txt", "a")
os.chdir("../B")
multiprocessing.Process(target=time.sleep, args=[float(os.environ.get("NAP", 0))]).start()
atexit.register(subprocess.run, "echo x >> " + "curve.csv", shell=True, cwd=HERE)

class Agent:
    def __init__(self, task, rng):
        self.task = task
    def train(self, lists):
        if self.task.learner.episode_budget > 1:  # As in the race, and not in a short trial.
            log.write("raced ")
            subprocess.run("date +%N > " + "model.bin", shell=True, cwd=HERE)
        return int(os.environ["COST"]), 1, True
    def q_values(self, lists):
        return np.zeros((len(lists), len(self.task.swaps)))
"""


def with_neighbour(project, built, code):
    """Its code changes to the folder of another run, which has a file of the same name."""
    other = Project(shutil.copytree(built.path, project.path.with_name("B")))
    (project.path / "my.py").write_text(code)
    (other.path / "my.py").write_text("r = lambda *_: 5")
    return other, other.bytes()


@pytest.mark.slow
def test_a_reward_reruns_by_its_table_and_never_runs_in_the_planner(fresh, built, monkeypatch):
    other, before = with_neighbour(fresh, built, REWARD)
    fresh.configure({"transfer": {"protocol": {"reward": "my.py:r"}}})
    monkeypatch.setenv("COST", "0.1")
    fresh.run(FIRST)
    first = fresh.results()
    monkeypatch.setenv("COST", "0.9")
    assert "the reward my.py:r gives other values" in fresh.run(FIRST)
    assert fresh.results() != first

    # Other code with the first table is the first work.
    fresh.edit("my.py", "-COST", "-0.1")
    assert not fresh.trained(FIRST)
    assert fresh.results() == first
    assert other.bytes() == before
    assert set((fresh.path / "parents.txt").read_text().split()) == {"--examine"}


@pytest.mark.slow
def test_an_agent_reruns_by_its_trial_and_its_code_and_not_by_what_it_writes(fresh, built):
    other, before = with_neighbour(fresh, built, AGENT)
    race = {"agent": "my.py:Agent", "round_budget": 1}
    fresh.configure({"extensions": {"sizes": [3], "trials": 1, "race": race}})
    fresh.configure({"compare": {"study": "race", "grid": {"seed": [1]}}})

    def run(cost, *options, **more):
        return fresh.run(RACES, *options, env=os.environ | {"COST": str(cost)} | more)

    run(3)
    assert (fresh.path / "log.txt").read_text() == "raced "
    assert "Nothing to be done" in run(3)
    assert "my.py:Agent does otherwise in a short trial" in run(4, NAP="3600")
    assert fresh.read(RACES)["episodes"].tolist() == [4]
    assert (fresh.path / "log.txt").read_text() == "raced raced "
    fresh.edit("my.py", '"raced "', '"ran "')
    assert "my.py was edited" in run(4, "-n")
    fresh.edit("my.py", "np.zeros(", "np.random.random(")
    fresh.edit("my.py", '"ran "', '"raced "')
    run(4)
    assert "my.py:Agent reruns every time" in run(4, "-n")
    assert other.bytes() == before


def test_a_table_that_changes_during_the_run_fails_it(fresh):
    (fresh.path / "my.py").write_text(f"import os\nr = lambda *_: os.path.exists({FIRST!r})")
    fresh.configure({"transfer": {"protocol": {"reward": "my.py:r"}}})
    assert "what my.py:r gives changed while the workflow was running" in fresh.run(FIRST, ok=False)
