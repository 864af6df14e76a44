"""The `deep:` section of the config, and the slice of it that each job gets."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationError, model_validator

from rlsort.deep.recipe import Hidden, Recipe
from rlsort.learning.settings import Learner
from rlsort.problem.rewards import SchemeName
from rlsort.schema import MAX_N, Ascending, Count, Repeats, Schema, Settings, Share, Whole

AGENTS = ("table", "mlp", "equivariant")
SHIPPED = "shipped"  # The variant that changes nothing.
# The variants of `mlp` that study transfer: the chain's first link, its others, and the control.
FIRST, CHAIN, TRIVIAL = TRANSFER = "chain_start", "transfer", "trivial_source"
PROBE = 8  # Variants, and training on, are tried at this size.
Size = Annotated[Whole, Field(ge=3, le=24)]
Multiple = Annotated[Whole, Field(ge=0, le=1000)]

COSTS = ("episodes", "updates", "seconds")
KEY: Schema = {"n": int, "trial": int, "agent": str, "variant": str}
RUNS: Schema = {
    **KEY,
    "episodes": int,
    "updates": int,
    "reached": bool,
    "level_before": float,
    "training_level": float,
    "level_after": float,
    "source_episodes": int,
    "source_updates": int,
    "source_reached": bool,
    "further_episodes": int,
    "further_updates": int,  # In training on after the level.
}
# Apart from the rest, which a seed fixes.
SECONDS: Schema = {**KEY, "seconds": float, "source_seconds": float, "further_seconds": float}


class Player(Settings):
    """How one agent is trained. These defaults are the table's."""

    reward: SchemeName = "potential"
    lists: Literal["random", "easy"] = "random"
    algorithm: Literal["q_learning", "double_q"] = "q_learning"
    alpha: Annotated[Share, Field(gt=0)] = 0.3
    gamma: Share = 0.9
    greedy_probability: Share = 0.85
    episode_limit: Count = 3_000_000
    train_on: Multiple = 10

    @property
    def learner(self) -> Learner:
        return Learner(**self.model_dump(include=set(Learner.model_fields)))


class Mlp(Player, Recipe):
    reward: SchemeName = "progress"
    algorithm: Literal["q_learning", "double_q"] = "double_q"
    alpha: Annotated[Share, Field(gt=0)] = 0.002
    gamma: Share = 0.5
    greedy_probability: Share = 0.5
    episode_limit: Count = 5000


class Equivariant(Mlp):
    hidden: Hidden = (32, 32)


class Variant(Settings):
    name: Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,39}$")]
    agents: tuple[Literal["table", "mlp", "equivariant"], ...]
    set: dict[str, Any]


def _variant(name: str, *agents: Any, **changes: Any) -> Variant:
    return Variant(name=name, agents=agents, set=changes)


def _variants() -> tuple[Variant, ...]:
    networks, delayed = AGENTS[1:], {"reward": "delayed", "gamma": 0.85, "train_on": 0}
    slow = {"alpha": 0.0005, "greedy_probability": 0.95, "episode_limit": 20_000}
    slow |= {"environments": 16, "gradient_steps": 1}
    return (
        # At γ = 0 the table's `potential` reward is the same for every swap that does not win.
        _variant("gamma_0", "table", gamma=0, reward="immediate", alpha=0.05),
        _variant("gamma_0", *networks, gamma=0),
        _variant("dqn", *networks, algorithm="q_learning"),
        _variant("immediate", *networks, reward="immediate"),
        _variant("potential", *networks, reward="potential", gamma=0.9),
        _variant("delayed", "mlp", **delayed, **slow),
        _variant("delayed_easy", "mlp", **delayed, **slow, lists="easy"),
        _variant("delayed_easy_gamma_0", "mlp", **delayed | {"gamma": 0}, **slow, lists="easy"),
        _variant("delayed", "equivariant", **delayed),
        _variant("delayed_easy", "equivariant", **delayed, lists="easy"),
    )


