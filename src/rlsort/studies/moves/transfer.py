"""The stage that asks Jwo et al.'s question of the pair table: does a smaller graph's one help?"""

from rlsort.learning.pair_table.beam import USUAL_WIDTH, sort_all
from rlsort.learning.pair_table.learning import learn, usual_updates
from rlsort.learning.pair_table.symmetry import inherit
from rlsort.learning.pair_table.table import PairTable
from rlsort.learning.streams import stream
from rlsort.pipeline.job import Job
from rlsort.problem.permutations import random_lists
from rlsort.schema import Schema
from rlsort.studies.moves.names import COUNTED, FREE, SCRATCH
from rlsort.studies.moves.settings import PairTransfer, Problem

TRANSFER: Schema = {
    "trial": int,
    "arm": str,
    "updates": int,
    "source_updates": int,
    "mean_swaps": float,
    "fallbacks": int,
}


def stage(job: Job, settings: PairTransfer, lists: int, seed: int, trial: int) -> None:
    def trained(
        problem: Problem, updates: int | None, source: PairTable | None = None
    ) -> PairTable:
        table = PairTable(problem.size, moves=problem.allowed)
        if source:
            inherit(table, source)
        count = usual_updates(table.move_set) if updates is None else updates
        learn(table, count, stream(seed, "moves", "transfer", trial, table.n))
        return table

    sample = random_lists(settings.target.size, lists, stream(seed, "moves", "transfer", trial))
    whole_source, rows = trained(settings.source, None), []
    for updates in settings.updates:
        spent = round(settings.source_share * updates)
        for arm, source, own in (
            (SCRATCH, None, updates),
            (COUNTED, trained(settings.source, spent), updates - spent),
            (FREE, whole_source, updates),
        ):
            swept = sort_all(trained(settings.target, own, source), USUAL_WIDTH, sample)
            rows.append(
                {"trial": trial, "arm": arm, "updates": updates}
                | {"source_updates": source.updates if source else 0}
                | {"mean_swaps": swept.mean_swaps, "fallbacks": swept.fallbacks}
            )
    job.write("transfer", rows, TRANSFER)
