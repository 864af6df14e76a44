"""The small picture that opens the page: an agent that learns to sort one list."""

import numpy as np
import pandas as pd

from rlsort.analysis.colours import GREY, LOOKS
from rlsort.analysis.style import panels, save_figure
from rlsort.learning.agent import Task
from rlsort.learning.rl_sort import EPISODE, RLSort
from rlsort.learning.settings import Learner
from rlsort.learning.streams import stream
from rlsort.learning.table import QTable
from rlsort.pipeline.job import Job
from rlsort.problem.permutations import fewest_swaps, rank

ITEMS, EPISODES, WINDOW = np.array([3, 4, 5, 1, 0, 2]), 400, 20
LABELS = {"immediate": "rewarded for each good swap", "delayed": "rewarded only at the end"}


def stage(job: Job, seed: int) -> None:
    figure, (axes,) = panels(height=2.4, width=4.6)
    n, learner = len(ITEMS), Learner(episode_budget=EPISODES)
    for reward, label in LABELS.items():
        task, history = (
            Task(n, learner, reward, bound=n * n, window=EPISODES),
            np.empty(EPISODES, EPISODE),
        )
        RLSort(QTable(n), task)(int(rank(ITEMS)), stream(seed, "picture", reward), history)
        swaps = pd.Series(history["swaps"], range(1, EPISODES + 1))
        axes.plot(swaps.rolling(WINDOW, min_periods=1).mean(), color=LOOKS[reward][0], label=label)
    axes.axhline(fewest_swaps(ITEMS), color=GREY, linestyle=":", label="the fewest possible")
    axes.set(
        xlabel="Attempts at the list (episodes)", ylabel=f"Swaps, mean of {WINDOW}", ylim=(0, 56)
    )
    axes.set_yticks(range(0, 41, 10))
    axes.legend(loc="upper right", borderaxespad=0, labelspacing=0.2)
    save_figure(figure, *job.outputs("picture"))
