"""Whole trials in memory: Algorithm 2 at each n, from the start of the chain."""

from collections.abc import Iterable, Iterator

from rlsort.experiments.chain import climb
from rlsort.experiments.run import Outcome, Run
from rlsort.experiments.transfer.algorithm import both_arms, new_table
from rlsort.experiments.transfer.settings import Chain
from rlsort.experiments.transfer.source import inherit, trained_further
from rlsort.learning.learned import Learned
from rlsort.learning.stand_in import StandIn
from rlsort.learning.table import QTable


def trials(settings: Chain, runs: Iterable[Run]) -> Iterator[Outcome]:
    shared: dict[int, Learned] = {}  # By the size that it is the source for.
    sizes = list(settings.trials)
    # A fresh source owes nothing to the size before, so each size is then a chain of its own.
    stretches = [[n] for n in sizes] if settings.uses("fresh") else [sizes]

    def whole(trial: Run) -> Iterator[Outcome]:
        def blank(n: int, settings_at: int) -> Learned:
            return new_table(settings.trials[settings_at], trial.at(n).as_arm("transfer"))

        def inherited(final: Learned) -> Learned:
            link, heir = settings.inheritances[final.n + 1], trial.at(final.n + 1)
            source = shared.get(heir.n) or trained_further(final, link, heir)
            if settings.uses("shared"):
                shared[heir.n] = source
            if isinstance(source, QTable):
                return inherit(source, link, heir)
            agent = blank(heir.n, heir.n)
            assert isinstance(agent, StandIn)
            agent.inherit(source, link.source.mapping)
            return agent

        def train(table: Learned) -> list[Outcome]:
            return both_arms(settings.trials[table.n], trial.at(table.n), table)

        for first, *later in stretches:
            inherits = first in settings.inheritances
            start = inherited(blank(first - 1, first)) if inherits else blank(first, first)
            for arms in climb(start, len(later), train, inherited):
                yield from arms

    for trial in runs:
        if settings.uses("shared") and not shared:
            list(whole(trial._replace(number=0)))
        yield from whole(trial)
