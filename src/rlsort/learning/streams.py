"""Random streams that depend on a run's identity, never on when or where it runs."""

import hashlib

import numpy as np


def stream(seed: int, *identity: str | int) -> np.random.Generator:
    """For example `stream(2020, "transfer", n, trial, "nontransfer", "sweep")`."""
    name = "/".join(map(str, (seed, *identity)))
    return np.random.default_rng(int.from_bytes(hashlib.sha256(name.encode()).digest()))
