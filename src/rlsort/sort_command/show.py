"""Reading the list, and printing its swaps."""

import argparse
import re
from collections import Counter
from decimal import Decimal, InvalidOperation

import rlsort
from rlsort.api.sorting import Choice
from rlsort.errors import InputError
from rlsort.problem.moves import ANY, REVERSING, Moves, checked_moves
from rlsort.problem.permutations import as_permutation, whole
from rlsort.schema import MOST_WIDTH
from rlsort.sort_command.policies import chosen_policy

CAUSES = {
    "explored": "exploring, which --greedy turns off",
    "guessed": "guessing in a list that it never saw or learned nothing of",
    "learned": "values that it has not learned well",
    "fallback": "the fallback",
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


def line(count: int, swap: Choice, with_values: bool) -> str:
    text = f"{count:>4}  {f'a({swap.i}, {swap.j})':>9}   {' '.join(map(str, swap.items))}"
    values = [f"a({i}, {j}) {value:<9.3g}" for (i, j), value in swap.values.items() if with_values]
    rows = (" " * 18 + " ".join(values[k : k + 5]).rstrip() for k in range(0, len(values), 5))
    return "\n".join([f"{text}   {swap.reason}", *rows])


def about_moves(moves: Moves, n: int) -> str:
    if isinstance(moves, str):
        return f"The moves are `{moves}`." + " a(i, j) reverses from i to j." * (moves in REVERSING)
    positions = 1 + max(j for _, j in moves)
    unused = f" Only the first {n} of their {positions} positions are used." * (n < positions)
    read = f"The {len(moves)} pairs, from {moves[0]} to {moves[-1]}, count positions from 0"
    return f"{read}, and the swaps below count from 1.{unused}"


def show(arguments: argparse.Namespace) -> int:
    items = parse_list(arguments.items)
    as_permutation(items)  # This and the next checks come before any learning.
    if arguments.seed < 0:
        raise InputError("--seed must not be negative")
    if arguments.beam is not None:
        whole("--beam", arguments.beam, 1, MOST_WIDTH)
    moves = None if arguments.moves is None else checked_moves(arguments.moves)
    policy, story = chosen_policy(arguments, len(items), moves)
    explores = isinstance(policy, rlsort.QTable) and not arguments.greedy
    options = {"seed": arguments.seed, "beam": arguments.beam, "moves": moves}
    swaps = rlsort.sort(policy, items, greedy_probability=None if explores else 1, **options)
    print(story)
    if policy.moves != ANY:
        print(about_moves(policy.moves, len(items)))
    if arguments.values and isinstance(policy, rlsort.PairTable):
        print("A beam weighs whole lists, so it has no values to show for single moves.")
    print(f"{'start':>15}  ", *items)
    count, detours = 0, Counter[str]()
    for count, swap in enumerate(swaps, 1):
        items = swap.items
        detours[swap.why] += swap.detour
        print(line(count, swap, arguments.values))
    move = "reversal" if policy.moves in REVERSING else "swap"
    if causes := [f"{times} from {CAUSES[why]}" for why, times in detours.items() if times]:
        cost = "one or two reversals" if move == "reversal" else "two swaps"
        print(f"Each detour costs {cost}: {'; '.join(causes)}.")
    if swaps.fell_back:
        print("The beam found no way to the end, so the fallback finished the list.")
    done = items == sorted(items)
    outcome = "Sorted in" if done else "Still unsorted at the cap of"
    optimum = "" if swaps.fewest_swaps is None else f" The optimum is {swaps.fewest_swaps}."
    print(f"{outcome} {count} {move}{'s' * (count != 1)}.{optimum}")
    return 0 if done else 1
