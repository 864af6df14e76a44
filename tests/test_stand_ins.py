"""Other agents in the papers' experiments."""

import random
import re
import threading
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import rlsort
from rlsort import InputError, Learner, Task, config
from rlsort.learning.stand_in import StandIn
from rlsort.problem.permutations import all_lists

GUIDE = (Path(__file__).parents[1] / "docs/extending.md").read_text("utf-8")
exec(re.search(r"from collections.*?\n\n\n(?=ours)", GUIDE, re.S)[0], guide := {"np": np})
Plain = guide["Plain"]
SMALL = {"learner.episode_budget": 300, "strategic": {"lists": 3, "sweeps": 3}}


class Forgetful(Plain):
    def inherit(self, source, mapping):
        pass


class Locked(Plain):
    def __init__(self, task, rng):
        super().__init__(task, rng)
        self.lock = threading.Lock()


class Restoring(Locked):
    def snapshot(self):
        return {items: values.copy() for items, values in self.q.items()}

    def restore(self, snapshot):
        self.q.clear()
        self.q.update(snapshot)


class Stubborn(Plain):
    def __init__(self, task, rng):
        super().__init__(task.once() if task.window == 1 else task.with_bound(task.n), rng)


class Hasty(Plain):
    def train(self, lists):
        return self.task.once().rl_sort(self.episode, lists)


def hiding(task, rng):
    """What it learns lies outside its attributes."""
    inner = Plain(task, rng)
    return type("Hiding", (), {"train": inner.train, "q_values": inner.q_values})()


class FirstTie(Plain):
    def __init__(self, task, rng):
        super().__init__(task, SimpleNamespace(random=lambda: 0, integers=lambda _: 0))


@pytest.mark.parametrize("undo", ["list", "episode"])
def test_with_no_chance_in_it_the_guides_learner_gives_the_tables_very_rows(undo):
    def rows(agent):
        settings = SMALL | {"learner": {"greedy_probability": 1, "ties": "first"}}
        settings |= {"transfer.protocol.agent": agent, "strategic.agent": agent}
        settings["strategic.task2"] = {"undo": undo, "bound_offset": -2, "iteration_budget": 4}
        rounds = rlsort.run_trial(5, settings=settings).rounds.drop(columns="brain_capacity")
        iterations, sweeps, _ = rlsort.run_task2(4, settings=settings)
        assert iterations["failures"].any()
        return rounds, rlsort.run_task1(4, settings=settings), iterations, sweeps

    for ours, plain in zip(rows("table"), rows(FirstTie), strict=True):
        pd.testing.assert_frame_equal(ours, plain)


def test_an_agents_transfer_arm_starts_from_what_it_inherits():
    def first_level(agent):
        settings = {"transfer": {"protocol": {"agent": agent, "round_budget": 1}}}
        settings["transfer"]["source"] = {"table": "fresh", "extra_rounds": 10}
        trials = (rlsort.run_trial(4, k, settings=settings).trials for k in range(12))
        return np.mean([rows["training_level"][1] for rows in trials])

    assert first_level(Plain) == pytest.approx(first_level("table"), rel=0.15)
    assert first_level(Plain) < 0.8 * first_level(Forgetful)


@pytest.mark.parametrize("undo", ["none", "list", "episode"])
@pytest.mark.parametrize("agent", [Plain, Restoring, "mlp"])
def test_a_failure_is_undone_and_a_pass_is_kept(agent, undo, rng):
    agent = config.validate({"strategic": {"agent": agent}}).bound().strategic.agent
    task = Task(4, Learner(episode_budget=20, episode_end="at_bound"), bound=1, window=1)
    stand_in, lists = StandIn(agent, task, rng), all_lists(4)
    assert stand_in.train(np.array([1, 2, 3, 0]), task, undo) == (20, 20, False)
    assert stand_in.q_values(lists).any() == (undo == "none")
    assert stand_in.train(np.array([1, 2, 3, 0]), task.with_bound(200), undo).passed
    assert stand_in.q_values(lists).any()


@pytest.mark.parametrize(
    ("agent", "changes", "message"),
    [
        (Locked, {}, r"Locked: .*Add the methods snapshot\(\) and restore.*cannot be copied"),
        (hiding, {}, "Add the methods snapshot.*values go back"),
        (Stubborn, {}, "should read them anew"),
        (Hasty, {}, "repeat each list until it passes"),
        (Plain, {"evaluation.policy": "learning"}, "only the agent `table`"),
    ],
)
def test_an_agent_that_lacks_something_is_told_what_to_add(agent, changes, message):
    with pytest.raises(InputError, match=message):
        rlsort.run_task2(4, settings=SMALL | changes | {"strategic.agent": agent})


@pytest.mark.parametrize("kind", [np.random.default_rng, np.random.RandomState, random.Random])
def test_undoing_does_not_rewind_an_agents_own_generator(kind, rng):
    stand_in = StandIn(Plain, Task(3), rng)
    stand_in.agent.nested, fresh = {"generator": kind(1)}, kind(1)
    go_back = stand_in.checkpoint()
    assert stand_in.agent.nested["generator"].random() == fresh.random()
    go_back()
    assert stand_in.agent.nested["generator"].random() == fresh.random()


@pytest.mark.parametrize(
    ("capacity", "message"), [(lambda a: len(a.q), "from 0 to 1"), (lambda a: a.qq, "'qq'")]
)
def test_a_brain_capacity_that_is_wrong_is_not_left_empty(capacity, message):
    agent = type("Counting", (Plain,), {"brain_capacity": property(capacity)})
    with pytest.raises(InputError, match=f"Counting: .*{message}"):
        rlsort.run_trial(4, settings={"transfer.protocol.agent": agent})


def test_task_1_needs_no_undoing():
    assert len(rlsort.run_task1(4, settings=SMALL | {"strategic.agent": Locked})) == 2 * 3


def test_a_network_takes_gamma_from_the_experiment_and_the_rest_from_deep():
    settings = {"learner": {"gamma": 0.7, "alpha": 1}, "transfer.protocol.agent": "mlp"}
    settings["deep.mlp"] = {"alpha": 0.01, "hidden": [16], "imitation_steps": 300}
    trial = rlsort.run_trial(4, settings=settings)
    network = trial.tables["transfer"]
    assert (network.rule.gamma, network.rule.learning_rate, network.recipe.hidden) == (
        0.7,
        0.01,
        (16,),
    )
    assert trial.trials["brain_capacity"].isna().all()
    assert trial.rounds["episodes"].min() >= 10  # The pass rule's window.

    source = rlsort.QTable(3, rlsort.RandomStart(0, 1.0))
    network.inherit(source, "append")
    appended = np.column_stack([all_lists(3), np.full(6, 3)])
    assert network.q_values(appended)[:, [0, 1, 3]] == pytest.approx(source.dense(), abs=0.1)
