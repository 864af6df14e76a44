"""The variants that the default target runs: both readings, and the ablation's cells under each."""

from collections.abc import Iterable
from typing import Any

from rlsort.analysis.readings import FITTED, WRITTEN
from rlsort.errors import InputError, plain_errors
from rlsort.experiments.experiment import Experiment
from rlsort.experiments.strategic.experiment import TASK_1, TASK_2
from rlsort.experiments.strategic.settings import REWARDS
from rlsort.experiments.transfer.experiment import ALGORITHM_2
from rlsort.problem.moves import ANY
from rlsort.studies.strategic.settings import BOTH_DEVICES, CELLS, CONTROL_SWEEPS
from rlsort.variants.batches import Batches
from rlsort.variants.checks import check_parts
from rlsort.variants.selected import Selected
from rlsort.variants.variant import DEFAULT, Variant, vary

ROUNDS_IN_A_TRIAL = 20  # Roughly.


def ablation_cells(reading: Variant) -> dict[str, Variant]:
    """Task 2 with both of the paper's devices, and its controls."""
    section = reading.config.strategic
    if not (most := section.ablation.replicates):
        return {}
    counts = {"replicates": {n: min(count, most) for n, count in reading.counts(TASK_2).items()}}
    cells: dict[str, dict[str, Any]] = {BOTH_DEVICES: {"task2": CELLS[BOTH_DEVICES]}}
    for name, task in section.ablation.controls().items():
        cells[name] = {"task2": task, "sweeps": min(section.sweeps, CONTROL_SWEEPS)}
    changes = {f"{reading.name}_{name}": {"strategic": cells[name] | counts} for name in cells}
    return dict(zip(cells, vary(reading, changes, where="in the ablation"), strict=True))


def require_the_papers_rewards(variants: Iterable[Variant]) -> None:
    if any(not set(REWARDS) <= set(variant.config.strategic.rewards) for variant in variants):
        raise InputError(
            "The paper's tables and figures need both delayed and immediate in strategic.rewards. "
            "The target `compare` takes any rewards, with compare.study set to strategic."
        )


def require_any_swap(target: str, reason: str, *sections: Any) -> None:
    if any(section.moves != ANY for section in sections):
        raise InputError(
            f"The target `{target}` needs `moves: any`, since {reason}. "
            "The target `compare` runs the papers' experiments and the race under any moves."
        )


class Replication:
    def __init__(self, config: Any) -> None:
        check_parts(config.parts())
        self.default = Variant(DEFAULT, config)
        self.readings = {WRITTEN: self.default}
        # It was fitted to the published numbers, which say nothing about other moves.
        if config.fitted != "skip" and config.transfer.moves == config.strategic.moves == ANY:
            (fitted,) = vary(self.default, {FITTED: config.fitted}, where="in the fitted reading")
            if any(fitted.counts(e) != self.default.counts(e) for e in (ALGORITHM_2, TASK_2)):
                raise InputError(
                    "fitted: it shares its sizes and its numbers of runs with the rest"
                )
            self.readings[FITTED] = fitted
        self._cells = {name: ablation_cells(reading) for name, reading in self.readings.items()}
        self._every_cell = [cell for cells in self._cells.values() for cell in cells.values()]
        self.variants = [*self.readings.values(), *self._every_cell]
        self._batches = Batches(self.variants)

    def batches(self, reading: str, *experiments: Experiment) -> dict[str, list[str]]:
        """That reading's batches, by metrics file."""
        return {
            file: self._batches.files(self.readings[reading], experiment, file)
            for experiment in experiments
            for file in experiment.files
        }

    @plain_errors()
    def strategic_batches(self, reading: str) -> dict[str, list[str]]:
        require_the_papers_rewards([self.readings[reading]])
        return self.batches(reading, TASK_1, TASK_2)

    def fitted_files(self, study: str, *files: str) -> dict[str, list[str]]:
        """Those metrics under the fitted reading, or no files if there is none."""
        exists = FITTED in self.readings
        return {f"fitted_{f}": [f"results/{study}/fitted/{f}.parquet"] * exists for f in files}

    def cells(self) -> dict[str, dict[str, Selected]]:
        return {
            reading: {name: cell.selected([TASK_2]) for name, cell in cells.items()}
            for reading, cells in self._cells.items()
        }

    def cell_inputs(self) -> dict[str, list[str]]:
        return self._batches.inputs(self._every_cell, [TASK_2])

    def rows(self) -> int:
        """Roughly how many rows of metrics a reading has."""
        strategic = self.default.section(TASK_1)
        trials, replicates = (sum(self.default.counts(e).values()) for e in (ALGORITHM_2, TASK_1))
        in_a_replicate = len(strategic.rewards) * (strategic.lists + strategic.sweeps)
        return int(ROUNDS_IN_A_TRIAL * trials + in_a_replicate * replicates)
