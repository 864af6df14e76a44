"""Whole trials in memory: Algorithm 2 at each n, from the start of the chain."""

from collections.abc import Iterable, Iterator

from rlsort.learning.chain import climb
from rlsort.learning.table import QTable
from rlsort.studies.transfer.algorithm import Outcome, run_trial
from rlsort.studies.transfer.settings import Chain
from rlsort.studies.transfer.source import inherit, source_for


def run_trials(chain: Chain, trials: Iterable[int]) -> Iterator[Outcome]:
    shared: dict[int, QTable] = {}  # By the size that it is the source for.
    sizes = list(chain.trials)
    # A fresh source owes nothing to the size before, so each size is then a chain of its own.
    stretches = [[n] for n in sizes] if chain.uses("fresh") else [sizes]

    def run(trial: int) -> Iterator[Outcome]:
        def inherited(final: QTable) -> QTable:
            settings = chain.inheritances[final.n + 1]
            source = shared.get(settings.n) or source_for(settings, trial, lambda: final)
            if chain.uses("shared"):
                shared[settings.n] = source
            return inherit(source, settings, trial)

        def train(table: QTable) -> list[Outcome]:
            return run_trial(chain.trials[table.n], trial, table)

        for first, *later in stretches:
            start = inherited(QTable(first - 1)) if first in chain.inheritances else QTable(first)
            for arms in climb(start, len(later), train, inherited):
                yield from arms

    if chain.uses("shared"):
        list(run(0))
    for trial in trials:
        yield from run(trial)
