"""Line 4 of Algorithm 2: the transfer arm's first table, from the final one at n - 1."""

from collections.abc import Callable

from rlsort.experiments.run import Run
from rlsort.experiments.transfer.algorithm import new_arm
from rlsort.experiments.transfer.settings import Inheritance
from rlsort.learning.stand_in import StandIn
from rlsort.learning.table import QTable, RandomStart
from rlsort.learning.transfer import transfer


def trained_further[Trainee: QTable | StandIn](
    source: Trainee, settings: Inheritance, heir: Run
) -> Trainee:
    """In place."""
    if settings.further:
        trial = heir._replace(n=heir.n - 1, number=settings.source.trial_for(heir.number))
        arm = new_arm(source, settings.further, trial, "source")
        for _ in range(settings.source.extra_rounds):
            arm.play_round()
    return source


def source_for(settings: Inheritance, heir: Run, final: Callable[[], QTable]) -> QTable:
    """The table to inherit from. `final` gives the transfer arm's at n - 1, which may train on."""
    fresh = settings.source.table == "fresh"
    source = QTable(heir.n - 1, moves=settings.moves) if fresh else final()
    return trained_further(source, settings, heir)


def inherit(source: QTable, settings: Inheritance, heir: Run) -> QTable:
    random_start = None
    if settings.source.other_entries == "random":
        seed = int(heir.rng("initial values").integers(2**63))
        random_start = RandomStart(seed, settings.source.random_scale)
    return transfer(source, settings.source.mapping, random_start)
