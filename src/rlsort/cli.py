"""The `rlsort` command."""

import argparse
import os
import re
import sys
from decimal import Decimal, InvalidOperation
from importlib.metadata import version
from pathlib import Path

from rlsort.errors import InputError
from rlsort.files import PROJECT


def reproduce(options: list[str]) -> None:
    """Become Snakemake, with the bundled workflow and profiles."""

    def bundled(option: str) -> str:
        shipped = re.fullmatch(r"(--\w+=)?((?:profiles|configs)/[\w.-]+)/?", option)
        if shipped and not Path(shipped[2]).exists() and (PROJECT / shipped[2]).exists():
            return f"{shipped[1] or ''}{PROJECT / shipped[2]}"
        return option

    if any(option.startswith("--configfile") for option in options):
        # Snakemake reads only the last use of this option, and fails on files that we can read or
        # explain. So it gets an empty one, and the workflow reads the others.
        end = options.index("--") if "--" in options else len(options)
        empty = f"--configfile={PROJECT / 'workflow/no_settings.json'}"
        options = [*options[:end], empty, *options[end:]]
    # With -P, a file of the user's such as random.py hides no library.
    command = [sys.executable, "-P", "-m", "snakemake", "--snakefile", str(PROJECT / "Snakefile")]
    os.execv(sys.executable, [*command, *map(bundled, options)])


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


def cached_policy(results: Path, n: int) -> Path:
    """The first trial's final table for lists of n items, or else its network for any n."""
    from rlsort.pipeline import metrics

    for study, summary, name in (
        ("strategic", "iterations", "replicate0_immediate"),
        ("transfer", "trials", "trial0_transfer"),
    ):
        path = results / f"{study}/q_tables/n{n}/batch0/{name}.npy"
        # A size that the latest run left out keeps its tables, perhaps from other settings.
        latest = results / f"{study}/{summary}.parquet"
        left_out = latest.exists() and n not in metrics.read(latest)[0]["n"].to_pylist()
        if path.exists() and not left_out:
            return path
    if (network := results / "deep/equivariant.npz").exists():
        return network
    raise InputError(
        f"{results}/ has no current Q-table for n = {n}. Run `rlsort reproduce` with that "
        "among its sizes (3 to 10), or name a file with --table. "
        "`rlsort reproduce deep` trains a network for any n."
    )


def load_network(path: Path) -> object:
    from rlsort.deep.recipe import require_extra

    require_extra()
    from rlsort.deep.model import load

    return load(path)


def show_sort(arguments: argparse.Namespace) -> int:
    items = parse_list(arguments.items)
    if arguments.seed < 0:
        raise InputError("--seed must not be negative")
    path = arguments.table or arguments.network or cached_policy(arguments.results, len(items))

    import rlsort
    from rlsort.problem.permutations import as_permutation, fewest_swaps

    network = bool(arguments.network) or (not arguments.table and path.suffix == ".npz")
    policy = load_network(path) if network else rlsort.load(path)
    greedy = 1.0 if arguments.greedy or network else rlsort.Learner().greedy_probability
    swaps = rlsort.sort(policy, items, greedy_probability=greedy, seed=arguments.seed)
    fewest = fewest_swaps(as_permutation(items))
    print(f"{'Network' if network else 'Q-table'}: {path}\n{'start':>15}  ", *items)
    count = 0
    for count, swap in enumerate(swaps, 1):
        items = swap.items
        print(f"{count:>4}  {f'a({swap.i}, {swap.j})':>9}  ", *items)
    done = items == sorted(items)
    outcome = "Sorted in" if done else "Still unsorted at the cap of"
    print(f"{outcome} {count} swap{'s' * (count != 1)}. The optimum is {fewest}.")
    return 0 if done else 1


def show_verify(arguments: argparse.Namespace) -> int:
    from rlsort.reference.verify import verify

    identical, text = verify(arguments.results)
    print(text)
    return 0 if identical else 1


def main() -> None:
    if sys.argv[1:2] == ["reproduce"]:
        reproduce(sys.argv[2:])
    parser = argparse.ArgumentParser(prog="rlsort", description="Q-learning that sorts by swaps.")
    commands = parser.add_subparsers(required=True, dest="command")
    commands.add_parser("reproduce", help="run the workflow here; takes Snakemake's options")
    sort = commands.add_parser("sort", help="watch a cached Q-table or network sort a list")
    sort.add_argument("items", nargs="+", help="distinct numbers, such as 4 5 3 2 1")
    policy = sort.add_mutually_exclusive_group()
    policy.add_argument("--table", type=Path, help="a .npy Q-table (default: one from --results)")
    policy.add_argument("--network", type=Path, help="a .npz network, which never explores")
    sort.add_argument("--results", type=Path, default=Path("results"), help="default: results")
    sort.add_argument("--greedy", action="store_true", help="never explore; stop at n² swaps")
    sort.add_argument("--seed", type=int, default=0, help="default: 0")
    sort.set_defaults(run=show_sort)
    verify = commands.add_parser("verify", help="compare results with the shipped reference")
    verify.add_argument("results", nargs="?", type=Path, default="results", help="default: results")
    verify.set_defaults(run=show_verify)
    parser.add_argument("--version", action="version", version=f"rlsort {version('rlsort')}")
    try:
        arguments = parser.parse_args()
        sys.exit(arguments.run(arguments))
    except BrokenPipeError:  # As under `| head`.
        os._exit(0)
    except (ValueError, OSError) as error:
        parser.exit(2, f"rlsort: {error}\n")
