"""Installed, as a module, and through a cluster profile."""

import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest
import yaml
from project import FIRST, SMALL, TRIALS, Project
from uv import find_uv_bin

from rlsort.pipeline import metrics


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_command_reproduces_in_the_current_folder(fresh, built, source, tmp_path):
    def run(*command):
        subprocess.run(command, cwd=fresh.path, check=True)

    if source == "wheel":
        run(find_uv_bin(), "build", "-q", "--no-build-isolation", "--python", sys.executable)
        (package,) = fresh.path.glob("dist/*.whl")
    else:
        run("git", "init", "-q")
        run("git", "add", ".", ":!*__pycache__*")
        run(
            "git", "-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-qm", "a"
        )
        run("git", "clone", "-q", ".", tmp_path / "repository")
        package = f"git+{(tmp_path / 'repository').as_uri()}"
    # A new environment that borrows the dependencies, but not rlsort, from this one.
    environment = tmp_path / "environment"
    venv.create(environment, symlinks=True)
    (packages,) = environment.glob("lib/python*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    offline = "--no-deps", "--no-build-isolation", "--no-cache"
    run(find_uv_bin(), "pip", "install", "-q", "--python", environment, *offline, package)

    here, rlsort = Project(tmp_path / "ailleurs à côté"), environment / "bin/rlsort"
    here.path.mkdir()
    (here.path / "config.yaml").write_text(yaml.safe_dump(SMALL))
    here.run(command=[rlsort, "reproduce", "--cores", "all", FIRST])
    assert here.read(FIRST).equals(built.read(FIRST))
    assert "Sorted in" in here.run(command=[rlsort, "sort", "3", "1", "2"])
    planned = here.run(command=[rlsort, "reproduce", "-n", "--profile", "profiles/slurm"])
    assert "report_page" in planned
    if source == "wheel":
        follow_the_tutorial(Project(tmp_path / "empty"), rlsort)


def follow_the_tutorial(here, rlsort):
    here.path.mkdir()
    here.follow("compare.md", "A claim against a setting", [rlsort])
    effects = here.read("results/compare/gamma/effects.parquet")
    assert effects.groupby("learner.gamma")["n"].agg(list).tolist() == [[5, 6]] * 4
    assert (here.path / "results/compare/gamma/figures/effects.png").read_bytes()[1:4] == b"PNG"


def module(built, folder, prefix, settings):
    (folder / "Snakefile").write_text(
        f"module rlsort:\n"
        f"    snakefile: {str(built.path / 'Snakefile')!r}\n"
        f"    config: {settings!r}\n"
        f"    prefix: {prefix!r}\n"
        f"use rule * from rlsort as rlsort_*\n"
        f"rule outer:\n"
        f"    input: '{prefix}/{FIRST}'\n"
        f"    output: 'copy.parquet'\n"
        f"    shell: 'cp {{input}} {{output}}'\n"
    )
    return Project(folder)


@pytest.mark.slow
def test_as_a_module_it_touches_only_its_own_results(built, tmp_path):
    two = {"transfer": {"trials": 2}}
    outer = module(built, tmp_path, "a", two)
    outer.run(f"a/{TRIALS}", "outer")
    assert outer.read(f"a/{TRIALS}").equals(built.read(TRIALS).query("trial < 2"))
    assert "rlsort_report_page" in outer.stale("rlsort_all")
    assert not (tmp_path / "results").exists()

    shutil.copytree(tmp_path / "a", tmp_path / "b")
    assert not module(built, tmp_path, "b", two).stale(f"b/{TRIALS}")
    before = outer.bytes("a")
    module(built, tmp_path, "b", two | {"learner": {"alpha": 0.5}}).run("outer")
    assert outer.bytes("a") == before
    assert outer.read("copy.parquet").equals(outer.read(f"b/{FIRST}"))
    assert not outer.read("copy.parquet").equals(outer.read(f"a/{FIRST}"))


def test_adopted_results_leave_the_outer_workflows_own_alone(built, tmp_path):
    for folder in ("results", "inner/results"):
        shutil.copytree(built.path / "results", tmp_path / folder)
    outer = module(built, tmp_path, "inner", {"seed": 1})
    before = outer.bytes()
    outer.run(f"inner/{FIRST}")
    assert outer.bytes() == before


def cluster(project, folder, monkeypatch, afterwards=""):
    """A mock of PBS that runs each job at once, and then a command."""
    qsub = folder / "qsub"
    lines = ["#!/bin/bash", 'echo "$@" >> submitted.txt', 'bash "${@: -1}" >&2']
    qsub.write_text("\n".join([*lines, "echo $? > exit.txt", afterwards, "echo 1"]))
    (folder / "qstat").write_text("#!/bin/sh\necho job_state = F Exit_status = $(cat exit.txt)")
    for mock in (qsub, folder / "qstat"):
        mock.chmod(0o755)
    monkeypatch.setenv("PATH", str(folder), prepend=":")
    options = "--profile", "profiles/cluster", "--seconds-between-status-checks", "1"
    return Project(project.path.rename(folder / "plain")), options


INHERITED = "results/transfer/q_tables/n4/inherited0/index.parquet"


@pytest.mark.slow
def test_cluster_jobs_get_their_resources_and_one_setting(fresh, built, tmp_path, monkeypatch):
    edit = "sed -i 's/mapping: append/mapping: none/; s/chain_start: 3/chain_start: 9/' config.yaml"
    plain, options = cluster(fresh, tmp_path, monkeypatch, edit)
    plain.run(INHERITED, *options)
    assert "mapping: none" in (plain.path / "config.yaml").read_text()
    assert plain.results().items() <= built.results().items()
    assert "ncpus=1:mem=" in (plain.path / "submitted.txt").read_text()
    shutil.copy(built.path / "config.yaml", plain.path)
    assert not plain.stale(INHERITED)


@pytest.mark.slow
def test_a_cluster_job_knows_the_parameters_that_the_plan_bound(fresh, tmp_path, monkeypatch):
    (fresh.path / "my.py").write_text("def paid(step, rewards, win=0): return win * step.won")
    changes = {"transfer": {"protocol": {"reward": "my.py:paid"}}, "own": {"win": 2}}
    fresh.configure(changes | {"compare": {"grid": {"own.win": [3]}}})
    plain, options = cluster(fresh, tmp_path, monkeypatch)
    plain.run("results/compare/runs.parquet", *options)
    (batch,) = plain.path.glob("results/runs/transfer/*/*/*/trials.parquet")
    assert "my.py:paid(win=3)" in str(metrics.read(batch)[1]["settings"])


# After each job, its receipt and its first Q-table vanish for some seconds, as on a slow NFS.
LATE = """for file in results/.ledger/receipts/*.json results/*/q_tables/*/*/trial0*.npy; do
  [ -e "$file" ] && [ ! -e "$file.seen" ] && touch "$file.seen" && mv "$file" "$file.late" &&
    { (sleep 6; mv "$file.late" "$file") >/dev/null 2>&1 & }
done"""


@pytest.mark.slow
def test_a_job_and_the_run_wait_for_files_that_are_late(fresh, built, tmp_path, monkeypatch):
    plain, options = cluster(fresh, tmp_path, monkeypatch, LATE)
    plain.run(INHERITED, *options)
    assert plain.results().items() <= built.results().items()
    assert not plain.stale(INHERITED)


@pytest.mark.slow
def test_code_that_is_edited_between_cluster_jobs_stops_the_run(fresh, tmp_path, monkeypatch):
    edit = "sed -i s/opinions/votes/g src/rlsort/learning/transfer.py"
    plain, options = cluster(fresh, tmp_path, monkeypatch, edit)
    output = plain.run(INHERITED, *options, ok=False)
    assert "learning/transfer.py changed while the workflow was running" in output
