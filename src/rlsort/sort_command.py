"""`rlsort sort`: watch a cached Q-table or network sort a list, with the reason for each swap."""

import argparse
import re
from collections import Counter
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import TYPE_CHECKING, Any

import rlsort
from rlsort.errors import InputError

if TYPE_CHECKING:
    from rlsort.api.sorting import Choice
    from rlsort.learning.table import QTable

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
CAUSES = {
    "explored": "exploring, which --greedy turns off",
    "guessed": "guessing in a list that it never saw or learned nothing of",
    "learned": "values that it has not learned well",
}


def parse_list(words: list[str]) -> list[Decimal]:
    """Numbers as people type them: `4 5 3`, `4,5,3` or `[4, 5, 3]`."""
    items = []
    for word in re.findall(r"[^\s,;()\[\]]+", " ".join(words)):
        try:
            item = Decimal(word.replace("\N{MINUS SIGN}", "-"))
        except InvalidOperation:
            item = Decimal("NaN")
        if item.is_nan():
            raise InputError(f"{word!r} is not a number")
        items.append(item)
    return items


def cached_policy(results: Path, n: int) -> tuple[Path, str]:
    """A first run's final table for n items, or else the network for any n, and its story."""
    from rlsort.pipeline import metrics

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
    from rlsort.deep.recipe import require_extra

    require_extra()
    from rlsort.deep.model import load

    return load(path)


def coverage(table: "QTable") -> str:
    seen, lists = int((table.rows.written[1:] != 0).sum()), table.shape[0] - 1
    return (
        f"It has seen {seen:,} of the {lists:,} unsorted lists, counting any that it inherited. "
        f"{table.brain_capacity:.1%} of its entries were ever written."
    )


def line(count: int, swap: "Choice", with_values: bool) -> str:
    text = f"{count:>4}  {f'a({swap.i}, {swap.j})':>9}   {' '.join(map(str, swap.items))}"
    values = [f"a({i}, {j}) {value:<9.3g}" for (i, j), value in swap.values.items() if with_values]
    rows = (" " * 18 + " ".join(values[k : k + 5]).rstrip() for k in range(0, len(values), 5))
    return "\n".join([f"{text}   {swap.reason}", *rows])


def show(arguments: argparse.Namespace) -> int:
    items = parse_list(arguments.items)
    if arguments.seed < 0:
        raise InputError("--seed must not be negative")
    named = arguments.table or arguments.network
    path, origin = (named, "") if named else cached_policy(arguments.results, len(items))
    network = bool(arguments.network) or (not arguments.table and path.suffix == ".npz")
    policy: Any = load_network(path) if network else rlsort.load(path)
    greedy = 1.0 if arguments.greedy or network else rlsort.Learner().greedy_probability
    swaps = rlsort.sort(policy, items, greedy_probability=greedy, seed=arguments.seed)

    extent = (
        f"It is `{policy.network}`, trained at n = {policy.n}." if network else coverage(policy)
    )
    heading = f"{'Network' if network else 'Q-table'}: {path}"
    print(*filter(None, [heading, origin, extent]), sep="\n")
    print(f"{'start':>15}  ", *items)
    count, detours = 0, Counter[str]()
    for count, swap in enumerate(swaps, 1):
        items = swap.items
        detours[swap.why] += swap.detour
        print(line(count, swap, arguments.values))
    if causes := [f"{times} from {CAUSES[why]}" for why, times in detours.items() if times]:
        print(f"Each detour costs two swaps: {'; '.join(causes)}.")
    done = items == sorted(items)
    outcome = "Sorted in" if done else "Still unsorted at the cap of"
    print(f"{outcome} {count} swap{'s' * (count != 1)}. The optimum is {swaps.fewest_swaps}.")
    return 0 if done else 1
