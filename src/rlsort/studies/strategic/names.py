"""File names, numbered as in the paper."""

from collections.abc import Sequence

TITLE = "Lin et al. (2020): rewards and strategies"
PAPER_SIZES = (6, 7, 8)
LABELS = {"delayed": "Pure-delayed reward", "immediate": "Immediate reward"}


def iterations_table(n: int) -> str:
    return f"table{n - 4}" if n in PAPER_SIZES else f"table_n{n}"


def episodes_figure(n: int) -> str:
    return f"figure{n - 4}" if n in PAPER_SIZES else f"figure_episodes_n{n}"


def sweeps_figure(n: int) -> str:
    return f"figure{n - 1}" if n in PAPER_SIZES else f"figure_sweeps_n{n}"


def tables(sizes: Sequence[int]) -> list[str]:
    return ["table1", *map(iterations_table, sizes), "table5", "table5_swaps"]


def figures(sizes: Sequence[int]) -> dict[str, str]:
    """Each figure's name, and the name of its caption."""
    return {
        "figure1": "flowchart",
        **dict.fromkeys(map(episodes_figure, sizes), "episodes"),
        **dict.fromkeys(map(sweeps_figure, sizes), "sweeps"),
        "learning_curves": "learning_curves",
    }
