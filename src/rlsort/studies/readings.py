"""The variants that the default target runs: the fitted reading, and the ablation's cells."""

from collections.abc import Iterable

from rlsort.errors import InputError
from rlsort.studies.strategic.settings import CELLS
from rlsort.studies.variants import Counts, Variant

FITTED = "fitted"


class Readings:
    def __init__(self, default: Variant) -> None:
        self.default, changes = default, default.config.fitted
        self.fitted = None
        if changes != "skip":
            self.fitted = default.vary(FITTED, changes, " in the fitted reading")
            if any(self.fitted.counts(f) != default.counts(f) for f in ("trials", "sweeps")):
                raise InputError(
                    "fitted: it shares its sizes and its numbers of runs with the rest"
                )
        # The replicates of each cell, at each n.
        most = default.config.strategic.ablation.replicates
        self.ablation: Counts = {
            n: min(k, most) for n, k in default.counts("sweeps").items() if most
        }
        self.by_name = {variant.name: variant for variant in (default, self.fitted) if variant}
        self._cells: dict[str, Variant] = {}
        if self.ablation:
            self._add_cells(default, "", CELLS)
            if self.fitted:  # Only the cells that the paper's own claim needs.
                self._add_cells(self.fitted, f"{FITTED}_", ("relax_and_undo", "neither"))

    def _add_cells(self, reading: Variant, prefix: str, names: Iterable[str]) -> None:
        # Without relaxing, some lists never pass, and the budget sets the cost.
        budget = {"iteration_budget": self.default.config.strategic.ablation.iteration_budget}
        for name in names:
            task2 = CELLS[name] if CELLS[name]["relax"] else CELLS[name] | budget
            changes = {"strategic": {"task2": task2, "replicates": self.ablation}}
            cell = reading.vary(prefix + name, changes, " in the ablation")
            self.by_name[cell.name] = self._cells[cell.name] = cell

    def cell_files(self) -> dict[str, list[str]]:
        return {
            f"{name}.{file}": cell.files(file, self.ablation)
            for name, cell in self._cells.items()
            for file in ("iterations", "sweeps")
        }
