"""Parameters, rewards that read the swap, and one's own similarity."""

import functools

import gymnasium
import numpy as np
import pytest
from helpers import lists_of, state_of, swapped, swaps_of

import rlsort
from rlsort import InputError, Learner, QTable, Task, config
from rlsort.analysis.optimal import optimal_policy
from rlsort.own_code import signature
from rlsort.problem.similarities import OwnSimilarity
from rlsort.studies.compare.plan import Comparison
from rlsort.studies.replication.plan import Replication
from rlsort.variants.checks import check_parts

CODE = """import numpy as np
from rlsort.learning.mappings import append
def costly(step, rewards, cost=1): return 1 if step.won else -cost * step.swap[1]
def typed(step: OnlyForMypy, rewards, cost: float = 1): return -cost
def needy(step, rewards, cost): return cost
def layered(n, *, layers): return append(n) * layers
def flat(lists): return np.ones(len(lists))
def halves(lists): return (lists == np.arange(lists.shape[1])).sum(axis=1) / 2
def total(lists): return (lists == np.arange(lists.shape[1])).sum()
def scaled(lists, scale=1): return scale * (lists == np.arange(lists.shape[1])).sum(axis=1)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my.py").write_text(CODE)


def test_annotations_in_users_code_are_never_evaluated():
    assert signature("reward", "my.py:typed") == {"cost": False}


def in_order(items):
    return sum(a < b for k, a in enumerate(items) for b in items[k + 1 :])


def ordered_pairs(lists):
    return [in_order(items) for items in lists.tolist()]


def coded(step, rewards):
    """Each part of the step has a digit of its own."""
    return int(f"{step.won:d}{step.lost:d}{step.before}{step.after}{step.swap[0]}{step.swap[1]}")


def by_hand(items, i, j, last):
    after = swapped(items, i, j)
    won = list(after) == sorted(after)
    return int(f"{won:d}{last and not won:d}{in_order(items)}{in_order(after)}{i - 1}{j - 1}")


def test_the_kernel_the_task_and_both_environments_pay_what_the_step_says():
    learner = Learner(similarity=ordered_pairs, alpha=1, gamma=0, episode_end="at_bound")
    table, task = QTable(4), Task(4, learner, coded, bound=1)
    options = {"n": 4, "reward": coded, "learner": learner, "bound": 1}
    env, many = (
        gymnasium.make("rlsort.gym:Sorting-v0", **options),
        gymnasium.make_vec("rlsort.gym:Sorting-v0", num_envs=6, **options),
    )
    wandering = learner.model_copy(update={"greedy_probability": 0, "episode_budget": 200})
    for items in list(lists_of(4))[1:]:
        expected, start = [by_hand(items, *swap, True) for swap in swaps_of(4)], np.array(items) - 1
        rlsort.train(table, items, learner=wandering, reward=coded, bound=1, seed=0)
        assert table.q_values(items).tolist() == expected
        assert [task.step(start, action, 1)[1] for action in range(6)] == expected
        assert env.reset(options={"items": items})[1]["similarity"] == in_order(items)
        assert env.step(2)[1] == expected[2]
        many.reset(options={"items": items})
        assert many.step(np.arange(6))[1].tolist() == expected
    lists, info = many.reset(seed=0)
    assert info["similarity"].tolist() == ordered_pairs(lists)


@pytest.mark.parametrize(
    ("reward", "reads"),
    [
        (lambda step, _: step.after, False),
        (functools.cache(lambda step, _: step.after), False),
        (functools.cache(lambda step, _: step.swap[1]), True),
        (lambda step, _: step._asdict()["swap"][1], True),
        (lambda step, _: step.won and getattr(step, "swap", (0, 0))[1], True),
    ],
)
def test_a_reward_gets_a_table_for_each_swap_only_if_the_swap_matters(reward, reads):
    task = Task(4, reward=reward)
    assert task.rewards_by_action.shape == (6 if reads else 1, 2, 5, 5)
    if reads:
        with pytest.raises(InputError, match="depends on the swap"):
            _ = task.rewards


def test_the_papers_similarity_as_ones_own_changes_nothing():
    tables = [
        rlsort.run_trial(5, settings={"learner.similarity": name}).tables["transfer"]
        for name in ("placed", "my.py:scaled")
    ]
    assert state_of(tables[0]) == state_of(tables[1])
    placed = OwnSimilarity("", Task(5, Learner(similarity="my.py:scaled")).similarity_by_rank)
    for reward in ("immediate", "potential"):
        settings = 5, Task(5, reward=reward).rewards, 0.9, 7
        assert optimal_policy(*settings, placed) == pytest.approx(optimal_policy(*settings))


def test_if_only_neighbours_swap_cheaply_the_optimal_policy_undoes_each_inversion():
    task = Task(5, reward=lambda step, _: -1 if step.swap[1] - step.swap[0] == 1 else -100)
    best = optimal_policy(5, task.rewards_by_action, 1, 20)
    assert best["bounded_mean_swaps"] == pytest.approx(5 * 4 / 4)


def test_code_gets_the_parameters_that_it_names():
    def costly(step, rewards, cost=1):
        return 1 if step.won else -cost * step.swap[1]

    by_name, by_function, plain = (
        rlsort.race(4, 3, settings={"own": own}, reward=reward)
        for own, reward in (
            ({"cost": 0}, "my.py:costly"),
            ({"cost": np.int64(0)}, costly),
            ({}, costly),
        )
    )
    assert set(by_name["reward"]) == {"my.py:costly"}
    assert by_name["updates"].tolist() == by_function["updates"].tolist() != [*plain["updates"]]
    settings = {"transfer": {"source": {"mapping": "my.py:layered"}}, "own": {"layers": 0}}
    assert rlsort.run_trial(4, settings=settings).trials["inherited_capacity"].max() == 0


def reward(name, **own):
    return {"transfer": {"protocol": {"reward": name}}, "own": own}


def similarity(name, **own):
    return {"learner": {"similarity": name}, "own": own}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (
            reward("my.py:costly", cots=1),
            "parameter 'cots'. my.py:costly names cost",
        ),
        (reward("my.py:costly", rewards=1), "parameter 'rewards'"),
        (reward("my.py:needy"), "my.py:needy: .*'cost'. Give each parameter a value under `own:`"),
        (reward("my.py:costly", cost="high"), r"costly\(cost='high'\): TypeError.*my.py, line 3"),
        (reward("my.py:costly", cost=float("inf")), "own.*finite"),
        (reward("my.py:costly", **{"a cost": 1}), "cannot be the name of a Python parameter"),
        (reward("my.py:costly(0.1)"), "takes no brackets"),
        (reward("gone.py:costly", cost=1), "the reward gone.py:costly: there is no file"),
        (similarity("my.py:flat"), "my.py:flat: it should be highest for the sorted list alone"),
        (similarity("my.py:halves"), r"my.py:halves: it gave 1.5 for \[0, 1, 2\], not a whole"),
        (similarity("my.py:total"), "my.py:total: it should give a number for each of the 6 lists"),
        (similarity("my.py:scaled", scale=40), "gave 280 for .* from 0 to 255"),
        ({"strategic": {"rewards": ["delayed", "Delayed"]}}, "names delayed twice"),
        ({"strategic": {"rewards": ["delayed"]}}, "at least 2"),
        (
            {"extensions": {"race": {"states": "cycle_types", "reward": "my.py:costly"}}},
            "cannot see which swap",
        ),
    ],
)
def test_a_mistake_names_the_file_and_the_cause_before_any_training(settings, message):
    with pytest.raises(InputError, match=message):
        check_parts(config.validate(settings).as_given().parts())


def test_a_parameter_that_only_variants_set_makes_the_first_of_them_the_baseline():
    variants = {"cheap": {"own.cost": 0.1}, "dear": {"own.cost": 0.5}}
    settings = config.validate(reward("my.py:needy") | {"compare": {"variants": variants}})
    points = Comparison(Replication(settings.as_given()), lambda *_: False).points
    assert [point.label for point in points] == ["cheap", "dear"]


def test_the_limits_on_n_are_named():
    with pytest.raises(InputError, match="at most 10"):
        Task(11, Learner(similarity="my.py:scaled"))
    with pytest.raises(InputError, match="at most 30"):
        Task(31, reward="my.py:costly")
