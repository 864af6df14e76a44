"""`python -m docs.renew`: run every target, and renew the reference, the quotes and the pictures.

Whatever has run before in the checkout is restored, not computed.
"""

import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd

from docs import quotes
from rlsort import config
from rlsort.reference.elsewhere import ship_elsewhere
from rlsort.reference.record import record, ship, statistics

RESULTS, QUICK = quotes.ROOT / "results", quotes.ROOT / ".snakemake/quick"
FRESH = quotes.ROOT / ".snakemake/fresh"
GAMMA = quotes.ROOT / ".snakemake/gamma.yaml"
# What the docs quote from the other targets: each file, and its columns if not all.
BEYOND = {
    "extensions/gains": (),
    "moves/explanation": ("moves", "role", "effect", "share_climbed"),
    "moves/solvers": ("problem", "n", "solver", "hand_made", "beam", "mean_swaps", "fallbacks"),
    "moves/transfer": ("trial", "arm", "updates", "mean_swaps"),
    "extensions/abstraction": ("trained", "best_actions", "mean_swaps", "optimal_swaps"),
    "deep/summary": ("n", "agent", "variant", "episodes", "level_after"),
    "deep/gains": (),
    "deep/unseen": ("mean_swaps", "optimal_swaps"),
    "deep/untrained": ("weights", "mean_swaps", "optimal_swaps"),
    "compare/mlp_transfer/effects": (),
    "compare/mlp_strategic/effects": (),
    "compare/mlp_strategic/runs": ("strategic.agent", "reward", "unfinished"),
}
PICTURES = {
    "figures/verdicts": "verdicts",
    "moves/figures/claims": "claims",
    "moves/figures/solvers": "solvers",
    "extensions/figures/transfer": "mappings",
    "deep/figures/episodes": "deep",
    "compare/gamma/figures/effects": "compare",
}


def snakemake(*arguments: str | Path) -> None:
    command = [sys.executable, "-m", "snakemake", *arguments, "--cores", "all"]
    subprocess.run(command, cwd=quotes.ROOT, check=True)


def first_recipe() -> str:
    page = (quotes.ROOT / "docs/compare.md").read_text("utf-8")
    return page.split("```yaml\n")[1].partition("```")[0]


def write(results: Path, quick: Path) -> None:
    ship("default", record(results))
    ship("quick", record(quick))
    beyond = {}
    for name, wanted in BEYOND.items():
        columns = statistics(results / f"{name}.parquet")
        beyond[f"{name}.parquet"] = {column: columns[column] for column in wanted or columns}
    ship("beyond", {"statistics": beyond})
    for page in quotes.PAGES:
        page.write_text(quotes.filled(page.read_text("utf-8")), "utf-8")
    for figure, name in PICTURES.items():
        shutil.copyfile(results / f"{figure}.png", quotes.ROOT / f"docs/img/{name}.png")


if __name__ == "__main__":
    # The default target's marks of fragility come from these two.
    snakemake("sensitivity")
    snakemake("--directory", FRESH, "--configfile", "configs/fresh_seed.yaml")
    claims = RESULTS / "sensitivity/claims.parquet", FRESH / "results/claims.parquet"
    ship_elsewhere(config.validate({}), *map(pd.read_parquet, claims))
    snakemake("all", "extensions", "deep", "moves")
    GAMMA.parent.mkdir(exist_ok=True)
    GAMMA.write_text(first_recipe(), "utf-8")
    snakemake("compare", "--configfile", GAMMA)
    for study in ("transfer", "strategic"):
        snakemake("compare", "--configfile", f"configs/mlp_{study}.yaml")
    snakemake("--directory", QUICK, "--configfile", "configs/quick.yaml")
    write(RESULTS, QUICK / "results")
