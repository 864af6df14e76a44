"""Learning the moves to go from the win alone, by temporal differences."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numba import float32, int64, uint32, uint64

from rlsort.learning.compiled import Counter, check_signals, inline, kernel
from rlsort.learning.pair_table.symmetry import average_over_symmetries
from rlsort.learning.pair_table.table import Board, PairTable, PairWeights
from rlsort.learning.pair_table.values import (
    changes_by_move,
    exchange,
    is_home,
    placement,
    shuffle,
    start_pull,
    swaps_in,
    value_of,
    winning_move,
)
from rlsort.learning.policy import GOLDEN, exploring_below, splitmix64
from rlsort.problem.moves import MoveSet
from rlsort.problem.permutations import Array

FIRST_RATE, LAST_RATE, STAGES = 0.5, 0.05, 100
SINGLES_SHARE = 0.7  # Of each correction. They are few, so they learn the broad shape quickly.
EXPLORING = exploring_below(0.95)
LONGEST_WALK = 100  # Times the distance that a random list's items have to go in all.
# By default each placement gets this many updates for each move that an item is from home,
UPDATES_PER_PLACEMENT, LEAST_DISTANCE = 1000, 4  # but no fewer than at this distance.
REVERSING_EFFORT = 3  # A reversal changes more placements, and so its weights settle later.
MOST_LOOK_UPS = 5 * 10**10  # By default. It binds only where the moves are many or long.


class Lesson(NamedTuple):
    rate: float
    updates: int
    typical: int  # The distance that a random list's items have to go in all.


@inline
def _below(count: int, bits: Counter) -> Any:
    return int64((bits >> uint64(32)) * uint64(count) >> uint64(32))


@inline
def _misplaced(items: Array) -> int:
    count = 0
    for position in range(len(items)):
        count += not is_home(items, position)
    return count


@inline
def _pay(weights: PairWeights, items: Array, a: int, skipped: int, amount: Any) -> None:
    """Add to the weights of position a's placement with each other one that can learn."""
    own = placement(items, a, a)
    for b in range(len(items)):
        if b != a and b != skipped and not (is_home(items, a) & is_home(items, b)):
            other = placement(items, b, b)
            weights.pairs[own, other] += amount
            weights.pairs[other, own] += amount


@inline
def _correct(weights: PairWeights, items: Array, pull: Array, error: float) -> Any:
    """Raise the list's value by `error`. Returns what each of its pair weights is now owed.

    Placements at home learn nothing, alone or with each other, so the sorted list stays at 0.
    """
    n, misplaced = len(items), _misplaced(items)
    pairs = misplaced * (misplaced - 1) // 2 + misplaced * (n - misplaced)
    single = float32(error * SINGLES_SHARE / misplaced)
    owed = float32(error * (1 - SINGLES_SHARE) / pairs)
    for position in range(n):
        own = placement(items, position, position)
        if is_home(items, position):
            pull[own] += owed * float32(misplaced)
        else:
            weights.singles[own] += single
            pull[own] += single + owed * float32(n - 1)
    return owed


@inline
def _move(
    weights: PairWeights, board: Board, items: Array, pull: Array, action: int, owed: Any
) -> None:
    """Paying all n² pair weights at each update would be slow, so a pair is paid as it parts.

    `owed` is the running total. A pair that forms is charged what that was before it did.
    """
    first, last = board.pairs[action, 0], board.pairs[action, 1]
    for k in range(swaps_in(board, first, last)):
        i, j = first + k, last - k
        _pay(weights, items, i, i, owed)
        _pay(weights, items, j, i, owed)
        exchange(weights, items, pull, i, j)
        _pay(weights, items, i, i, -owed)
        _pay(weights, items, j, i, -owed)


@kernel
def _play(
    weights: PairWeights,
    board: Board,
    lesson: Lesson,
    counter: Counter,
    items: Array,
    pull: Array,
    changes: Array,
) -> None:
    left = lesson.updates
    while left:
        check_signals()
        for position in range(len(items)):
            items[position] = position
        counter += GOLDEN
        walk = int((LONGEST_WALK * lesson.typical) ** (_below(2**20, splitmix64(counter)) / 2**20))
        for _ in range(walk):
            counter += GOLDEN
            shuffle(board, items, _below(len(changes), splitmix64(counter)))
        start_pull(weights, items, pull)
        owed = float32(0)
        for _ in range(min(2 * walk, lesson.typical + 1, left)):
            if not _misplaced(items):
                break
            changes_by_move(weights, board, items, pull, owed, changes)
            value, action, ahead = value_of(weights, items, pull), winning_move(board, items), 0.0
            if action < 0:
                action, least = 0, changes[0]
                for other in range(len(changes)):
                    if changes[other] < least:
                        action, least = other, changes[other]
                ahead = max(value + least, 0.0)
            error = lesson.rate * (1 + ahead - value)
            owed += _correct(weights, items, pull, error)
            counter += GOLDEN
            bits = splitmix64(counter)
            if uint32(bits) < EXPLORING:
                action = _below(len(changes), bits)
            _move(weights, board, items, pull, action, owed)
            left -= 1
        for position in range(len(items)):
            _pay(weights, items, position, position, owed / float32(2))  # Each pair comes up twice.


def usual_updates(moves: MoveSet) -> int:
    lengths = np.diff(moves.array) + 1 if moves.reverses else np.full(len(moves.pairs), 2)
    wanted = UPDATES_PER_PLACEMENT * np.maximum(moves.distances.sum(), LEAST_DISTANCE * moves.n**2)
    wanted *= REVERSING_EFFORT if moves.reverses else 1
    return int(min(wanted, MOST_LOOK_UPS // (2 * lengths**2).sum()))


def learn(
    table: PairTable,
    updates: int,
    rng: np.random.Generator,
    report: Callable[[int], object] = lambda _updates: None,
) -> None:
    """In place. `report` hears of each stage's updates."""
    n, typical = table.n, int(table.move_set.distances.sum()) // table.n
    items, pull = np.empty(n, np.uint8), np.empty(n * n, np.float32)
    changes = np.empty(len(table.move_set.pairs), np.float32)
    for stage, rate in enumerate(np.geomspace(FIRST_RATE, LAST_RATE, STAGES).round(6).tolist()):
        lesson = Lesson(rate, (updates + stage) // STAGES, typical)
        counter = np.uint64(rng.bit_generator.random_raw())
        _play(table.weights, table.board, lesson, counter, items, pull, changes)
        table.updates += lesson.updates
        report(lesson.updates)
    if updates:
        average_over_symmetries(table)
