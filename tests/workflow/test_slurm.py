"""A real one-node Slurm on loopback. It needs root, so only .ci/run asks for it."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest
from project import FIRST, TRIALS, Project

pytestmark = pytest.mark.skipif(
    not os.environ.get("RLSORT_TEST_SLURM"), reason="set RLSORT_TEST_SLURM=1 to start Slurm"
)
# The job-step plugin drops SLURM_CONF, so the file has to be where Slurm looks by default.
CONF = Path("/etc/slurm/slurm.conf")
SETTINGS = """\
ClusterName=local
SlurmctldHost={host}(127.0.0.1)
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket={folder}/munge.sock
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
AccountingStorageType=accounting_storage/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SchedulerParameters=batch_sched_delay=0
MinJobAge=3600
ReturnToService=2
NodeName={host} NodeAddr=127.0.0.1 CPUs=2 RealMemory=4000
PartitionName=main Nodes=ALL Default=YES MaxTime=INFINITE State=UP
PartitionName=urgent Nodes=ALL PriorityTier=2 MaxTime=INFINITE State=UP
PreemptType=preempt/partition_prio
PreemptMode=CANCEL
"""


def printed(*command):
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "Slurm did not get there"
        time.sleep(0.2)


@pytest.fixture
def slurm():
    assert not CONF.exists(), f"{CONF} exists, and this test never touches a site's Slurm"
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))

        def daemon(*command):
            stack.callback(stack.enter_context(subprocess.Popen(command)).terminate)

        with CONF.open("x") as file:
            stack.callback(CONF.unlink)
            file.write(SETTINGS.format(host=socket.gethostname().split(".")[0], folder=folder))
        (folder / "key").write_bytes(os.urandom(128))
        (folder / "key").chmod(0o600)
        files = [f"--{name}-file={folder / name}" for name in ("key", "pid", "seed")]
        daemon("munged", "--foreground", "--force", f"--socket={folder}/munge.sock", *files)
        wait_until((folder / "munge.sock").exists)
        daemon("slurmctld", "-D")
        daemon("slurmd", "-D")
        wait_until(lambda: "idle" in printed("sinfo", "--noheader"))
        yield


def test_a_study_on_slurm_equals_a_local_run(slurm, built, tmp_path):
    project = Project.create(tmp_path / "cluster")
    targets = TRIALS, "results/strategic/sweeps.parquet"
    project.run(command=project.command(*targets, "--profile", "profiles/slurm")[:-2])
    assert (
        printed("squeue", "--noheader", "--states=all", "--format=%T").split() == ["COMPLETED"] * 9
    )
    ran = project.results()
    assert set(targets) <= ran.keys()
    assert ran.items() <= built.results().items()
    assert not project.stale(*targets)


def test_a_job_that_is_preempted_and_not_requeued_ends_the_run(slurm, tmp_path):
    project = Project.create(tmp_path / "cluster")
    stall = "while os.path.exists('stall'): Path('stalled').touch(); __import__('time').sleep(1)\n"
    project.edit("workflow/scripts/stage.py", "\nif __name__", f"\n{stall}if __name__")
    (project.path / "stall").touch()
    command = [sys.executable, "-m", "snakemake", FIRST, "--profile", "profiles/slurm"]
    with ThreadPoolExecutor() as pool:
        run = pool.submit(project.run, command=command, ok=False)
        try:
            wait_until((project.path / "stalled").exists)
            printed("sbatch", "--partition=urgent", "--exclusive", "-o/dev/null", "--wrap=true")
            output = run.result()
        finally:
            (project.path / "stall").unlink()
    assert "will not run again: PREEMPTED" in output
    project.run(command=command)
    assert (project.path / FIRST).exists()
