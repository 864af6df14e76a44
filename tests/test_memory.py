"""A local run keeps within cgroups and Slurm's allocations."""

import os
from types import SimpleNamespace

import pytest

from rlsort import InputError
from rlsort.pipeline import memory

V1 = "cgroup cgroup rw,memory", "4:memory:{}\n3:cpu,cpuacct:/other\n0::/", "memory.limit_in_bytes"
V2 = "cgroup2 cgroup2 rw", "0::{}", "memory.max"


@pytest.fixture(autouse=True)
def unlimited(tmp_path, monkeypatch):
    monkeypatch.setattr(memory, "PROCESS", tmp_path)
    monkeypatch.setattr(memory.psutil, "virtual_memory", lambda: SimpleNamespace(total=10**9))
    for name in [name for name in os.environ if name.startswith("SLURM_")]:
        monkeypatch.delenv(name)


@pytest.mark.parametrize("version", [V1, V2], ids=["v1", "v2"])
@pytest.mark.parametrize(
    ("top", "limits", "least"),
    [
        ("/", {"user/job": 300, "user": 500}, 300),
        ("/", {"user/job": None, "user": 500, "user/neighbour": 100}, 500),
        ("/", {".": 700}, 700),
        ("/user", {"job": 200, ".": 700}, 200),  # A container's view.
        ("/elsewhere", {".": 700}, 700),
        ("/", {"user/job": None}, 1000),
    ],
)
def test_the_tightest_cgroup_counts(tmp_path, version, top, limits, least):
    kind, membership, file = version
    mounts = ["1 0 8:1 / / rw - ext4 /dev/sda rw", f"2 1 0:3 {top} {tmp_path} rw shared:9 - {kind}"]
    (tmp_path / "mountinfo").write_text("\n".join(mounts))
    (tmp_path / "cgroup").write_text(membership.format("/user/job"))
    no_limit = "max" if version is V2 else 2**63 - 4096
    for group, mb in limits.items():
        (tmp_path / group).mkdir(parents=True, exist_ok=True)
        (tmp_path / group / file).write_text(f"{mb * 10**6 if mb else no_limit}\n")
    assert memory.tightest_limit() == (least, "a cgroup" if least < 1000 else "its hardware")


@pytest.mark.parametrize(
    ("variables", "least"),
    [
        ({"MEM_PER_NODE": "500"}, 524),
        ({"MEM_PER_NODE": "0"}, 1000),  # --mem=0 is the whole node.
        ({"MEM_PER_CPU": "100", "CPUS_ON_NODE": "3"}, 314),
        ({"MEM_PER_CPU": "100", "JOB_CPUS_PER_NODE": "4(x2),3"}, 419),
        ({"MEM_PER_CPU": "100"}, 1000),
    ],
)
def test_a_slurm_allocation_counts(monkeypatch, variables, least):
    for name, value in variables.items():
        monkeypatch.setenv(f"SLURM_{name}", value)
    assert memory.tightest_limit()[0] == least


def test_jobs_share_the_limit_and_one_past_it_is_refused(monkeypatch):
    monkeypatch.setenv("SLURM_MEM_PER_NODE", "500")
    pool = {}
    workflow = SimpleNamespace(global_resources=pool, register_resource=pool.__setitem__)
    memory.keep_within(workflow, {"small": SimpleNamespace(resources={"mem_mb": 500})})
    assert pool == {"mem_mb": 524}
    with pytest.raises(InputError, match=r"large needs 600 MB.* 524 MB.* the Slurm allocation"):
        memory.keep_within(workflow, {"large": SimpleNamespace(resources={"mem_mb": 600})})
