"""What each colour means. It means that on every page and in every figure."""

from collections.abc import Iterable
from itertools import cycle

GREY = "#666666"  # Guides, and what is undecided.
COLOUR = {
    "as written": "#0072B2",
    "fitted": "#CC79A7",
    "published": "#000000",
    "supported": "#009E73",
    "not supported": "#D55E00",
    "inconclusive": GREY,
    "immediate": "#56B4E9",
    "delayed": "#E69F00",
    "quicksort": "#8C510A",
    "nontransfer": "#999933",
    "transfer": "#332288",
    "project": "#882255",
    "ensemble": "#44AA99",
    "potential": "#AA4499",
    "progress": "#117733",
    "q_learning": "#225555",
    "sarsa": "#EE8866",
    "double_q": "#7F7FE0",
    "table": "#444444",
    "linear": "#EE9988",
    "mlp": "#CC3311",
    "equivariant": "#2255EE",
    "easy": "#99CC55",
    "hard": "#992200",
    "random": "#557788",
    "worst_first": "#DDBB33",
}
SAME = {"none": "nontransfer", "append": "transfer"}  # The race's names for the paper's two arms.
SPARE = ("#EE3377", "#0099BB", "#663333", "#66AA00", "#9955DD", "#FF7F0E", "#224488", "#AAAA66")


def colours(names: Iterable[str]) -> dict[str, str]:
    """A name with no colour of its own, such as a user's reward, gets a spare one."""
    spare = cycle(SPARE)
    return {name: COLOUR.get(SAME.get(name, name)) or next(spare) for name in names}


# The colour and the marker of each of the two rewards.
LOOKS = {"delayed": (COLOUR["delayed"], "s"), "immediate": (COLOUR["immediate"], "o")}
