"""Algorithm 2, and the two tasks of the strategic paper."""

import numpy as np
import pandas as pd
import pytest
from helpers import state_of, transfer_trials

import rlsort
from rlsort import QTable
from rlsort.config import validate
from rlsort.experiments.run import Run
from rlsort.experiments.strategic.task1 import task_1
from rlsort.experiments.strategic.task2 import goal_driven, task_2
from rlsort.experiments.strategic.training_set import training_set
from rlsort.experiments.transfer.algorithm import algorithm_2, both_arms, new_arm
from rlsort.experiments.transfer.source import source_for
from rlsort.problem.permutations import all_lists, label, rank
from rlsort.studies.papers import PAPERS
from rlsort.studies.strategic.replicates import Replicates


def trial(n=5, **protocol):
    return validate({"transfer": {"protocol": protocol}}).transfer.algorithm_2(n)


def run(n, number=0):
    return Run("transfer", 1, n, number)


def replicate(n, reward=""):
    return Run("strategic", 1, n, 0, reward)


ALONE = {"stop": "separately", "round_budget": 3}


class Scripted:
    """An arm whose levels are given."""

    def __init__(self, *levels):
        self.levels, self.level, self.played = levels, np.inf, 0

    def play_round(self):
        self.level, self.played = self.levels[self.played], self.played + 1


@pytest.mark.parametrize(
    ("nontransfer", "transfer", "protocol", "rounds", "reasons"),
    [
        ((40, 22.1, 22), (20, 20, 20), {}, (3, 3), ["levels_close"] * 2),
        ((20, 20), (22.1, 20), {}, (1, 1), ["levels_close"] * 2),  # Line 17 divides by Avg_tr.
        ((9, 6), (3, 3), {}, (2, 2), ["within_bound"] * 2),
        ((50, 50, 50), (3, 3, 3), {"round_budget": 2}, (2, 2), ["round_budget"] * 2),
        ((9, 9, 9), (9, 6), ALONE, (3, 2), ["round_budget", "within_bound"]),
    ],
)
def test_line_17(nontransfer, transfer, protocol, rounds, reasons):
    arms = Scripted(*nontransfer), Scripted(*transfer)
    assert algorithm_2(*arms, trial(**protocol), 5) == reasons
    assert (arms[0].played, arms[1].played) == rounds


def test_algorithm_2_gives_an_episode_n_plus_2_swaps():
    """The bound is n + 1, and Algorithm 1 allows one swap past it."""
    raw = {"learner": {"episode_budget": 1, "greedy_probability": 0}}
    arm = new_arm(QTable(8), validate(raw).transfer.algorithm_2(8), run(8), "transfer")
    assert arm.rl_sort(40319, np.random.default_rng(0)).updates == 10


def test_an_arm_goes_on_to_its_worst_list():
    arm, seen = new_arm(QTable(5), trial(), run(5), "transfer"), []
    choose = arm.next_list
    arm.next_list = lambda swept: seen.append(swept.swaps.tolist()) or choose(swept)
    arm.play_round()
    arm.play_round()
    assert arm.rounds[1]["list"] == label(all_lists(5)[seen[0].index(max(seen[0]))])
    assert arm.rounds[0]["training_level"] == sum(seen[0]) / 120


def test_both_arms_start_on_one_list_and_their_rounds_add_up():
    arms = both_arms(trial(6), run(6, 3), QTable(6))
    assert arms[0].rows["rounds"][0]["list"] == arms[1].rows["rounds"][0]["list"]
    for arm in arms:
        (row,), rounds = arm.rows["trials"], arm.rows["rounds"]
        assert row["episodes"] == sum(played["episodes"] for played in rounds)
        assert min(played["episodes"] for played in rounds) >= 100  # The window above n = 5.
        assert row["brain_capacity"] == arm.learned.written().mean()


@pytest.mark.parametrize("table", ["own", "shared"])
def test_a_trial_inherits_its_sources_capacity(table):
    study = validate({"transfer": {"sizes": [4, 5], "source": {"table": table}}}).transfer
    rows = pd.DataFrame(transfer_trials(study, 1, range(3))).query("method == 'transfer'")
    sources = rows.query("n == 4")["brain_capacity"].to_numpy()
    expected = (sources if table == "own" else sources[[0, 0, 0]]) * (24 * 6) / (120 * 10)
    assert rows.query("n == 5")["inherited_capacity"].tolist() == pytest.approx(expected)


def test_budgets_that_are_met_show_in_the_results():
    raw = {"learner": {"episode_budget": 5}, "evaluation": {"cap": 4}}
    raw["transfer"] = {"sizes": [5], "protocol": {"round_budget": 2, "stop": "separately"}}
    raw["transfer"]["passing"] = {"bound_offset": -2}
    trials = pd.DataFrame(transfer_trials(validate(raw).transfer, 1, range(3)))
    assert set(trials["stop_reason"]) == {"round_budget"}
    assert [(row["met"], row["of"]) for row in PAPERS["transfer"].budgets({"trials": trials})] == [
        (12, 12),
        *[(3, 3)] * 3,
    ]


def strategic(n=5, lists=12, budget=400, **changes):
    raw = {"sizes": [n], "lists": lists, "learner": {"episode_budget": budget}, **changes}
    return validate({"strategic": raw}).strategic


def test_the_training_set_is_distinct_unsorted_lists():
    assert sorted(training_set(23, replicate(4))) == list(range(1, 24))


