"""Variants: the studies under changed settings, and the batches that hold their runs.

The default's runs beyond its cached ones, other readings and the points of a comparison are all
variants. They keep metrics and no Q-tables. A variant borrows each part that it leaves unchanged.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from rlsort.config import Config, vary
from rlsort.files import digest
from rlsort.pipeline import costs
from rlsort.schema import Settings, differences, nested
from rlsort.studies.checks import check_own_code

DEFAULT = "default"
Counts = dict[int, int]  # The trials or replicates at each n.
Span = tuple[int, int]

STUDY = {
    "trials": "transfer",
    "rounds": "transfer",
    "episodes": "strategic",
    "iterations": "strategic",
    "sweeps": "strategic",
    "races": "extensions",
}


def _task2(config: Config, n: int) -> dict[str, Any]:
    study = config.strategic
    return {"settings": study.replicate(config.seed, n), "task": study.task2}


# For each metrics file, all that its rows at one n depend on: the settings of its stage.
SETTINGS: dict[str, Callable[[Config, int], dict[str, Any]]] = {
    "trials": lambda c, _: {"chain": c.transfer.chain(c.seed)},
    "rounds": lambda c, _: {"chain": c.transfer.chain(c.seed)},
    "episodes": lambda c, n: {
        "settings": c.strategic.replicate(c.seed, n),
        "task": c.strategic.task1,
    },
    "iterations": _task2,
    "races": lambda c, n: {"entry": c.extensions.entry(c.seed, n)},
    "sweeps": lambda c, n: _task2(c, n) | {"sweeps": c.strategic.sweeping(c.seed, n)},
}
# Where a batch lies: one that goes with cached Q-tables, and one that does not.
CACHED = "results/{study}/batches/n{n}/batch{batch}/{file}.parquet"
RUNS = {
    "trials": "transfer/{first}-{stop}",
    "rounds": "transfer/{first}-{stop}",
    "races": "race/n{n}/{first}-{stop}",
    "episodes": "task1/n{n}/{first}-{stop}",
    "iterations": "task2/n{n}/{first}-{stop}",
    "sweeps": "task2/n{n}/{first}-{stop}",
}


def path(file: str) -> str:
    return f"results/runs/{{variant}}/{RUNS[file]}/{file}.parquet"


def slug(text: str) -> str:
    """A name for a folder: readable where it can be, and never the same for two texts."""
    safe = re.sub(r"[^A-Za-z0-9_.=,]+", "_", text)[:80]
    return safe if safe == text and text == text.lower() else f"{safe}_{digest(text.encode())[:8]}"


def name_for(group: str, base: Settings, varied: Settings, **options: Any) -> str:
    """A variant's name, from what it changes. So it keeps its runs as others come and go."""
    changes = differences(base.model_dump(**options), varied.model_dump(**options))
    return (
        f"{group}-{slug(','.join(f'{path}={value}' for path, _, value in changes) or 'baseline')}"
    )


def kept_batches(study: Any, n: int) -> list[Span]:
    """The batches whose Q-tables are cached. Sizes that only feed the chain count too."""
    return costs.batches(0, min(study.kept, study.count(n)), study.batch, n)


@dataclass(frozen=True)
class Variant:
    name: str
    config: Config
    base: "Variant | None" = None  # What it was varied from, and may borrow from.
    batch: int | None = None  # Runs in one job at n = 8, if not the study's own.

    def vary(
        self, name: str, changes: Mapping[str, Any], where: str, batch: int | None = None
    ) -> "Variant":
        config = vary(self.config, nested(changes), where)
        check_own_code(config)
        return Variant(name, config, self, batch)

    def study(self, file: str) -> Any:
        return getattr(self.config, STUDY[file])

    def counts(self, file: str) -> Counts:
        return {n: self.study(file).count(n) for n in self.study(file).sizes}

    def rows(self) -> int:
        """Roughly how many rows of metrics both studies make. A trial has some 20 rounds."""
        each = 2 * (self.config.strategic.lists + self.config.strategic.sweeps)
        return 20 * sum(self.counts("trials").values()) + each * sum(self.counts("sweeps").values())

    def effort(self, file: str) -> float:
        """Roughly how many times the default's time one of its runs takes, as measured at n = 8."""
        study = self.study(file)
        effort = 4.0 if study.learner.algorithm == "double_q" else 1.0
        if file == "trials":
            effort *= 10 if study.protocol.stop == "separately" else 1
        if file == "sweeps":
            task = study.task2
            effort *= 1 if task.relax else max(1, task.iteration_budget / 5)
            effort *= 20 if task.undo == "episode" else 1
            effort *= study.sweeps if study.table5 == "retrained" else 1
            effort += study.sweeps if study.evaluation.policy == "learning" else 0
        return effort

    def changes(self, file: str) -> bool:
        """Are its rows of that file any other than its base's?"""
        settings, sizes = SETTINGS[file], self.study(file).sizes
        return not self.base or any(
            settings(self.config, n) != settings(self.base.config, n) for n in sizes
        )

    def files(self, file: str, counts: Counts | None = None) -> list[str]:
        """The batches that hold its runs. They may hold later runs too."""
        counts = counts or self.counts(file)
        together = "sweeps" if file == "iterations" else file  # One job writes both.
        if self.base and not self.changes(together):
            return self.base.files(file, counts)
        return list(dict.fromkeys(name for n in counts for name in self._batches(file, n, counts)))

    def _batches(self, file: str, n: int, counts: Counts) -> Iterator[str]:
        study, done = self.study(file), 0
        if self.name == DEFAULT and file not in ("episodes", "races"):
            for batch, (first, done) in enumerate(kept_batches(study, n)):  # noqa: B007
                if first < counts[n]:
                    yield CACHED.format(study=STUDY[file], n=n, batch=batch, file=file)
        # A trial is a whole chain, and a job that saves no Q-tables can take more runs.
        largest, own = study.sizes[-1] if STUDY[file] == "transfer" else n, study.count(n)
        for start, end in ((done, own), (own, counts[n])):
            for first, stop in costs.batches(
                start, end, costs.unsaved(self.batch or 4 * study.batch, largest), largest
            ):
                if first < counts[n]:
                    yield path(file).format(variant=self.name, n=n, first=first, stop=stop)
