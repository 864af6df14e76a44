"""The networks, their update, and their files."""

import itertools

import numpy as np
import pytest

from rlsort import config
from rlsort.errors import InputError
from rlsort.files import PACKAGE
from rlsort.fingerprint import parsed
from rlsort.learning.agent import Task
from rlsort.learning.settings import Learner
from rlsort.problem.permutations import all_lists, all_swaps, easy_lists, fewest_swaps, random_lists
from rlsort.studies.deep.plan import Deep
from rlsort.variants.variant import Variant

pytest.importorskip("optax")

from rlsort.deep import model, update
from rlsort.deep.dqn import DQN
from rlsort.deep.networks import initial_weights
from rlsort.deep.replay import Replay, Transitions

RECIPE = config.validate({}).deep.mlp.recipe


def agent(seed, n=4):
    learner = Learner(alpha=0.002, gamma=0.5, greedy_probability=0.5, algorithm="double_q")
    return DQN(Task(n, learner, "progress").once(), np.random.default_rng(seed), "mlp", RECIPE)


def look_up(weights, lists):
    """A network whose weights are its Q-values, with a row for each first item."""
    return weights["q"][lists[:, 0]]


# In row 1, the online network prefers action 0, and the target action 1.
ONLINE, TARGET = [[1.0, 0.5], [4.0, 3.0]], [[0.0, 0.0], [1.0, 6.0]]
BATCH = Transitions(
    lists=np.array([[0], [0]]),
    actions=np.array([0, 1]),
    rewards=np.array([0.25, 1.0]),
    afters=np.array([[1], [1]]),
    won=np.array([False, True]),
)


@pytest.mark.parametrize(
    ("double", "loss", "moved"),
    [
        # Q = 1 against 0.25 + 0.5 × 6: an error of 2.25 lies on Huber's straight part.
        (False, (2.25 - 0.5 + 0.5**2 / 2) / 2, 1.1),
        # Q = 1 against 0.25 + 0.5 × 1. Under both, the win sets Q = 0.5 against 1.
        (True, (0.25**2 / 2 + 0.5**2 / 2) / 2, 0.9),
    ],
)
def test_an_update_by_hand(double, loss, moved):
    rule = update.Update(look_up, double, gamma=0.5, learning_rate=0.1, tau=0.25)
    state = update.Parameters.of({"q": np.array(ONLINE)})
    state = state._replace(target=update.Parameters.of({"q": np.array(TARGET)}).online)
    assert update.loss(rule, state.online, state.target, BATCH) == pytest.approx(loss)

    state = update.learn(rule, state, Transitions(*(column[None] for column in BATCH)))
    # Adam's first step is as long as its rate. No gradient flows through the look-ahead.
    assert np.allclose(state.online["q"], [[moved, 0.6], [4, 3]], atol=1e-5)
    assert np.allclose(state.target["q"], [[moved / 4, 0.15], [1.75, 5.25]], atol=1e-5)


def test_the_replay_buffer_keeps_the_latest_transitions_whole(rng):
    replay = Replay(n=1, capacity=4)
    for first in (1, 4):
        steps = np.arange(first, first + 3)
        replay.add(Transitions(steps[:, None], steps, steps, steps[:, None], steps == 6))
        drawn = replay.sample((200,), rng)
        assert set(drawn.actions) == ({1, 2, 3} if first == 1 else {3, 4, 5, 6})
        assert (drawn.lists[:, 0] == drawn.rewards).all()


@pytest.mark.parametrize("network", ["equivariant", "mlp"])
def test_only_one_network_is_unmoved_by_relabelling(network, rng):
    n, start = 6, initial_weights(network, 6, [8], rng)
    weights = {name: rng.normal(size=values.shape) for name, values in start.items()}
    lists, names = easy_lists(n, 30, rng), rng.permutation(n)
    relabelled = np.empty_like(lists)
    relabelled[:, names] = names[lists]
    columns = [all_swaps(n).index(tuple(sorted(names[[i, j]]))) for i, j in all_swaps(n)]
    before, after = map(model.Model(network, n, weights).q_values, (lists, relabelled))
    assert np.ptp(before, axis=1).min() > 0
    assert np.allclose(after[:, columns], before) == (network == "equivariant")


