"""Exactly the stale stages rerun."""

import os
import shutil
import subprocess
import sys
import time

import pytest
from project import EPISODES, FIRST, SOURCES, TRIALS, jobs, rules

VERDICTS = {"verdicts", "verdict_table", "verdict_figure", "report_page"}
TRANSFER_FIGURES = {"transfer_example", "transfer_boxplots", "transfer_curves"}
STRATEGIC_FIGURES = {f"strategic_{name}" for name in ("episodes_figure", "sweeps_figure", "curves")}
FIGURES = (
    TRANSFER_FIGURES
    | STRATEGIC_FIGURES
    | {"strategic_flowchart", "verdict_figure", "learning_picture", "report_page"}
)
AFTER_STRATEGIC = {f"strategic_{name}" for name in ("collect", "statistics", "tables")}
AFTER_STRATEGIC |= STRATEGIC_FIGURES | VERDICTS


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
    project.edit("src/rlsort/errors.py", "run the workflow", "start it")
    project.edit("src/rlsort/learning/table.py", "must be finite", "have to be finite")
    project.edit("src/rlsort/progress.py", "PATIENCE = 30", "PATIENCE = 31")
    project.edit("config.yaml", "seed:", "# A comment.\nseed:")
    project.edit("workflow/rules/transfer.smk", "use rule stage", "# Hm.\nuse rule stage")
    for path in sorted(project.path.rglob("*"), reverse=True):
        if ".snakemake" not in path.parts:
            os.utime(path)
    assert "Nothing to be done" in project.run()


@pytest.mark.parametrize(
    ("file", "old", "new", "expected"),
    [
        ("analysis/style.py", "dpi=200", "dpi=100", FIGURES),
        ("studies/strategic/flowchart.py", "3.3", "3.4", {"strategic_flowchart", "report_page"}),
        ("analysis/base.html.j2", "max-width", "min-width", {"report_page"}),
        (
            "studies/transfer/claims.py",
            "above=0.5",
            "above=0.4",
            {"transfer_statistics"} | VERDICTS,
        ),
    ],
)
def test_editing_analysis_code_reruns_no_training(project, file, old, new, expected):
    project.edit(f"src/rlsort/{file}", old, new)
    assert rules(project.stale()) == expected


def test_editing_how_code_is_loaded_or_what_runs_cost_reruns_nothing(project):
    project.edit("src/rlsort/own_code.py", "return fresh", "return _loaded[path][1]")
    project.edit("src/rlsort/experiments/strategic/experiment.py", "cost=Cost((", "cost=Cost((1 + ")
    assert not project.stale()


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        # Only imported by the kernel's file, which Numba's cache would miss.
        ("learning/rows.py", "q.values[row, action] = value", "q.values[row, action] = value / 2"),
        ("problem/rewards.py", "return rewards.better if", "return 0.25 if"),
    ],
)
def test_editing_a_kernel_or_a_reward_retrains_with_the_new_code(project, file, old, new):
    target = FIRST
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


def test_a_changed_input_is_seen_even_if_it_looks_older(project):
    target = "results/strategic/batches/n4/batch0/sweeps.parquet"
    project.configure({"strategic": {"sweeps": 5}})
    project.run(target)
    os.utime(project.path / target, (0, 0))
    assert "strategic_collect" in project.stale()


@pytest.mark.slow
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
    assert {job for job in project.stale() if "n=" in job} == {
        f"strategic_task1 first=0 n=4 settings={EPISODES.split('/')[3]} stop=4",
        *(f"strategic_{rule} batch=1 n=4" for rule in ("task2", "evaluate")),
    }


def test_one_stage_can_be_forced(project):
    assert project.stale("--forcerun", "transfer_tables") == {"transfer_tables", "report_page"}


def test_file_times_do_not_matter(project, built):
    shutil.rmtree(project.path / ".snakemake")
    for path in (project.path / "results").rglob("*"):
        os.utime(path, (time.time() + 7200,) * 2)
    assert not project.stale()
    project.run(TRIALS, "--config", "transfer={source: {mapping: none}}")
    assert set(project.read(TRIALS)["inherited_capacity"]) == {0}


