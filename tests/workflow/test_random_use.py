"""Random sequences of what users do, each run compared with a clean one.

RLSORT_STEPS=300 makes it a long test, and RLSORT_SEED picks another sequence.
"""

import json
import os
import random
import shutil
import subprocess
import time
from collections import Counter
from contextlib import suppress

import psutil
import pyarrow.parquet as pq
import pytest
from project import SOURCES, TRIALS, Project, copy

STEPS, SEED = int(os.environ.get("RLSORT_STEPS", "12")), int(os.environ.get("RLSORT_SEED", "1"))
# Each change is a file, a text in it, and another text. Making it again takes it back.
CHANGES = [
    ("config.yaml", "alpha: 0.05", "alpha: 0.25"),
    ("config.yaml", "  sizes:\n  - 4\n  trials: 3\n", "  sizes:\n  - 5\n  trials: 2\n"),
    ("config.yaml", "sweeps: 4\n", "sweeps: 2\n"),
    ("src/rlsort/learning/mappings.py", '"append": append', '"append": project'),
    ("src/rlsort/studies/transfer/inherit.py", "maxsize=1", "maxsize=2"),
    ("src/rlsort/analysis/base.html.j2", "72rem", "70rem"),
    ("config.yaml", "reward: immediate", "reward: my.py:reward"),
    ("config.yaml", "mapping: append", "mapping: my.py:mapping"),
    ("config.yaml", "similarity: placed", "similarity: my.py:similarity"),
    ("config.yaml", "own: {}", "own: {more: 1}"),
    # What that code reads, in ways that no watch on Python's files would see.
    ("variable", "0.1", "0.3"),
    ("data/cost", "0.5", "0.7"),
    ("data/layers", "1", "0"),
    ("data/power", "1", "2"),
]
PLUG_INS = """import functools, os, subprocess
from rlsort.learning.mappings import project

log = open("log.txt", "a")
read = functools.cache(lambda name: float(subprocess.check_output(["cat", "data/" + name])))

def reward(step, rewards, more=0):
    log.write(".")
    return read("cost") if step.won else -float(os.environ["COST"]) - more * step.swap[0]

def mapping(n, more=0):
    return project(n) * int(read("layers") + more)

def similarity(lists, more=0):
    return more + (lists[:, 1:] > lists[:, :-1]).sum(axis=1) ** read("power")
"""
OWN = {"my.py": PLUG_INS, "variable": "0.1", "data/cost": "0.5"}
OWN |= {"data/layers": "1", "data/power": "1"}
NAMING = (6, 7, 8)  # The changes that name that code.
BATCHES = {"q_tables", "batches", "runs"}  # Those of other sizes and counts may stay.


def results(project):
    return {
        name: content
        for name, content in project.bytes().items()
        if not name.startswith(("results/.ledger", "results/logs"))
    }


def comparable(project, wanted=None):
    """All of each file but the library versions, which only say when it was made."""
    found = results(project)
    for name in (name for name in found.keys() & (wanted or found) if name.endswith(".parquet")):
        table = pq.read_table(project.path / name, partitioning=None)
        about = json.loads(table.schema.metadata[b"rlsort"]) | {"versions": None}
        found[name] = about, table.to_pydict()
    return found


