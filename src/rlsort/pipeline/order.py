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
    code: Hashes  # That module, users' code that the settings name, and all that they import.
    inputs: Files
    outputs: Files
    # These do not shape the result.
    config: dict[str, Any] = field(default_factory=dict)  # The whole run's, to name what changed.
    after: list[str] = field(default_factory=list)  # The jobs that make the inputs.
    forced: bool = False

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
    withdrawn: bool = False  # The files have been taken out of results/.

    @property
    def place(self) -> str:
        """Where the files are kept."""
        return f"{self.order.key(self.given)}/{digest(json.dumps(self.read).encode())}"


def dumps(record: Order | Receipt) -> str:
    return json.dumps(record, default=vars)


def parse_receipt(text: bytes) -> Receipt:
    fields = json.loads(text)
    return Receipt(**fields | {"order": Order(**fields["order"])})
