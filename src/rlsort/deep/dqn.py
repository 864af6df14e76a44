"""DQN (Mnih et al. 2015) and double DQN (van Hasselt et al. 2016), as an agent for the race."""

import math

import jax
import numpy as np

from rlsort.deep.flags import default_flags
from rlsort.deep.model import Model, wait_for
from rlsort.deep.networks import NETWORKS, initial_weights
from rlsort.deep.recipe import Recipe
from rlsort.deep.replay import Replay, Transitions
from rlsort.deep.update import Parameters, Update, imitate, learn
from rlsort.errors import InputError
from rlsort.learning.agent import Task, Training, Valuer
from rlsort.learning.mappings import delete_item
from rlsort.learning.rollout import epsilon_greedy
from rlsort.learning.settings import Evaluation
from rlsort.problem.permutations import Array, easy_lists


class DQN:
    """The task's learner gives γ, ε, Adam's rate (`alpha`) and `q_learning` or `double_q`."""

    def __init__(self, task: Task, rng: np.random.Generator, network: str, recipe: Recipe) -> None:
        learner = task.learner
        if network not in NETWORKS:
            raise InputError(f"unknown network {network!r}; choose from {', '.join(NETWORKS)}")
        if learner.episode_budget != 1 or learner.algorithm == "sarsa":
            raise InputError("a network takes `lists: random`, and q_learning or double_q")
        self.task, self.rng, self.network, self.recipe = task, rng, network, recipe
        double = learner.algorithm == "double_q"
        self.rule = Update(NETWORKS[network], double, learner.gamma, learner.alpha, recipe.tau)
        with default_flags():
            self.state = Parameters.of(initial_weights(network, task.n, recipe.hidden, rng))
        self.replay = Replay(task.n, recipe.replay)
        self._choose = epsilon_greedy(self, task.n, Evaluation().at(task.n, learner), rng)
        self._action = {swap: action for action, swap in enumerate(task.swaps)}

    @property
    def model(self) -> Model:
        """The present weights. They last until the next gradient step."""
        return Model(self.network, self.task.n, self.state.online)

    def q_values(self, lists: Array) -> Array:
        return self.model.q_values(lists)

    def train(self, lists: Array) -> Training:
        """One episode on each list. `updates` counts swaps, as it does for a table."""
        before, wins = self.replay.added, 0
        for playing in np.array_split(lists, math.ceil(len(lists) / self.recipe.environments)):
            wins += self._play(playing)
        jax.block_until_ready(self.state)  # type: ignore[no-untyped-call]
        return Training(len(lists), self.replay.added - before, wins == len(lists))

    def _play(self, lists: Array) -> int:
        """Play the episodes side by side, and return how many were won."""
        episodes = len(lists)
        for swap_times in range(1, self.task.last_swap + 1):
            actions = np.array([self._action[i, j] for i, j in self._choose(lists).tolist()])
            moves = zip(lists.tolist(), actions.tolist(), strict=True)
            steps = [self.task.step(items, action, swap_times) for items, action in moves]
            afters, rewards, won, _ = map(np.array, zip(*steps, strict=True))
            self.replay.add(Transitions(lists, actions, rewards, afters, won))
            self.learn()
            if not len(lists := afters[~won]):
                break
        return episodes - len(lists)

    @default_flags()
    def learn(self) -> None:
        shape = self.recipe.gradient_steps, self.recipe.minibatch
        self.state = learn(self.rule, self.state, self.replay.sample(shape, self.rng))

    def inherit(self, source: Valuer, mapping: str) -> None:
        """Imitate what the source makes of each list without item n. It plays no episode."""
        if mapping != "project":
            raise InputError(f"a network inherits only through project, not {mapping}")
        n, shape = self.task.n, (self.recipe.imitation_steps, self.recipe.minibatch, -1)
        lists = easy_lists(n, shape[0] * shape[1], self.rng)
        known = source.q_values(delete_item(n - 1, lists))
        # The source knows nothing of the swaps with position n, so they start as average ones.
        values = np.repeat(known.mean(axis=1, keepdims=True), len(self.task.swaps), axis=1)
        values[:, [j < n - 1 for _, j in self.task.swaps]] = known
        lessons = lists.reshape(shape), values.reshape(shape)
        with default_flags():
            self.state = Parameters.of(imitate(self.rule.network, self.state.online, *lessons))
        wait_for(self.state.online["bias"])
