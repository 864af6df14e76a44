"""The jobs that train, transfer and evaluate the cached Q-tables of Algorithm 2."""

from rlsort.experiments.cost import Cost
from rlsort.experiments.transfer.settings import TransferSettings
from rlsort.schema import Span
from rlsort.variants.batches import kept_spans

TRAINED = "results/transfer/q_tables/n{n}/batch{batch}/index.parquet"
INHERITED = "results/transfer/q_tables/n{n}/inherited{batch}/index.parquet"
INHERITING, EVALUATING = Cost((0.01, 0.1, 5)), Cost((0.08, 2, 90), sweeps=True)


def sources(section: TransferSettings, n: int, heirs: Span) -> list[str]:
    """The batches at n - 1 that hold those trials' sources."""
    if section.source.table == "fresh":
        return []
    trials = {section.source.trial_for(trial) for trial in range(*heirs)}
    return [
        TRAINED.format(n=n - 1, batch=batch)
        for batch, (first, stop) in enumerate(kept_spans(section, n - 1))
        if first <= max(trials) and min(trials) < stop
    ]