class User:
    def __init__(self, project, built, rng, monkeypatch):
        (project.path / "data").mkdir()
        for file, text in OWN.items():
            (project.path / file).write_text(text)
        self.monkeypatch = monkeypatch
        self.project, self.rng, self.made = project, rng, frozenset()
        self.clean = {self.made: comparable(built)}
        self.kept = {self.made}  # The states whose results nothing has harmed.
        self.left = []  # Earlier folders, each with what it held.

    def some_result(self):
        return self.project.path / self.rng.choice(sorted(results(self.project)) or ["nothing"])

    def change(self):
        undo = self.made and self.rng.random() < 0.5
        index = self.rng.choice(sorted(self.made) if undo else range(len(CHANGES)))
        self.toggle(index)

    def change_hidden_input(self):
        for index in set(NAMING) - self.made:
            self.toggle(index)
        self.toggle(self.rng.randrange(NAMING[-1] + 1, len(CHANGES)))

    def toggle(self, index):
        file, old, new = CHANGES[index]
        self.project.edit(file, *((new, old) if index in self.made else (old, new)))
        self.made ^= {index}
        self.monkeypatch.setenv("COST", (self.project.path / "variable").read_text())

    def damage(self):
        ledger = sorted(name for name in self.project.bytes() if ".ledger" in name)
        anywhere = ledger and self.rng.random() < 0.3
        path = self.project.path / self.rng.choice(ledger) if anywhere else self.some_result()
        if path.exists():
            whole = path.read_bytes()
            path.write_bytes(self.rng.choice([b"", whole[:-9], whole.replace(b"1", b"2", 1)]))
        self.kept.clear()

    def delete(self):
        path = self.rng.choice([self.some_result(), self.project.path / ".snakemake"])
        if path.is_dir():
            shutil.rmtree(path)
        elif path.exists() and path.parent.name != "results" and self.rng.random() < 0.3:
            shutil.rmtree(path.parent)
        else:
            path.unlink(missing_ok=True)

    def redate(self):
        for path in self.project.path.rglob("*"):
            if self.rng.random() < 0.5 and "__pycache__" not in path.parts:
                os.utime(path, (time.time() + self.rng.uniform(-7200, 7200),) * 2)

    def copy_folder(self):
        old = self.project
        new = old.path.with_name(f"copy {len(self.left)}")
        how = self.rng.choice([shutil.copy, shutil.copy2])
        self.project = Project(shutil.copytree(old.path, new, copy_function=how))
        self.left.append((old, old.bytes()))

    def dry_run(self):
        before = self.project.bytes()
        self.project.stale("--config", f"seed={self.rng.choice([1, 2020])}")
        assert self.project.bytes() == before

    def kill(self):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        run = psutil.Popen(self.project.command(), cwd=self.project.path, **quiet)
        with suppress(psutil.TimeoutExpired):
            run.wait(self.rng.uniform(1, 4))
        with suppress(psutil.NoSuchProcess):
            run.suspend()
            for process in [run, *run.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        run.wait()

    def run_part(self):
        self.project.run(self.rng.choice([TRIALS, "transfer_study", "strategic_study"]))

    def run(self):
        computed = self.project.trained()
        assert not (computed and self.made in self.kept)
        self.kept.add(self.made)
        if self.made not in self.clean:
            clean = Project(self.project.path.with_name(f"clean {len(self.clean)}"))
            clean.path.mkdir()
            for name in (*SOURCES, "my.py", "data"):
                copy(self.project.path / name, clean.path / name)
            clean.run()
            self.clean[self.made] = comparable(clean)
        expected = self.clean[self.made]
        found = comparable(self.project, expected)  # A batch that it does not use may be damaged.
        assert [name for name in expected if found.get(name) != expected[name]] == []
        assert [name for name in found.keys() - expected if not BATCHES & {*name.split("/")}] == []
        assert all(old.bytes() == held for old, held in self.left[-1:])


@pytest.mark.slow
def test_any_run_that_succeeds_equals_a_clean_one(project, built, monkeypatch):
    rng = random.Random(SEED)
    user = User(project, built, rng, monkeypatch)
    weights = {"change": 4, "change_hidden_input": 2, "run": 3, "damage": 2, "delete": 2, "kill": 2}
    weights |= {"redate": 1, "copy_folder": 1, "dry_run": 1, "run_part": 1}
    steps = [*rng.choices(list(weights), list(weights.values()), k=STEPS - 1), "run"]
    for step in steps:
        print(step, sorted(user.made), flush=True)
        getattr(user, step)()
    print(Counter(steps), len(user.clean), "clean runs")
    assert not user.project.stale()
