"""Each call of docs/library.md, on a small and a large input, once its kernels are loaded."""

import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path

import gymnasium
import numpy as np

import rlsort
from benchmarks.kernels import SEED
from benchmarks.printing import table
from rlsort.analysis.verdicts import short
from rlsort.problem.permutations import Array

SIZES = 5, 9
STEPS, LISTS = 20_000, 4096
Calls = dict[str, Callable[[], object]]


def send_home(lists: Array) -> Array:
    i, j = np.triu_indices(lists.shape[1], 1)
    return (lists[:, i] == j) * 1.0 + (lists[:, j] == i)


def calls(n: int, file: Path) -> Calls:
    items, seeded = list(range(n, 0, -1)), {"seed": SEED}
    trained = rlsort.run_task2(n, **seeded).tables["immediate"]
    source = rlsort.run_trial(n - 1, **seeded).tables["transfer"]
    rlsort.save(trained, file)
    races = [rlsort.race(5, 30 * (n - 4), mapping=name, **seeded) for name in ("none", "project")]
    return {
        "QTable": lambda: rlsort.QTable(n),
        "dense, written": lambda: (trained.dense(), trained.written()),
        "q_values, best_swaps": lambda: (trained.q_values(items), trained.best_swaps(items)),
        "rank_of, list_of": lambda: rlsort.list_of(rlsort.rank_of(items), n),
        "train": lambda: rlsort.train(rlsort.QTable(n), items, **seeded),
        "transfer": lambda: rlsort.transfer(source),
        "transfer, by project": lambda: rlsort.transfer(source, "project"),
        "transfer, by ensemble": lambda: rlsort.transfer(source, "ensemble"),
        "evaluate": lambda: rlsort.evaluate(trained, **seeded),
        "evaluate, on 1,000 lists": lambda: rlsort.evaluate(trained, sample=1000, **seeded),
        "evaluate, of a function": lambda: rlsort.evaluate(send_home, n=n, **seeded),
        "sort": lambda: list(rlsort.sort(trained, items, **seeded)),
        "save": lambda: rlsort.save(trained, file),
        "load": lambda: rlsort.load(file),
        "run_trial": lambda: rlsort.run_trial(n, **seeded),
        "run_task1": lambda: rlsort.run_task1(n, **seeded),
        "run_task2": lambda: rlsort.run_task2(n, **seeded),
        "race, of one trial": lambda: rlsort.race(n, 1, mapping="project", **seeded),
        "gain, of 30 and of 150 trials": lambda: rlsort.gain(*races),
    }


def seconds(call: Callable[[], object]) -> float:
    first = timeit.timeit(call, number=1)
    return first if first > 1 else min(timeit.repeat(call, number=1, repeat=3))


def gymnasium_rates(n: int) -> list[str]:
    rng, name = np.random.default_rng(SEED), "rlsort.gym:Sorting-v0"
    env, many = gymnasium.make(name, n=n).unwrapped, gymnasium.make_vec(name, LISTS, n=n)
    actions = rng.integers(env.action_space.n, size=STEPS).tolist()
    batches = rng.integers(env.action_space.n, size=(200, LISTS))

    def play() -> None:
        env.reset(seed=SEED)
        for action in actions:
            if any(env.step(action)[2:4]):
                env.reset()

    many.reset(seed=SEED)
    together = seconds(lambda: [many.step(batch)[1][0] for batch in batches])
    return [short(1e6 * seconds(play) / STEPS), short(batches.size / together / 1e6)]


def time_library() -> None:
    with tempfile.TemporaryDirectory() as folder:
        small, large = (calls(n, Path(folder, f"{n}.npy")) for n in SIZES)
        rows = ([k, *(short(1e3 * seconds(at[k])) for at in (small, large))] for k in small)
        table(f"Call, in ms | n = {SIZES[0]} | n = {SIZES[1]}", rows)
    table(
        "Gymnasium | µs a step | Million steps a second, as a vector",
        ([f"n = {n}", *gymnasium_rates(n)] for n in (8, 30)),
    )
