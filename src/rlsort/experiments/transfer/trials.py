"""Whole trials in memory: Algorithm 2 at each n, from the start of the chain."""

from collections.abc import Iterable, Iterator

from rlsort.experiments.chain import climb
from rlsort.experiments.run import Outcome, Run
from rlsort.experiments.transfer.algorithm import both_arms
from rlsort.experiments.transfer.settings import Chain
from rlsort.experiments.transfer.source import inherit, source_for
from rlsort.learning.table import QTable


def trials(settings: Chain, runs: Iterable[Run]) -> Iterator[Outcome]:
    shared: dict[int, QTable] = {}  # By the size that it is the source for.
    sizes = list(settings.trials)
    # A fresh source owes nothing to the size before, so each size is then a chain of its own.
    stretches = [[n] for n in sizes] if settings.uses("fresh") else [sizes]

    def whole(trial: Run) -> Iterator[Outcome]:
        def inherited(final: QTable) -> QTable:
            link, heir = settings.inheritances[final.n + 1], trial.at(final.n + 1)
            source = shared.get(heir.n) or source_for(link, heir, lambda: final)
            if settings.uses("shared"):
                shared[heir.n] = source
            return inherit(source, link, heir)

        def train(table: QTable) -> list[Outcome]:
            return both_arms(settings.trials[table.n], trial.at(table.n), table)

        for first, *later in stretches:
            inherits = first in settings.inheritances
            start = inherited(QTable(first - 1)) if inherits else QTable(first)
            for arms in climb(start, len(later), train, inherited):
                yield from arms

    for trial in runs:
        if settings.uses("shared") and not shared:
            list(whole(trial._replace(number=0)))
        yield from whole(trial)
