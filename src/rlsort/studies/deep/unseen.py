"""The stage that has `equivariant` sort long lists, trained and untrained."""

from collections.abc import Iterator

import numpy as np

from rlsort.deep import model
from rlsort.deep.networks import initial_weights, random_weights
from rlsort.learning.evaluation import measure_agent
from rlsort.learning.settings import Policy
from rlsort.learning.streams import stream
from rlsort.pipeline.job import Job
from rlsort.problem.permutations import Array, fewest_swaps, random_lists
from rlsort.schema import Row, Schema, Span
from rlsort.studies.deep.settings import Unseen

UNSEEN: Schema = {
    "trial": int,
    "items": int,
    "lists": int,
    "capped_lists": int,
    "mean_swaps": float,
    "optimal_swaps": float,
}
CONTROL_LISTS = 8  # A network that fails does so on every list, and at great length.


def sort(network: model.Model, lists: Array, rng: np.random.Generator) -> Row:
    count, items = lists.shape
    swept = measure_agent(network, items, Policy(greedy_probability=1, cap=2 * items), rng, lists)
    return {
        "items": items,
        "lists": count,
        "capped_lists": swept.unsorted,
        "mean_swaps": swept.mean_swaps,
        "optimal_swaps": fewest_swaps(lists).mean(),
    }


def controls(
    like: model.Model, hidden: list[int], count: int, rng: np.random.Generator
) -> Iterator[tuple[str, model.Model]]:
    """The network as training finds it, and `count` whose every weight is standard normal."""
    start = initial_weights(like.network, like.n, hidden, rng)
    yield "untrained", like._replace(weights=start)
    for _ in range(count):
        yield "random", like._replace(weights=random_weights(start, rng))


def stage(job: Job, seed: int, settings: Unseen, hidden: list[int], runs: Span) -> None:
    trained, others = [], []
    for trial in job.runs(runs):
        network, rng = model.load(job.cached(trial=trial)), stream(seed, "deep", "unseen", trial)
        lists = random_lists(settings.items, settings.lists, rng)
        trained.append({"trial": trial} | sort(network, lists, rng))
        for name, control in controls(network, hidden, settings.random_networks, rng):
            row = sort(control, lists[:CONTROL_LISTS], rng)
            others.append({"weights": name, "trial": trial} | row)
    job.write("unseen", trained, UNSEEN)
    job.write("untrained", others, {"weights": str} | UNSEEN)
