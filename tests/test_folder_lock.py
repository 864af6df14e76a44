"""Two runs never share a folder, whatever its `flock` is worth."""

import errno
import fcntl
import json
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest

from rlsort import InputError
from rlsort.pipeline import folder_lock
from rlsort.pipeline.folder_lock import sole_use, unlock

KILLED_RUN = """
import os, pathlib
from rlsort.pipeline.folder_lock import sole_use
with sole_use(pathlib.Path("a/.ledger"), False):
    os.kill(os.getpid(), 9)
"""


@pytest.fixture
def ledger(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "a/.ledger"


@pytest.fixture(params=["local to each node", "absent"])
def weak_flock(request, monkeypatch):
    def flock(*_):
        if request.param == "absent":
            raise OSError(errno.ENOSYS, "no locks")

    monkeypatch.setattr(fcntl, "flock", flock)


@pytest.fixture
def no_flock(monkeypatch):
    def flock(*_):
        raise OSError(errno.ENOLCK, "no locks")

    monkeypatch.setattr(fcntl, "flock", flock)


@contextmanager
def on_host(name, boot_id=None):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(socket, "gethostname", lambda: name)
        if boot_id:
            patch.setattr(folder_lock, "BOOT_ID", boot_id)
        yield


@pytest.fixture
def other_node(tmp_path):
    (tmp_path / "boot_id").write_text("another")
    return lambda: on_host("login2", tmp_path / "boot_id")


def snakemakes_lock(folder):
    (folder / ".snakemake/locks").mkdir(parents=True, exist_ok=True)
    (lock := folder / ".snakemake/locks/0.output.lock").touch()
    return lock


def claims(ledger):
    return list(ledger.glob("claim-*"))


def refusal(ledger):
    with pytest.raises(InputError, match="Another run is using") as caught, sole_use(ledger, True):
        pass
    assert "\n" not in str(caught.value)
    return str(caught.value)


def assert_free(ledger):
    with sole_use(ledger, True):
        assert len(claims(ledger)) == 1
    assert not claims(ledger)


def kill_a_run(ledger):
    assert subprocess.run([sys.executable, "-c", KILLED_RUN], check=False).returncode == -9
    assert claims(ledger)


def test_a_run_on_another_node_is_refused_and_does_no_harm(
    ledger, weak_flock, other_node, tmp_path
):
    with sole_use(ledger, True):
        lock, first = snakemakes_lock(tmp_path), claims(ledger)
        with other_node():
            message = refusal(ledger)
        assert f"on {socket.gethostname()})" in message
        assert lock.exists()
        assert claims(ledger) == first
    with other_node():
        assert_free(ledger)


@pytest.mark.parametrize("has_flock", [True, False])
def test_one_machine_tells_a_live_run_from_a_killed_one(ledger, has_flock, request, tmp_path):
    if not has_flock:
        request.getfixturevalue("no_flock")
    with sole_use(ledger, True):
        assert "--unlock" not in refusal(ledger)
    kill_a_run(ledger)
    lock = snakemakes_lock(tmp_path)
    assert_free(ledger)
    assert not lock.exists()


@pytest.mark.parametrize("carry", [shutil.copytree, shutil.move])
def test_a_killed_runs_folder_resumes_in_another_place(ledger, no_flock, carry, tmp_path):
    kill_a_run(ledger)
    assert_free(carry(ledger, tmp_path / "b"))


def test_a_copy_of_a_folder_in_use_is_free_but_the_folder_renamed_is_not(
    ledger, no_flock, other_node, tmp_path
):
    with sole_use(ledger, True), other_node():
        assert_free(shutil.copytree(ledger, tmp_path / "copy"))
        assert "--unlock" in refusal(ledger.rename(tmp_path / "renamed"))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has such containers")
def test_a_new_container_on_the_same_machine_resumes(ledger):
    kill_a_run(ledger)
    with on_host("container2"):
        assert_free(ledger)


def test_unlock_frees_the_folder_of_a_dead_run_on_another_node(ledger, other_node, tmp_path):
    kill_a_run(ledger)
    lock = snakemakes_lock(tmp_path)
    with other_node():
        assert "--unlock" in refusal(ledger)
        unlock(ledger, lock.unlink)
        assert not lock.exists()
        assert_free(ledger)


def test_a_reused_process_number_and_a_damaged_claim_hold_nothing(ledger, no_flock):
    with sole_use(ledger, True):
        claim = json.loads(claims(ledger)[0].read_text())
    (ledger / "claim-1.json").write_text(json.dumps(claim | {"started": claim["started"] - 5}))
    (ledger / "claim-2.json").touch()
    assert_free(ledger)
