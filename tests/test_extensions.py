from typing import get_args

import numpy as np
import pandas as pd
import pytest
from helpers import trained

import rlsort
from rlsort import Learner
from rlsort.analysis.gain import gain
from rlsort.analysis.statistics import Bootstrap
from rlsort.config import validate
from rlsort.experiments.race.cycle_types import cycle_type_space, is_exact
from rlsort.experiments.race.experiment import RACE
from rlsort.experiments.race.settings import Race, RaceArm
from rlsort.learning.rollout import roll_out
from rlsort.learning.settings import Algorithm
from rlsort.problem.permutations import all_lists, all_swaps, similarity
from rlsort.problem.space import abstract_space
from rlsort.studies.extensions.abstraction import greedy, learn, sort_long_lists
from rlsort.studies.extensions.pointers import pointer_space
from rlsort.studies.extensions.selection import candidates
from rlsort.studies.extensions.settings import Enough
from rlsort.studies.extensions.statistics import enough_lists


@pytest.mark.parametrize(("n", "partitions"), [(4, 5), (5, 7), (6, 11), (8, 22)])
def test_cycle_type_is_exact(n, partitions):
    assert cycle_type_space(n).shape[0] == partitions
    assert is_exact(cycle_type_space(n))


def test_cycle_type_is_not_exact_unless_the_swaps_are_relabelled():
    plain = np.broadcast_to(all_swaps(5), (120, 10, 2))
    assert not is_exact(abstract_space(5, cycle_type_space(5).rows, plain))


def test_the_pointer_policy_is_learned_and_sorts_long_lists(rng):
    settings = validate({"extensions": {"abstraction": {"lists": 200}}}).extensions.abstraction
    q = learn(pointer_space(8), settings, Learner(), rng)
    learned, untrained = (sort_long_lists(values, settings, rng) for values in (q, 0 * q))
    assert (learned["capped_lists"], learned["mean_swaps"]) == (0, learned["optimal_swaps"])
    assert learned["optimal_swaps"] == pytest.approx(100 - 5.187, abs=0.5)  # n - Hₙ.
    assert untrained["mean_swaps"] > 5 * untrained["optimal_swaps"]


def test_a_rollout_counts_the_lists_at_its_cap(rng):
    q = np.zeros((3, 15))
    q[:, 0] = 1  # Always swap the first misplaced item with its neighbour.
    _, swaps, capped, _ = roll_out(
        greedy(q, rng), np.array([[0, 1, 2, 3], [1, 0, 2, 3], [3, 1, 2, 0]]), 7
    )
    assert (swaps.tolist(), capped) == ([0, 1, 7], 1)


def test_a_race_counts_its_chain_and_reports_censoring():
    def run(n, mapping="project", **rules):
        return rlsort.race(n, 1, seed=1, mapping=mapping, **rules).iloc[0]

    assert run(6)["source_episodes"] == run(4)["episodes"] + run(5)["episodes"]
    assert run(6)["reached"]
    assert run(6)["training_level"] <= 7
    cut = run(6, "none", round_budget=2)
    assert (cut["reached"], cut["rounds"], cut["source_episodes"]) == (False, 2, 0)


@pytest.mark.parametrize("algorithm", get_args(Algorithm))
def test_the_race_trains_with_its_runners_algorithm(algorithm):
    (outcome,) = RACE.perform(RaceArm(race=Race(), learner=Learner(algorithm=algorithm)), 1, 4, [0])
    table = outcome.learned.table
    assert (table.gaps is not None) == (algorithm == "double_q")


def test_each_algorithm_learns_something_else():
    tables = [trained(4, learner=Learner(algorithm=name)) for name in get_args(Algorithm)]
    assert len({table.dense().tobytes() for table in tables}) == len(tables)


@pytest.mark.parametrize(
    ("scratch_reached", "arm_reached", "bound"),
    [
        ([1, 1, 0], [1, 1, 1], "estimate"),  # The censored run is above the median anyway.
        ([0, 1, 1], [1, 1, 1], "at least"),
        ([1, 1, 1], [1, 0, 1], "at most"),
        ([0, 0, 0], [0, 0, 0], "unknown"),
    ],
)
def test_gains_by_hand(scratch_reached, arm_reached, bound):
    scratch = pd.DataFrame(
        {"episodes": [100, 200, 900], "source_episodes": 0, "reached": scratch_reached}
    )
    arm = pd.DataFrame({"episodes": [5, 10, 80], "source_episodes": 30, "reached": arm_reached})
    scratch, arm = (rows.assign(trial=range(3)) for rows in (scratch, arm))
    found = [gain(scratch, arm, "episodes", chain, Bootstrap(0, 200)) for chain in (False, True)]
    assert [(row["gain"], row["bound"]) for row in found] == [(20, bound), (5, bound)]


def test_easy_lists_have_most_items_in_place(rng):
    easy, hard = (similarity(all_lists(5))[candidates(s, 5, rng)] for s in ("easy", "hard"))
    assert (easy[:11].tolist(), hard[:45].tolist()) == ([3] * 10 + [2], [0] * 44 + [1])


def test_the_rule_stops_at_a_plateau():
    rule = Enough(stretch=2, gain=0.1)
    assert enough_lists(np.array([40, 30, 20, 10, 10, 10, 10, 10]), rule) == 7
    assert enough_lists(np.array([64, 32, 16, 8, 4]), rule) is None


def test_the_trivial_source_shows_which_mapping_holds_the_solution():
    def before(mapping):
        (row,) = rlsort.race(6, 1, mapping=mapping, source="trivial", round_budget=1).itertuples()
        assert row.source_episodes == 0
        return row.level_before

    assert before("ensemble") == pytest.approx(6 - 49 / 20)  # n - Hₙ, the optimum.
    assert min(before("project"), before("append")) > 20


def test_random_lists_get_one_episode_each_up_to_the_limit():
    (row,) = rlsort.race(7, 1, lists="random", episode_limit=100).itertuples()
    assert (row.episodes, row.rounds, row.reached, row.budget_hits) == (100, 13, False, 0)
    assert 850 < row.updates <= 900  # Nearly every episode runs to swap n + 2.


def test_a_race_stops_at_the_first_level_within_n_plus_1():
    for trial in range(3):
        last = rlsort.race(5, 3).iloc[trial]
        before = rlsort.race(5, 3, round_budget=last["rounds"] - 1).iloc[trial]
        assert last["training_level"] <= 6 < before["training_level"]


def test_one_entry_for_each_swap_sorts_optimally_through_project_but_not_through_append():
    levels = [
        rlsort.race(6, 1, mapping=mapping, source="hand_set", round_budget=1)["level_before"][0]
        for mapping in ("project", "append")
    ]
    assert levels[0] == pytest.approx(6 - sum(1 / k for k in range(1, 7)))
    assert levels[1] > 20


def test_worst_first_pays_for_the_sweeps_that_choose_its_lists():
    one, two = (rlsort.race(6, 1, round_budget=rounds).iloc[0] for rounds in (1, 2))
    assert one["swaps"] == one["updates"]
    assert two["swaps"] == two["updates"] + one["sweep_swaps"]
    random = rlsort.race(6, 1, lists="random").iloc[0]
    assert random["swaps"] == random["updates"] and random["sweep_swaps"] > 0
