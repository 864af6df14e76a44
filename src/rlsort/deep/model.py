"""A network with its weights: what it makes of a list, and its file."""

import time
from functools import partial
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import jax
import jax.numpy as jnp
import numpy as np

from rlsort.deep.flags import default_flags
from rlsort.deep.networks import NETWORKS, Weights, mlp
from rlsort.errors import InputError
from rlsort.problem.moves import ANY, Moves, checked_moves
from rlsort.problem.permutations import Array

FORMATS = ANY_SWAP, OTHER_MOVES = 1, 2  # A reader that knows only the first refuses the second.
QUICK = 4096  # The values of so few lists come too soon to be worth `wait_for`.


def wait_for(result: jax.Array) -> None:
    """JAX's own wait is deaf to Ctrl-C."""
    while not result.is_ready():  # type: ignore[attr-defined]
        time.sleep(0.001)


@partial(jax.jit, static_argnames="network")
def _values(network: str, weights: Weights, lists: jax.Array) -> jax.Array:
    return NETWORKS[network](weights, lists)


class Model(NamedTuple):
    network: str
    n: int  # The size that it was trained at.
    weights: Weights
    moves: Moves = ANY

    def __repr__(self) -> str:
        count = sum(part.size for part in self.weights.values())
        return f"Model(network={self.network!r}, n={self.n}, weights={count})"

    @default_flags()
    def q_values(self, lists: Array) -> Array:
        count, n = lists.shape
        if NETWORKS[self.network] is mlp and n != self.n:
            raise InputError(
                f"this {self.network} sorts lists of {self.n} items, and the list has {n}"
            )
        # JAX compiles anew for each number of rows, so let it see only a few.
        padded = np.zeros((max(8, 1 << (count - 1).bit_length()), n), np.int32)
        padded[:count] = lists
        values = _values(self.network, self.weights, padded)
        if count > QUICK:
            wait_for(values)
        return np.asarray(values)[:count]

    @default_flags()
    def save(self, path: Path) -> None:
        arrays = {"format": ANY_SWAP, "network": self.network, "n": self.n, **self.weights}
        if self.moves != ANY:
            arrays |= {"format": OTHER_MOVES, "moves": np.array(self.moves)}
        with path.open("wb") as file:
            np.savez(file, allow_pickle=False, **jax.device_get(arrays))


@default_flags()
def load(path: Path | str) -> Model:
    """Open a file of weights, without pickle."""
    try:
        with Path(path).open("rb") as file:
            arrays = dict(np.load(file, allow_pickle=False))
        version, network, n = (arrays.pop(name).item() for name in ("format", "network", "n"))
        if version in FORMATS:
            moves = checked_moves(arrays.pop("moves").tolist()) if version == OTHER_MOVES else ANY
            weights = {name: jnp.asarray(part) for name, part in arrays.items()}
            model = Model(network, n, weights, moves)
            model.q_values(np.arange(n)[None])  # Fails unless the arrays fit together.
            return model
    except (BadZipFile, EOFError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path} is cut short or is not an rlsort network") from error
    raise InputError(f"{path} has network format {version}. Upgrade rlsort.")
