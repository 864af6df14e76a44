"""What a comparison says about a paper."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from test_own_code import comparison

from rlsort import InputError
from rlsort.analysis.statistics import Bootstrap, runs_needed
from rlsort.studies.compare.effects_figure import effects_figure
from rlsort.studies.compare.judging import RewardPair, judge_point
from rlsort.studies.compare.opening import opening
from rlsort.studies.papers import PAPERS

PAPER = PAPERS["transfer"]


def effects_of(rng, runs=30, **savings):
    """Points whose trials have those true savings."""
    rows = []
    for point, saving in savings.items():
        trials = pd.DataFrame(
            {"n": n, "trial": trial, "method": method, "brain_capacity": np.nan}
            | {"episodes": 100 * factor * np.exp(rng.normal(0, 0.2))}
            for n in (5, 6)
            for trial in range(runs)
            for method, factor in (("nontransfer", saving), ("transfer", 1))
        )
        counts = {5: runs, 6: runs}
        effects, claims = judge_point(
            PAPER, {"trials": trials}, counts, {5: 0, 6: 0}, Bootstrap(0, 200)
        )
        assert (claims["verdict"] != "not tested").sum() == (runs >= 3)
        rows += [row | {"point": point} for row in effects]
    return pd.DataFrame(rows)


@pytest.mark.parametrize(
    ("runs", "savings", "said"),
    [
        (30, {"a": 2, "b": 3}, ["“Transfer saves episodes” holds at all 2 points"]),
        (30, {"a": 2, "b": 0.5}, ["holds at 1 of 2 points", "It does not hold at “b”."]),
        (30, {"a": 0.5}, ["does not hold at these settings", "at n = 6."]),
        (
            4,
            {"a": 1.02, "b": 9},
            ["too few runs to tell at “a”.", "would do", "raise transfer.trials"],
        ),
        (2, {"a": 9}, ["is not shown", "A verdict needs at least 3"]),
    ],
)
def test_the_opening_says_what_is_true(runs, savings, said, rng):
    (text,) = opening(PAPER.effect, effects_of(rng, runs, **savings), "transfer.trials")
    assert [part for part in said if part not in text] == [], text


def test_the_runs_that_are_said_to_be_needed_decide_four_times_in_five(rng):
    pilot = 0.3 + stats.zscore(rng.normal(size=12), ddof=1)
    runs = int(runs_needed(stats.ttest_1samp(pilot, 0).pvalue, 12, family=2))
    studies = stats.ttest_1samp(rng.normal(0.3, 1, (runs, 2000)), 0)
    assert (studies.pvalue < 0.05 / 2).mean() == pytest.approx(0.8, abs=0.04)


def test_other_rewards_take_the_papers_parts():
    rows = pd.DataFrame({"reward": ["delayed", "immediate", "mine"], "episodes": [1, 2, 3]})
    arms = RewardPair("delayed", against="mine")
    assert arms.cast({"f": rows})["f"].to_numpy().tolist() == [["immediate", 1], ["delayed", 3]]
    statement = PAPERS["strategic"].effect.statement
    assert arms.named_in(statement) == "delayed trains faster than mine"
    assert RewardPair("immediate", "delayed").named_in(statement) == statement


@pytest.mark.parametrize(
    ("places", "kind"),
    [
        ({"a": {"x": "0.1"}, "b": {"x": "0.2"}}, "line"),
        ({"a": {"x": "0.1", "y": "{win: 1}"}, "b": {"x": "0.2", "y": "{win: 2}"}}, "heat map"),
        ({"a": {"point": "a"}, "b": {"point": "b"}}, "rows"),
    ],
)
def test_the_plot_suits_the_axes(places, kind, rng):
    effects = effects_of(rng, 3, a=2, b=3).assign(x=[0.1, 0.1, 0.2, 0.2])
    axes = effects_figure(effects, places, "The saving").axes[0]
    assert kind == ("heat map" if axes.images else "line" if axes.get_xlabel() == "x" else "rows")


def test_a_label_shows_only_the_parts_of_a_mapping_that_vary():
    points = comparison(grid={"learner.rewards": [{"win": 2, "lose": 0}, {"lose": 0}]}).points
    assert [point.label for point in points] == ["rewards = {win: 2.0}", "rewards = {win: 1.0}"]


def test_epsilon_is_said_to_reach_the_sweeps_only_if_it_does():
    grid = {"learner.greedy_probability": [0.8, 0.9]}
    free, held = (
        " ".join(comparison(grid=grid | more).further_reach())
        for more in ({}, {"evaluation.greedy_probability": [0.85]})
    )
    assert ("sweeps explore" in free, "sweeps explore" in held) == (True, False)


@pytest.mark.parametrize(
    ("own", "message"),
    [
        ({"grid": {"own.cost": [1, 2]}}, "own.cost has no effect"),
        ({"grid": {"deep.mlp.alpha": [0.1, 0.2]}}, "deep.mlp.alpha has no effect"),
        ({"grid": {"transfer.protocol.reward": ["my.py:far(cost=0)"]}}, "takes no brackets"),
        ({"name": "../up"}, "letters, digits"),
        ({"name": "figures"}, "is kept for"),
    ],
)
def test_a_question_that_cannot_be_asked_names_its_cause(own, message):
    with pytest.raises(InputError, match=message):
        comparison(**own)
