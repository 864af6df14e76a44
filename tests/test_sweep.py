import dataclasses
import os
import platform
import subprocess
import sys

import numpy as np
import pytest
from helpers import exact_swaps, state_of, table_with, trained, transition_matrix
from scipy import stats

import rlsort
from rlsort import Learner, QTable
from rlsort.analysis.exact import expected_swaps
from rlsort.learning.evaluation import sweeper
from rlsort.learning.menus import menus_for
from rlsort.learning.policy import choose, exploring_below
from rlsort.learning.settings import Policy
from rlsort.learning.sweep import sweep
from rlsort.learning.table import mask_type
from rlsort.problem.permutations import all_lists, fewest_swaps
from rlsort.problem.space import sorting_space


@pytest.mark.parametrize(
    ("mask", "actions", "best"),
    [(np.uint32, 28, [0, 5, 27]), (np.uint32, 10, [7]), (np.uint64, 45, [1, 31, 32, 44])],
)
def test_ties_are_uniform_and_exploration_covers_all_actions(mask, actions, best, rng):
    ties, exploring = mask(sum(1 << action for action in best)), exploring_below(0.85)
    draws = rng.integers(2**32, size=60_000, dtype=np.uint32)
    counts = np.bincount([choose(ties, actions, draw, exploring) for draw in draws])
    chances = np.full(actions, 0.15 / actions)
    chances[best] += 0.85 / len(best)
    assert stats.chisquare(counts, chances * len(draws)).pvalue > 0.001


@pytest.mark.parametrize(("n", "lists"), [(3, 0), (4, 0), (4, 3), (5, 2), (6, 8)])
def test_every_lists_mean_swaps_match_the_exact_expectation(n, lists, rng):
    table = trained(n, lists)
    swaps = np.array([rlsort.evaluate(table, seed=rng).swaps for _ in range(1500)], float)
    exact = exact_swaps(table, 0.85)
    assert not swaps[:, 0].any()
    assert stats.ttest_1samp(swaps.mean(axis=1), exact.mean()).pvalue > 0.001
    assert stats.ttest_1samp(swaps[:, 1:], exact[1:]).pvalue.min() > 0.0001 / len(exact)
    assert expected_swaps(n, table.dense(), 0.85) == pytest.approx(exact)


def test_lists_in_a_sweep_are_independent(rng):
    table = trained(7, 10)  # Several blocks of lanes.
    swaps = np.array([rlsort.evaluate(table, seed=rng).swaps for _ in range(400)], float)
    assert swaps.sum(axis=1).var() == pytest.approx(swaps.var(axis=0).sum(), rel=0.25)


@pytest.mark.parametrize("cap", [1, 25, 10**6])
def test_neither_threads_nor_the_measures_for_large_tables_change_a_swap(cap, monkeypatch):
    table = trained(7, 10)
    plain = rlsort.evaluate(table, seed=0, cap=cap)
    successors = table.space.successors
    wide = successors._replace(table=successors.table.astype(np.uint32))
    table.space = dataclasses.replace(table.space, successors=wide)
    monkeypatch.setattr("rlsort.learning.menus.NARROW", 0)
    monkeypatch.setattr("rlsort.learning.menus.CACHED_STATES", 0)
    monkeypatch.setattr("rlsort.learning.sweep.SHARE", 1024)
    for threads in ("1", "2", "3", "64"):
        monkeypatch.setenv("OMP_NUM_THREADS", threads)
        shared = rlsort.evaluate(table, seed=0, cap=cap)
        assert np.array_equal(shared.swaps, plain.swaps)
        assert shared.unsorted == plain.unsorted


@pytest.mark.parametrize(("n", "moves"), [(4, "any"), (5, "star"), (9, "any")])
def test_a_menu_lists_where_each_best_swap_leads(n, moves, rng):
    space = sorting_space(n, moves)
    (states, actions), (table, pairs, _) = space.shape, space.successors
    every = 2**actions - 1
    ties = np.full(states, every, mask_type(actions))
    some = 1 + rng.choice(states - 1, 20, replace=False)
    ties[some] = [1, every - 1, every >> 1, 1 << actions - 1, *rng.integers(1, every, 16)]
    menus = menus_for(space.successors, ties)
    assert set(np.flatnonzero(menus.of_state)) == set(some)
    for state in some:
        last, count = divmod(int(menus.of_state[state]), 64)
        best = [action for action in range(actions) if int(ties[state]) >> action & 1]
        listed = menus.successors[last + 1 - count : last + 1]
        assert listed.tolist() == table[state >> pairs, best].tolist()


