"""Whether a folder has the default's kept batches already, for a run that must not remake them."""

from functools import cache
from pathlib import Path

from rlsort.errors import InputError
from rlsort.experiments.experiment import Experiment
from rlsort.pipeline.ledger import Ledger
from rlsort.variants.batches import kept_under
from rlsort.variants.variant import Variant


class KeptHere:
    """A `Permission` for `Batches`."""

    def __init__(self, default: Variant, root: Path) -> None:
        self._default, self._current = default, cache(self._are_current)
        self._configs = {f"results/{path}": made for path, made in Ledger(root).configs().items()}

    def __call__(self, experiment: Experiment, others: list[str]) -> bool:
        # If the others are there too, they stay in use, so that nothing is joined anew.
        return not all(path in self._configs for path in others) and self._current(experiment)

    def _are_current(self, experiment: Experiment) -> bool:
        for path, wanted in kept_under(self._default, experiment).items():
            try:
                earlier = Variant("", self._default.config.checked(self._configs[path]))
            except (KeyError, InputError):
                return False
            if kept_under(earlier, experiment).get(path) != wanted:
                return False
        return True
