"""Variants, and how they share their runs."""

import re

import pandas as pd
import pytest

from rlsort import config
from rlsort.analysis.contrast import contrast
from rlsort.analysis.statistics import Bootstrap
from rlsort.experiments.cost import spans
from rlsort.experiments.listed import EXPERIMENTS
from rlsort.experiments.strategic.experiment import TASK_1, TASK_2
from rlsort.experiments.transfer.experiment import ALGORITHM_2
from rlsort.files import PROJECT
from rlsort.pipeline.requests import summary_mb
from rlsort.studies.replication.plan import Replication
from rlsort.studies.sensitivity.plan import Sensitivity
from rlsort.variants.batches import Batches
from rlsort.variants.variant import Variant, vary

SHIPPED = config.validate(config.read(PROJECT / "config.yaml"))
DEFAULT = Variant("default", SHIPPED)


def batches(experiment, *changes):
    variants = vary(DEFAULT, {str(k): change for k, change in enumerate(changes)}, where="")
    shared = Batches([DEFAULT, *variants])
    return [shared.files(variant, experiment, next(iter(experiment.files))) for variant in variants]


@pytest.mark.parametrize("experiment", EXPERIMENTS, ids=lambda experiment: experiment.name)
def test_two_variants_share_their_runs_exactly_if_their_rows_would_be_the_same(experiment):
    quick = {"learner.alpha": 0.5}
    unused = {"transfer.source.random_scale": 1, "extensions.selection.lists": 9}
    own = {f"{experiment.section}.learner.alpha": 0.5, f"{experiment.section}.batch": 7}
    first, *same, seeded, slow = batches(
        experiment, quick, quick | unused, own, quick | {"seed": 1}, {}
    )
    assert same == [first, first]
    assert len({*first, *seeded, *slow}) == len(first) + len(seeded) + len(slow)


def test_a_variant_with_more_runs_adds_only_those():
    changes = {"learner.gamma": 0.5, "strategic.sizes": [8]}
    few, more = batches(TASK_1, *(changes | {"strategic.replicates": k} for k in (10, 25)))
    assert [path.split("/")[-2] for path in more] == ["0-10", "10-25"]
    assert few == more[:1]


def test_a_setting_of_one_task_leaves_the_other_tasks_runs_shared():
    for experiment, shared in ((ALGORITHM_2, True), (TASK_1, True), (TASK_2, False)):
        same, other = batches(experiment, {}, {"strategic.task2.undo": "none"})
        assert (same == other) == shared


def test_the_readings_share_runs_with_the_replication_and_are_judged_on_what_they_change():
    plan = Sensitivity(replication := Replication(SHIPPED))
    inputs, readings = plan.inputs(), {reading.name: reading for reading in plan.variants}
    assert inputs["default.episodes"] == replication.batches("as written", TASK_1)["episodes"]

    def changed(name):
        return [f for s in ("transfer", "strategic") for f in plan.changed_files(readings[name], s)]

    assert changed("first_ties") == ["trials", "rounds", "episodes", "iterations", "sweeps"]
    assert changed("shared_source") == ["trials", "rounds"]
    assert changed("no_relaxing") == ["iterations", "sweeps"]
    assert changed("greedy_sweeps") == ["trials", "rounds", "sweeps"]


def test_fewer_runs_reach_every_part_of_the_default_target():
    plan = Replication(SHIPPED.changed({"transfer": {"trials": 4}, "strategic": {"replicates": 3}}))
    assert len(plan.variants) == 2 + 4 + 2
    for variant in plan.variants:
        assert {*variant.counts(ALGORITHM_2).values(), *variant.counts(TASK_2).values()} == {4, 3}
    assert plan.batches("fitted", TASK_1) == plan.batches("as written", TASK_1)


def test_batches_cover_each_run_once_and_shrink_above_8():
    assert spans(0, 70, 30, 8) == [(0, 30), (30, 60), (60, 70)]
    assert [len(spans(0, 30, 30, n)) for n in (5, 8, 9, 10)] == [1, 1, 6, 30]


def test_more_runs_make_more_jobs_and_never_larger_ones():
    def largest(replicates):
        plan = Replication(config.validate({"strategic": {"sizes": [5], "replicates": replicates}}))
        files = plan.batches("as written", TASK_1)["episodes"]
        ends = (re.search(r"/(\d+)-(\d+)/", file) for file in files)
        return max(int(end[2]) - int(end[1]) for end in ends), summary_mb(plan.rows())

    (few, asked), (many, asked_for_many) = largest(400), largest(40_000)
    assert few == many == 400
    assert asked_for_many > 4 * asked  # The summaries hold every row, and say so to the scheduler.


def test_a_contrast_pairs_runs_and_says_which_way_is_better():
    arm, baseline = pd.Series([1, 2, 4, 99]), pd.Series({2: 32, 1: 8, 0: 2})

    def effect(better, **options):
        return contrast(arm, baseline, Bootstrap(0, 100), better=better, **options)

    assert [effect(way).estimate for way in ("below 1", "above 1")] == pytest.approx([1 / 4, 4])
    assert effect("below 1").p_for == pytest.approx(effect("above 1").p_for)
    assert effect("below 1").p_for < effect("below 1").p_against
    assert effect("above 1", average="median").estimate == 8 / 2
