"""The agents that settings can name."""

from functools import partial
from importlib import import_module
from typing import Annotated, Any, Literal

import numpy as np

from rlsort.code_names import as_typed
from rlsort.errors import InputError
from rlsort.own_code import resolve
from rlsort.problem.moves import ANY, Moves
from rlsort.schema import one_of

TABLE, NETWORKS = "table", ("linear", "mlp", "equivariant")
Ability = Literal["pass rule", "new task", "undo"]  # What an experiment may need of an agent.


# Each is imported on first use, since reading the settings should wait for neither Numba nor JAX.
def _table(task: Any, rng: np.random.Generator) -> Any:
    return import_module("rlsort.learning.tabular").Tabular(task, rng)


def _network(name: str, task: Any, rng: np.random.Generator, **settings: Any) -> Any:
    recipe = import_module("rlsort.deep.recipe").Recipe(**settings)
    return import_module("rlsort.deep.dqn").DQN(task, rng, name, recipe)


AGENTS: dict[str, Any] = {TABLE: _table} | {name: partial(_network, name) for name in NETWORKS}
AgentName = Annotated[str, one_of("agent", AGENTS)]


def is_table(name: str) -> bool:
    return type(name) is str and name == TABLE  # A user's own function may be called so too.


def check_agent_takes(name: str, moves: Moves) -> None:
    if moves != ANY and type(name) is str and as_typed(name) == "equivariant":
        raise InputError("`equivariant` treats all positions alike, so its moves must be `any`")


def new_agent(name: str, task: Any, rng: np.random.Generator) -> Any:
    return resolve("agent", name, AGENTS)(task, rng)
