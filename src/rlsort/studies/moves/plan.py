"""The variants that the `moves` target runs, and its jobs on pair tables."""

from importlib.metadata import distributions
from typing import Any

from rlsort.experiments.experiment import Experiment
from rlsort.experiments.strategic.experiment import TASK_1, TASK_2
from rlsort.experiments.strategic.settings import REWARDS
from rlsort.experiments.transfer.experiment import ALGORITHM_2
from rlsort.files import slug
from rlsort.problem.similarities import PLACED
from rlsort.studies.moves.arms import Signal, Tested
from rlsort.studies.moves.names import AS_IN_PAPER, EXACT, NO_LOOP_PAYS, SUITED
from rlsort.studies.moves.settings import MovesSettings, Problem
from rlsort.variants.batches import Batches
from rlsort.variants.variant import Variant, vary

BATCH = 5  # Runs in one job, were n 8.


def problems(own: MovesSettings) -> dict[str, tuple[str, Problem]]:
    """Each with its name, by a name for its files."""
    return {slug(name): (name, each) for name, each in own.problems.items() if each != "skip"}


def peer_version() -> str | None:
    """It is a setting of the jobs, so that installing rustworkx reruns them."""
    return next((package.version for package in distributions(name="rustworkx")), None)


def solving_seconds(problem: Problem, lists: int) -> float:
    return float((problem.size / 36) ** 3 * (10 + lists / 6))


class MovesStudy:
    def __init__(self, default: Variant) -> None:
        self._default, self._own = default, default.config.moves_study
        self._runs: list[tuple[Variant, list[Experiment]]] = []
        sets = {name: suited for name, suited in self._own.sets.items() if suited != "skip"}
        self.tested = [self._both_papers(moves) for moves in sets]
        self.signals = [
            self._signal(moves, role, similarity, reward)
            for moves, suited in sets.items()
            for role, (similarity, reward) in {
                AS_IN_PAPER: (PLACED, "immediate"),
                NO_LOOP_PAYS: (PLACED, "potential"),
                SUITED: (suited, "immediate"),
                EXACT: ("optimum", "immediate"),
            }.items()
        ]
        self.variants = [variant for variant, _ in self._runs]

    def _variant(self, name: str, experiments: list[Experiment], changes: Any) -> Variant:
        own = self._own
        usual = {
            "learner.similarity": PLACED,
            "transfer": {"sizes": own.sizes, "trials": own.trials},
            "transfer.source.chain_start": 3,
            "strategic": {"sizes": own.sizes, "replicates": own.replicates, "sweeps": own.sweeps},
            "strategic.task2.iteration_budget": own.iteration_budget,
            "strategic.rewards": REWARDS,
        }
        (variant,) = vary(self._default, {name: usual | changes}, where="in `moves`", batch=BATCH)
        self._runs.append((variant, experiments))
        return variant

    def _both_papers(self, moves: str) -> Tested:
        variant = self._variant(moves, [ALGORITHM_2, TASK_1, TASK_2], {"moves": moves})
        transfer, strategic = variant.selected([ALGORITHM_2]), variant.selected([TASK_1, TASK_2])
        return Tested(moves=moves, transfer=transfer, strategic=strategic)

    def _signal(self, moves: str, role: str, similarity: str, reward: str) -> Signal:
        changes = {
            "moves": moves,
            "learner.similarity": similarity,
            "strategic.sizes": self._own.sizes[-1:],
            "strategic.rewards": [REWARDS[0], reward],
        }
        variant = self._variant(f"{moves}_{slug(role)}", [TASK_1], changes)
        task = variant.config.strategic.task_1()
        return Signal(moves=moves, role=role, task=task, rows=variant.selected([TASK_1]))

    def inputs(self) -> dict[str, list[str]]:
        batches = Batches(self.variants, use_kept=lambda *_: False)
        every = (batches.inputs([variant], experiments) for variant, experiments in self._runs)
        return {name: files for inputs in every for name, files in inputs.items()}
