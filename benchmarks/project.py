"""A copy of the project with nothing compiled, run as users run it."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rlsort.pipeline.ledger import Ledger

ROOT = Path(__file__).parents[1]
CACHES = "MPLCONFIGDIR", "NUMBA_CACHE_DIR"


class Cost(NamedTuple):
    seconds: float
    megabytes: int


class Project(NamedTuple):
    folder: Path

    def python(self, *arguments: str) -> float:
        """Seconds. The copy's own source comes first on the path."""
        environment = os.environ | {name: str(self.folder / "cache") for name in CACHES}
        environment["PYTHONPATH"] = str(self.folder / "src")
        began, command = time.perf_counter(), [sys.executable, *arguments]
        subprocess.run(command, cwd=self.folder, env=environment, check=True, capture_output=True)
        return time.perf_counter() - began

    def snakemake(self, *arguments: str) -> float:
        return self.python("-m", "snakemake", *arguments, "--cores", "2")

    def rlsort(self, *arguments: str) -> float:
        return self.python("-c", "from rlsort.cli import main; main()", *arguments)

    def megabytes(self) -> float:
        """Of results/, with each hard link counted once."""
        files = (path.stat() for path in (self.folder / "results").rglob("*") if path.is_file())
        return sum({status.st_ino: status.st_size for status in files}.values()) / 1e6

    def jobs(self, pattern: str = "*") -> dict[str, Cost]:
        """From the logs that match."""
        logs = {p.stem: p.read_text() for p in self.folder.glob(f"results/logs/{pattern}.log")}
        last_lines = {
            k: re.findall(r"in ([\d.]+) s, using (\d+) MB", log)[-1] for k, log in logs.items()
        }
        return {name: Cost(float(seconds), int(mb)) for name, (seconds, mb) in last_lines.items()}

    def longest_chain(self) -> float:
        """The seconds that no number of cores can save."""
        jobs, receipts = self.jobs(), Ledger(self.folder / "results").receipts()

        @cache
        def up_to(name: str) -> float:
            return jobs[name].seconds + max(map(up_to, receipts[name].order.after), default=0)

        return max(map(up_to, receipts))


@contextmanager
def cold() -> Iterator[Project]:
    with tempfile.TemporaryDirectory() as name:
        for part in ("src", "workflow", "profiles", "envs", "configs"):
            shutil.copytree(ROOT / part, Path(name, part), ignore=lambda *_: ["__pycache__"])
        for part in ("Snakefile", "config.yaml"):
            shutil.copy(ROOT / part, name)
        yield Project(Path(name))