GATHERS = """
import numba, numpy as np
from rlsort.learning.lanes import PROGRESS, Lanes, Sorter, finish
from rlsort.learning.menus import Menus
some, zero = np.zeros(1, "u4"), np.uint32(0)
sorter = Sorter(Menus(some, some.astype("u2"), zero, zero, None), zero, 1)
given = some, Lanes(some, some, some, np.zeros(1, PROGRESS)), sorter
finish.compile(tuple(map(numba.typeof, given)))
print(*finish.inspect_asm().values())
"""


@pytest.mark.skipif(platform.machine() != "x86_64", reason="It compiles for another x86 CPU.")
def test_compiled_for_avx_512_the_sweep_has_vectors_and_no_gathers(tmp_path):
    cpu = {"NUMBA_CPU_NAME": "icelake-server", "NUMBA_CPU_FEATURES": ""}
    given = os.environ | cpu | {"NUMBA_CACHE_DIR": str(tmp_path)}
    code = subprocess.check_output([sys.executable, "-c", GATHERS], env=given, text=True)
    assert "vpmullq" in code  # SplitMix64, on a vector.
    assert "gather" not in code


def test_threads_may_be_the_first_to_need_a_kernel(tmp_path):
    script = (
        "import rlsort, rlsort.learning.sweep as sweep; sweep.SHARE = 100; "
        "assert rlsort.evaluate(rlsort.QTable(6), cap=1, greedy_probability=0).max_swaps == 1"
    )
    cold = {"NUMBA_CACHE_DIR": str(tmp_path), "OMP_NUM_THREADS": "4"}
    subprocess.run([sys.executable, "-c", script], env=os.environ | cold, check=True)


def test_the_cap_counts_the_lists_that_meet_it(rng):
    table = trained(4, 2)
    sweeps = [rlsort.evaluate(table, cap=3, seed=rng) for _ in range(2000)]
    unsorted = np.linalg.matrix_power(transition_matrix(table, 0.85), 3)[1:, 1:].sum()
    assert stats.ttest_1samp([s.unsorted for s in sweeps], unsorted).pvalue > 0.001
    assert max(s.max_swaps for s in sweeps) == 3


def test_a_greedy_loop_ends_at_n_squared_and_the_worst_list_is_the_lowest(rng):
    table = table_with(3, {((1, 3, 2), (2, 3)): 1, ((3, 2, 1), (1, 3)): 1, ((2, 1, 3), (1, 3)): 1})
    # With first ties: 231 → 321 → 123, 312 → 132 → 123, and 213 → 312.
    swept = sweep(table, Policy(greedy_probability=1, cap=9, first_tie=True), rng)
    assert (swept.swaps.tolist(), swept.unsorted) == ([0, 1, 3, 2, 2, 1], 0)
    looping = table_with(
        3, {((2, 1, 3), (1, 3)): 1, ((3, 1, 2), (1, 3)): 1, ((1, 3, 2), (2, 3)): 1}
    )
    swept = rlsort.evaluate(looping, greedy_probability=1, seed=0)
    assert (swept.swaps[[2, 4]].tolist(), swept.worst) == ([9, 9], 2)


@pytest.mark.parametrize("n", [5, 9])
def test_a_table_that_sends_items_home_takes_the_fewest_swaps(n):
    lists, table = all_lists(n)[1:], QTable(n)
    i = (lists != np.arange(n)).argmax(axis=1)
    j = lists[np.arange(len(lists)), i]
    ones = np.ones(len(lists))
    table.put(1 + np.arange(len(lists)), i * n - i * (i + 1) // 2 + j - i - 1, ones, ones)
    swept = rlsort.evaluate(table, greedy_probability=1)
    assert np.array_equal(swept.swaps, fewest_swaps(all_lists(n)))
    assert swept.gap_to_optimum == pytest.approx(0)


@pytest.mark.parametrize("learning", [False, True])
def test_only_a_learning_sweep_changes_the_table(learning, rng):
    table = trained(4)
    before, policy = state_of(table), Policy(greedy_probability=0.85, cap=999, learning=learning)
    swept = sweeper(table, policy, Learner(), "immediate")(rng)
    assert (state_of(table) != before) == learning
    assert (swept.swaps >= fewest_swaps(all_lists(4))).all()
    assert np.array_equal(swept.swaps % 2, fewest_swaps(all_lists(4)) % 2)  # Parity of each list.
