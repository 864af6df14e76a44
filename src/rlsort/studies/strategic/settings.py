"""What the `strategic:` section of the config adds to the settings of both tasks."""

from typing import Annotated, Any

from pydantic import Field

from rlsort.experiments.strategic.settings import REWARDS, StrategicSettings
from rlsort.schema import Count, Settings, Whole

BOTH_DEVICES = "relax_and_undo"
# Task 2 with each of the paper's two devices and without it, all from the paper's tight bound.
CELLS: dict[str, dict[str, Any]] = {
    BOTH_DEVICES: {"relax": True, "undo": "list"},
    "no_relaxing": {"relax": False, "undo": "list"},
    "no_undoing": {"relax": True, "undo": "none"},
    "neither": {"relax": False, "undo": "none"},
}
CONTROLS = {reward: f"fixed_bound_for_{reward}" for reward in REWARDS}
CONTROL_SWEEPS = 10  # Sweeps of one table differ far less than replicates do.
Offset = Annotated[Whole, Field(ge=-2, le=10**6)]


class FixedBounds(Settings):
    """Each is n + this. They sorted best under another seed, in configs/best_bound.yaml."""

    delayed: Offset = 2
    immediate: Offset = 3


class Ablation(Settings):
    """Task 2 without the paper's two devices."""

    replicates: Annotated[Whole, Field(ge=0, le=100_000)] = 100
    fixed_bounds: FixedBounds = Field(default_factory=FixedBounds)
    iteration_budget: Count = 10

    def controls(self) -> dict[str, dict[str, Any]]:
        """For each reward: one pass over the lists, at its best bound, with no undoing."""
        one_pass = CELLS["neither"] | {"iteration_budget": 1}
        return {CONTROLS[reward]: one_pass | {"bound_offset": k} for reward, k in self.fixed_bounds}

    def tight_cells(self) -> dict[str, dict[str, Any]]:
        """Without relaxing, some lists never pass, and the budget sets the cost."""
        budget = {"iteration_budget": self.iteration_budget}
        return {name: task | ({} if task["relax"] else budget) for name, task in CELLS.items()}


class StrategicStudy(StrategicSettings):
    ablation: Ablation = Field(default_factory=Ablation)
