"""Line 4 of Algorithm 2: the transfer arm's first table, from the final one at n - 1."""

from collections.abc import Callable

from rlsort.learning.streams import stream
from rlsort.learning.table import QTable, RandomStart
from rlsort.learning.transfer import transfer
from rlsort.studies.transfer.algorithm import new_arm
from rlsort.studies.transfer.settings import Inheritance


def source_for(settings: Inheritance, trial: int, final: Callable[[], QTable]) -> QTable:
    """The table to inherit from. `final` gives the transfer arm's at n - 1, which may train on."""
    source = QTable(settings.n - 1) if settings.source.table == "fresh" else final()
    if settings.further:
        arm = new_arm(source, settings.further, settings.source.trial_for(trial), "source")
        for _ in range(settings.source.extra_rounds):
            arm.play_round()
    return source


def inherit(source: QTable, settings: Inheritance, trial: int) -> QTable:
    random_start = None
    if settings.source.other_entries == "random":
        rng = stream(settings.seed, "transfer", source.n + 1, trial, "initial values")
        random_start = RandomStart(int(rng.integers(2**63)), settings.source.random_scale)
    return transfer(source, settings.source.mapping, random_start)
