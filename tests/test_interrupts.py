"""Ctrl-C stops any call, and leaves its table fit for use."""

import os
import signal
import subprocess
import sys

import numpy as np
import pytest
from helpers import state_of, trained

import rlsort
from rlsort import Learner, QTable, RandomStart
from rlsort.learning import rows
from rlsort.problem.permutations import random_lists

# The calls that this stops would take hours. Its timer counts CPU time, whatever the load.
STOP = """
import os, signal, sys
import numpy as np
import rlsort
from rlsort import Learner, QTable, Rewards

def stop(function, *arguments, **options):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGPROF, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_PROF, 0.2)
    try:
        function(*arguments, **options)
    except KeyboardInterrupt:
        return
    sys.exit(f"{function.__name__} was not interrupted")
"""


def run(code, **environment):
    """In a process of its own, since nothing else could end a call that is deaf."""
    command = [sys.executable, "-c", STOP + code]
    return subprocess.run(
        command, env=os.environ | environment, timeout=180, check=False
    ).returncode


def test_training_stops_among_many_episodes_and_inside_one(tmp_path):
    code = """
rlsort.train(QTable(5), 7)
many = {"learner": Learner(episode_budget=10**9), "window": 10**9, "bound": 100}
idler = Learner(greedy_probability=1, rewards=Rewards(win=-1, better=1, equal=1, worse=1))
for options in (many, {"learner": idler, "bound": 10**9}):
    stop(rlsort.train, table := QTable(5), 119, seed=0, **options)
    assert table.written().any()
    rlsort.save(table, os.environ["TABLE"])
    loaded = rlsort.load(os.environ["TABLE"])  # It works out each row's best swaps anew.
    for each in (table, loaded):
        rlsort.train(each, 119, learner=Learner(episode_budget=200), seed=0)
    assert np.array_equal(table.dense(), loaded.dense())
"""
    assert run(code, TABLE=str(tmp_path / "table.npy")) == 0


def test_a_sweep_stops_with_few_lists_or_many_and_on_any_threads():
    code = """
for n, threads in [(4, "1"), (9, "1"), (9, "2")]:
    os.environ["OMP_NUM_THREADS"] = threads
    table = QTable(n)
    ranks = np.arange(table.shape[0])
    table.put(ranks, ranks * 0, ranks + 1.0, ranks >= 0)  # It swaps the first two for ever.
    rlsort.evaluate(table, cap=1)
    stop(rlsort.evaluate, table, greedy_probability=1, cap=10**9)
"""
    assert run(code) == 0


def test_the_experiments_stop():
    code = """
rlsort.run_trial(3)
endless = {"learner.episode_budget": 10**9, "learner.greedy_probability": 0}
stop(rlsort.run_trial, 6, settings=endless | {"transfer.source.chain_start": 6})
for experiment in (rlsort.run_task1, rlsort.run_task2, rlsort.race):
    stop(experiment, 6, settings=endless)
"""
    assert run(code) == 0


def test_ctrl_c_is_not_lost_in_the_compiler_and_the_next_call_works(tmp_path):
    code = """
import time
from llvmlite.binding import ExecutionEngine as Engine

def press(*arguments, find=Engine._find_module_ptr):  # In a callback of LLVM, which drops errors.
    if not pressed:
        pressed.append(os.kill(os.getpid(), signal.SIGINT))
        time.sleep(0.01)
    return find(*arguments)

pressed, Engine._find_module_ptr = [], press
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    list(rlsort.sort(QTable(2), [2, 1]))
except KeyboardInterrupt:
    sys.exit(len(list(rlsort.sort(QTable(2), [2, 1]))) != 1)
sys.exit("it was lost")
"""
    assert run(code, NUMBA_CACHE_DIR=str(tmp_path)) == 0


def test_a_handler_that_returns_changes_no_result():
    def train():
        learner, table = Learner(episode_budget=10**6), QTable(5)
        return rlsort.train(table, 119, learner=learner, window=10**6, seed=0), state_of(table)

    plain, heard = train(), []
    before = signal.signal(signal.SIGPROF, lambda *_: heard.append(True))
    signal.setitimer(signal.ITIMER_PROF, 0.001, 0.001)
    try:
        assert train() == plain
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)
    assert heard


def test_a_table_that_was_stopped_as_it_ranked_its_swaps_ranks_them_later(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    tables = [QTable(4, RandomStart(1, 1.0)) for _ in range(2)]
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(rows, "_rescan_rows", interrupt)
        rlsort.evaluate(tables[0])
    assert np.array_equal(*(rlsort.evaluate(table, seed=0).swaps for table in tables))


def test_long_steps_give_the_same_in_blocks_of_any_size(monkeypatch, tmp_path):
    def steps():
        larger = rlsort.transfer(trained(4, learner=Learner(algorithm="double_q")), "ensemble")
        rlsort.save(larger, tmp_path / "table.npy")
        loaded = rlsort.load(tmp_path / "table.npy")
        lists = random_lists(3, 200, np.random.default_rng(0))
        return state_of(loaded), rlsort.evaluate(loaded, seed=0).swaps.tolist(), lists.tolist()

    whole = steps()
    monkeypatch.setattr("rlsort.problem.blocks.MOST_VALUES", 37)
    assert steps() == whole
