"""Comparing settings, with one's own code."""

import numpy as np
import pytest
from project import TRIALS
from test_outputs import assert_reads_in_a_browser

import rlsort

REWARD, OWN = "transfer.protocol.reward", "my ideas/mine.py:thrifty"
MINE = """from costs import COST
def thrifty(step, rewards):
    return rewards.win if step.won else -COST
"""


def training(jobs):
    return {job for job in jobs if job.startswith(("runs_", "transfer_train"))}


@pytest.mark.slow
def test_a_grid_with_ones_own_reward(fresh, built, tmp_path):
    (fresh.path / "my ideas").mkdir()
    (fresh.path / "my ideas/mine.py").write_text(MINE)
    (fresh.path / "my ideas/costs.py").write_text("COST = 0.1")
    fresh.configure({"compare": {"grid": {"learner.alpha": [0.05], REWARD: ["immediate", OWN]}}})
    assert len(training(fresh.trained("compare"))) == 2
    assert not (fresh.path / "results/transfer").exists()
    runs, plain = fresh.read("results/compare/runs.parquet"), built.read(TRIALS)
    assert runs[runs[REWARD] == "immediate"][plain.columns].equals(plain)
    summary = fresh.read("results/compare/summary.parquet").set_index([REWARD, "arm", "measure"])
    episodes = runs.query("method == 'transfer'").pivot(
        index="trial", columns=REWARD, values="episodes"
    )
    ratio = np.exp(np.log(episodes[OWN] / episodes["immediate"]).mean())
    assert summary["ratio"][OWN, "transfer", "episodes"] == pytest.approx(ratio)
    optimal = fresh.read("results/compare/optimal_policies.parquet").set_index("reward")
    assert optimal["share_in_fewest_swaps"][OWN] == 1
    assert_reads_in_a_browser(fresh.path / "results/compare/report.html", 2, tmp_path)

    def pending():
        return {job.partition("settings=")[2] for job in fresh.stale("compare") if "_runs" in job}

    fresh.edit("my ideas/costs.py", "0.1", "0.2")
    (edited,) = pending()
    assert "thrifty" in edited
    fresh.edit("my ideas/costs.py", "0.2", "0.1")
    fresh.configure({"compare": {"grid": {"learner.alpha": [0.05, "1e-1"]}}})
    assert ["alpha=0.1" in name for name in pending()] == [True, True]

    # The same settings under another name are the same work, and a dropped point leaves.
    fresh.configure({"transfer": {"protocol": {"reward": OWN}}})
    fresh.configure({"compare": {"grid": {"learner.alpha": [0.05], REWARD: [OWN]}}})
    assert not training(fresh.trained("results/compare/runs.parquet"))
    assert len(list(fresh.path.glob("results/runs/transfer/*/*/*/trials.parquet"))) == 1
    again = fresh.read("results/compare/runs.parquet")["episodes"]
    assert again.tolist() == runs[runs[REWARD] == OWN]["episodes"].tolist()


@pytest.mark.parametrize(
    ("study", "call"),
    [
        ("strategic", lambda s: rlsort.run_task1(4, 1, settings=s)["episodes"].sum() / 5),
        ("race", lambda s: rlsort.race(4, settings=s)["episodes"][1]),
    ],
)
def test_named_variants_of_the_other_studies(fresh, study, call):
    changes = {"learner.alpha": 0.5, "learner.episode_budget": 500}
    fresh.configure({"compare": {"study": study, "variants": {"$quick$ <b>": changes}}})
    fresh.configure({"extensions": {"sizes": [4], "trials": 2}})
    fresh.run("results/compare/runs.parquet")
    runs = fresh.read("results/compare/runs.parquet")
    assert runs["variant"].unique().tolist() == ["unchanged", "$quick$ <b>"]
    second = runs[(runs["learner.alpha"] == 0.5) & (runs.get("trial", runs.get("replicate")) == 1)]
    expected = call(changes | {"strategic.lists": 5, "extensions.trials": 2})
    assert second["episodes"].sum() == pytest.approx(expected)


@pytest.mark.slow
def test_a_comparison_shares_the_replications_runs_and_never_remakes_them(project, built):
    project.configure({"compare": {"grid": {"learner.alpha": [0.05, 0.5]}}})
    (trained,) = training(project.trained("results/compare/runs.parquet"))
    assert "alpha=0.5" in trained
    project.configure({"transfer": {"trials": 2}})
    assert [job[:5] for job in training(project.trained("compare"))] == ["runs_"] * 2
    assert project.results("results/transfer/") == built.results("results/transfer/")
    for file in ("results/report.html", "results/settings.yaml"):
        assert (project.path / file).read_bytes() == (built.path / file).read_bytes()
    assert "trials: 2" in (project.path / "results/compare/settings.yaml").read_text("utf-8")


def test_the_library_gives_the_workflows_rows_and_loads_its_results(built):
    results = rlsort.load_results(built.path / "results")
    settings = results.settings
    assert settings["transfer"]["trials"] == 3

    def rows(name, column):
        return results[name][results[name][column] == 2].reset_index(drop=True)

    trial, task2 = (
        rlsort.run_trial(4, 2, settings=settings),
        rlsort.run_task2(4, 2, settings=settings),
    )
    assert trial.trials.equals(rows("transfer/trials", "trial"))
    assert trial.rounds.equals(rows("transfer/rounds", "trial"))
    assert rlsort.run_task1(4, 2, settings=settings).equals(rows("strategic/episodes", "replicate"))
    assert task2.iterations.equals(rows("strategic/iterations", "replicate"))
    assert task2.sweeps.equals(rows("strategic/sweeps", "replicate"))
    cached = rlsort.load(results.q_tables["transfer/q_tables/n4/batch0/trial2_transfer"])
    assert (cached.dense() == trial.tables["transfer"].dense()).all()
