"""The chain from n - 1 to n: train, pass what was learned to one item more, and train again."""

from collections.abc import Callable, Iterator


def climb[Learned, Outcome](
    start: Learned,
    steps: int,
    train: Callable[[Learned], Outcome],
    inherit: Callable[[Learned], Learned],
) -> Iterator[Outcome]:
    """Train `start` in place, and then each of `steps` larger ones that `inherit` makes."""
    yield train(start)
    for _ in range(steps):
        start = inherit(start)
        yield train(start)
