"""Trying a user's agent before any real training: does it work, and can it do what is needed?"""

from collections.abc import Sequence

import numpy as np

from rlsort.errors import InputError
from rlsort.learning.agent import Task, checked_training
from rlsort.learning.roster import Ability
from rlsort.learning.settings import Learner
from rlsort.learning.stand_in import StandIn
from rlsort.own_code import blaming, resolve
from rlsort.problem.moves import Moves
from rlsort.problem.permutations import Array, random_lists

LESSONS = 8  # The lists of a short trial, which each get one episode.
UNDOING = "Task 2 undoes training. Add the methods snapshot() and restore(snapshot)"


def _hopeless(n: int, learner: Learner, reward: str, moves: Moves) -> tuple[Array, Task]:
    """A list that needs more than one swap, and a task of two episodes that allows only one."""
    changes = {"episode_budget": 2, "episode_end": "at_bound"}
    task = Task(n, learner.model_copy(update=changes), reward, bound=1, moves=moves)
    return np.roll(np.arange(n), 1), task


def _check_undoing(trainee: StandIn, lists: Array, task: Task) -> None:
    before = trainee.q_values(lists).copy()
    try:
        go_back = trainee.checkpoint()
    except Exception as error:
        if hasattr(trainee.agent, "snapshot"):
            raise
        raise InputError(f"{UNDOING}, since it cannot be copied: {error}") from None
    for items in lists:
        trainee.train(items, task)
    go_back()
    if not np.array_equal(trainee.q_values(lists), before):
        raise InputError(f"{UNDOING}, such that its values go back to what they were")


def short_trial(
    name: str,
    n: int,
    learner: Learner,
    mapping: str,
    reward: str,
    needs: Sequence[Ability],
    moves: Moves,
) -> list[Array]:
    """What training cost, and the values that it left. The agent first inherits by `mapping`."""
    resolve("agent", name, {})
    rng, task = np.random.default_rng(0), Task(n, learner, reward, moves=moves).once()
    lists = random_lists(n, LESSONS, rng)
    with blaming("agent", name):
        trainee = StandIn(name, task, rng)
        if mapping != "none":
            source = StandIn(name, Task(n - 1, learner, reward, moves=moves).once(), rng)
            checked_training(source.agent, random_lists(n - 1, LESSONS, rng))
            trainee.inherit(source, mapping)
        cost = checked_training(trainee.agent, lists)
        capacity = trainee.brain_capacity if needs else 0.0  # The race has no use for it.
        outcome = [np.array([*cost, capacity]), trainee.q_values(lists).astype(float)]
        items, hopeless = _hopeless(n, learner, reward, moves)
        if "pass rule" in needs and StandIn(name, hopeless, rng).train(items, hopeless)[0] != 2:
            raise InputError(
                "train should repeat each list until it passes or meets the task's episode budget. "
                "task.rl_sort(episode, lists) does that."
            )
        if "undo" in needs:
            _check_undoing(trainee, lists, task)
        if "new task" in needs and trainee.train(items, hopeless) != (2, 2, False):
            raise InputError(
                "the task's bound and pass rule change in place as an experiment goes on. So train "
                "should read them anew, as task.step and task.rl_sort do, and count each swap."
            )
    return outcome
