"""Installing from a clone made on Windows, and on a Python that lacks a wheel."""

import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_a_clone_that_asks_for_crlf_gets_every_file_as_it_is(tmp_path):
    origin, clone = tmp_path / "origin", tmp_path / "clone"
    for folder in ("envs", ".ci", "profiles", "tests/data"):
        shutil.copytree(ROOT / folder, origin / folder)
    shutil.copy(ROOT / ".gitattributes", origin)
    files = [path.relative_to(origin) for path in origin.rglob("*") if path.is_file()]
    windows = ["git", "-c", "core.autocrlf=true", "-C", origin]
    for step in (["init"], ["add", "--force", "."], ["checkout-index", "-a", f"--prefix={clone}/"]):
        subprocess.run([*windows, *step], check=True, capture_output=True)
    assert b"\r" not in (clone / "envs/install.sh").read_bytes()
    assert all((clone / file).read_bytes() == (ROOT / file).read_bytes() for file in files)


def test_a_failed_install_names_the_compiler(tmp_path):
    shutil.copytree(ROOT / "envs", tmp_path / "envs")
    (programs := tmp_path / ".venv/bin").mkdir(parents=True)
    (tmp_path / ".venv/made-in").write_text(str(tmp_path.resolve()))
    mocks = {"uv": "exit 1", "python": "exit 0"}
    for name, script in mocks.items():
        (programs / name).write_text(f"#!/bin/sh\n{script}\n")
        (programs / name).chmod(0o755)
    command = ["sh", tmp_path / "envs/install.sh"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, "needs a C compiler" in done.stderr) == (1, True)
