"""`python -m benchmarks [kernels] [workflow] [scale] [networks]`. Prints the docs' timings."""

import os
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks import kernels, limits, workflow
from rlsort.analysis.verdicts import short

QUICK = "--configfile", "configs/quick.yaml"


def table(headings: str, rows: Iterable[Iterable[object]]) -> None:
    print(f"\n| {headings} |\n|{' --- |' * len(headings.split('|'))}")
    for row in rows:
        print("|", " | ".join(map(str, row)), "|", flush=True)


def against(found: dict[str, float], *peers: str) -> list[str]:
    ours = found["rlsort"]
    return [short(ours), *(f"{short(found[peer])} ({found[peer] / ours:.1f}×)" for peer in peers)]


@contextmanager
def one_core() -> Iterator[None]:
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(allowed)})
    yield
    os.sched_setaffinity(0, allowed)


@contextmanager
def project() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as name:
        workflow.copy_project(Path(name))
        yield Path(name)


@one_core()
def time_kernels() -> None:
    cases = [(name, 8) for name in kernels.WORKLOADS]
    cases += [("Algorithm 2", n) for n in (5, 6, 7, 9, 10)]
    table(
        "Workload | n | rlsort, ns per update | Plain Numba | JAX",
        ([*case, *against(kernels.training(*case), "numba", "jax")] for case in cases),
    )
    tables = kernels.tables(8) | {"(an optimal policy)": kernels.optimal_table(8)}
    found = ((name, kernels.sweeping(q)) for name, q in tables.items())
    table(
        "Table at n = 8, after | Swaps per list | rlsort, ns per swap | Plain Numba",
        ([name, f"{f['level']:.1f}", *against(f, "numba")] for name, f in found),
    )
    table("Limit at n = 8 | ns", ([name, f"{ns:.2g}"] for name, ns in limits.limits().items()))


def time_workflow() -> None:
    with project() as folder:
        seconds = {"The quick run, from cold": workflow.snakemake(folder, *QUICK)}
    with project() as folder:
        seconds["The default run, from cold"] = workflow.snakemake(folder)
        size = workflow.megabytes(folder / "results")
        seconds["Nothing to do"] = workflow.snakemake(folder)
        (folder / "results/strategic/figures/figure2.png").unlink()
        seconds["One figure deleted, and redrawn"] = workflow.snakemake(folder)
        with one_core():
            seconds["Plain Numba, for the updates and swaps alone"] = workflow.plain_seconds(folder)
        table("Both papers, on 2 cores | Seconds", ([k, f"{v:.1f}"] for k, v in seconds.items()))
        print(f"\nresults/ holds {size:.0f} MB.")


def time_scale() -> None:
    def run(name: str, *arguments: str) -> Iterator[list[object]]:
        with project() as folder:
            seconds = workflow.snakemake(folder, "transfer_study", *arguments)
            memory = workflow.jobs(folder, "*")[1]
            logs = folder.glob("results/logs/transfer_train_*_batch0.log")
            largest = max(int(log.stem.split("_")[2][1:]) for log in logs)
            trained = {
                n: workflow.jobs(folder, f"transfer_train_n{n}_*") for n in range(5, largest + 1)
            }
            by_n = "; ".join(f"{n}: {s:.1f} s, {mb} MB" for n, (s, mb) in trained.items())
            yield [name, f"{seconds:.0f}", memory, by_n]

    runs = [
        ("30 trials to n = 8", *QUICK),
        ("300 trials to n = 8", *QUICK, "--config", "transfer={trials: 300}"),
        ("30 trials to n = 9", "--configfile", "configs/n9.yaml"),
        ("1 trial at n = 10", "--configfile", "configs/n10.yaml"),
    ]
    table(
        "Transfer study, from cold | Seconds | Largest job, MB | Training jobs by n",
        (row for arguments in runs for row in run(*arguments)),
    )


@one_core()
def time_networks() -> None:
    from benchmarks.networks import gradient_step  # Only this part needs PyTorch.

    def row(n: int, hidden: tuple[int, ...]) -> list[object]:
        found = dict(zip(("rlsort", "same", "plain"), gradient_step(n, hidden), strict=True))
        return [n, list(hidden), *against(found, "same", "plain")]

    table(
        "n | Hidden layers | rlsort, µs per gradient step | SB3, same layers | SB3, no skip",
        (row(*case) for case in [(8, (64,)), (12, (64,)), (8, (128, 128))]),
    )


PARTS = {"kernels": time_kernels, "workflow": time_workflow, "scale": time_scale}
PARTS["networks"] = time_networks
chosen = sys.argv[1:] or ["kernels", "workflow"]
if not set(chosen) <= set(PARTS):
    sys.exit(__doc__)
for part in chosen:
    PARTS[part]()
