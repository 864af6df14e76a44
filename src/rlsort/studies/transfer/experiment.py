"""Whole trials in memory: Algorithm 2 at each n, from the start of the chain."""

from collections.abc import Iterable, Iterator

from rlsort.learning.chain import climb
from rlsort.learning.table import QTable
from rlsort.studies.transfer.algorithm import Outcome, run_trial
from rlsort.studies.transfer.settings import Chain
from rlsort.studies.transfer.source import further_trained, inherit


def run_trials(chain: Chain, trials: Iterable[int]) -> Iterator[Outcome]:
    shared: dict[int, QTable] = {}  # By the size that it is the source for.

    def run(trial: int) -> Iterator[list[Outcome]]:
        def next_table(final: QTable) -> QTable:
            settings = chain.inheritances[final.n + 1]
            source = shared.get(final.n + 1) or further_trained(final, settings, trial)
            if chain.shared:
                shared[final.n + 1] = source
            return inherit(source, settings, trial)

        sizes = range(min(chain.trials), max(chain.trials) + 1)
        return climb(
            QTable(sizes[0]), sizes, lambda q: run_trial(chain.trials[q.n], trial, q), next_table
        )

    if chain.shared:
        list(run(0))
    for trial in trials:
        for arms in run(trial):
            yield from arms
