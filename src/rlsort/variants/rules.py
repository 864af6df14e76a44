"""What the rules that run batches are made of. Snakemake calls each function with the wildcards."""

from collections.abc import Callable
from typing import Any

from rlsort.code_names import as_typed
from rlsort.errors import plain_errors
from rlsort.experiments.cost import JAX_MB, MB_FOR_EACH_N, Cost, memory_mb
from rlsort.experiments.experiment import Experiment
from rlsort.learning.roster import NETWORKS, is_table
from rlsort.pipeline.requests import OTHER_SETTINGS, SWEEPING, TRAINING, minutes
from rlsort.problem.moves import ANY
from rlsort.schema import Span
from rlsort.variants.batches import RUNS, kept_spans
from rlsort.variants.variant import DEFAULT, Variant

Wildcards = Any
DOUBLE_Q_EFFORT, OTHER_AGENTS_EFFORT, OTHER_MOVES_EFFORT = 2, 100, 20


def size(wildcards: Wildcards) -> int:
    return int(wildcards.n)


def span(wildcards: Wildcards) -> Span:
    return int(wildcards.first), int(wildcards.stop)


class Request:
    """What a job on some runs at one n asks of the scheduler."""

    def __init__(
        self,
        cost: Cost,
        section: Callable[[Wildcards], Any],
        runs: Callable[[Wildcards], Span] = span,
    ) -> None:
        self._cost, self._section, self._runs = cost, section, runs
        self.resources = {
            "mem_mb": self._memory,
            "runtime": self._runtime,
            SWEEPING if cost.sweeps else TRAINING: lambda w: int(1000 * self.seconds(w)),
        }

    def _double(self, wildcards: Wildcards) -> bool:
        learner = getattr(self._section(wildcards), "learner", None)
        return bool(learner and learner.algorithm == "double_q")

    def seconds(self, wildcards: Wildcards) -> float:
        """As a priority, this starts the longest jobs first."""
        effort = self._cost.effort(self._section(wildcards))
        effort *= DOUBLE_Q_EFFORT if self._double(wildcards) else 1
        effort *= 1 if is_table(self._section(wildcards).agent_name()) else OTHER_AGENTS_EFFORT
        if getattr(self._section(wildcards), "moves", ANY) != ANY:
            effort *= OTHER_MOVES_EFFORT
        return self._cost.seconds(size(wildcards), effort * len(range(*self._runs(wildcards))))

    def threads(self, wildcards: Wildcards) -> int:
        return self._cost.threads(size(wildcards))

    def _memory(self, wildcards: Wildcards) -> int:
        n, is_network = size(wildcards), as_typed(self._section(wildcards).agent_name()) in NETWORKS
        return memory_mb(n, self._double(wildcards)) + is_network * (JAX_MB + MB_FOR_EACH_N * n)

    def _runtime(self, wildcards: Wildcards) -> int:
        return minutes(self.seconds(wildcards))


class KeptBatches:
    """A section's first runs, whose Q-tables are cached. Their wildcards are `n` and `batch`."""

    def __init__(self, section: Any) -> None:
        self._section = section

    @plain_errors()
    def runs(self, wildcards: Wildcards) -> Span:
        self._section.check_moves()
        return kept_spans(self._section, size(wildcards))[int(wildcards.batch)]

    def request(self, cost: Cost) -> Request:
        return Request(cost, lambda _: self._section, self.runs)

    def every(self, pattern: str) -> list[str]:
        return [
            pattern.format(n=n, batch=batch)
            for n in self._section.sizes
            for batch in range(len(kept_spans(self._section, n)))
        ]


class BatchRule(Request):
    """An experiment's runs that keep no Q-tables. `find` gives a variant that has such runs."""

    def __init__(self, experiment: Experiment, find: Callable[[str, int], Variant]) -> None:
        @plain_errors()
        def variant(wildcards: Wildcards) -> Variant:
            wanted = find(wildcards.settings, size(wildcards))
            wanted.section(experiment).check_moves()
            return wanted

        super().__init__(experiment.cost, lambda w: variant(w).section(experiment))
        self._variant = variant
        pattern = RUNS.replace("{experiment}", experiment.name)
        self.outputs = {file: pattern.replace("{file}", file) for file in experiment.files}
        self.log = f"results/logs/runs_{experiment.name}_{{settings}}_n{{n}}_{{first}}-{{stop}}.log"
        self.settings = {
            "function": experiment.function,
            "settings": lambda w: variant(w).settings(experiment, size(w)),
            "files": {
                file: {column: f"builtins.{kind.__name__}" for column, kind in schema.items()}
                for file, schema in experiment.files.items()
            },
            "section": experiment.section,
            "seed": lambda w: variant(w).config.seed,
            "n": size,
            "runs": span,
        }

    def _runtime(self, wildcards: Wildcards) -> int:
        margin = 1 if self._variant(wildcards).name == DEFAULT else OTHER_SETTINGS
        return minutes(margin * self.seconds(wildcards))
