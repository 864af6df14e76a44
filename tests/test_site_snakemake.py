"""A site's own Snakemake is named in one line."""

import importlib.util
import os
import re
import runpy
import sys
import tomllib
from types import SimpleNamespace

import pytest
import snakemake
from packaging.requirements import Requirement
from snakemake.profiles import ProfileConfigFileParser

from rlsort.files import PROJECT

DECLARED = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]["dependencies"]
NEEDED = {wanted.name: wanted.specifier for wanted in map(Requirement, DECLARED)}


def in_the_workflow(*deployment):
    workflow = SimpleNamespace(deployment_settings=SimpleNamespace(deployment_method=deployment))
    runpy.run_path(PROJECT / "workflow/rules/installation.smk", {"workflow": workflow})


def in_the_profile():
    with (PROJECT / "profiles/default/config.yaml").open() as profile:
        assert not [key for key in ProfileConfigFileParser().parse(profile) if "_" in key]


@pytest.fixture
def complaint(monkeypatch, capsys):
    monkeypatch.setattr(os, "_exit", sys.exit)

    def of(check, *arguments):
        try:
            check(*arguments)
        except SystemExit as stop:
            return capsys.readouterr().err.removesuffix("\n") if stop.code == 1 else stop.code
        return None

    return of


@pytest.mark.parametrize(
    "version", ["7.32.4", "9.2.7", "9.13.7", "9.26.9", "9.27.0", "9.28.0", snakemake.__version__]
)
def test_both_checks_allow_what_pyproject_does(version, complaint, monkeypatch):
    monkeypatch.setattr(snakemake, "__version__", version)
    line = complaint(in_the_workflow)
    assert line == complaint(in_the_profile)
    assert (line is None) == (version in NEEDED["snakemake"])
    if line:
        named = re.fullmatch(rf"rlsort needs Snakemake (\S+), and this is {version}\. Run .*", line)
        assert named[1] in NEEDED["snakemake"]


def test_an_older_python_is_named_before_it_meets_newer_syntax(complaint, monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 14, 8))
    assert "on Python 3.15 or later" in complaint(in_the_workflow)


def test_each_missing_library_is_named(complaint, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda _: None)
    line = complaint(in_the_workflow)
    modules = re.fullmatch(rf".* {snakemake.__version__} without (.*)\. Run .*", line)[1].split(
        ", "
    )
    renamed = {"yaml": "pyyaml", "ruamel.yaml": "ruamel-yaml"}
    # Pygments serves --report alone.
    assert {renamed.get(m, m) for m in modules} == NEEDED.keys() - {"snakemake", "pygments"}
    assert "numba" not in complaint(in_the_workflow, "conda")
