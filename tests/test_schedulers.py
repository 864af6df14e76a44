"""A run never waits for ever on Slurm or PBS. Their commands are mocks here."""

import asyncio
import os
import subprocess
from contextlib import nullcontext
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
import snakemake_executor_plugin_slurm as plugin
from snakemake.profiles import ProfileConfigFileParser
from snakemake.target_jobs import parse_target_jobs_cli_args
from snakemake_interface_executor_plugins.utils import TargetSpec, encode_target_jobs_cli_args

from rlsort.files import PROJECT, slug
from rlsort.pipeline import slurm

SILENT, GONE = "silent", "gone"


@pytest.fixture
def mock(tmp_path, monkeypatch):
    """Only the commands that a test writes are found."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def write(name, script):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)

    return write


@pytest.fixture
def polls(mock, monkeypatch):
    """Runs the plugin's own check on one job, once for each state that squeue is to show."""
    monkeypatch.setattr(plugin, "query_job_status", plugin.query_job_status)  # To be put back.
    mock("which", 'command -v "$1"')

    class Executor(Mock):
        check_active_jobs, sleep = plugin.Executor.check_active_jobs, None

    slurm.poll_in_time(Executor)
    settings = Mock(requeue=True, status_attempts=2, init_seconds_before_status_checks=5)
    executor = Executor(
        run_uuid="run",
        workflow=SimpleNamespace(executor_settings=settings),
        status_rate_limiter=nullcontext(),
        next_seconds_between_status_checks=5,
        get_status_command=lambda: "squeue",
        _submitted_job_clusters=set(),
        _preemption_warning=False,
        _status_query_calls=0,
        _status_query_total_seconds=0,
        _status_query_min_seconds=None,
        _status_query_max_seconds=0,
        _status_query_cycle_rows=[],
    )

    async def poll(*states):
        active = [SimpleNamespace(external_jobid="7", aux={"slurm_logfile": Mock()})]
        for state in states:
            assert active
            shown = f'case "$*" in *%r*) echo "7|{state}" ;; *) echo "7|{state.split()[0]}" ;; esac'
            mock("squeue", {SILENT: "exit 1", GONE: ""}.get(state, shown))
            active = [job async for job in executor.check_active_jobs(active)]
        assert not active
        return executor

    return lambda *states: asyncio.run(poll(*states))


@pytest.mark.parametrize(
    ("state", "said", "cancelled"),
    [
        ("PREEMPTED None", "will not run again: PREEMPTED.", False),
        ("NODE_FAIL NodeDown", "NODE_FAIL", False),
        (GONE, "no longer known", False),
        ("SPECIAL_EXIT None", "SPECIAL_EXIT", True),
        ("PENDING PartitionTimeLimit", "PartitionTimeLimit", True),
        ("PENDING QOSMaxWallDurationPerJobLimit", "QOSMaxWall", True),
        ("PENDING launch failed requeued held", "launch failed", True),
    ],
)
def test_a_slurm_job_that_will_never_finish_fails(polls, state, said, cancelled):
    executor = polls("RUNNING None", state, state)
    assert said in executor.report_job_error.call_args.kwargs["msg"]
    assert executor.cancel_jobs.called == cancelled


@pytest.mark.parametrize(
    "states",
    [
        ["PREEMPTED None", "PENDING BeginTime", "PREEMPTED None", "RUNNING None"],
        [GONE, "PENDING Priority"],
        [SILENT] * 3,
        ["SUSPENDED None"] * 3,
        ["PENDING JobHeldUser"] * 3,
        ["PENDING QOSMaxJobsPerUserLimit"] * 3,
    ],
)
def test_a_slurm_job_that_may_yet_finish_is_waited_for(polls, states):
    executor = polls(*states, "COMPLETED None")
    executor.report_job_success.assert_called_once()
    executor.report_job_error.assert_not_called()


def test_squeue_decides_where_sacct_is_broken(polls, mock):
    mock("sacct", "exit 1")  # The plugin prefers it while MinJobAge is short or unknown.
    polls("RUNNING None", "COMPLETED None").report_job_success.assert_called_once()


def test_a_slurm_that_stays_silent_is_given_up(polls, monkeypatch):
    monkeypatch.setattr(slurm, "SILENT_MINUTES", -1)
    assert "has had no status" in polls(SILENT, SILENT).report_job_error.call_args.kwargs["msg"]


def pbs_status():
    with (PROJECT / "profiles/cluster/config.yaml").open() as profile:
        command = ProfileConfigFileParser().parse(profile)["cluster-generic-status-cmd"]
    return subprocess.run(
        f"{command} '7.pbs'", shell=True, capture_output=True, text=True, check=False
    )


def with_history(*lines):
    finished = 'echo "qstat: 7.pbs Job has finished, use -x or -H" >&2; exit 35'
    return f'[ "$1" = -x ] || {{ {finished}; }}; printf "    %s\\n" {" ".join(map(repr, lines))}'


@pytest.fixture
def pbs(mock):
    mock("seq", f'PATH={os.defpath} exec seq "$@"')
    mock("sleep", "")
    mock("qdel", 'echo "deleted $1"')
    return lambda qstat: mock("qstat", qstat)


@pytest.mark.parametrize(
    ("qstat", "status"),
    [
        ("echo '    job_state = Q'", "running"),
        ("echo '    job_state = R'; echo '    Exit_status = -3'", "running"),  # It was requeued.
        (with_history("job_state = F", "Exit_status = 0"), "success"),
        (with_history("job_state = F", "Exit_status = 271"), "failed"),
        (with_history("job_state = F", "Exit_status = -29"), "failed"),
        (with_history("job_state = F"), "failed"),  # It was deleted from the queue.
        ("echo '    job_state = C'; echo '    exit_status = 0'", "success"),  # Torque.
        ("echo 'qstat: Unknown Job Id 7.pbs' >&2; exit 153", "success"),
        ("echo '    job_state = Q'; echo '    comment = Can Never Run: no such node'", "failed"),
    ],
)
def test_the_pbs_profile_tells_how_a_job_stands(pbs, qstat, status):
    pbs(qstat)
    done = pbs_status()
    assert (done.returncode, done.stdout) == (0, f"{status}\n")
    assert ("deleted 7.pbs" in done.stderr) == ("Never" in qstat)


def test_a_pbs_that_is_missing_or_stays_silent_is_given_up(pbs):
    assert "needs qstat" in pbs_status().stderr
    pbs("echo 'qstat: cannot connect to server' >&2; exit 1")
    done = pbs_status()
    assert (done.returncode, done.stdout) == (1, "")
    assert "cannot connect to server" in done.stderr


def test_a_name_of_several_settings_reaches_a_cluster_job_whole():
    jobs = [TargetSpec("rule", {"settings": slug("lists=5,episode_budget=500"), "n": "4"})]
    assert parse_target_jobs_cli_args(encode_target_jobs_cli_args(jobs)) == jobs
