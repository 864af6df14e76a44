"""Exactly the stale stages rerun."""

import os
import shutil
import subprocess

import pytest
from project import SOURCES, TRIALS, jobs, rules

VERDICTS = {"verdicts", "report_page"}
FIGURES = {"transfer_figures", "strategic_figures", "report_page"}
AFTER_STRATEGIC = {f"strategic_{name}" for name in ("collect", "statistics", "tables", "figures")}
AFTER_STRATEGIC |= VERDICTS


def test_nothing_reruns_after_a_move_a_touch_a_comment_or_a_checkout(project):
    def git(*arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        subprocess.run(["git", *identity, *arguments], cwd=project.path, check=True)

    git("init", "-q")
    git("add", *SOURCES, ":!*__pycache__*")
    git("commit", "-qm", "first")
    project.configure({"seed": 1})
    project.edit("src/rlsort/problem/rewards.py", "else 0.0", "else 0.5")
    assert "transfer_train" in rules(project.stale())
    git("checkout", "-q", ".")
    project.edit("src/rlsort/learning/rl_sort.py", "import numpy", "# A comment.\n\nimport numpy")
    project.edit("src/rlsort/learning/sweep.py", "The n! sweep:", "A new docstring:")
    project.edit("config.yaml", "seed:", "# A comment.\nseed:")
    project.edit(
        "workflow/rules/transfer.smk", "rule transfer_train:", "# Hm.\nrule transfer_train:"
    )
    for path in sorted(project.path.rglob("*"), reverse=True):
        if ".snakemake" not in path.parts:
            os.utime(path)
    assert "Nothing to be done" in project.run()


@pytest.mark.parametrize(
    ("file", "old", "new", "expected"),
    [
        ("analysis/style.py", "dpi=200", "dpi=100", FIGURES),
        ("studies/strategic/flowchart.py", "3.3", "3.4", FIGURES - {"transfer_figures"}),
        ("analysis/base.html.j2", "72rem", "70rem", {"report_page"}),
        ("studies/transfer/claims.py", "0.05", "0.04", {"transfer_statistics"} | VERDICTS),
    ],
)
def test_editing_analysis_code_reruns_no_training(project, file, old, new, expected):
    project.edit(f"src/rlsort/{file}", old, new)
    assert rules(project.stale()) == expected


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        # Only imported by the kernel's file, which Numba's cache would miss.
        ("learning/rows.py", "q.written[row] |= bit", "q.written[row] |= bit - bit"),
        ("problem/rewards.py", "return rewards.better if", "return 0.25 if"),
    ],
)
def test_editing_a_kernel_or_a_reward_retrains_with_the_new_code(project, file, old, new):
    target = "results/transfer/batches/n3/batch0/trials.parquet"
    project.edit(f"src/rlsort/{file}", old, new)
    before = project.results("results/transfer/q_tables/n3/")
    assert jobs(project.run(target)) == {"transfer_train batch=0 n=3"}
    after = project.results("results/transfer/q_tables/n3/")
    assert any(after[name] != before[name] for name in before if name.endswith(".npy"))


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"strategic": {"sweeps": 5}}, {"strategic_evaluate"} | AFTER_STRATEGIC),
        ({"strategic": {"task1": {"table": "shared"}}}, {"strategic_task1"} | AFTER_STRATEGIC),
        (
            {"evaluation": {"greedy_cap": 9}},
            {"transfer_evaluate", "transfer_collect_evaluation", "report_page"},
        ),
        (
            {"statistics": {"resamples": 200}},
            {"transfer_statistics", "strategic_statistics"} | VERDICTS,
        ),
        ({"extensions": {"trials": 2}, "sensitivity": {"runs": 9}}, set()),
    ],
)
def test_a_setting_reruns_only_what_uses_it_even_without_snakemakes_records(
    project, changes, expected
):
    shutil.rmtree(project.path / ".snakemake")
    project.configure(changes)
    assert rules(project.stale()) == expected


def test_swapping_two_values_reruns_that_study_and_not_the_other(project):
    project.configure({"transfer": {"learner": {"alpha": 0.9, "gamma": 0.05}}})
    stale = rules(project.stale())
    assert "transfer_train" in stale
    assert not any(rule.startswith(("strategic", "exact")) for rule in stale)


def test_going_back_to_earlier_settings_is_not_mistaken_for_current(project):
    target = "results/strategic/batches/n4/batch0/episodes.parquet"
    original = project.read(target)
    project.run(target, "--config", "seed=1")
    assert not project.read(target).equals(original)
    shutil.rmtree(project.path / ".snakemake")
    project.run(target)
    assert project.read(target).equals(original)


def test_a_changed_input_is_seen_even_if_it_looks_older(project):
    target = "results/strategic/batches/n4/batch0/episodes.parquet"
    project.configure({"strategic": {"task1": {"table": "shared"}}})
    project.run(target)
    os.utime(project.path / target, (0, 0))
    assert "strategic_collect" in project.stale()


def test_adding_and_removing_sizes_and_trials(project):
    tables, first = "results/transfer/tables/table5.csv", project.read(TRIALS)
    project.configure({"transfer": {"sizes": [6, 4]}})
    ran = jobs(project.run(tables))
    assert {job for job in ran if "n=" in job} == {
        f"transfer_{rule} batch=0 n={n}" for rule in ("inherit", "train") for n in (5, 6)
    }
    assert project.read(TRIALS)["n"].unique().tolist() == [4, 6]
    assert (project.path / "results/transfer/tables/table2.csv").exists()

    project.configure({"transfer": {"sizes": [4], "trials": 5}})
    ran = jobs(project.run(tables))
    assert {job.split()[1] for job in ran if "n=" in job} == {"batch=1"}
    assert project.read(TRIALS).head(len(first)).equals(first)
    assert project.read(TRIALS)[["n", "trial"]].max().tolist() == [4, 4]
    assert "n=6" not in (project.path / tables).read_text()
    assert not (project.path / "results/transfer/tables/table2.csv").exists()


def test_adding_replicates_keeps_the_finished_batch(project):
    project.configure({"strategic": {"replicates": 4}})
    assert {job.split()[1] for job in project.stale() if "n=" in job} == {"batch=1"}


def test_one_stage_can_be_forced(project):
    assert project.stale("--forcerun", "transfer_tables") == {"transfer_tables", "report_page"}
