"""Imports point one way."""

import pytest

from rlsort.fingerprint import PACKAGE, parsed

MODULES = sorted(PACKAGE.rglob("*.py"))
STAGES = {path for path in MODULES if "\ndef stage(" in path.read_text("utf-8")}
FORBIDDEN = {
    "problem": ("learning", "analysis", "pipeline", "studies", "config"),
    "learning": ("analysis", "pipeline", "studies", "config"),
    "analysis": ("pipeline", "studies", "config"),
    "pipeline": ("studies", "config"),
}


def importers(modules, *names):
    starts = tuple(f"{name}." for name in names)
    return {p for p in modules if any(f"{i}.".startswith(starts) for i in parsed(p).imports)}


@pytest.mark.parametrize("layer", FORBIDDEN)
def test_a_layer_imports_none_above_it(layer):
    names = (f"rlsort.{name}" for name in FORBIDDEN[layer])
    assert not importers(PACKAGE.glob(f"{layer}/*.py"), *names)


def test_only_stages_know_of_jobs_and_no_module_imports_a_studys_stage():
    studies = {path for path in MODULES if "studies" in path.parts}
    assert importers(studies, "rlsort.pipeline.job") == STAGES & studies
    names = (
        ".".join(p.relative_to(PACKAGE.parent).with_suffix("").parts) for p in STAGES & studies
    )
    assert not importers(MODULES, *names)


def test_one_module_imports_snakemake():
    assert importers(MODULES, "snakemake") == {PACKAGE / "pipeline/hooks.py"}
