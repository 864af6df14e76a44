"""JAX's flags, as the networks need them."""

from collections.abc import Iterator
from contextlib import contextmanager

import jax


@contextmanager
def default_flags() -> Iterator[None]:
    """Those that would change a value or refuse our code. The user's own hold again afterwards."""
    with (
        jax.enable_x64(False),
        jax.disable_jit(False),
        jax.default_matmul_precision(None),
        jax.numpy_dtype_promotion("standard"),
        jax.numpy_rank_promotion("allow"),
        jax.transfer_guard("allow"),
        jax.no_tracing(False),
    ):
        yield
