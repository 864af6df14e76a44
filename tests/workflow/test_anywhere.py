"""Installed, as a module, and through a cluster profile."""

import subprocess
import sys
import sysconfig
import venv

import pytest
import yaml
from project import SMALL, TRIALS, Project
from uv import find_uv_bin

FIRST = "results/transfer/batches/n3/batch0/trials.parquet"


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


def test_use_as_a_module(built, tmp_path):
    outer = Project(tmp_path)
    (tmp_path / "Snakefile").write_text(
        f"module rlsort:\n"
        f"    snakefile: {str(built.path / 'Snakefile')!r}\n"
        f"    config: {{'transfer': {{'trials': 2}}}}\n"
        f"    prefix: 'inner'\n"
        f"use rule * from rlsort as rlsort_*\n"
    )
    target = "inner/results/transfer/tables/table5.csv"
    outer.run(target)
    assert outer.read(f"inner/{TRIALS}").equals(built.read(TRIALS).query("trial < 2"))
    assert not outer.stale(target)
    assert "rlsort_report_page" in outer.stale("rlsort_all")
    assert not (tmp_path / "results").exists()


def test_the_generic_profile_submits_each_jobs_resources(fresh, built, tmp_path, monkeypatch):
    qsub = tmp_path / "qsub"
    qsub.write_text('#!/bin/bash\necho "$@" >> submitted.txt\nbash "${@: -1}" >&2\necho 1\n')
    qsub.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    plain = Project(fresh.path.rename(tmp_path / "plain"))
    plain.run(FIRST, "--profile", "profiles/cluster", "--seconds-between-status-checks", "1")
    assert plain.read(FIRST).equals(built.read(FIRST))
    assert "ncpus=1:mem=" in (plain.path / "submitted.txt").read_text()
    assert not plain.stale(FIRST)
