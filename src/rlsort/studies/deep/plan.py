"""The arms of the race that the `deep` target runs, and what their jobs ask for."""

from functools import cached_property
from typing import Any

from rlsort.code_names import with_parameters
from rlsort.deep.recipe import require_extra
from rlsort.errors import plain_errors
from rlsort.experiments.cost import JAX_MB, MB_FOR_EACH_N, Cost, memory_mb, spans
from rlsort.experiments.race.settings import Race, RaceArm
from rlsort.learning.roster import is_table
from rlsort.schema import MAX_N
from rlsort.studies.deep.settings import (
    AGENTS,
    CHAIN,
    FIRST,
    SHIPPED,
    TRANSFER,
    TRIVIAL,
    DeepSettings,
    NetworkSettings,
)
from rlsort.studies.replication.plan import require_any_swap
from rlsort.variants.rules import Wildcards, size, span
from rlsort.variants.variant import Variant, vary

PROBE = 8  # Variants, and training on, are tried at this size.
COST = Cost((10, 10, 30))  # The last serves for networks above n = 10 too.
Place = tuple[int, str, str]  # An arm's n, agent and variant.


class Deep:
    def __init__(self, default: Variant, needs_jax_here: bool) -> None:
        self._default, self._needs_jax_here = default, needs_jax_here
        self._own: DeepSettings = default.config.deep
        largest = self._own.sizes[-1]
        self.probe = min(PROBE, largest)
        self.sorter = self.probe, "equivariant", SHIPPED  # It goes on to long lists.
        # The sizes that inherit. The one before them trains from scratch.
        self._chain = range(max(3, largest + 1 - self._own.transfer.links), largest + 1)
        self._listed = {(a, v.name): v.set for v in self._own.variants for a in v.agents}

    @cached_property
    def variants(self) -> dict[tuple[str, str], Variant]:
        changes = {
            ("mlp", name): self._own.transfer.set for name in (CHAIN, TRIVIAL)
        } | self._listed
        named = {
            f"{name} of {agent}": {"deep": {agent: own}} for (agent, name), own in changes.items()
        }
        return dict(
            zip(changes, vary(self._default, named, where="in the variant {name}"), strict=True)
        )

    def reported(self) -> list[Place]:
        sizes = self._own.sizes
        every = sorted({*sizes, self.probe})
        return [
            *((n, a, SHIPPED) for n in every for a in AGENTS if a != "table" or n <= MAX_N),
            *((self.probe, agent, name) for agent, name in self._listed),
            *((n, "mlp", CHAIN) for n in sizes if n in self._chain),
            (sizes[-1], "mlp", TRIVIAL),
        ]

    def batches(self, pattern: str, places: list[Place]) -> list[str]:
        batches = spans(0, self._own.trials, self._own.batch, PROBE)  # No smaller at a larger n.
        return [
            pattern.format(n=n, agent=agent, variant=variant, first=first, stop=stop)
            for n, agent, variant in places
            for first, stop in batches
        ]

    @plain_errors()
    def arm(self, wildcards: Wildcards) -> RaceArm:
        require_any_swap("deep", "`equivariant` treats all positions alike", self._default.config)
        if self._needs_jax_here:
            require_extra()
        n, name, variant = size(wildcards), wildcards.agent, wildcards.variant
        agent = getattr(self.variants.get((name, variant), self._default).config.deep, name)
        if variant in TRANSFER:
            train_on = self._own.transfer.train_on if n < self._own.sizes[-1] else 0
        else:
            train_on = agent.train_on if n == self.probe else 0
        recipe = agent.recipe.model_dump() if isinstance(agent, NetworkSettings) else {}
        race = Race(
            agent=with_parameters(name, recipe),
            reward=agent.reward,
            lists="random",
            mapping="project" if variant in (CHAIN, TRIVIAL) else "none",
            source="trivial" if variant == TRIVIAL else "trained",
            sample=self._own.sample,
            round_budget=agent.episode_limit,
            episode_limit=agent.episode_limit,
        )
        easy_lists = agent.lists == "easy"
        return RaceArm(race=race, learner=agent.learner, easy_lists=easy_lists, train_on=train_on)

    def sources(self, wildcards: Wildcards, patterns: Any) -> dict[str, str]:
        """Those files of the same trials at n - 1, if this arm inherits from them."""
        if wildcards.variant != CHAIN:
            return {}
        n = size(wildcards) - 1
        batch = {**wildcards, "n": n, "variant": CHAIN if n in self._chain else FIRST}
        return {name: pattern.format(**batch) for name, pattern in patterns.items()}

    def memory(self, wildcards: Wildcards) -> int:
        n, arm = size(wildcards), self.arm(wildcards)
        if is_table(arm.race.agent):
            return 400 + memory_mb(n, arm.learner.algorithm == "double_q")
        return JAX_MB + MB_FOR_EACH_N * (n if wildcards.variant == TRIVIAL else 1)


def seconds(wildcards: Wildcards) -> float:
    return COST.seconds(int(wildcards.get("n", PROBE)), len(range(*span(wildcards))))
