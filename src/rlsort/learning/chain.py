"""The chain from n - 1 to n: train, pass what was learned to one item more, and train again."""

from collections.abc import Callable, Iterator
from typing import TypeVar

Learned = TypeVar("Learned")
Outcome = TypeVar("Outcome")


def climb(
    start: Learned,
    sizes: range,
    train: Callable[[Learned], Outcome],
    inherit: Callable[[Learned], Learned],
) -> Iterator[Outcome]:
    """`start` is for the first size. `train` works in place, and `inherit` makes the next."""
    for n in sizes:
        if n > sizes[0]:
            start = inherit(start)
        yield train(start)
