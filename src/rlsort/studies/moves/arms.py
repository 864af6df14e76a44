"""What the stages are told about the runs under one move set."""

from rlsort.experiments.strategic.settings import Task1
from rlsort.schema import Settings
from rlsort.variants.selected import Selected


class Tested(Settings):
    """Both papers' experiments."""

    moves: str
    transfer: Selected
    strategic: Selected


class Signal(Settings):
    """Task 1 with one shaped reward and one similarity, against the delayed reward."""

    moves: str
    role: str  # What it tests in the explanation.
    task: Task1
    rows: Selected
