"""Whether a folder has the default's kept batches already, for a run that must not remake them."""

from functools import cache

from rlsort.errors import InputError
from rlsort.experiments.experiment import Experiment
from rlsort.pipeline.order import flat
from rlsort.pipeline.plan import Plan
from rlsort.variants.batches import kept_under
from rlsort.variants.variant import Variant


class KeptHere:
    """A `Permission` for `Batches`."""

    def __init__(self, default: Variant, plan: Plan, decides: bool) -> None:
        self._decides = decides  # A cluster's job leaves it to the plan to judge their code.
        self._default, self._sources, self._current = (
            default,
            plan.sources,
            cache(self._are_current),
        )
        self._makers = {
            f"results/{path}": receipt
            for receipt in plan.earlier.values()
            for path in flat(receipt.order.outputs)
        }

    def __call__(self, experiment: Experiment, others: list[str]) -> bool:
        # If the others are there too, they stay in use, so that nothing is joined anew.
        return not all(path in self._makers for path in others) and self._current(experiment)

    def _are_current(self, experiment: Experiment) -> bool:
        for path, wanted in kept_under(self._default, experiment).items():
            try:
                earlier = Variant("", self._default.config.checked(self._makers[path].order.config))
            except KeyError, InputError:
                return False
            if kept_under(earlier, experiment).get(path) != wanted:
                return False
            if self._decides and self._sources.changes(self._makers[path]):
                return False
        return True