class Transfer(Settings):
    links: Count = 1
    train_on: Multiple = 2
    set: dict[str, Any] = {"alpha": 0.001, "greedy_probability": 0.85}


class Unseen(Settings):
    items: Annotated[Count, Field(ge=3, le=300)] = 100
    lists: Annotated[Count, Field(le=10**5)] = 1000


class Arm(Settings):
    """All that one agent's race at one n depends on."""

    seed: int
    n: int
    agent: str
    variant: str
    sample: int
    player: Player
    recipe: Recipe | None


class DeepSettings(Settings):
    sizes: Annotated[tuple[Size, ...], Field(min_length=1), Ascending] = (6, 8, 10, 12)
    trials: Repeats = 10
    batch: Count = 10
    sample: Annotated[Count, Field(le=10**5)] = 500
    table: Player = Field(default_factory=Player)
    mlp: Mlp = Field(default_factory=Mlp)
    equivariant: Equivariant = Field(default_factory=Equivariant)
    transfer: Transfer = Field(default_factory=Transfer)
    unseen: Unseen = Field(default_factory=Unseen)
    variants: tuple[Variant, ...] = Field(default_factory=_variants)

    @model_validator(mode="after")
    def _variants_are_sound(self) -> Self:
        taken = [(agent, name) for agent in AGENTS for name in (SHIPPED, *TRANSFER)]
        for agent, name in self._named():
            if (agent, name) in taken:
                raise ValueError(f"{agent} already has a variant named {name}")
            taken.append((agent, name))
        for agent, name in self._changes():
            try:
                self._player(agent, name)
            except ValidationError as error:
                first = error.errors()[0]
                where = ", ".join([f"{agent}'s variant {name}", *map(str, first["loc"])])
                raise ValueError(f"{where}: {first['msg'].removeprefix('Value error, ')}") from None
        return self

    def _named(self) -> list[tuple[str, str]]:
        return [(agent, variant.name) for variant in self.variants for agent in variant.agents]

    def _changes(self) -> dict[tuple[str, str], dict[str, Any]]:
        changes = {("mlp", name): self.transfer.set for name in (CHAIN, TRIVIAL)}
        return changes | {(agent, v.name): v.set for v in self.variants for agent in v.agents}

    def _player(self, agent: str, variant: str) -> Player:
        shipped: Player = getattr(self, agent)
        changes = self._changes().get((agent, variant), {})
        return shipped.model_validate(shipped.model_dump() | changes)

    @property
    def probe(self) -> int:
        return min(PROBE, self.sizes[-1])

    @property
    def chain(self) -> range:
        """The sizes that inherit. The one before them trains from scratch."""
        return range(max(3, self.sizes[-1] + 1 - self.transfer.links), self.sizes[-1] + 1)

    def source(self, variant: str, n: int) -> str | None:
        """The variant at n - 1 whose cached weights this one inherits."""
        return None if variant != CHAIN else CHAIN if n - 1 in self.chain else FIRST

    def arms(self) -> list[tuple[int, str, str]]:
        """The n, agent and variant of each race that is reported."""
        sizes = sorted({*self.sizes, self.probe})
        return [
            *((n, a, SHIPPED) for n in sizes for a in AGENTS if a != "table" or n <= MAX_N),
            *((self.probe, agent, name) for agent, name in self._named()),
            *((n, "mlp", CHAIN) for n in self.sizes if n in self.chain),
            (self.sizes[-1], "mlp", TRIVIAL),
        ]

    def arm(self, seed: int, n: int, agent: str, variant: str) -> Arm:
        given = self._player(agent, variant).model_dump()
        if variant in TRANSFER:
            given["train_on"] = self.transfer.train_on if n < self.sizes[-1] else 0
        elif n != self.probe:
            given["train_on"] = 0
        player = Player(**{name: given.pop(name) for name in Player.model_fields})
        return Arm(
            seed=seed,
            n=n,
            agent=agent,
            variant=variant,
            sample=self.sample,
            player=player,
            recipe=Recipe(**given) if given else None,
        )
