"""The `rlsort` command."""

import argparse
import os
import re
import sys
from importlib.metadata import version
from pathlib import Path

from rlsort.files import PROJECT
lazy from rlsort.reference.verify import verify
lazy from rlsort.sort_command.show import show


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


def show_sort(arguments: argparse.Namespace) -> int:
    return show(arguments)


def show_verify(arguments: argparse.Namespace) -> int:
    identical, text = verify(arguments.results)
    print(text)
    return 0 if identical else 1


def main() -> None:
    if sys.argv[1:2] == ["reproduce"]:
        reproduce(sys.argv[2:])
    parser = argparse.ArgumentParser(prog="rlsort", description="Q-learning that sorts by swaps.")
    commands = parser.add_subparsers(required=True, dest="command")
    commands.add_parser("reproduce", help="run the workflow here; takes Snakemake's options")
    sort = commands.add_parser("sort", help="sort a list with a cached table or network")
    sort.add_argument("items", nargs="+", help="distinct numbers, such as 4 5 3 2 1")
    policy = sort.add_mutually_exclusive_group()
    policy.add_argument(
        "--table", type=Path, help="a Q-table or pair table (default: from --results)"
    )
    policy.add_argument("--network", type=Path, help="a .npz network, which never explores")
    sort.add_argument(
        "--moves",
        help="any, star, ring, adjacent, pancake, reversals, or a file with a pair of positions, "
        "from 0, on each line. It learns a pair table for them once, and keeps it in --results.",
    )
    sort.add_argument("--beam", type=int, help="the lists that a pair table keeps (default: 32)")
    sort.add_argument("--results", type=Path, default=Path("results"), help="default: results")
    sort.add_argument("--greedy", action="store_true", help="never explore; stop at n² swaps")
    sort.add_argument("--values", action="store_true", help="show the values behind each choice")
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
