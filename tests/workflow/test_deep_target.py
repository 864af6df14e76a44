"""The `deep` target, with its extra and without it."""

import os
import sys

import numpy as np
import pytest

TINY = {"sizes": [4], "trials": 2, "sample": 8, "variants": [], "unseen": {"items": 30, "lists": 8}}


@pytest.mark.slow
def test_the_target_trains_a_network_that_sorts_a_long_list(fresh, rng):
    pytest.importorskip("optax")
    fresh.configure({"deep": TINY})
    fresh.configure({"deep": {"mlp": {"imitation_steps": 200}}})
    fresh.run("deep", env=os.environ | {"JAX_ENABLE_X64": "1", "JAX_NUMPY_RANK_PROMOTION": "raise"})
    assert not fresh.stale("deep")
    assert np.load(fresh.path / "results/deep/equivariant.npz")["output"].dtype == np.float32
    races = fresh.read("results/deep/races.parquet").set_index(["agent", "trial"])
    agents = "equivariant", "linear", "mlp", "table"
    assert sorted(races.index) == [(agent, trial) for agent in agents for trial in (0, 1)]
    assert races["reached"].all()
    assert (races["level_before"] > 5).all()
    runs = fresh.read("results/deep/runs.parquet").set_index("variant")
    assert (runs.loc["transfer", "source_episodes"] >= 3 * 8).all()  # With training on.
    unseen = fresh.read("results/deep/unseen.parquet")
    assert unseen["mean_swaps"].equals(unseen["optimal_swaps"])
    untrained = fresh.read("results/deep/untrained.parquet").query("weights == 'untrained'")
    assert untrained["capped_lists"].tolist() == [8, 8]
    assert "2 of 2 <b>equivariant" in (fresh.path / "results/deep/report.html").read_text("utf-8")

    order = rng.permutation(100)
    cycle = np.empty(100, int)
    cycle[order] = np.roll(order, 1)  # One cycle of 100 items takes 99 swaps.
    command = [sys.executable, "-c", "from rlsort.cli import main; main()", "sort"]
    assert "Sorted in 99 swaps" in fresh.run(command=[*command, *map(str, cycle)])


def test_without_the_extra_the_target_says_what_to_install(project, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['jax'] = None")
    said = project.run("deep", ok=False, env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert "pip install '.[deep]'" in said
    assert "Traceback" not in said
    assert not (project.path / "results/deep").exists()
