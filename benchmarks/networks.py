"""A gradient step, against Stable-Baselines3's DQN.

Both draw a minibatch from a replay buffer and take an Adam step on the Huber loss, through the same
layers, on one core. Ours also runs double DQN's third forward pass and moves its target network.
"""

import statistics
import time
from collections.abc import Callable

import gymnasium
import jax
import numpy as np
import stable_baselines3
import torch
from stable_baselines3.dqn.policies import DQNPolicy, QNetwork

from rlsort.config import validate
from rlsort.deep.dqn import DQN
from rlsort.deep.recipe import Recipe
from rlsort.learning.agent import Task
from rlsort.problem.permutations import random_lists

STEPS, REPEATS = 400, 5


class Spaces(gymnasium.Env):
    """Only fills the peer's buffer: what the transitions hold does not change a step's cost."""

    def __init__(self, task: Task) -> None:
        self.observation_space = gymnasium.spaces.MultiDiscrete([task.n] * task.n)
        self.action_space = gymnasium.spaces.Discrete(len(task.swaps))

    def reset(self, **_: object) -> tuple[np.ndarray, dict]:
        return self.observation_space.sample(), {}

    def step(self, _: int) -> tuple[np.ndarray, float, bool, bool, dict]:
        return self.observation_space.sample(), -1.0, False, False, {}


class Layers(torch.nn.Module):
    """`rlsort.deep.networks.mlp`, in PyTorch."""

    def __init__(self, inputs: int, hidden: list[int], swaps: int) -> None:
        super().__init__()
        create = stable_baselines3.common.torch_layers.create_mlp
        self.layers = torch.nn.Sequential(*create(inputs, 1 + swaps, hidden))
        self.skip = torch.nn.Linear(inputs, 1 + swaps, bias=False)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        outputs = self.layers(inputs) + self.skip(inputs)
        return outputs[:, :1] + outputs[:, 1:]


class SameLayers(DQNPolicy):
    def make_q_net(self) -> QNetwork:
        network = super().make_q_net()
        network.q_net = Layers(network.features_dim, self.net_arch, int(self.action_space.n))
        return network


def ours(task: Task, recipe: Recipe) -> Callable[[], None]:
    agent = DQN(task, rng := np.random.default_rng(0), "mlp", recipe)
    agent.train(random_lists(task.n, 100, rng))

    def steps() -> None:
        for _ in range(STEPS // recipe.gradient_steps):
            agent.learn()
        jax.block_until_ready(agent.state)

    return steps


def peer(task: Task, recipe: Recipe, policy: type[DQNPolicy]) -> Callable[[], None]:
    layers = {"net_arch": list(recipe.hidden)}
    agent = stable_baselines3.DQN(policy, Spaces(task), policy_kwargs=layers, device="cpu", seed=0)
    agent.learn(1000)
    return lambda: agent.train(STEPS, recipe.minibatch)


def microseconds(*runs: Callable[[], None]) -> list[float]:
    """For one step of each. They take turns, so that a busy moment slows them alike."""
    times = [[] for _ in runs]
    for _ in range(REPEATS):
        for run, taken in zip(runs, times, strict=True):
            began = time.process_time()
            run()
            taken.append((time.process_time() - began) / STEPS * 1e6)
    return list(map(statistics.median, times))


def gradient_step(n: int, hidden: tuple[int, ...]) -> list[float]:
    """Microseconds: ours, the peer's with the same layers, and the peer's with no skip."""
    torch.set_num_threads(1)
    mlp = validate({"deep": {"mlp": {"hidden": hidden}}}).deep.mlp
    task, recipe = Task(n, mlp.learner, mlp.reward).once(), mlp.recipe
    peers = (peer(task, recipe, policy) for policy in (SameLayers, DQNPolicy))
    return microseconds(ours(task, recipe), *peers)
