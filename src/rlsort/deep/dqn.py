"""DQN (Mnih et al. 2015) and double DQN (van Hasselt et al. 2016), as an agent."""

import math
from typing import Any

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
from rlsort.learning.overlays import overlays
from rlsort.learning.rollout import epsilon_greedy
from rlsort.learning.roster import check_agent_takes
from rlsort.learning.settings import Evaluation
from rlsort.problem.moves import shared_moves
from rlsort.problem.permutations import Array, all_lists, easy_lists


class DQN:
    """The task gives γ, ε and the reward, and the recipe gives the rest."""

    def __init__(self, task: Task, rng: np.random.Generator, network: str, recipe: Recipe) -> None:
        learner = task.learner
        if network not in NETWORKS:
            raise InputError(f"unknown network {network!r}; choose from {', '.join(NETWORKS)}")
        check_agent_takes(network, task.moves)
        self.task, self.rng, self.network, self.recipe = task, rng, network, recipe
        double = recipe.algorithm == "double_q"
        self.rule = Update(NETWORKS[network], double, learner.gamma, recipe.alpha, recipe.tau)
        with default_flags():
            weights = initial_weights(network, task.n, recipe.hidden, rng, task.moves)
            self.state = Parameters.of(weights)
        self.replay = Replay(task.n, recipe.replay)
        self._choose = epsilon_greedy(self, task.moves, Evaluation().at(task.n, learner), rng)

    @property
    def model(self) -> Model:
        """The present weights. They last until the next gradient step."""
        return Model(self.network, self.task.n, self.state.online, self.task.moves)

    def q_values(self, lists: Array) -> Array:
        return self.model.q_values(lists)

    def train(self, lists: Array) -> Training:
        """`updates` counts swaps, as it does for a table."""
        if self.task.learner.episode_budget > 1:
            return self.task.rl_sort(self._episode, lists)
        before, wins = self.replay.added, 0
        for playing in np.array_split(lists, math.ceil(len(lists) / self.recipe.environments)):
            wins += self._play(playing)
        jax.block_until_ready(self.state)  # type: ignore[no-untyped-call]
        return Training(len(lists), self.replay.added - before, wins == len(lists))

    def _episode(self, items: tuple[int, ...]) -> tuple[int, bool]:
        """The pass rule takes episodes one by one. They learn as often per swap as a full set."""
        before = self.replay.added
        won = self._play(np.array([items]), learn_every=self.recipe.environments)
        return self.replay.added - before, bool(won)

    def _play(self, lists: Array, learn_every: int = 1) -> int:
        """Play the episodes side by side, and return how many were won."""
        episodes = len(lists)
        for swap_times in range(1, self.task.last_swap + 1):
            actions = self._choose(lists)
            moves = zip(lists.tolist(), actions.tolist(), strict=True)
            steps = [self.task.step(items, action, swap_times) for items, action in moves]
            afters, rewards, won, _ = map(np.array, zip(*steps, strict=True))
            self.replay.add(Transitions(lists, actions, rewards, afters, won))
            if self.replay.added % learn_every == 0:
                self.learn()
            if not len(lists := afters[~won]):
                break
        return episodes - len(lists)

    @default_flags()
    def learn(self) -> None:
        shape = self.recipe.gradient_steps, self.recipe.minibatch
        self.state = learn(self.rule, self.state, self.replay.sample(shape, self.rng))

    def _lessons(self, mapping: str, count: int) -> list[tuple[Array, Array, Any]]:
        """Groups of lists, the lists that stand for them, and where each position of those lies."""
        n = self.task.n
        if mapping == "project":  # It needs no table, and so serves any n.
            lists = easy_lists(n, count, self.rng)
            return [(lists, delete_item(n - 1, lists), range(n - 1))]
        groups = [overlay for overlay in overlays(mapping, n) if len(overlay[0])]
        sizes = np.array([len(ranks) for ranks, _, _ in groups])
        counts = self.rng.multinomial(count, sizes / sizes.sum()) if groups else ()
        picks = (self.rng.integers(size, size=k) for size, k in zip(sizes, counts, strict=True))
        return [
            (all_lists(n)[ranks[picked]], all_lists(n - 1)[sources[picked]], positions)
            for (ranks, sources, positions), picked in zip(groups, picks, strict=True)
        ]

    def inherit(self, source: Valuer, mapping: str) -> None:
        """Imitate what the source makes of the lists that stand for ours. It plays no episode."""
        shape = self.recipe.imitation_steps, self.recipe.minibatch, -1
        if not (groups := self._lessons(mapping, shape[0] * shape[1])):
            return
        taught = []
        for _, sources, positions in groups:
            theirs, ours = shared_moves(self.task.moves, self.task.n, positions).T
            known = source.q_values(sources)
            # The source knows nothing of the other swaps, so they start as average ones.
            taught.append(np.repeat(known.mean(axis=1, keepdims=True), len(self.task.swaps), 1))
            taught[-1][:, ours] = known[:, theirs]
        lists, values = np.concatenate([group[0] for group in groups]), np.concatenate(taught)
        order = self.rng.permutation(len(lists)) if len(groups) > 1 else slice(None)
        lessons = lists[order].reshape(shape), values[order].reshape(shape)
        with default_flags():
            self.state = Parameters.of(imitate(self.rule.network, self.state.online, *lessons))
        wait_for(self.state.online["bias"])
