import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from rlsort import InputError
from rlsort.gym import SortingEnv
from rlsort.problem.permutations import fewest_swaps, rank, similarity

ID = "rlsort.gym:Sorting-v0"


@pytest.mark.parametrize("reward", ["immediate", "delayed", "potential"])
def test_the_environment_passes_gymnasiums_checker(reward):
    check_env(gymnasium.make(ID, n=5, reward=reward).unwrapped)


def test_the_environment_keeps_terminated_and_truncated_apart():
    env = SortingEnv(3, bound=1)
    for last, outcome in [((1, 2), (1, True, False)), ((0, 1), (-1, False, True))]:
        env.reset(options={"items": [2, 3, 1]})
        assert env.step(env.swaps.index((0, 2)))[1:4] == (1, False, False)
        assert env.step(env.swaps.index(last))[1:4] == outcome


def test_no_step_outside_an_episode_and_no_action_that_is_not_one():
    env = SortingEnv(2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset()
    for action in (-1, 1, 0.0, "0", None):
        with pytest.raises(InputError, match="from 0 to 0"):
            env.step(action)
    assert env.step(np.int8(0))[1:3] == (1, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_it_renders_for_a_human_and_refuses_other_modes(capsys):
    env = SortingEnv(3, render_mode="human")
    env.reset(options={"items": [2, 1, 3]})
    env.step(0)
    assert capsys.readouterr().out == "2 1 3\n1 2 3\n"
    with pytest.raises(InputError, match="render_mode"):
        SortingEnv(render_mode="rgb_array")


def test_the_vector_environment_plays_as_the_single_one_does(rng):
    many, one = gymnasium.make_vec(ID, 3, n=4, bound=3), SortingEnv(4, bound=3)
    (seen, _), ended, wins = many.reset(seed=0), False, 0
    one.reset(options={"items": seen[1]})
    for actions in rng.integers(6, size=(400, 3)):
        seen, reward, won, lost, info = many.step(actions)
        assert (info["similarity"] == similarity(seen)).all()
        assert (info["fewest_swaps"] == fewest_swaps(seen)).all()
        if ended:
            expected = one.reset(options={"items": seen[1]})[0], 0, False, False
        else:
            *expected, told = one.step(actions[1])
            assert told == {name: info[name][1] for name in ("similarity", "fewest_swaps")}
        assert (seen[1].tolist(), reward[1], won[1], lost[1]) == (
            expected[0].tolist(),
            *expected[1:],
        )
        ended, wins = won[1] or lost[1], wins + won[1]
    assert wins > 3


def test_the_vector_environment_starts_uniformly_on_unsorted_lists():
    many = gymnasium.make_vec(ID, 23_000, n=4)
    counts = np.bincount(rank(many.reset(seed=1)[0]))
    assert counts[0] == 0
    assert counts[1:] == pytest.approx(1000, abs=120)
    with pytest.raises(InputError, match="from 0 to 5"):
        many.step(np.full(23_000, 6))


def plain(value):
    if isinstance(value, dict):
        return {name: plain(part) for name, part in value.items()}
    return [plain(part) for part in value] if isinstance(value, tuple | np.ndarray) else value


def ours_and_sync(count, mode="NextStep", **options):
    chosen = {} if mode == "NextStep" else {"autoreset_mode": mode}
    return (
        gymnasium.make_vec(ID, count, **chosen, **options),
        gymnasium.make_vec(ID, count, "sync", chosen, **options),
    )


from_1_1 = pytest.mark.skipif(
    not hasattr(gymnasium.vector, "AutoresetMode"), reason="this `sync` mode has no such feature"
)


@pytest.mark.parametrize("limit", [None, 1, 3, 9])
def test_episodes_are_those_of_the_sync_mode_under_any_time_limit(limit, rng):
    pair = ours_and_sync(
        2, n=3, max_episode_steps=limit, disable_env_checker=True, render_mode="ansi"
    )
    for episode in rng.integers(3, size=(30, 5, 2)):
        ours, sync = (env.reset(options={"items": [2, 3, 1], "unknown": 1}) for env in pair)
        assert plain(ours) == plain(sync)
        for actions in episode:
            ours, sync = ((*env.step(actions.tolist()), env.render()) for env in pair)
            assert plain(ours) == plain(sync)
            if (ours[2] | ours[3]).any():
                break


@from_1_1
@pytest.mark.parametrize("mode", ["NextStep", "SameStep", "Disabled"])
def test_each_autoreset_mode_and_a_reset_mask_act_as_in_the_sync_mode(mode, rng):
    # At n = 2 there is one list to start on, so both draw alike.
    pair = ours_and_sync(3, gymnasium.vector.AutoresetMode(mode), n=2)
    assert pair[0].metadata["autoreset_mode"] == pair[1].metadata["autoreset_mode"]
    assert plain(pair[0].reset()) == plain(pair[1].reset())
    for mask in rng.random((20, 3)) < 0.5:
        ours, sync = (env.step([0, 0, 0]) for env in pair)
        assert plain(ours) == plain(sync)
        if (chosen := mask | (mode == "Disabled")).any():
            ours, sync = (env.reset(options={"reset_mask": chosen}) for env in pair)
            assert plain(ours) == plain(sync)


def test_without_autoreset_an_ended_episode_waits_for_its_reset():
    many = gymnasium.make_vec(ID, 2, n=2, autoreset_mode="Disabled")
    with pytest.raises(gymnasium.error.ResetNeeded):
        many.reset(options={"reset_mask": [True, False]})
    many.reset()
    many.step([0, 0])
    assert many.reset(options={"reset_mask": [True, False]})[0].tolist() == [[1, 0], [0, 1]]
    with pytest.raises(gymnasium.error.ResetNeeded):
        many.step([0, 0])


def test_each_environments_lists_depend_on_its_own_seed_alone():
    def lists(count, seed):
        many = gymnasium.make_vec(ID, count, n=12, max_episode_steps=1)
        seen = [many.reset(seed=seed)[0], *(many.step([0] * count)[0] for _ in range(4))]
        return np.stack([*seen, many.reset()[0]], axis=1).tolist()

    first, second = lists(2, [1, 2])
    assert first != second
    assert lists(2, 1) == lists(2, np.array([1, 2])) == [first, second]
    assert lists(3, (None, 2, 2**70))[1] == second
    assert lists(2, [None, 2])[0] != lists(2, [None, 2])[0]


@pytest.mark.parametrize(
    ("made", "reset", "message"),
    [
        ({"max_episode_steps": 0}, {}, "max_episode_steps must be"),
        ({"autoreset_mode": "never"}, {}, "autoreset_mode must be"),
        ({}, {"seed": [1]}, "a list of 2"),
        ({}, {"seed": 1.5}, "a list of 2"),
        ({}, {"seed": [1, -1]}, "a seed must be"),
        ({}, {"options": {"reset_mask": [0, 1]}}, "2 booleans"),
    ],
)
def test_the_vector_environment_names_what_it_refuses(made, reset, message):
    with pytest.raises(InputError, match=message):
        gymnasium.make_vec(ID, 2, **made).reset(**reset)
