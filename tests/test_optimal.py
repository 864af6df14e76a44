"""Optimal policies, against closed forms and plain dynamic programming over all lists."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from helpers import lists_of, placed, swapped, swaps_of

from rlsort.analysis.optimal import cycle_types, optimal_policy, value_iteration
from rlsort.problem.permutations import fewest_swaps, similarity
from rlsort.problem.rewards import Rewards, reward_table
from rlsort.studies.strategic.findings import farming


def optimal(reward, n=5, gamma=0.9, scale=1):
    rewards = Rewards(**{name: value * scale for name, value in Rewards()})
    return optimal_policy(n, reward_table(reward, n, rewards, gamma), gamma, n + 2)


def test_cycle_types_count_every_list_once():
    lists, counts, _ = cycle_types(8)
    assert (len(lists), counts.sum(), counts[1]) == (22, 40320, 28)


def test_value_iteration_matches_the_closed_form():
    lists, _, after = cycle_types(6)
    q, converged = value_iteration(after, (similarity(lists)[after] == 6) * 1.0, 0.9)
    assert converged
    assert q.max(axis=1)[1:] == pytest.approx(0.9 ** (fewest_swaps(lists)[1:] - 1))


def test_the_immediate_reward_is_farmed_and_the_potential_reward_is_not():
    farmed, sound = optimal("immediate"), optimal("potential")
    assert (farmed["share_sortable"], sound["share_in_fewest_swaps"]) == (0, 1)
    assert farmed["value_of_playing_on"] > farmed["value_of_winning"] == 1


@pytest.mark.parametrize(
    ("gamma", "scale"), [(0.99, 1), (0.999999, 1), (1, 1), (0.9, 1e-8), (0.9, 1e8)]
)
def test_the_finding_on_farming_depends_on_neither_scale_nor_a_gamma_near_1(gamma, scale):
    row = optimal("immediate", 6, gamma, scale) | {"n": 6, "reward": "immediate"}
    assert row["converged"] == (gamma < 1)
    assert farming(pd.DataFrame([row]))["verdict"] == "confirmed"


def test_with_the_bound_the_optimal_policy_sorts_every_list_but_dawdles():
    @cache
    def best(items, left):
        """The value and the expected swaps, by plain recursion."""
        if placed(items) == 5 or not left:
            return 0, 0
        options = []
        for after in (swapped(items, *swap) for swap in swaps_of(5)):
            shaped = -1 if left == 1 else np.sign(placed(after) - placed(items))
            value, swaps = best(after, left - 1)
            options.append(((1 if placed(after) == 5 else shaped) + 0.9 * value, 1 + swaps))
        most = max(options)[0]
        return most, np.mean([swaps for value, swaps in options if value > most - 1e-9])

    found = optimal("immediate")
    assert found["bounded_share_sorted"] == pytest.approx(1)
    assert found["bounded_mean_swaps"] == pytest.approx(
        np.mean([best(s, 7)[1] for s in lists_of(5)])
    )
    assert found["bounded_mean_swaps"] > 1.5 * optimal("delayed")["bounded_mean_swaps"]
