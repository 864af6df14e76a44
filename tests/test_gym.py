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
