"""Whatever the library accepts gives a right answer, and whatever it refuses names the cause."""

import itertools
from collections import deque

import numpy as np
import pandas as pd
import pytest
from helpers import exact_swaps, lists_of, state_of, swapped, trained
from hypothesis import given
from hypothesis import strategies as st

import rlsort
from rlsort import InputError, Learner, Overlay, QTable, RandomStart, Rewards
from rlsort.learning.mappings import append

TABLE = trained(4)
HOLDERS = [
    tuple, iter, deque, np.array, pd.Index, pd.array,
    lambda items: pd.Series(items, index=[1, 3, 2, 0]),
    lambda items: np.array(items, np.uint8),
    lambda items: dict.fromkeys(items).__iter__(),
]  # fmt: skip
INTEGERS = [int, float, np.int8, np.uint8, np.int64, np.uint64, np.float32]


@given(st.lists(st.integers(0, 255), min_size=4, max_size=4, unique=True), st.sampled_from(HOLDERS))
def test_any_sequence_sorts_as_a_list_does(items, holder):
    swaps, current = list(rlsort.sort(TABLE, holder(items), seed=0)), items
    assert swaps == list(rlsort.sort(TABLE, items, seed=0))
    for swap in swaps:
        current = swapped(current, swap.i, swap.j)
    assert list(current) == sorted(items)
    row = TABLE.dense()[rlsort.rank_of(holder(items))]
    assert TABLE.q_values(holder(items)).tolist() == row.tolist()


@pytest.mark.parametrize("kind", INTEGERS)
def test_numpy_scalars_act_as_pythons_own(kind, tmp_path):
    def run(number):
        table = QTable(number(4), RandomStart(number(3), number(1)))
        learner = Learner(episode_budget=number(100), gamma=number(1))
        rlsort.train(
            table, [2, 1, 4, 3], learner=learner, bound=number(127), window=number(9), seed=0
        )
        rlsort.save(table, tmp_path / "table.npy")
        swept = rlsort.evaluate(table, cap=number(100), seed=0)
        return state_of(rlsort.load(tmp_path / "table.npy")), swept.swaps.tolist()

    assert run(kind) == run(int)


@given(
    st.lists(st.floats() | st.sampled_from([1e100, -1e100, 1e308]), min_size=5, max_size=5),
    st.sampled_from(["q_learning", "sarsa", "double_q"]),
    st.sampled_from(["first", "uniform"]),
)
def test_no_accepted_reward_leaves_a_value_that_is_not_finite(values, algorithm, ties):
    table = QTable(4)
    try:
        rewards = Rewards(**dict(zip(Rewards.model_fields, values, strict=True)))
    except ValueError:
        assert not all(abs(value) <= 1e100 for value in values)
        return
    learner = Learner(
        rewards=rewards, alpha=1, gamma=1, algorithm=algorithm, ties=ties, episode_budget=999
    )
    rlsort.train(table, [4, 3, 1, 2], learner=learner, seed=0)
    assert np.isfinite(rlsort.transfer(table, "ensemble").dense()).all()


@given(st.data())
def test_any_sound_mapping_gives_each_entry_the_mean_of_its_sources(data):
    source, sources = trained(3), np.array(lists_of(3)) - 1
    overlays, opinions = [], {}
    for _ in range(data.draw(st.integers(0, 3))):
        lists = data.draw(st.lists(st.permutations(range(4)), min_size=1, unique_by=tuple))
        ranks = [data.draw(st.integers(0, 5)) for _ in lists]
        positions = sorted(data.draw(st.permutations(range(4)))[:3])
        overlays.append(
            Overlay(lists, sources[ranks].astype(data.draw(st.sampled_from(INTEGERS))), positions)
        )
        for items, rank in zip(lists, ranks, strict=True):
            for value, pair in zip(
                source.dense()[rank], itertools.combinations(positions, 2), strict=True
            ):
                opinions.setdefault((tuple(items), pair), []).append(value)
    target, pairs = (
        rlsort.transfer(source, lambda n: overlays),
        list(itertools.combinations(range(4), 2)),
    )
    for items, pair in itertools.product(itertools.permutations(range(4)), pairs):
        expected = np.mean(opinions.get((items, pair), 0))
        assert target.q_values(items)[pairs.index(pair)] == pytest.approx(expected)


