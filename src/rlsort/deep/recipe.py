"""A network's own settings. This module needs no JAX, so that any run can check them."""

from importlib.util import find_spec
from typing import Annotated, Literal

from pydantic import Field

from rlsort.errors import InputError
from rlsort.schema import Count, Settings, Share

Small = Annotated[Count, Field(le=4096)]
Hidden = Annotated[tuple[Small, ...], Field(max_length=8)]


class Recipe(Settings):
    algorithm: Literal["q_learning", "double_q"]
    alpha: Annotated[Share, Field(gt=0)]  # Adam's rate.
    hidden: Hidden
    environments: Small  # Episodes that are played side by side.
    gradient_steps: Small  # After each swap in all of them.
    minibatch: Small
    tau: Annotated[Share, Field(gt=0)]  # How far the target network follows at each step.
    replay: Annotated[Count, Field(le=10**7)]  # The swaps that are remembered.
    imitation_steps: Annotated[Count, Field(le=10**5)]  # When it inherits.


def require_extra() -> None:
    if not all(map(find_spec, ("jax", "optax"))):
        raise InputError(
            "Networks need JAX and Optax, which are the extra `deep`. "
            "In rlsort's folder, run: pip install '.[deep]'"
        )
