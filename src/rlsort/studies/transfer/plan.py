"""The jobs that train, transfer and evaluate the cached Q-tables of Algorithm 2."""

from rlsort.experiments.cost import Cost
from rlsort.experiments.transfer.settings import Algorithm2, Chain, Inheritance, TransferSettings
from rlsort.learning.roster import TABLE, is_table
from rlsort.schema import Span
from rlsort.variants.batches import kept_spans

TRAINED = "results/transfer/q_tables/n{n}/batch{batch}/index.parquet"
INHERITED = "results/transfer/q_tables/n{n}/inherited{batch}/index.parquet"
INHERITING, EVALUATING = Cost((0.01, 0.1, 5)), Cost((0.03, 2, 90), sweeps=True)


def training_stage(section: TransferSettings) -> str:
    return f"studies.transfer.{'train' if is_table(section.agent_name()) else 'train_agents'}"


def training_settings(section: TransferSettings, n: int) -> Algorithm2 | Chain:
    if is_table(section.agent_name()):
        return section.algorithm_2(n)
    source = section.source.model_copy(update={"chain_start": min(n, section.source.chain_start)})
    return section.model_copy(update={"sizes": (n,), "source": source}).chain(n)


def inherited(section: TransferSettings, n: int) -> list[str]:
    """The cached tables that training at n starts from."""
    return [INHERITED] * (n > section.source.chain_start and is_table(section.agent_name()))


def example(section: TransferSettings) -> Inheritance:
    """Figure 1 shows a Q-table, whatever the agent."""
    protocol = section.protocol.model_copy(update={"agent": TABLE})
    return section.model_copy(update={"protocol": protocol}).inheritance(4)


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
