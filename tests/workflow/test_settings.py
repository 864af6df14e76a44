"""Settings, however they are given."""

import pytest
from helpers import transfer_trials
from project import FIRST, TRIALS, Project

from rlsort.config import load, validate


def test_a_config_file_as_windows_saves_it_equals_the_command_line(project):
    text = "\ufefflearner:\r\n  alpha: 1e-3\r\ntransfer:\r\n  sizes: [5, 3]\r\n"
    (project.path / "mes réglages.yaml").write_bytes(text.encode())
    project.run(TRIALS, "--configfile", "mes réglages.yaml")
    study = validate(load([project.path / "config.yaml"], {"learner": {"alpha": 0.001}})).transfer
    expected = transfer_trials(study.model_copy(update={"sizes": (3, 5)}), 2020, range(3))
    assert project.read(TRIALS).to_dict("records") == sorted(expected, key=lambda row: row["n"])
    assert not project.stale(
        TRIALS, "--config", "learner={alpha: 0.001}", "transfer={sizes: [3,5]}"
    )


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("transfer={trails: 3}", "the nearest is 'trials'"),
        ("learner={alpha: 2}", "learner.alpha"),
        ("transfer={sizes: []}", "transfer.sizes"),
        ("strategic={lists: 24}", "only 23 unsorted lists"),
        ("transfer={sizes: [11]}", "less than or equal to 10"),
    ],
)
def test_a_bad_setting_is_refused_before_any_job(fresh, setting, message):
    output = fresh.run("--config", setting, ok=False)
    assert message in output
    assert "Traceback" not in output
    assert not (fresh.path / "results").exists()


def test_a_relative_configfile_works_with_directory(fresh):
    (fresh.path / "mine.yaml").write_text("transfer: {sizes: [5]}")
    planned = fresh.stale("transfer_study", "--directory", "other", "--configfile", "mine.yaml")
    assert "transfer_train batch=0 n=5" in planned


def test_results_depend_on_neither_cores_nor_batches_nor_folder(fresh, built):
    fresh.configure({"transfer": {"batch": 2}, "strategic": {"batch": 2}})
    files = [TRIALS, "results/transfer/evaluation.parquet", "results/strategic/sweeps.parquet"]
    fresh.run(command=[*fresh.command(*files, "--directory", "autre exp")[:-1], "1"])
    other = Project(fresh.path / "autre exp")
    for file in (*files, "results/strategic/episodes.parquet"):
        assert other.read(file).equals(built.read(file))

    def tables(run):
        found = run.results()
        return sorted(found[name] for name in found if name.endswith(".npy"))

    assert tables(other) == tables(built)
    assert not (fresh.path / "results").exists()


def test_runs_that_keep_no_q_tables_give_the_same_rows(project, built):
    files = [TRIALS, "results/transfer/rounds.parquet", "results/strategic/sweeps.parquet"]
    project.run(*files, "--config", "transfer={kept: 1}", "strategic={kept: 1}")
    assert all(project.read(file).equals(built.read(file)) for file in files)


def test_each_use_of_a_repeated_option_counts(fresh):
    (fresh.path / "a.yaml").write_text("seed: 010\nlearner: {alpha: 0.5}")
    (fresh.path / "b.yaml").write_text("learner: {gamma: 0.5}")
    files = "--configfile", "a.yaml", "--configfile=b.yaml", "--directory", "other"
    settings = "--config", "learner={ties: first}", "--config", "transfer={trials: 2}"
    fresh.run("results/strategic/batches/n4/baselines.parquet", *files, *settings)
    found = validate(load([fresh.path / "other/results/settings.yaml"], {}))
    learner = found.transfer.learner
    assert (found.seed, learner.alpha, learner.gamma) == (10, 0.5, 0.5)
    assert (learner.ties, found.transfer.trials) == ("first", 2)


def test_the_users_environment_changes_no_figure(project, built, monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "module://matplotlib_inline.backend_inline")
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    (project.path / "matplotlibrc").write_text("text.usetex: True\nfigure.facecolor: red")
    figure = "results/transfer/figures/figure2.png"
    assert len(project.trained(figure, "--forcerun", figure, FIRST)) == 2
    assert (project.path / figure).read_bytes() == (built.path / figure).read_bytes()