def test_a_seed_fixes_the_file_and_training_finds_optimal_swaps(tmp_path, rng):
    lists, unsorted = random_lists(4, 120, rng), all_lists(4)[1:]
    for name, seed in (("other", 2), ("first", 1), ("again", 1)):
        (trained := agent(seed)).train(lists)
        trained.model.save(tmp_path / name)
    first, again, other = ((tmp_path / name).read_bytes() for name in ("first", "again", "other"))
    assert first == again != other

    with np.load(tmp_path / "first", allow_pickle=False) as arrays:
        hidden = np.maximum(
            0, (x := np.eye(4)[unsorted].reshape(-1, 16)) @ arrays["weight0"] + arrays["bias0"]
        )
        outputs = hidden @ arrays["output"] + x @ arrays["skip"] + arrays["bias"]
    values = model.load(tmp_path / "first").q_values(unsorted)
    assert np.allclose(values, outputs[:, :1] + outputs[:, 1:], atol=1e-5)
    afters = [
        trained.task.step(s, a, 1)[0] for s, a in zip(unsorted, values.argmax(1), strict=True)
    ]
    assert (fewest_swaps(np.array(afters)) == fewest_swaps(unsorted) - 1).all()

    (tmp_path / "first").write_bytes(first[:-40])
    with pytest.raises(InputError, match="cut short"):
        model.load(tmp_path / "first")


def test_an_heir_values_a_list_as_its_source_values_the_projection():
    class Source:
        def q_values(self, lists):
            return lists.astype(float)

    (heir := agent(1)).inherit(Source(), "project")
    # Deleting the last item from its cycle leaves 2 1 0. The source knows swaps 01, 02 and 12.
    assert np.allclose(heir.q_values(np.array([[3, 1, 0, 2]])), [2, 1, 1, 0, 1, 1], atol=0.1)


def test_easy_lists_are_unsorted_and_nearer_to_sorted_than_random_ones(rng):
    lists = easy_lists(8, 2000, rng)
    assert (np.sort(lists) == np.arange(8)).all()
    # One swap in 16 draws is the only one. A random list is one swap away once in 1,440.
    assert fewest_swaps(lists).min() == 1
    assert 1 / 20 < (fewest_swaps(lists) == 1).mean() < 1 / 8


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"sizes": [40]}, "deep.sizes"),
        ({"mlp": {"hidden": [-1]}}, "deep.mlp.hidden"),
        ({"equivariant": {"hidden": [0]}}, "deep.equivariant.hidden"),
        ({"transfer": {"set": {"gama": 0}}}, "the nearest is 'gamma'"),
        (
            {"variants": [{"name": "x", "agents": ["table"], "set": {"tau": 1}}]},
            "unknown key 'tau'",
        ),
        ({"variants": [{"name": "shipped", "agents": ["mlp"], "set": {}}]}, "already has"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(InputError, match=message):
        Deep(Variant("default", config.validate({"deep": settings})), needs_jax_here=True).variants  # noqa: B018


def test_only_the_deep_package_imports_jax():
    for path, library in itertools.product(PACKAGE.rglob("*.py"), ("jax", "optax")):
        if any(name.partition(".")[0] == library for name in parsed(path).imports):
            assert path.parent == PACKAGE / "deep"


def test_the_linear_agent_is_a_sum_over_the_items():
    rng = np.random.default_rng(0)
    weights = {
        k: rng.normal(size=v.shape) for k, v in initial_weights("linear", 4, [], rng).items()
    }
    assert weights.keys() == {"skip", "bias"}
    outputs = weights["bias"] + weights["skip"][[0 + 2, 4 + 0, 8 + 3, 12 + 1]].sum(axis=0)
    (values,) = model.Model("linear", 4, weights).q_values(np.array([[2, 0, 3, 1]]))
    assert values == pytest.approx(outputs[0] + outputs[1:], abs=1e-5)