def test_task_1_gives_both_rewards_the_same_lists_and_fresh_tables():
    means = {}
    for table in ("fresh", "shared"):
        settings = strategic(6, 40, 45_000, task1={"table": table}).task_1()
        arms = (task_1(settings, replicate(6, reward)) for reward in ("immediate", "delayed"))
        rows = pd.DataFrame(row for arm in arms for row in arm.rows["episodes"])
        assert len(set(rows.groupby("reward")["list"].apply(tuple))) == 1
        means[table] = rows.query("reward == 'delayed' and position > 20")["episodes"].mean()
    assert means["shared"] < 120 < 200 < means["fresh"]  # A shared table soon passes at once.


@pytest.mark.parametrize("undo", ["list", "episode", "none"])
def test_successes_and_failures_add_up_across_iterations(undo):
    settings = strategic(task2={"bound_offset": -3, "undo": undo}).task_2()
    rows = task_2(settings, replicate(5, "immediate")).rows["iterations"]
    waiting = 12
    for number, row in enumerate(rows, 1):
        assert (row["iteration"], row["bound"]) == (number, 1 + number)
        assert row["successes"] + row["failures"] == waiting
        waiting = row["failures"]
    assert (len(rows) > 2, waiting, rows[-1]["stop_reason"]) == (True, 0, "all_passed")


@pytest.mark.parametrize(("undo", "untouched"), [("list", True), ("none", False)])
def test_without_relaxing_the_iteration_budget_ends_the_run(undo, untouched, rng):
    task = {"bound_offset": -3, "relax": False, "iteration_budget": 3, "undo": undo}
    settings, table = strategic(task2=task).task_2(), QTable(5)
    rows = goal_driven(table, [int(rank([1, 2, 3, 4, 0]))], settings, "delayed", rng)
    assert [(r["bound"], r["failures"], r["stop_reason"]) for r in rows] == [
        (2, 1, "iteration_budget")
    ] * 3
    assert (state_of(table) == state_of(QTable(5))) == untouched
    frame = pd.DataFrame(rows).assign(n=5, reward="delayed", replicate=0)
    frame = frame.assign(budget_hits=0, capped_lists=0)
    counts = PAPERS["strategic"].budgets(dict.fromkeys(("episodes", "iterations", "sweeps"), frame))
    assert [(row["met"], row["of"]) for row in counts] == [(0, 3), (3, 3), (1, 1), (0, 3)]


def test_an_early_check_passes_on_the_rate_so_far():
    """The clue to the fitted reading: a rate so far first reaches 75% at a multiple of 4."""
    raw = {"sizes": [5], "passing": {"small_window": 100, "first_check": 10}}
    rounds = transfer_trials(validate({"transfer": raw}).transfer, 1, range(20), "rounds")
    counts = [played["episodes"] for played in rounds]
    assert min(counts) == 10
    assert {count % 4 for count in counts if 12 < count < 100} == {0}


def test_a_fresh_source_trains_on_full_windows_and_owes_nothing_to_smaller_sizes():
    def rows(sizes):
        source = {"table": "fresh", "extra_rounds": 2}
        raw = {"sizes": sizes, "source": source, "passing": {"first_check": 1}}
        study = validate({"transfer": raw}).transfer
        assert study.inheritance(6).further.passing.first_check is None
        return transfer_trials(study, 1, [0])

    assert rows([6]) == rows([3, 5, 6])[4:]
    assert rows([6])[1]["inherited_capacity"] > 0


def test_a_factorial_budget_gives_a_list_n_factorial_episodes(rng):
    settings = strategic(task2={"bound_offset": -3, "episode_budget": "factorial"}).task_2()
    rows = goal_driven(QTable(5), [int(rank([1, 2, 3, 4, 0]))], settings, "delayed", rng)
    assert rows[0]["episodes"] == 120


def test_the_window_is_10_up_to_n_5_and_100_above():
    assert [new_arm(QTable(n), trial(n), run(n), "a").rl_sort.task.window for n in (5, 6)] == [
        10,
        100,
    ]


def test_a_source_trains_for_as_many_rounds_as_are_asked():
    study = validate({"transfer": {"source": {"table": "fresh", "extra_rounds": 2}}}).transfer
    by_hand = new_arm(QTable(4), study.algorithm_2(4), run(4), "source")
    by_hand.play_round()
    by_hand.play_round()
    assert state_of(source_for(study.inheritance(5), run(5), None)) == state_of(by_hand.table)


def test_retrained_sweeps_each_have_a_training_of_their_own():
    """Greedy sweeps with no tie to break are the same for the same table."""
    raw = {"evaluation.policy": "greedy", "learner.ties": "first", "learner.episode_budget": 400}
    raw |= {"strategic.lists": 5, "strategic.sweeps": 3}
    for table5, distinct in (("one_table", 1), ("retrained", 3)):
        sweeps = rlsort.run_task2(5, settings=raw | {"strategic.table5": table5}).sweeps
        assert sweeps.query("reward == 'immediate'")["mean_swaps"].nunique() == distinct


def test_a_replicate_has_the_mean_of_its_sweeps_maxima():
    sweeps = pd.DataFrame({"n": 6, "reward": "delayed", "replicate": 0, "max_swaps": [10, 30]})
    rows = sweeps.assign(
        mean_swaps=1, capped_lists=0, budget_hits=0, episodes=1, iteration=1, updates=1, failures=0
    )
    assert Replicates(rows, rows, rows, None).of(6, "delayed")["max"].tolist() == [20]


def test_another_agents_list_passes_at_exactly_the_rate():
    outcomes = iter([False, True, True, True, True])
    cost = rlsort.Task(3, window=4).rl_sort(lambda _: (2, next(outcomes)), np.array([[1, 0, 2]]))
    assert cost == (4, 8, True)
