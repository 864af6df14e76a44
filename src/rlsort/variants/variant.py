"""The settings under a name, with some of them changed."""

import itertools
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from rlsort.experiments.experiment import Experiment
from rlsort.files import digest, slug
from rlsort.schema import Counts, Settings, differences, merge, nested
from rlsort.variants.checks import check_parts
from rlsort.variants.selected import Selected

DEFAULT = "default"
Changes = Mapping[str, Any]  # To the settings, nested or with dotted names.


@dataclass(frozen=True, eq=False)
class Variant:
    name: str
    config: Any  # `Sections`, with a field for each experiment and each study.
    choice: Changes = field(default_factory=dict)  # Its values from a grid.
    batch: int | None = None  # Runs in one job at n = 8, if not four times the section's `batch`.

    def section(self, experiment: Experiment) -> Any:
        return getattr(self.config, experiment.section)

    def settings(self, experiment: Experiment, n: int) -> Settings:
        return experiment.settings(self.section(experiment), n)

    def counts(self, experiment: Experiment) -> Counts:
        section = self.section(experiment)
        return {n: section.count(n) for n in section.sizes}

    def sizes_to_run(self, experiment: Experiment) -> Sequence[int]:
        sizes: Sequence[int] = self.section(experiment).sizes
        return sizes[-1:] if experiment.chained else sizes

    def differs(self, other: Variant, experiment: Experiment, file: str) -> bool:
        """Would its rows of that file be any other than the other's?"""

        def shaping(variant: Variant, n: int) -> object:
            ignored = experiment.unaffected.get(file)
            return variant.config.seed, variant.settings(experiment, n).model_dump(exclude=ignored)

        if experiment.chained and self.sizes_to_run(experiment) != other.sizes_to_run(experiment):
            return True
        return any(shaping(self, n) != shaping(other, n) for n in self.sizes_to_run(experiment))

    def selected(self, experiments: Sequence[Experiment]) -> Selected:
        """Its rows of those experiments, which are of one study."""
        return Selected(
            variant=self.name,
            files=[file for experiment in experiments for file in experiment.files],
            unit=experiments[0].unit,
            counts=self.counts(experiments[0]),
        )


def vary(
    base: Variant,
    named: Mapping[str, Changes],
    grid: Mapping[str, Sequence[Any]] | None = None,
    *,
    where: str,
    batch: int | None = None,
) -> list[Variant]:
    """Each named set of changes, at each point of the grid.

    `where` says in an error which one it is about, and may hold `{name}`.
    """
    grid, variants = grid or {}, []
    for (name, changes), *values in itertools.product(named.items(), *grid.values()):
        choice = dict(zip(grid, values, strict=True))
        place = " " + where.format(name=name or choice)
        config = base.config.changed(merge(nested(changes), nested(choice)), place)
        check_parts(config.parts())
        variants.append(Variant(name, config, choice, batch))
    return variants


@cache
def _usual(experiment: Experiment, n: int) -> dict[str, Any]:
    return experiment.settings(experiment.model.model_validate({}), n).model_dump(mode="json")


@cache
def runs_name(variant: Variant, experiment: Experiment, n: int) -> str:
    """It follows from what shapes the rows, so variants with the same rows have the same name."""
    seed, settings = variant.config.seed, variant.settings(experiment, n).model_dump(mode="json")
    unusual = dict.fromkeys(
        f"{path.rpartition('.')[2]}={value}"
        for path, _, value in differences(_usual(experiment, n), settings)
        if not isinstance(value, dict | None)
    )
    whole = digest(json.dumps([seed, settings]).encode())[:10]
    return f"{slug(','.join(unusual) or DEFAULT)[:60]}_{whole}"
