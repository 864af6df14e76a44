"""A private copy of the project, on a small config, driven through real Snakemake."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import yaml

from rlsort.config import validate
from rlsort.experiments.strategic.experiment import TASK_1
from rlsort.schema import merge
from rlsort.studies.replication.plan import Replication

ROOT = Path(__file__).parents[2]
SOURCES = ("Snakefile", "config.yaml", "configs", "envs", "profiles", "src", "workflow")
SMALL = {
    "learner": {"episode_budget": 500},
    "transfer": {"sizes": [4], "trials": 3, "batch": 3},
    "strategic": {"sizes": [4], "lists": 5, "replicates": 3, "sweeps": 4, "batch": 3},
    "fitted": "skip",
    "statistics": {"resamples": 100},
}
SMALL["strategic"]["ablation"] = {"replicates": 0}
RLSORT = sys.executable, "-c", "from rlsort.cli import main; main()"
TRIALS = "results/transfer/trials.parquet"
FIRST = "results/transfer/batches/n3/batch0/trials.parquet"  # One job's work.
(EPISODES,) = Replication(validate(SMALL)).batches("as written", TASK_1)["episodes"]


def copy(source, target):
    (shutil.copytree if source.is_dir() else shutil.copy2)(source, target)


class Project:
    def __init__(self, path):
        self.path = path

    @classmethod
    def create(cls, path):
        path.mkdir()
        for name in (*SOURCES, "pyproject.toml", "README.md"):
            copy(ROOT / name, path / name)
        project = cls(path)
        project.configure(SMALL)
        return project

    def configure(self, changes):
        path = self.path / "config.yaml"
        settings = merge(yaml.safe_load(path.read_bytes()), changes)
        path.write_text(yaml.safe_dump(settings, sort_keys=False))

    def edit(self, file, old, new):
        path = self.path / file
        text = path.read_text("utf-8")
        assert old in text
        path.write_text(text.replace(old, new), "utf-8")

    def command(self, *arguments):
        return [sys.executable, "-m", "snakemake", *arguments, "--printshellcmds", "--cores", "all"]

    def run(self, *arguments, command=None, ok=True, **options):
        """Returns all that was printed."""
        done = subprocess.run(
            command or self.command(*arguments),
            **{"cwd": self.path, **options},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=600,
            check=False,
        )
        assert (done.returncode == 0) == ok, done.stdout
        return done.stdout

    def follow(self, page, heading, rlsort=RLSORT):
        """Write the files of that section of the docs, and run its command."""
        recipe = (ROOT / "docs" / page).read_text("utf-8").split(f"## {heading}\n")[1]
        recipe = recipe.split("\n## ")[0]
        for file, text in re.findall(r"`([\w.]+)`[^`]*:\n\n```\w+\n(.*?)```", recipe, re.S):
            (self.path / file).write_text(text)
        (command,) = re.findall(r"```sh\nrlsort (.*)\n", recipe)
        return self.run(command=[*rlsort, *command.split()])

    def stale(self, *arguments):
        return jobs(self.run(*arguments, "--dry-run"))

    def trained(self, *arguments):
        """Run, and return the jobs that were computed and not just restored."""
        shutil.rmtree(self.path / "results/logs", ignore_errors=True)
        self.run(*arguments)
        logs = self.path.glob("results/logs/*.log")
        return {log.stem for log in logs if ": done in" in log.read_text()}

    def bytes(self, folder="results"):
        files = (path for path in (self.path / folder).rglob("*") if path.is_file())
        return {path.relative_to(self.path).as_posix(): path.read_bytes() for path in files}

    def read(self, file):
        return pd.read_parquet(self.path / file)

    def results(self, pattern="results/*/"):
        """The content of every metric and Q-table, by path."""
        found = {}
        for path in sorted(self.path.glob(f"{pattern}**/*")):
            name = path.relative_to(self.path).as_posix()
            if ".ledger" in path.parts:
                continue
            if path.suffix == ".parquet":
                found[name] = pd.read_parquet(path).to_csv()
            elif path.suffix == ".npy":
                found[name] = path.read_bytes()
        assert found
        return found


def jobs(output):
    """The jobs that Snakemake announced, such as `transfer_train batch=0 n=4`."""
    found = set()
    for rule, body in re.findall(r"^(?:local)?rule (\w+):\n((?: +.*\n)*)", output, re.M):
        wildcards = re.search(r"wildcards: (.*)", body)
        if "output:" in body:
            found.add(" ".join([rule, *sorted(wildcards[1].split(", ") if wildcards else [])]))
    return found


def rules(found):
    return {job.split()[0] for job in found}