GOOD = append(5)[0]


@pytest.mark.parametrize(
    ("overlays", "message"),
    [
        ([GOOD._replace(lists=GOOD.lists[[0] * 24])], "the same list twice"),
        ([GOOD._replace(lists=GOOD.sources)], "each row of `lists`"),
        ([GOOD._replace(sources=GOOD.sources + 1)], "`sources` should hold 0 to 3"),
        ([GOOD._replace(sources=GOOD.sources[:1])], "24 lists but 1 sources"),
        ([GOOD._replace(positions=[3, 2, 1, 0])], "ascending"),
        ([GOOD._replace(positions=[0, 1, 2, 5])], "ascending"),
        (GOOD, "a list of Overlay"),
        (None, "a list of Overlay"),
    ],
)
def test_a_bad_mapping_is_refused(overlays, message):
    with pytest.raises(InputError, match=message):
        rlsort.transfer(TABLE, lambda n: overlays)


def test_a_mapping_is_asked_anew_each_time_and_may_have_many_overlays():
    def mapping(n):
        return overlays

    overlays = []
    assert not rlsort.transfer(TABLE, mapping).dense().any()
    overlays = [GOOD] * 256
    assert (rlsort.transfer(TABLE, mapping).dense() == rlsort.transfer(TABLE).dense()).all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: TABLE.dense([4, 3, 2, 1]), r"use q_values\(items\)"),
        (lambda: TABLE.q_values([[1, 1, 2, 3]]), "distinct"),
        (lambda: rlsort.sort(TABLE, {1, 2, 3, 4}), "not a set"),
        (lambda: rlsort.sort(TABLE, [1, "2", 3, None]), "cannot be put in order"),
        (lambda: rlsort.sort(TABLE, np.eye(4)), "one row of items"),
        (lambda: rlsort.train(QTable(4), 24), "between 0 and 23"),
        (lambda: rlsort.train(QTable(3), [2, 1, 3], reward=lambda *_: np.inf), "not a finite"),
        (lambda: QTable(4.5), "whole number"),
        (lambda: rlsort.evaluate(lambda lists: lists), "needs n="),
        (lambda: rlsort.evaluate(lambda lists: lists, n=4), "should give 24 × 6"),
        (lambda: rlsort.load_results("no such folder"), "holds no results"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_ranks_and_lists_go_both_ways():
    assert [tuple(rlsort.list_of(rank, 4)) for rank in range(24)] == lists_of(4)
    assert rlsort.rank_of(rlsort.list_of(10**30, 30)) == 10**30
    swept = rlsort.evaluate(TABLE, seed=0)
    costs = [rlsort.train(QTable(4), given, seed=0) for given in (swept.worst, swept.worst_list)]
    assert costs[0] == costs[1]


def test_differences_of_sweeps_may_be_negative():
    a, b = (rlsort.evaluate(table, seed=0) for table in (TABLE, QTable(4)))
    assert (a.swaps - b.swaps).mean() == pytest.approx(a.mean_swaps - b.mean_swaps)


def test_best_swaps_and_history_by_hand():
    table = QTable(2)
    cost = rlsort.train(table, [9, 5], window=3, history=True)
    assert cost.history.to_numpy().tolist() == [[1, True, 1]] * 3
    assert (table.best_swaps([9, 5]), QTable(3).best_swaps("cab")) == (
        [(1, 2)],
        [(1, 2), (1, 3), (2, 3)],
    )
    cost = rlsort.train(
        QTable(5), [4, 5, 3, 2, 1], reward=lambda *_: -2, window=9, seed=0, history=True
    )
    assert (len(cost.history), cost.history["swaps"].sum()) == cost[:2]
    assert (cost.history["reward"] == -2 * cost.history["swaps"]).all()


def test_any_policy_is_measured_as_its_table_is():
    whole = [rlsort.evaluate(policy, n=4, seed=0).swaps for policy in (TABLE, TABLE.q_values)]
    assert np.array_equal(*whole)
    sampled = rlsort.evaluate(TABLE.q_values, n=4, sample=20_000, seed=0)
    assert sampled.mean_swaps == pytest.approx(exact_swaps(TABLE, 0.85)[1:].mean(), rel=0.04)
