"""Gradient steps: DQN's, double DQN's, and those that imitate another network."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import optax

from rlsort.deep.networks import Network, Weights
from rlsort.deep.replay import Transitions
from rlsort.problem.permutations import Array

IMITATION_RATE = 0.003


class Update(NamedTuple):
    """All that a gradient step is compiled for."""

    network: Network
    double: bool
    gamma: float
    learning_rate: float
    tau: float


class Parameters(NamedTuple):
    online: Weights
    target: Weights
    adam: Any

    @classmethod
    def of(cls, weights: Weights) -> Parameters:
        # Copies, since each step overwrites the state that it is given.
        online, target = (jax.tree.map(jnp.copy, weights) for _ in range(2))
        return cls(online, target, optax.adam(1.0).init(weights))


def _pick(values: jax.Array, actions: jax.Array) -> jax.Array:
    return jnp.take_along_axis(values, actions[:, None], axis=1)[:, 0]


def loss(rule: Update, online: Weights, target: Weights, batch: Transitions) -> jax.Array:
    """The Huber loss against r + γQ′(s′, a′). Q′ chooses a′ in DQN, and Q in double DQN."""
    lists, actions, rewards, afters, won = map(jnp.asarray, batch)
    ahead = rule.network(target, afters)
    chooser = rule.network(online, afters) if rule.double else ahead
    # As in Algorithm 1, a win does not look ahead and a loss does.
    wanted = rewards + jnp.where(won, 0, rule.gamma * _pick(ahead, chooser.argmax(axis=1)))
    return jnp.mean(optax.huber_loss(_pick(rule.network(online, lists), actions), wanted))


def _descend(state: Parameters, rate: float, error: Callable[[Weights], jax.Array]) -> Parameters:
    change, adam = optax.adam(rate).update(jax.grad(error)(state.online), state.adam)
    return Parameters(optax.apply_updates(state.online, change), state.target, adam)


@partial(jax.jit, static_argnames="rule", donate_argnames="state")
def learn(rule: Update, state: Parameters, batches: Transitions) -> Parameters:
    """A gradient step on each minibatch, and after each a soft update of the target."""

    def step(state: Parameters, batch: Transitions) -> tuple[Parameters, None]:
        error = partial(loss, rule, target=state.target, batch=batch)
        online, target, adam = _descend(state, rule.learning_rate, error)
        return Parameters(online, optax.incremental_update(online, target, rule.tau), adam), None

    return jax.lax.scan(step, state, batches)[0]


@partial(jax.jit, static_argnames="network")
def imitate(network: Network, weights: Weights, lists: Array, values: Array) -> Weights:
    """Fit the weights to given Q-values. Both arrays have a minibatch for each step."""

    def step(state: Parameters, batch: tuple[Any, Any]) -> tuple[Parameters, None]:
        def error(weights: Weights) -> jax.Array:
            return jnp.mean(optax.huber_loss(network(weights, batch[0]), batch[1]))

        return _descend(state, IMITATION_RATE, error), None

    return jax.lax.scan(step, Parameters.of(weights), (lists, values))[0].online
