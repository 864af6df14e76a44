"""`python -m benchmarks PART...` prints the tables of docs/performance.md."""

import sys

from benchmarks import features, kernels, library, limits, own_code, token_swapping, workflow
from benchmarks.kernels import one_core
from benchmarks.printing import table
from rlsort.analysis.verdicts import short
from rlsort.problem.moves import NAMED


def against(times: dict[str, float], *peers: str) -> list[str]:
    ours = times["rlsort"]
    return [short(ours), *(f"{short(times[peer])} ({times[peer] / ours:.1f}×)" for peer in peers)]


@one_core()
def time_kernels() -> None:
    cases = [(name, 8) for name in kernels.WORKLOADS]
    cases += [("Algorithm 2", n) for n in (5, 6, 7, 9, 10)]
    table(
        "Workload | n | rlsort, ns per update | Plain Numba | JAX",
        ([*case, *against(kernels.training(*case), "numba", "jax")] for case in cases),
    )
    table(
        "Double Q-learning at n = 8 | ns per update",
        ([name, short(kernels.double_q(name, 8))] for name in kernels.WORKLOADS),
    )
    tables = kernels.tables(8) | {"(an optimal policy)": kernels.optimal_table(8)}
    sweeps = ((name, kernels.sweeping(q)) for name, q in tables.items())
    table(
        "Table at n = 8, after | Swaps per list | rlsort, ns per swap | Plain Numba",
        ([name, f"{f['level']:.1f}", *against(f, "numba")] for name, f in sweeps),
    )
    table("Limit at n = 8 | ns", ([name, f"{ns:.2g}"] for name, ns in limits.limits().items()))


@one_core()
def time_moves() -> None:
    workloads = "Algorithm 2", "Task 1, immediate", "Task 1, delayed"
    table(
        "Moves, at n = 8 | Workload | rlsort, ns per update | Plain Numba",
        (
            [moves, name, *against(kernels.training(name, 8, 3, False, moves), "numba")]
            for moves in NAMED
            for name in workloads
        ),
    )


@one_core()
def time_networks() -> None:
    from benchmarks.networks import gradient_step  # Only this part needs PyTorch.

    def row(n: int, hidden: tuple[int, ...]) -> list[object]:
        times = dict(zip(("rlsort", "same", "plain"), gradient_step(n, hidden), strict=True))
        return [n, list(hidden), *against(times, "same", "plain")]

    table(
        "n | Hidden layers | rlsort, µs per gradient step | SB3, same layers | SB3, no skip",
        (row(*case) for case in [(8, (64,)), (12, (64,)), (8, (128, 128))]),
    )


PARTS = {
    "kernels": time_kernels,
    "networks": time_networks,
    "moves": time_moves,
    "token_swapping": token_swapping.time_token_swapping,
    "features": features.time_features,
    "library": library.time_library,
    "own_code": own_code.time_own_code,
    "workflow": workflow.time_workflow,
    "growth": workflow.time_growth,
    "scale": workflow.time_scale,
    "targets": workflow.time_targets,
}
if not sys.argv[1:] or not set(sys.argv[1:]) <= set(PARTS):
    sys.exit(f"{__doc__} The parts are {', '.join(PARTS)}.")
for part in sys.argv[1:]:
    PARTS[part]()
