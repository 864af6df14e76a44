"""The numbers of Lin, Jwo, Lee and Lo (2020), used only for comparison.

"Empirical explorations of strategic reinforcement learning: a case study in the sorting problem",
Proc. Estonian Acad. Sci. 69(3), 186-196, doi:10.3176/proc.2020.3.02.
"""

import pandas as pd

LISTS = 40

# Table 1: mean episodes.
EPISODES = {
    (6, "delayed"): 256.5,
    (6, "immediate"): 114.7,
    (7, "delayed"): 1061.1,
    (7, "immediate"): 314.4,
    (8, "delayed"): 5919.4,
    (8, "immediate"): 1297.6,
}

# Tables 2-4: successes in each iteration. The failures are the lists that remain.
SUCCESSES = {
    (6, "delayed"): (11, 13, 14, 2),
    (6, "immediate"): (14, 13, 12, 1),
    (7, "delayed"): (15, 13, 5, 4, 2, 1),
    (7, "immediate"): (14, 10, 13, 3),
    (8, "delayed"): (12, 7, 6, 4, 7, 1, 3),
    (8, "immediate"): (13, 7, 12, 4, 4),
}

# Table 5.
SORTING = {
    (6, "delayed"): {"max": 123.24, "mean": 11.06},
    (6, "immediate"): {"max": 18.48, "mean": 5.03},
    (6, "quicksort"): {"max": 15, "mean": 10.3},
    (7, "delayed"): {"max": 87.9, "mean": 10.19},
    (7, "immediate"): {"max": 30.54, "mean": 6.67},
    (7, "quicksort"): {"max": 21, "mean": 13.49},
    (8, "delayed"): {"max": 126.38, "mean": 11.88},
    (8, "immediate"): {"max": 46.96, "mean": 9.18},
    (8, "quicksort"): {"max": 28, "mean": 20.49},
}


def iteration(n: int, reward: str, number: int) -> dict[str, int]:
    """A row of Tables 2-4. Empty if the paper has none."""
    successes = SUCCESSES.get((n, reward), ())
    if number > len(successes):
        return {}
    return {"successes": successes[number - 1], "failures": LISTS - sum(successes[:number])}


def rows() -> pd.DataFrame:
    """Every number of Tables 1-5, one in each row."""
    every: list[tuple[object, ...]] = [
        (1, *key, None, "episodes", mean) for key, mean in EPISODES.items()
    ]
    every += [
        (n - 4, n, reward, number, measure, count)
        for (n, reward), successes in SUCCESSES.items()
        for number in range(1, len(successes) + 1)
        for measure, count in iteration(n, reward, number).items()
    ]
    every += [(5, *key, None, *cell) for key, row in SORTING.items() for cell in row.items()]
    columns = ["table", "n", "method", "iteration", "measure", "value"]
    return pd.DataFrame(every, columns=columns).astype({"iteration": "Int64"})
