"""Where the runs of variants lie. Variants whose rows would be the same share their batches.

The default's first runs go with their cached Q-tables, at fixed paths. Every other batch lies under
a name that follows from its settings, so making one never replaces another.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from rlsort.experiments.cost import batch_without_tables, spans
from rlsort.experiments.experiment import Experiment
from rlsort.learning.roster import is_table
from rlsort.schema import Span
from rlsort.variants.selected import input_name
from rlsort.variants.variant import Variant, runs_name

KEPT = "results/{section}/batches/n{n}/batch{batch}/{file}.parquet"
RUNS = "results/runs/{experiment}/{settings}/n{n}/{first}-{stop}/{file}.parquet"

# May the default's kept batches serve, in place of these others with the same runs?
Permission = Callable[[Experiment, list[str]], bool]


def kept_spans(section: Any, n: int) -> list[Span]:
    """The batches whose Q-tables are cached. Sizes that only feed the chain have them too."""
    return spans(0, min(section.kept, section.count(n)), section.batch, n)


def kept_under(variant: Variant, experiment: Experiment) -> dict[str, object]:
    """The files of its kept batches, each with all that decides its rows."""
    section, files = variant.section(experiment), {}
    for n in section.sizes:
        name = runs_name(variant, experiment, section.sizes[-1] if experiment.chained else n)
        for batch, span in enumerate(kept_spans(section, n)):
            for file in experiment.files:
                path = KEPT.format(section=experiment.section, n=n, batch=batch, file=file)
                files[path] = name, span
    return dict(files)


class Batches:
    """Each of `variants` adds only the runs that those before it lack.

    If any keep Q-tables, the first is the default.
    """

    def __init__(self, variants: Sequence[Variant], use_kept: Permission = lambda *_: True) -> None:
        self.variants, self._use_kept = variants, use_kept

    def files(self, variant: Variant, experiment: Experiment, file: str) -> list[str]:
        """The batches that hold its runs. The last at each n may hold later runs too."""
        sizes = variant.section(experiment).sizes
        return list(dict.fromkeys(p for n in sizes for p in self.at(variant, experiment, n, file)))

    def inputs(
        self, variants: Sequence[Variant], experiments: Sequence[Experiment]
    ) -> dict[str, list[str]]:
        """The same for each variant and file, by the names that `Selected.read` asks for."""
        return {
            input_name(variant.name, file): self.files(variant, experiment, file)
            for variant in variants
            for experiment in experiments
            for file in experiment.files
        }

    def at(self, variant: Variant, experiment: Experiment, n: int, file: str) -> Iterator[str]:
        """The batches that hold its rows at one n."""
        own = variant.section(experiment)
        top = own.sizes[-1] if experiment.chained else n  # The n of the runs that give those rows.
        name, wanted = runs_name(variant, experiment, top), own.count(n)

        def without_tables(sharer: Variant, start: int, end: int) -> list[str]:
            usual = sharer.section(experiment).batch
            batch = batch_without_tables(sharer.batch or 4 * usual, top)
            if not is_table(own.agent_name()):  # Its runs are long, so spread them over the cores.
                batch = max(1, usual // 3)
            place = {"experiment": experiment.name, "settings": name, "n": top, "file": file}
            needed = (span for span in spans(start, end, batch, top) if span[0] < wanted)
            return [RUNS.format(first=first, stop=stop, **place) for first, stop in needed]

        done = 0
        for sharer in self.variants:
            runs_there = top in sharer.sizes_to_run(experiment)
            if not runs_there or runs_name(sharer, experiment, top) != name:
                continue
            section = sharer.section(experiment)
            if sharer is self.variants[0] and experiment.keeps_tables:
                kept = [
                    KEPT.format(section=experiment.section, n=n, batch=batch, file=file)
                    for batch, (first, _) in enumerate(kept_spans(section, n))
                    if first < wanted
                ]
                done = kept_spans(section, n)[-1][1]
                use_kept = self._use_kept(experiment, anew := without_tables(sharer, 0, done))
                yield from kept if use_kept else anew
            yield from without_tables(sharer, done, section.count(n))
            done = max(done, section.count(n))
