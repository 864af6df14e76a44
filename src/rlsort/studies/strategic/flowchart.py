"""Figure 1 of Lin et al. (2020): Task 2, as these settings run it."""

from typing import Any

from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch, Polygon, Rectangle

from rlsort.analysis.colours import GREY
from rlsort.analysis.style import panels, save_figure
from rlsort.experiments.strategic.settings import PassRate, Task2Rules
from rlsort.pipeline.job import Job
from rlsort.problem.moves import ANY, Moves

WIDTH, HEIGHT = 3.3, 0.8
Point = tuple[float, float]


def _box(axes: Any, x: float, y: float, text: str, question: bool = False) -> None:
    if question:
        corners = [(x - WIDTH / 2, y), (x, y + 0.62), (x + WIDTH / 2, y), (x, y - 0.62)]
        axes.add_patch(Polygon(corners, facecolor="white", edgecolor=GREY))
    else:
        corner, shape = (x - WIDTH / 2, y - HEIGHT / 2), "round,pad=0,rounding_size=0.12"
        axes.add_patch(FancyBboxPatch(corner, WIDTH, HEIGHT, shape, fc="#EEEEEE", ec=GREY))
    axes.text(x, y, text, ha="center", va="center", size=8)


def _arrow(axes: Any, *points: Point, answer: str = "") -> None:
    axes.plot(*zip(*points[:-1], strict=True), color="black", linewidth=0.9)
    tip = {"arrowstyle": "-|>", "color": "black", "linewidth": 0.9, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", points[-1], points[-2], arrowprops=tip)
    (x, y), (next_x, _) = points[:2]
    offset = (0.1, -0.25) if x == next_x else (0.05 if next_x > x else -0.35, 0.08)
    axes.text(x + offset[0], y + offset[1], answer, size=8)


def flowchart(task: Task2Rules, passing: PassRate, lists: int, budget: int, moves: Moves) -> Figure:
    figure, (axes,) = panels(height=5.8, width=6.2)
    axes.set(xlim=(-2.7, 6.3), ylim=(0.4, 10.5))
    axes.set_axis_off()
    bound = f"n {task.bound_offset:+d}" if task.bound_offset else "n"
    if moves != ANY:
        axes.text(4, 10, "Each bound is then multiplied\nby the diameter ÷ (n − 1).", ha="center")
    undo = {
        "list": "Undo all of this list's updates",
        "episode": "Keep the updates\nof won episodes only",
        "none": "Keep the updates all the same",
    }
    most = "min({:,}, n!)" if task.episode_budget == "factorial" else "{:,}"
    won = f"{passing.success_rate:.0%} of the last {passing.window}"
    _box(axes, 0, 10, f"Training_Set ← {lists} random lists\nQ ← 0, bound ← {bound}")
    _box(
        axes,
        0,
        8.75,
        f"RL_Sort on the next list, for\nat most {most.format(budget)} episodes",
    )
    _box(axes, 0, 7.25, f"Won\n{won}?", question=True)
    _box(axes, 0, 5.75, "Keep the updates;\nthe list leaves Training_Set")
    _box(axes, 0, 4.25, "More lists in\nTraining_Set?", question=True)
    _box(axes, 0, 2.55, "Replay_Set empty,\nor iteration " + f"{task.iteration_budget}?", True)
    _box(axes, 0, 0.9, "Save Q, and\nwhy training stopped")
    _box(axes, 4, 7.25, undo[task.undo])
    _box(axes, 4, 5.75, "Add the list to Replay_Set")
    _box(axes, 4, 2.55, "Relax: bound ← bound + 1" if task.relax else "Keep the bound")
    _box(axes, 4, 0.9, "Training_Set ← Replay_Set\nReplay_Set ← empty")
    axes.add_patch(Rectangle((2.2, 1.95), 3.6, 1.5, fill=False, linestyle="--", edgecolor=GREY))
    axes.text(4, 3.2, "Goal-driven design", ha="center", va="center", size=8, color=GREY)
    _arrow(axes, (0, 9.6), (0, 9.15))
    _arrow(axes, (0, 8.35), (0, 7.87))
    _arrow(axes, (0, 6.63), (0, 6.15), answer="yes")
    _arrow(axes, (1.65, 7.25), (2.35, 7.25), answer="no")
    _arrow(axes, (4, 6.85), (4, 6.15))
    _arrow(axes, (0, 5.35), (0, 4.87))
    _arrow(axes, (4, 5.35), (4, 4.25), (1.65, 4.25))
    _arrow(axes, (-1.65, 4.25), (-2.4, 4.25), (-2.4, 8.75), (-1.65, 8.75), answer="yes")
    _arrow(axes, (0, 3.63), (0, 3.17), answer="no")
    _arrow(axes, (0, 1.93), (0, 1.3), answer="yes")
    _arrow(axes, (1.65, 2.55), (2.35, 2.55), answer="no")
    _arrow(axes, (4, 2.15), (4, 1.3))
    _arrow(axes, (5.65, 0.9), (6.15, 0.9), (6.15, 8.75), (1.65, 8.75))
    return figure


def stage(
    job: Job, task: Task2Rules, passing: PassRate, lists: int, budget: int, moves: Moves
) -> None:
    save_figure(flowchart(task, passing, lists, budget, moves), *job.outputs("figure1"))
