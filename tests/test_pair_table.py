"""The pair table, its beam and its fallback."""

import itertools
import pickle
import sys

import numpy as np
import pytest
from helpers import GRID, brute_force, lists_of, moved, moves_of

import rlsort
from rlsort import InputError, PairTable, cli
from rlsort.learning.pair_table import learning
from rlsort.learning.pair_table.hand_made import distance_table, gap_table
from rlsort.learning.pair_table.symmetry import average_over_symmetries
from rlsort.learning.policy import GOLDEN
from rlsort.problem.moves import NAMED

EVERY = pytest.mark.parametrize("moves", [*NAMED, GRID], ids=[*NAMED, "grid"])


def learn(n, moves, **options):
    return rlsort.learn(n, moves=moves, **{"seed": 0, "progress": False, **options})


def placements(items):
    return [position * len(items) + item - 1 for position, item in enumerate(items)]


def value(weights, items):
    own = placements(items)
    return weights.singles[own].sum() + sum(
        weights.pairs[p] for p in itertools.combinations(own, 2)
    )


def random_table(n, moves, seed=0):
    table, rng = PairTable(n, moves=moves), np.random.default_rng(seed)
    position, item = np.divmod(np.arange(n * n), n)
    possible = (position[:, None] < position) & (item[:, None] != item)
    upper = rng.normal(size=possible.shape) * possible
    table.weights.singles[:], table.weights.pairs[:] = rng.normal(size=n * n), upper + upper.T
    return table


def follow(table, start, **options):
    """Checks each move, and returns them all."""
    items, swaps = tuple(start), list(rlsort.sort(table, start, **options))
    for swap in swaps:
        assert (swap.i, swap.j) in moves_of(table.moves, table.n)
        assert list(items := moved(table.moves, items, swap.i, swap.j)) == swap.items
    assert list(items) == sorted(start)
    return swaps


def draws(counter):
    while True:
        z = counter = (counter + int(GOLDEN)) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        yield z ^ z >> 31


def learn_plainly(table, lesson, bits):
    """The rule as docs/moves.md states it, with every value summed anew."""
    n, moves, weights, left = table.n, table.moves, table.weights, lesson.updates
    goal, pairs = tuple(range(1, n + 1)), moves_of(moves, n)
    while left:
        items, walk = goal, int((100 * lesson.typical) ** ((next(bits) >> 44) / 2**20))
        for _ in range(walk):
            items = moved(moves, items, *pairs[(next(bits) >> 32) * len(pairs) >> 32])
        for _ in range(min(2 * walk, lesson.typical + 1, left)):
            if items == goal:
                break
            afters = [moved(moves, items, *pair) for pair in pairs]
            best = min(afters, key=lambda after: (after != goal, value(weights, after)))
            error = lesson.rate * (
                1 + max(0, value(weights, best)) * (best != goal) - value(weights, items)
            )
            away = [own for own in placements(items) if own % (n + 1)]
            both = [p for p in itertools.permutations(placements(items), 2) if set(p) & set(away)]
            weights.singles[away] += 0.7 * error / len(away)
            weights.pairs[tuple(np.array(both).T)] += 0.3 * error / (len(both) / 2)
            draw, left = next(bits), left - 1
            explores = draw % 2**32 < 0.05 * 2**32
            items = afters[(draw >> 32) * len(pairs) >> 32] if explores else best


@EVERY
def test_the_kernel_learns_by_the_stated_rule(moves):
    ours, plain = random_table(6, moves), random_table(6, moves)
    for table in (ours, plain):
        table.weights.singles[:] += 3  # So that few values meet the floor.
    lesson = learning.Lesson(rate=0.3, updates=60, typical=9)
    scratch = np.empty(6, np.uint8), np.empty(36, np.float32), np.empty(len(ours.board.pairs), "f4")
    learning._play(ours.weights, ours.board, lesson, np.uint64(5), *scratch)
    learn_plainly(plain, lesson, draws(5))
    for own, expected in zip(ours.weights, plain.weights, strict=True):
        assert own == pytest.approx(expected, abs=1e-3)
    assert abs(ours.weights.pairs - random_table(6, moves).weights.pairs).max() > 0.01


@EVERY
def test_a_learned_table_beats_an_untrained_one_and_is_near_the_optimum(moves):
    fewest = np.array([brute_force(moves, 6)[items] for items in lists_of(6)])
    swept = rlsort.evaluate(learn(6, moves, updates=100_000), beam=4)
    assert (swept.swaps >= fewest).all() and swept.mean_swaps < 1.02 * fewest.mean()
    assert swept.fallbacks == 0
    assert rlsort.evaluate(PairTable(6, moves=moves), beam=4).mean_swaps > swept.mean_swaps


@EVERY
def test_a_beam_that_holds_every_list_is_a_breadth_first_search(moves):
    swept = rlsort.evaluate(random_table(4, moves), beam=256)
    assert swept.swaps.tolist() == [brute_force(moves, 4)[items] for items in lists_of(4)]


