"""The arms of the race that the extensions compare, each a variant of the settings."""

from typing import Any

from rlsort.code_names import as_typed
from rlsort.experiments.cost import spans
from rlsort.experiments.race.experiment import RACE
from rlsort.experiments.section import Part
from rlsort.learning.roster import NETWORKS
from rlsort.studies.extensions.settings import LARGEST_ABSTRACTED, ExtensionSettings
from rlsort.studies.replication.plan import require_any_swap
from rlsort.variants.batches import Batches
from rlsort.variants.checks import check_parts
from rlsort.variants.variant import Variant, vary


def _changes(own: ExtensionSettings) -> dict[str, list[dict[str, Any]]]:
    """Each comparison's arms, but for its baseline."""
    alone = {"agent": "table", "mapping": "none", "sample": None}
    inheriting = [mapping for mapping in own.mappings if mapping != "none"]
    algorithms = () if as_typed(own.race.agent) in NETWORKS else own.algorithms  # It has its own.
    return {
        "mapping": [{"race": {"mapping": name}} for name in own.mappings],
        "reward": [{"race": {"reward": name}} for name in own.rewards],
        "algorithm": [{"learner": {"algorithm": name}} for name in algorithms],
        "states": [{"race": {"states": "cycle_types", **alone}}],
        "lists": [{"race": {"lists": name}} for name in ("worst", "random")],
        "trivial": [{"race": {"mapping": name, "source": "trivial"}} for name in inheriting],
        "hand_set": [
            {"race": {"mapping": name, "source": "hand_set", "agent": "table"}}
            for name in inheriting
        ],
        "on_random_lists": [{"race": {"mapping": name, "lists": "random"}} for name in inheriting],
        "agent": [{"race": {"agent": name}} for name in own.agents],
    }


def every_batch(pattern: str, own: ExtensionSettings, n: int, **wildcards: str) -> list[str]:
    """For the studies that run as many trials as the race does."""
    batches = spans(0, own.trials, own.batch, n)
    return [pattern.format(n=n, first=first, stop=stop, **wildcards) for first, stop in batches]


class Extensions:
    def __init__(self, default: Variant) -> None:
        own = default.config.extensions
        require_any_swap("extensions", "its abstractions rest on cycles", own)
        reward, n = own.abstraction.reward, own.abstraction.train_size
        check_parts([Part("reward", reward, n, own.learner, abstracted=True)])
        self.variants: list[Variant] = []
        self.comparisons: dict[str, list[dict[str, str]]] = {}  # Each arm by its columns.
        for comparison, changes in _changes(own).items():
            named = {str(k): {"extensions": change} for k, change in enumerate([{}, *changes])}
            arms = vary(default, named, where="in the race", batch=own.batch)
            distinct = dict.fromkeys(arm.config.extensions.arm() for arm in arms)
            self.comparisons[comparison] = [arm.names() for arm in distinct]
            self.variants += arms

    def batches(self) -> list[str]:
        batches = Batches(self.variants)
        paths: list[str] = []
        for arm in self.variants:
            own = arm.config.extensions
            for n in own.sizes:
                if n <= LARGEST_ABSTRACTED or own.race.states == "lists":
                    paths += batches.at(arm, RACE, n, "races")
        return list(dict.fromkeys(paths))
