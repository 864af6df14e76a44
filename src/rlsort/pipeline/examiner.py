"""Asking what users' code gives, in a process apart. That code cannot then disturb the asker.

A job depends on a reward, a similarity or a mapping through its table alone, however the code came
by it.
"""

import atexit
import json
import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import cache
from multiprocessing.connection import Pipe
from pathlib import Path
from typing import Any, NamedTuple

from rlsort.errors import InputError
from rlsort.files import STAGE_SCRIPT, working_folder, write_text
from rlsort.fingerprint import locate
from rlsort.own_code import Question
from rlsort.pipeline.waiting import GRACE, kill_with_children

UNSEEDED = "unseeded"  # How the checksum of an agent begins, if a seed does not fix its trial.
Stamps = dict[str, tuple[int, int] | None]


class Reply(NamedTuple):
    checksum: str = ""
    table: Any = None
    named: Stamps = {}  # The files that the code's strings may mean, before it first ran.
    error: str = ""


def stamp(name: str) -> tuple[int, int] | None:
    with suppress(OSError):
        return (status := locate(name).stat()).st_mtime_ns, status.st_size
    return None


class _Process:
    def __init__(self) -> None:
        self._line, theirs = Pipe()
        # Not our own streams, which a child that outlives it would keep open.
        self._printed, self._shown = tempfile.TemporaryFile(), 0  # noqa: SIM115
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, STAGE_SCRIPT, "--examine", str(theirs.fileno())],
                cwd=working_folder(),
                stdin=subprocess.DEVNULL,
                stdout=self._printed,
                stderr=self._printed,
                pass_fds=[theirs.fileno()],
            )

    def _relay(self) -> None:
        while printed := os.pread(self._printed.fileno(), 2**16, self._shown):
            self._shown += os.write(2, printed)

    def ask(self, question: Question, wants_table: bool) -> Reply | None:
        """None if the process has ended."""
        try:
            with suppress(EOFError, OSError):
                self._line.send((question, wants_table))
                while not self._line.poll(0.2):
                    self._relay()
                    if self._process.poll() is not None:
                        return None
                reply: Reply = self._line.recv()
                return reply
            return None
        finally:
            self._relay()

    def close(self) -> None:
        self._line.close()
        try:
            self._process.wait(GRACE)
        except subprocess.TimeoutExpired:
            kill_with_children(self._process.pid)
        self._relay()
        self._printed.close()


class Examiner:
    def __init__(self) -> None:
        self.checksums: dict[str, str] = {}  # By question.
        self.asked: dict[str, str] = {}  # The same, for the tables that this process has used.
        self.outputs: set[str] = set()  # The files that users' code names and writes.
        self._tables: dict[str, Any] = {}
        self._named: Stamps = {}
        self._process: _Process | None = None

    def _ask(self, question: Question, wants_table: bool) -> None:
        self._process = self._process or _Process()
        if (reply := self._process.ask(question, wants_table)) is None:
            self.close()
            raise InputError(f"the {question.kind} {question.name} ended its process")
        self._named = reply.named | self._named
        if reply.error:
            raise InputError(reply.error)
        if self.checksums.setdefault(str(question), reply.checksum) != reply.checksum:
            raise InputError(changed_meanwhile(question))
        if wants_table:
            self._tables[str(question)] = reply.table

    def checksum(self, question: Question) -> str:
        if str(question) not in self.checksums:
            is_small = question.kind == "reward" and question.about["similarity"] == "placed"
            self._ask(question, wants_table=is_small)
        return self.checksums[str(question)]

    def table(self, question: Question) -> Any:
        if str(question) not in self._tables:
            self._ask(question, wants_table=True)
        self.asked[str(question)] = self.checksums[str(question)]
        return self._tables[str(question)]

    def trials_of(self, agent: str) -> dict[str, str]:
        """The checksum of that agent's first plain trial under each mapping."""
        first: dict[str, str] = {}
        for question in map(Question._make, map(json.loads, self.checksums)):
            if question[:2] == ("agent", agent) and question.about["reward"] == "immediate":
                first.setdefault(question.about["mapping"], str(question))
        return {question: self.checksums[question] for question in first.values()}

    def close(self) -> None:
        """The next question, if there is one, starts a new process."""
        if self._process:
            self._process.close()
            self.outputs |= {name for name, then in self._named.items() if stamp(name) != then}
        self._process, self._named = None, {}

    def save(self, path: Path) -> None:
        """For the jobs. They then use the very rewards that the plan saw, on any node."""
        self.close()
        write_text(path, json.dumps([self.checksums, self._tables, sorted(self.outputs)]))

    def load(self, path: Path) -> None:
        self.checksums, self._tables, outputs = json.loads(path.read_bytes())
        self.outputs = set(outputs)


class Unasked:
    """For a process that only reads the Snakefile again. The one that planned has asked."""

    def __init__(self, saved: Path) -> None:
        self._tables = cache(lambda: json.loads(saved.read_bytes())[1])

    def checksum(self, question: Question) -> str:
        return ""

    def table(self, question: Question) -> Any:
        if str(question) not in self._tables():
            raise InputError(f"{question.name} cannot run in Snakemake's own process")
        return self._tables()[str(question)]


def changed_meanwhile(question: Question) -> str:
    return f"what {question.name} gives changed while the workflow was running. Run it again."


@cache
def examiner() -> Examiner:
    """This process's."""
    atexit.register((own := Examiner()).close)
    return own
