"""Qiskit's token swapper, as a peer. It needs the extra `peers`."""

from collections.abc import Callable
from typing import Any

lazy import rustworkx

from rlsort.problem.moves import MoveSet
from rlsort.studies.moves.names import PEER, PEER_AT_ITS_BEST

TRIALS = {PEER: 4, PEER_AT_ITS_BEST: 100}  # The first is its default.


def token_swapper(moves: MoveSet, trials: int) -> Callable[[list[int]], Any]:
    """A function from a list to its swaps."""
    graph: Any = rustworkx.PyGraph()
    graph.extend_from_edge_list(list(moves.pairs))
    # On one thread, as ours is. With more, its swaps would also depend on how many.
    options: dict[str, Any] = {"trials": trials, "seed": 0, "parallel_threshold": moves.n + 1}
    return lambda items: rustworkx.graph_token_swapper(graph, dict(enumerate(items)), **options)
