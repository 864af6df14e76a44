"""Deep Q-learning: the only code that imports JAX and Optax. See docs/deep.md."""

import os

# XLA reads this when JAX first computes. The networks are too small to gain from more threads,
# and with one the sums come in one order, so that a seed gives the same weights.
os.environ.setdefault("PJRT_NPROC", "1")
# Otherwise the first job would take most of a GPU's memory, and leave none for the second.
os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
