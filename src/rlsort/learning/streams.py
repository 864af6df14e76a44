"""Random streams that depend on a run's identity, never on when or where it runs."""

import hashlib
from functools import cache

import numpy as np

from rlsort.errors import InputError

KNOWN_DRAWS = [
    1586, 4743969752120038491, 2, 3, 517, 619, 108, 20067, 35547, 0, 1, 3, 2, 0, 1, 3, 2, 850,
]  # fmt: skip


@cache
def _check_numpy() -> None:
    """NumPy may change what these methods draw, and old and new results would then mix."""
    rng = np.random.default_rng(2020)
    draws = [
        *[rng.integers(1, 40320), rng.integers(2**63), *rng.integers(5, size=2)],
        *[*rng.choice(719, 3, replace=False), *rng.choice(40319, 2, replace=False)],
        *[*rng.permutation(4), *rng.permuted(np.arange(4)), int(1000 * rng.random())],
    ]
    if draws != KNOWN_DRAWS:
        raise InputError(
            f"NumPy {np.__version__} draws other random numbers than rlsort's results rest on. "
            "Install the version in envs/requirements.lock."
        )


def stream(seed: int, *identity: str | int) -> np.random.Generator:
    """For example `stream(2020, "transfer", n, trial, "nontransfer", "sweep")`."""
    _check_numpy()
    name = "/".join(map(str, (seed, *identity)))
    return np.random.default_rng(int.from_bytes(hashlib.sha256(name.encode()).digest()))
