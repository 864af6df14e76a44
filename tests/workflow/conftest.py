import os
import shutil

import pytest
from project import Project

from rlsort.files import locked


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """A finished run, made once for all workers. Tests must not change it."""
    shared = tmp_path_factory.getbasetemp()
    path = (shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared) / "built"
    with locked(path.with_suffix(".lock")):
        if not path.exists():
            project = Project.create(path)
            (path / "output.txt").write_text(project.run())
    return Project(path)


@pytest.fixture
def project(built, tmp_path):
    """A copy of the finished run, in a folder with an awkward name."""
    return Project(shutil.copytree(built.path, tmp_path / "mes expériences (1)"))


@pytest.fixture
def fresh(project):
    """The same, with nothing computed but the kernels."""
    for name in ("results", ".snakemake"):
        shutil.rmtree(project.path / name)
    return project
