"""Asking whether a paper holds under one's own settings, reward or agent."""

import re
from importlib.util import find_spec

import numpy as np
import pytest
from project import ROOT, Project
from test_compare import training
from test_outputs import assert_complete, assert_reads_in_a_browser

import rlsort

PLAIN = re.search(
    r"from collections.*?\n\n\n(?=ours)", (ROOT / "docs/extending.md").read_text("utf-8"), re.S
)[0]
MINE = """
def costly(step, rewards, cost, unused=1):
    return 1 if step.won else -cost * (step.swap[1] - step.swap[0])
def neighbours(lists, weight=1):
    return weight * (lists[:, 1:] > lists[:, :-1]).sum(axis=1)
"""


@pytest.mark.slow
def test_the_recipe_for_a_reward_with_a_parameter(tmp_path):
    printed = Project(tmp_path).follow("compare.md", "A reward with a parameter")
    compared = rlsort.load_comparison("cost", tmp_path / "results")
    assert compared.answer.startswith("“my_ideas.py:far_swaps_cost trains faster than delayed”")
    assert compared.answer in printed
    episodes = compared.runs.pivot(index=["own.cost", "replicate"], columns="reward")["episodes"]
    logs = np.log(episodes["delayed"] / episodes["my_ideas.py:far_swaps_cost"])
    expected = np.exp(logs.groupby("own.cost").mean())
    assert expected.index.tolist() == compared.effects["own.cost"].tolist() == [0, 0.1, 0.5]
    assert compared.effects["estimate"].tolist() == pytest.approx(expected.tolist())
    assert expected.nunique() == 3
    assert episodes["delayed"].unstack().nunique().max() == 1  # On the same lists and seeds.
    assert '<img src="data:image/png' in compared._repr_html_()
    assert_reads_in_a_browser(tmp_path / "results/compare/cost/report.html", 2, tmp_path)


@pytest.mark.skipif(not find_spec("stable_baselines3"), reason="It is no dependency of ours.")
def test_the_recipe_for_an_agent_from_stable_baselines3(tmp_path):
    Project(tmp_path).follow("extending.md", "An agent from Stable-Baselines3")
    compared = rlsort.load_comparison("sb3", tmp_path / "results")
    assert compared.effects[["n", "reward", "runs"]].to_numpy().tolist() == [[4, "immediate", 6]]
    assert compared.runs["episodes"].median() < 400  # It learns to pass.


@pytest.mark.slow
def test_named_comparisons_share_runs_and_disturb_nothing(project, built):
    def ask(name, **grid):
        return project.trained("compare", "--config", f"compare={ {'name': name, 'grid': grid} }")

    def others():
        return {k: v for k, v in project.bytes().items() if k.startswith("results/compare/runs/")}

    assert len(training(ask("runs", **{"learner.alpha": [0.05, 0.5]}))) == 1
    first = others()
    assert not training(ask("b", **{"learner.alpha": [0.5]}))
    assert len(training(ask("b", **{"learner.greedy_probability": [0.85, 0.7]}))) == 1
    assert not project.trained()
    assert others() == first
    for file in ("results/report.html", "results/settings.yaml"):
        assert (project.path / file).read_bytes() == (built.path / file).read_bytes()
    page = (project.path / "results/compare/b/report.html").read_text("utf-8")
    assert "also sets how much the sweeps explore" in page
    assert "too few runs to tell" in page
    assert 'report.html"' not in page  # A link to a page that may not exist.
    assert {"compare/runs/effects", "compare/b/effects"} < {
        *rlsort.load_results(project.path / "results")
    }


@pytest.mark.slow
def test_the_default_target_takes_an_agent_a_similarity_and_a_third_reward(fresh):
    (fresh.path / "my.py").write_text(f"import numpy as np\n{PLAIN}{MINE}")
    strategic = {"agent": "my.py:Plain", "rewards": ["delayed", "immediate", "my.py:costly"]}
    settings = {
        "transfer": {"protocol": {"agent": "my.py:Plain"}, "kept": 2},
        "strategic": strategic,
    }
    settings["learner"] = {"similarity": "my.py:neighbours", "episode_budget": 150}
    fresh.configure(settings | {"own": {"cost": 0.1}})
    fresh.run()
    assert_complete((fresh.path / "results/report.html").read_text("utf-8"))
    trials = fresh.read("results/transfer/trials.parquet")
    assert trials["brain_capacity"].isna().all()

    results = rlsort.load_results(fresh.path / "results")
    assert results.settings["strategic"]["rewards"] == strategic["rewards"]
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(fresh.path)
        trial = rlsort.run_trial(4, 1, settings=results.settings)
        sweeps = rlsort.run_task2(4, 1, settings=results.settings).sweeps
    assert trial.trials.equals(trials.query("trial == 1").reset_index(drop=True))
    assert sweeps.equals(results["strategic/sweeps"].query("replicate == 1").reset_index(drop=True))

    # A parameter reruns only what takes it, however it was typed.
    assert not fresh.stale("--config", "own={cost: 1e-1}")
    stale = fresh.stale("--config", "own={cost: 0.2}")
    assert {job.split("_")[0] for job in stale} >= {"strategic"}
    assert not any(job.startswith("transfer") for job in stale)
    refusal = fresh.run("--config", "strategic={rewards: [delayed, my.py:costly]}", ok=False)
    assert "The target `compare` takes any rewards" in refusal