@pytest.mark.parametrize("moves", NAMED)
def test_however_bad_the_table_it_sorts_by_legal_moves_and_counts_its_fallbacks(moves):
    table = random_table(13, moves)
    swept = rlsort.evaluate(table, sample=10, seed=0, beam=2)
    each = [follow(table, items, beam=2) for items in swept.sample.tolist()]
    assert list(map(len, each)) == swept.swaps.tolist()
    assert swept.fallbacks == sum(swaps[-1].why == "fallback" for swaps in each) > 0


def test_the_fallback_ends_on_any_graph():
    rng = np.random.default_rng(0)
    for n in [2, 3, *rng.integers(4, 15, 40)]:
        tree = [(int(rng.integers(j)), j) for j in range(1, n)]
        extra = [tuple(sorted(rng.choice(n, 2, replace=False).tolist())) for _ in range(n // 3)]
        follow(PairTable(n, moves=tree + extra), rng.permutation(n).tolist(), beam=1)


def test_averaging_is_the_mean_over_the_automorphisms_and_the_inverse():
    table, before = random_table(6, GRID), random_table(6, GRID).weights
    average_over_symmetries(table)
    edges = set(map(frozenset, GRID))
    symmetries = [
        g
        for g in itertools.permutations(range(6))
        if {frozenset((g[i], g[j])) for i, j in GRID} == edges
    ]
    for items in np.array(lists_of(6)[::97]) - 1:
        images = [
            np.array(g)[x][np.argsort(g)] + 1 for g in symmetries for x in (items, items.argsort())
        ]
        mean = np.mean([value(before, image) for image in images])
        assert value(table.weights, items + 1) == pytest.approx(mean, abs=1e-4)


def test_the_hand_made_estimates_by_hand():
    assert value(gap_table(5, "pancake").weights, (2, 1, 5, 3, 4)) == 3
    assert value(gap_table(5, "reversals").weights, (2, 1, 5, 3, 4)) == 4
    assert value(distance_table(5, "ring", 2).weights, (3, 2, 1, 5, 4)) == 4 + 4 + 1 + 1


def test_a_source_gives_a_head_start_and_its_cost_counts():
    source = learn(8, "adjacent", updates=20_000)
    heir = learn(10, "adjacent", updates=0, source=source)
    assert heir.updates == 20_000
    swapped_once = (2, 1, *range(3, 11))
    assert value(heir.weights, swapped_once) == pytest.approx(1, abs=0.5)


def test_a_seed_gives_the_same_table_and_a_file_keeps_it(tmp_path):
    table = learn(6, GRID, updates=1000)
    rlsort.save(table, tmp_path / "table.npy")
    copies = learn(6, GRID, updates=1000), rlsort.load(tmp_path / "table.npy")
    for other in (*copies, pickle.loads(pickle.dumps(table))):
        assert (other.moves, other.updates) == (table.moves, 1000)
        assert all(map(np.array_equal, other.weights, table.weights, strict=True))
    assert not np.array_equal(learn(6, GRID, updates=1000, seed=1).weights[0], table.weights[0])
    assert follow(table, ["a", "b", "c", "d", "e", "f"]) == []


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rlsort.learn(65), "between 2 and 64"),
        (lambda: rlsort.learn(5, "ring", source=PairTable(4, moves="pancake")), "also swap"),
        (lambda: rlsort.sort(PairTable(3), [2, 1]), "lists of 3 items"),
        (lambda: rlsort.sort(PairTable(3), [2, 1, 3], beam=0), "beam must be"),
        (lambda: rlsort.sort(PairTable(3), [2, 1, 3], cap=5), "only `beam`"),
        (lambda: rlsort.sort(rlsort.QTable(3), [2, 1, 3], beam=5), "only a pair table"),
        (lambda: rlsort.train(PairTable(3), [2, 1, 3]), "takes a QTable"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_the_command_learns_once_and_again_if_the_pairs_or_the_cache_change(
    tmp_path, monkeypatch, capsys
):
    def sort():
        monkeypatch.setattr(sys, "argv", ["rlsort", "sort", "--moves", "pairs.csv", "4,3,2,1"])
        with pytest.raises(SystemExit, match="0"):
            cli.main()
        out, err = capsys.readouterr()
        return out, "Learning" in err

    monkeypatch.chdir(tmp_path)
    (tmp_path / "pairs.csv").write_text("a,b\n0,1\n1,2\n2,3\n")
    out, learned = sort()
    assert learned and "count from 1" in out and "Sorted in 6 swaps. The optimum is 6." in out
    assert sort() == (out, False)
    (cached,) = tmp_path.glob("results/pair_tables/*")
    cached.write_bytes(cached.read_bytes()[:-99])
    assert sort() == (out, True)
    (tmp_path / "pairs.csv").write_text("0,1\n1,2\n2,3\n0,3")
    out, learned = sort()
    assert learned and "Sorted in 2 swaps" in out
