"""Classical sorts that count their comparisons and swaps."""

from collections.abc import Callable, Iterable


class Tally:
    """A list being sorted, and the work done on it so far."""

    def __init__(self, items: Iterable[int]) -> None:
        self.items = list(items)
        self.comparisons = 0
        self.swap_calls = 0
        self.swaps = 0  # Of two different positions, as the agent's always are.

    def less(self, a: int, b: int) -> bool:
        self.comparisons += 1
        return a < b

    def swap(self, i: int, j: int) -> None:
        self.swap_calls += 1
        self.swaps += i != j
        self.items[i], self.items[j] = self.items[j], self.items[i]


def quicksort(tally: Tally) -> None:
    """Lomuto's partition, around the last item."""
    items, parts = tally.items, [(0, len(tally.items) - 1)]
    while parts:
        low, high = parts.pop()
        if low < high:
            split = low
            for i in range(low, high):
                if tally.less(items[i], items[high]):
                    tally.swap(split, i)
                    split += 1
            tally.swap(split, high)
            parts += [(low, split - 1), (split + 1, high)]


def quicksort_hoare(tally: Tally) -> None:
    """Hoare's partition, around the middle item."""
    items, parts = tally.items, [(0, len(tally.items) - 1)]
    while parts:
        low, high = parts.pop()
        if low < high:
            pivot, i, j = items[(low + high) // 2], low, high
            while True:
                while tally.less(items[i], pivot):
                    i += 1
                while tally.less(pivot, items[j]):
                    j -= 1
                if i >= j:
                    break
                tally.swap(i, j)
                i, j = i + 1, j - 1
            parts += [(low, j), (j + 1, high)]


def selection_sort(tally: Tally) -> None:
    items = tally.items
    for i in range(len(items) - 1):
        least = i
        for j in range(i + 1, len(items)):
            if tally.less(items[j], items[least]):
                least = j
        tally.swap(i, least)


def bubble_sort(tally: Tally) -> None:
    """Stops after a pass with no swap."""
    items = tally.items
    for end in range(len(items) - 1, 0, -1):
        before = tally.swaps
        for i in range(end):
            if tally.less(items[i + 1], items[i]):
                tally.swap(i, i + 1)
        if tally.swaps == before:
            return


def optimal_sort(tally: Tally) -> None:
    """Send each item home. An item of 0..n-1 names its home, so nothing is compared."""
    for i in range(len(tally.items)):
        while tally.items[i] != i:
            tally.swap(i, tally.items[i])


SORTS: dict[str, Callable[[Tally], None]] = {
    "quicksort": quicksort,
    "quicksort_hoare": quicksort_hoare,
    "selection": selection_sort,
    "bubble": bubble_sort,
    "optimal": optimal_sort,
}
