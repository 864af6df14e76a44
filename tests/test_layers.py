"""Imports point one way, and each name means one thing."""

import ast
from collections import Counter

import pytest

from rlsort.files import PACKAGE
from rlsort.fingerprint import parsed

MODULES = sorted(PACKAGE.rglob("*.py"))
STAGES = {path for path in MODULES if "\ndef stage(" in path.read_text("utf-8")}
# Each may import only those before it.
LAYERS = """errors files progress fingerprint code_names own_code schema problem learning deep gym
experiments
analysis pipeline variants studies config_file config reference outputs records targets
api sort_command cli __init__""".split()  # noqa: SIM905


def layer(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


def imports(path):
    """Those for type checking too."""
    names = set()
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = [node.module] if isinstance(node, ast.ImportFrom) else []
            names |= {".".join([*module, alias.name]) for alias in node.names}
    return names


def importers(modules, *names):
    starts = tuple(f"{name}." for name in names)
    return {p for p in modules if any(f"{i}.".startswith(starts) for i in parsed(p).imports)}


def test_every_module_is_in_a_layer_and_no_layer_is_empty():
    assert set(map(layer, MODULES)) == set(LAYERS)


@pytest.mark.parametrize("name", LAYERS)
def test_no_import_points_back(name):
    later = LAYERS[LAYERS.index(name) + 1 :]
    ours = (i for path in MODULES if layer(path) == name for i in imports(path))
    assert [i for i in ours if i.startswith("rlsort.") and i.split(".")[1] in later] == []


def test_no_module_imports_a_stage():
    assert len(STAGES) > 30
    names = (".".join(p.relative_to(PACKAGE.parent).with_suffix("").parts) for p in STAGES)
    assert not importers(MODULES, *names)


def test_only_stages_load_jobs():
    assert importers(MODULES, "rlsort.pipeline.job") == STAGES | {PACKAGE / "pipeline/run.py"}


def test_no_two_classes_share_a_name():
    nodes = (node for path in MODULES for node in ast.parse(path.read_bytes()).body)
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []
