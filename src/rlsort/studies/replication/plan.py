"""The variants that the default target runs: both readings, and the ablation's cells under each."""

from collections.abc import Iterable
from typing import Any

from rlsort.analysis.readings import FITTED, WRITTEN
from rlsort.errors import InputError
from rlsort.experiments.experiment import Experiment
from rlsort.experiments.strategic.experiment import TASK_1, TASK_2
from rlsort.experiments.transfer.experiment import ALGORITHM_2
from rlsort.studies.strategic.settings import CELLS
from rlsort.variants.batches import Batches
from rlsort.variants.checks import check_own_code
from rlsort.variants.selected import Selected
from rlsort.variants.variant import DEFAULT, Variant, vary

ROUNDS_IN_A_TRIAL = 20  # Roughly.


def _cells(reading: Variant, names: Iterable[str], ablation: Any) -> dict[str, Variant]:
    if not ablation.replicates:
        return {}
    counts = {n: min(count, ablation.replicates) for n, count in reading.counts(TASK_2).items()}
    # Without relaxing, some lists never pass, and the budget sets the cost.
    budget = {"iteration_budget": ablation.iteration_budget}
    tasks = {name: CELLS[name] | ({} if CELLS[name]["relax"] else budget) for name in names}
    changes = {
        f"{reading.name}_{name}": {"strategic": {"task2": task, "replicates": counts}}
        for name, task in tasks.items()
    }
    return dict(zip(tasks, vary(reading, changes, where="in the ablation"), strict=True))


class Replication:
    def __init__(self, config: Any) -> None:
        check_own_code(config)
        self.default, ablation = Variant(DEFAULT, config), config.strategic.ablation
        self.readings = {WRITTEN: self.default}
        self._cells = {WRITTEN: _cells(self.default, CELLS, ablation)}
        if config.fitted != "skip":
            (fitted,) = vary(self.default, {FITTED: config.fitted}, where="in the fitted reading")
            if any(fitted.counts(e) != self.default.counts(e) for e in (ALGORITHM_2, TASK_2)):
                raise InputError(
                    "fitted: it shares its sizes and its numbers of runs with the rest"
                )
            self.readings[FITTED] = fitted
            # Only the cells that the paper's own claim needs.
            self._cells[FITTED] = _cells(fitted, ("relax_and_undo", "neither"), ablation)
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
        return int(
            ROUNDS_IN_A_TRIAL * trials + 2 * (strategic.lists + strategic.sweeps) * replicates
        )
