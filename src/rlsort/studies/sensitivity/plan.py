"""The readings that the sensitivity study runs, and the candidates of its searches."""

import math
import random
from typing import Any

from rlsort.errors import InputError
from rlsort.experiments.listed import experiments_of
from rlsort.schema import merge, nested
from rlsort.studies.replication.plan import (
    Replication,
    require_any_swap,
    require_the_papers_rewards,
)
from rlsort.studies.sensitivity.searches import SOUGHT
from rlsort.studies.sensitivity.settings import Search, Searches
from rlsort.studies.strategic.plan import BASELINES
from rlsort.studies.strategic.published import LISTS
from rlsort.studies.strategic.settings import CELLS
from rlsort.variants.batches import Batches
from rlsort.variants.variant import DEFAULT, Variant, vary

STUDIES = ("transfer", "strategic")
SHARDS = 4  # Jobs that share one search's candidates.
RUN_SECONDS = {"n5_column": 0.0055, "capacities": 0.44, "table2": 0.11}  # Over the shipped grids.
NOT_SEARCHED = {"trials", "replicates", "kept", "batch", "task1", "ablation"}


def readings(default: Variant) -> list[Variant]:
    """The default first, and the ablation's cells last."""
    own = default.config.sensitivity
    listed = {name: changes for name, changes in own.readings.items() if changes != "skip"}
    if taken := sorted(listed.keys() & {DEFAULT, *CELLS}):
        raise InputError(f"sensitivity.readings: the name {taken[0]!r} is taken")

    def counted(count: int | None, changes: dict[str, Any]) -> Any:
        counts = {"transfer": {"trials": count}, "strategic": {"replicates": count}}
        return merge(counts if count else {}, nested(changes))

    named = {DEFAULT: counted(own.runs, {})}
    named |= {name: counted(own.alternative_runs, changes) for name, changes in listed.items()}
    for name, task in default.config.strategic.ablation.tight_cells().items():
        named[name] = counted(own.ablation_replicates, {"strategic.task2": task})
    return vary(default, named, where="in the reading {name!r}", batch=own.batch)


def _sample_size(search: Search) -> int:
    return min(math.prod(map(len, search.grid.values())) if search.grid else 0, search.candidates)


def shards(searches: Searches, target: str) -> range:
    return range(min(SHARDS, 1 + _sample_size(getattr(searches, target))))


def screening_seconds(searches: Searches, target: str) -> float:
    """For one shard."""
    search: Search = getattr(searches, target)
    runs = search.runs * (1 + _sample_size(search)) / len(shards(searches, target))
    return runs * RUN_SECONDS[target]


def confirming_seconds(searches: Searches, target: str, runs: int) -> float:
    return runs * (1 + searches.finalists) * RUN_SECONDS[target]


class Sensitivity:
    def __init__(self, replication: Replication) -> None:
        self._default = replication.default
        for target in SOUGHT:  # So that a bad value stops the run before any training.
            for path, values in self.search(target).grid.items():
                self._candidates(target, [{path: value} for value in values])
        self.variants = readings(self._default)
        require_the_papers_rewards(self.variants)
        sections = (getattr(each.config, study) for each in self.variants for study in STUDIES)
        require_any_swap("sensitivity", "it seeks to explain the published numbers", *sections)
        self._batches = Batches([*replication.variants, *self.variants])

    def changed_files(self, reading: Variant, study: str) -> list[str]:
        """The metrics on which it is judged. The rest would be the default's over again."""
        return [
            file
            for experiment in experiments_of(study)
            for file in experiment.files
            if reading.name == DEFAULT or reading.differs(self._default, experiment, file)
        ]

    def _used(self) -> list[tuple[Variant, str]]:
        return [
            (reading, study)
            for reading in self.variants
            for study in STUDIES
            if self.changed_files(reading, study)
            or (study == "strategic" and reading.name in CELLS)
        ]

    def readings(self) -> list[dict[str, Any]]:
        """For the stage that judges them."""
        return [
            {
                "study": study,
                "rows": reading.selected(experiments_of(study)),
                "changed": self.changed_files(reading, study),
            }
            for reading, study in self._used()
        ]

    def inputs(self) -> dict[str, list[str]]:
        sizes = {n for reading in self.variants for n in reading.config.strategic.sizes}
        inputs = {"baselines": [BASELINES.format(n=n) for n in sorted(sizes)]}
        for reading, study in self._used():
            inputs |= self._batches.inputs([reading], experiments_of(study))
        return inputs

    def search(self, target: str) -> Search:
        search: Search = getattr(self._default.config.sensitivity.search, target)
        return search

    def _candidates(self, target: str, choices: list[dict[str, Any]]) -> list[dict[str, Any]]:
        study, sizes = SOUGHT[target].study, SOUGHT[target].sizes
        as_published = {"sizes": sizes} | ({"lists": LISTS} if study == "strategic" else {})
        named = {str(k): {study: merge(as_published, nested(c))} for k, c in enumerate(choices)}
        variants = vary(self._default, named, where=f"in the search for {target}")
        return [
            {
                "choice": choice,
                "seed": variant.config.seed,
                "study": getattr(variant.config, study).model_dump(exclude=NOT_SEARCHED),
            }
            for choice, variant in zip(choices, variants, strict=True)
        ]

    def candidates(self, target: str, shard: int) -> list[dict[str, Any]]:
        """One job's share of the default reading and a seeded sample of the grid."""
        search, rng = self.search(target), random.Random(self._default.config.seed)
        points = range(math.prod(map(len, search.grid.values())))
        choices: list[dict[str, Any]] = [{}]
        for point in rng.sample(points, _sample_size(search)):
            choices.append({})
            for path, values in search.grid.items():
                point, index = divmod(point, len(values))  # noqa: PLW2901
                choices[-1][path] = values[index]
        return self._candidates(target, choices[shard::SHARDS])
