"""What the `strategic:` section of the config adds to the settings of both tasks."""

from typing import Annotated, Any

from pydantic import Field

from rlsort.experiments.strategic.settings import StrategicSettings
from rlsort.schema import Count, Settings, Whole

# The 2 × 2 control for the paper's two devices: each cell's settings of Task 2.
CELLS: dict[str, dict[str, Any]] = {
    "relax_and_undo": {"relax": True, "undo": "list"},
    "no_relaxing": {"relax": False, "undo": "list"},
    "no_undoing": {"relax": True, "undo": "none"},
    "neither": {"relax": False, "undo": "none"},
}
CLAIMED_CELLS = ("relax_and_undo", "neither")  # All that the paper's own claim needs.


class Ablation(Settings):
    """Task 2 without relaxing, without undoing, and without either."""

    replicates: Annotated[Whole, Field(ge=0, le=100_000)] = 12
    iteration_budget: Count = 10


class StrategicStudy(StrategicSettings):
    ablation: Ablation = Field(default_factory=Ablation)
