"""Which policy sorts the list, and what to say about it."""

import argparse
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import rlsort
from rlsort.errors import InputError
from rlsort.files import PACKAGE, digest
from rlsort.learning.compiled import code_version
from rlsort.problem.moves import Moves
lazy from rlsort.deep.model import load
lazy from rlsort.deep.recipe import require_extra
lazy from rlsort.pipeline import metrics

# Each study's first cached table, the metrics of its training, its rows there, and what it is.
CACHED = (
    (
        "strategic/q_tables/n{n}/batch0/replicate0_immediate.npy",
        "strategic/iterations.parquet",
        {"replicate": 0, "reward": "immediate"},
        "Task 2's first replicate, under the immediate reward",
    ),
    (
        "transfer/q_tables/n{n}/batch0/trial0_transfer.npy",
        "transfer/trials.parquet",
        {"trial": 0, "method": "transfer"},
        "Algorithm 2's first trial, with transfer",
    ),
)


def cached_policy(results: Path, n: int) -> tuple[Path, str]:
    """A first run's final table for n items, or else the network for any n, and its story."""
    for table, summary, key, run in CACHED:
        if not (path := results / table.format(n=n)).exists():
            continue
        if not (results / summary).exists():
            return path, f"It is from {run}."
        rows = metrics.read(results / summary)[0].select(["n", *key, "episodes"]).to_pylist()
        # A size that the latest run left out keeps its tables, perhaps from other settings.
        if own := [row["episodes"] for row in rows if (key | {"n": n}).items() <= row.items()]:
            return path, f"It is from {run}, after {sum(own):,} episodes at this n."
    if (network := results / "deep/equivariant.npz").exists():
        return network, ""
    raise InputError(
        f"{results}/ has no current Q-table for n = {n}. Run `rlsort reproduce` with that "
        "among its sizes (3 to 10), or name a file with --table. "
        "`rlsort reproduce deep` trains a network for any n."
    )


def load_network(path: Path) -> Any:
    require_extra()
    return load(path)


def coverage(table: rlsort.QTable) -> str:
    seen, lists = int((table.written_masks[1:] != 0).sum()), table.shape[0] - 1
    return (
        f"It has seen {seen:,} of the {lists:,} unsorted lists, counting any that it inherited. "
        f"{table.brain_capacity:.1%} of its entries were ever written."
    )


def pair_table(results: Path, n: int, moves: Moves, seed: int) -> tuple[Path, Any]:
    """Its name follows from all that shapes it, so a cached one is never stale."""
    code = code_version(PACKAGE / "learning/pair_table/learning.py")
    path = results / f"pair_tables/n{n}_{digest(repr((moves, seed, code)).encode())}.npz"
    with suppress(InputError, OSError):  # A damaged one is learned again.
        return path, rlsort.load(path)
    table = rlsort.learn(n, moves, seed=seed)
    try:
        rlsort.save(table, path)
    except OSError as error:
        print(f"rlsort: the pair table cannot be kept for next time: {error}", file=sys.stderr)
    return path, table


def chosen_policy(arguments: argparse.Namespace, n: int, moves: Moves | None) -> tuple[Any, str]:
    """The policy, and a few lines about it."""
    named = arguments.table or arguments.network
    if moves and not named:
        origin, (path, policy) = "", pair_table(arguments.results, n, moves, arguments.seed)
    else:
        path, origin = (named, "") if named else cached_policy(arguments.results, n)
        is_network = arguments.network or (not arguments.table and path.suffix == ".npz")
        policy = load_network(path) if is_network else rlsort.load(path)
    if isinstance(policy, rlsort.QTable):
        kind, extent = "Q-table", coverage(policy)
    elif isinstance(policy, rlsort.PairTable):
        kind, extent = "Pair table", f"It learned from {policy.updates:,} moves."
    else:
        kind, extent = "Network", f"It is `{policy.network}`, trained at n = {policy.n}."
    return policy, "\n".join(filter(None, [f"{kind}: {path}", origin, extent]))