def test_the_list_of_inputs_counts_without_anyone_copying_it(project):
    shutil.rmtree(project.path / ".snakemake")
    project.configure({"transfer": {"source": {"chain_start": 4}}})
    assert "transfer_train batch=0 n=4" in project.stale()


@pytest.mark.slow
def test_looking_changes_nothing(project):
    tables, away = project.path / "results/transfer/q_tables", project.path / "away"
    before = project.bytes()
    tables.rename(away)
    for option in ("--dry-run", "--rulegraph", "--summary"):
        project.run(option, "--config", "seed=1")
    assert "transfer_train" in rules(project.stale())
    away.rename(tables)
    assert project.bytes() == before
    assert not project.stale()


def test_a_dry_run_says_why_in_a_few_lines(project):
    project.configure({"transfer": {"protocol": {"tolerance": 0.2}}, "learner": {"alpha": 0.1}})
    project.edit("src/rlsort/studies/strategic/flowchart.py", "3.3", "3.4")
    output = project.run(command=[sys.executable, "-m", "snakemake", "-n"])
    why = [
        line.strip().rpartition(" (")[0] for line in output.split("Why jobs run:")[1].split("\n")
    ]
    assert set(filter(None, why)) == {
        "learner.alpha: 0.05 → 0.1",
        "transfer.protocol.tolerance: 0.1 → 0.2",
        "src/rlsort/studies/strategic/flowchart.py was edited",
        "not run yet",
        "what it reads is being remade",
    }
    assert len(output.splitlines()) < 50


@pytest.mark.slow
def test_a_page_is_marked_only_once_the_settings_that_are_kept_for_it_change(project, built):
    page, other = (
        project.path / "results/report.html",
        "results/strategic/batches/n4/baselines.parquet",
    )
    before = project.bytes()
    project.run(other, "--config", "seed=1")
    assert all(
        project.bytes()[f] == before[f] for f in ("results/report.html", "results/settings.yaml")
    )
    project.configure({"seed": 1})
    project.run(other)
    assert "This page is out of date" in page.read_text("utf-8")
    assert "seed: 2020 → 1" in page.read_text("utf-8")
    project.configure({"seed": 2020})
    project.run(FIRST, "--forcerun", FIRST)  # The same settings, and the same bytes.
    assert page.read_bytes() == (built.path / "results/report.html").read_bytes()
    project.run(TRIALS, "--config", "transfer={source: {mapping: project}}")
    assert not page.exists()
    assert not (project.path / "results/transfer/tables/table5.csv").exists()


@pytest.mark.slow
def test_snakemakes_own_options_work_or_are_refused(fresh):
    assert rules(jobs(fresh.run("--until", "transfer_train"))) == {
        "transfer_train",
        "transfer_inherit",
    }
    assert (fresh.path / "results/transfer/q_tables/n4/batch0/index.parquet").exists()
    before = fresh.bytes()
    assert "--touch cannot help" in fresh.run("--touch", "--config", "seed=1", ok=False)
    assert "tests are in tests/" in fresh.run("--generate-unit-tests", ok=False)
    assert "needs a shared file system" in fresh.run("--shared-fs-usage", "sources", ok=False)
    assert fresh.bytes() == before


def test_a_jobs_command_does_not_grow_with_its_inputs(fresh):
    output = fresh.run(
        TRIALS,
        "-n",
        "--sdm",
        "env-modules",
        "--config",
        "transfer={trials: 99, kept: 99, batch: 1}",
    )
    commands = [line for line in output.splitlines() if "stage.py" in line]
    assert len(commands) == 1 + 3 * 99
    assert not any(".parquet" in command for command in commands)


@pytest.mark.slow
def test_one_name_forces_or_omits_all_of_a_studys_figures(project):
    assert project.trained("--forcerun", "transfer_figures", "all") == TRANSFER_FIGURES
    project.edit("src/rlsort/analysis/style.py", "dpi=200", "dpi=100")
    left = rules(project.stale("--omit-from", "transfer_figures"))
    assert left == FIGURES - TRANSFER_FIGURES - {"report_page"}
