"""The `deep:` section of the config. Its defaults are in configs/deep.yaml."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, model_validator

from rlsort.deep.recipe import Recipe
from rlsort.experiments.section import Part
from rlsort.learning.settings import Learner
from rlsort.problem.rewards import SchemeName
from rlsort.schema import Ascending, Count, Repeats, Settings, Share, Whole

DeepAgent = Literal["table", "linear", "mlp", "equivariant"]
AGENTS = get_args(DeepAgent)
SHIPPED = "shipped"  # The variant that changes nothing.
# The variants of `mlp` that study transfer: the chain's first link, its others, and the control.
FIRST, CHAIN, TRIVIAL = TRANSFER = "chain_start", "transfer", "trivial_source"
NetworkSize = Annotated[Whole, Field(ge=3, le=24)]
Multiple = Annotated[Whole, Field(ge=0, le=1000)]


class AgentSettings(Settings):
    reward: SchemeName
    lists: Literal["random", "easy"]
    algorithm: Literal["q_learning", "double_q"]
    alpha: Annotated[Share, Field(gt=0)]
    gamma: Share
    greedy_probability: Share
    episode_limit: Count
    train_on: Multiple

    @property
    def learner(self) -> Learner:
        return Learner(**self.model_dump(include=set(Learner.model_fields)))


class NetworkSettings(AgentSettings, Recipe):
    @property
    def recipe(self) -> Recipe:
        return Recipe(**self.model_dump(include=set(Recipe.model_fields)))


class NamedChanges(Settings):
    name: Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,39}$")]
    agents: tuple[DeepAgent, ...]
    set: dict[str, Any]


class NetworkTransfer(Settings):
    links: Count
    train_on: Multiple
    set: dict[str, Any]


class Unseen(Settings):
    items: Annotated[Count, Field(ge=3, le=300)]
    lists: Annotated[Count, Field(le=10**5)]
    random_networks: Annotated[Count, Field(le=1000)]


class DeepSettings(Settings):
    sizes: Annotated[tuple[NetworkSize, ...], Field(min_length=1), Ascending]
    trials: Repeats
    batch: Count
    sample: Annotated[Count, Field(le=10**5)]
    table: AgentSettings
    linear: NetworkSettings
    mlp: NetworkSettings
    equivariant: NetworkSettings
    transfer: NetworkTransfer
    unseen: Unseen
    variants: tuple[NamedChanges, ...]

    @model_validator(mode="after")
    def _no_name_stands_twice(self) -> Self:
        taken = [(agent, name) for agent in AGENTS for name in (SHIPPED, *TRANSFER)]
        for variant in self.variants:
            for agent in variant.agents:
                if (agent, variant.name) in taken:
                    raise ValueError(f"{agent} already has a variant named {variant.name}")
                taken.append((agent, variant.name))
        return self

    @model_validator(mode="after")
    def _linear_is_linear(self) -> Self:
        if self.linear.hidden:
            raise ValueError("linear has no hidden layer")
        return self

    def parts(self) -> Iterator[Part]:
        for agent in (getattr(self, name) for name in AGENTS):
            learner = agent.learner
            yield from (Part("reward", agent.reward, n, learner) for n in self.sizes)
