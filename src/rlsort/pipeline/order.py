"""What a job is asked to do, and the record of what it did. Paths are relative to results/."""

import json
from dataclasses import dataclass, field
from typing import Any

from rlsort.files import digest

Files = dict[str, list[str]]  # By the names that the rule gives them.
Hashes = dict[str, str | None]  # By file. None stands for a file that is absent.


def flat(files: Files) -> list[str]:
    return [path for paths in files.values() for path in paths]


@dataclass(frozen=True)
class Order:
    """Written before any job starts, so that all jobs of a run see the same settings and code."""

    name: str
    stage: str  # The module whose `stage` function does the work.
    settings: dict[str, Any]
    code: Hashes  # That module, and all that it imports.
    inputs: Files
    outputs: Files
    # These do not shape the result.
    config: dict[str, Any] = field(default_factory=dict)  # The whole run's, to name what changed.
    after: list[str] = field(default_factory=list)  # The jobs that make the inputs.
    forced: bool = False
    origin: dict[str, Any] | None = None  # Where the user keeps those settings.
    patience: float = 0  # The seconds by which files may be late, on a cluster.

    def key(self, given: Hashes) -> str:
        """Equal for two jobs that do the same work. `given` is the content of the inputs."""
        work = [self.stage, self.settings, self.code, self.inputs, self.outputs, given]
        return digest(json.dumps(work).encode())


@dataclass(frozen=True)
class Receipt:
    order: Order
    given: Hashes
    read: Hashes  # The other files that the job turned out to use.
    checksums: Hashes  # Of each file that it wrote,
    contents: Hashes  # and of what the file holds, apart from the notes on how it was made.
    answers: dict[str, str] = field(default_factory=dict)  # What users' code gave, by question.
    guessed: Hashes = field(default_factory=dict)  # Files that an agent names, and may have read,
    wrote: list[str] = field(default_factory=list)  # and those of them that it writes.
    withdrawn: bool = False  # The files have been taken out of results/.

    @property
    def place(self) -> str:
        """Where the files are kept."""
        used = self.read | self.answers | self.guessed
        return f"{self.order.key(self.given)}/{digest(json.dumps(used).encode())}"


def dumps(record: Order | Receipt) -> str:
    return json.dumps(record, default=vars)


def parse_receipt(text: bytes) -> Receipt:
    fields = json.loads(text)
    return Receipt(**fields | {"order": Order(**fields["order"])})
