"""Users' rewards, mappings and agents, in the process apart."""

import os
import shutil
from contextlib import closing

import numpy as np
import psutil
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from rlsort import InputError, Learner, Rewards
from rlsort.learning.answers import agent_question
from rlsort.learning.overlays import mapping_question
from rlsort.pipeline import examiner as module
from rlsort.pipeline.examiner import UNSEEDED, Examiner
from rlsort.problem.rewards import reward_question

HIDDEN = """import os, subprocess, functools
import numpy as np
from rlsort.learning.mappings import append

def environment(step, rewards): return float(os.environ["COST"])
cat = functools.cache(lambda: subprocess.check_output(["cat", "cost" + ".txt"]))
def child(step, rewards): return float(cat())
def arrow(step, rewards):
    import pyarrow.parquet as pq
    return pq.ParquetFile(f"cost{step.n}.parquet").read()["cost"][0].as_py()
def mapped(step, rewards): return float(np.memmap("cost" + ".bin", float, "r")[0])
def later(step, rewards): return float(os.path.exists("cost" + ".new"))
def unchanged(step, rewards): return 1.0
def mapping(n): return append(n) * int(os.environ["COST"])
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def reward(name):
    return reward_question(name, 3, Rewards(), 0.9)


def checksums(*questions):
    with closing(Examiner()) as examiner:
        return [examiner.checksum(question) for question in questions]


def test_a_table_shows_a_change_however_the_code_reads_it(tmp_path, monkeypatch):
    (tmp_path / "my.py").write_text(HIDDEN)
    names = "unchanged", "environment", "child", "arrow", "mapped", "later"
    seen = []
    for cost in (1, 2):
        monkeypatch.setenv("COST", str(cost))
        (tmp_path / "cost.txt").write_text(str(cost))
        pq.write_table(pa.table({"cost": [cost]}), "cost3.parquet")
        np.array([cost], float).tofile("cost.bin")
        questions = [
            *(reward(f"my.py:{name}") for name in names),
            mapping_question("my.py:mapping", 4),
        ]
        seen.append(checksums(*questions))
        (tmp_path / "cost.new").touch()
    assert [old != new for old, new in zip(*seen, strict=True)] == [False] + [True] * 6


def test_one_modules_change_of_folder_reaches_no_other_and_not_the_asker(tmp_path):
    (tmp_path / "B").mkdir()
    for folder, cost in ((tmp_path, 1), (tmp_path / "B", 2)):
        (folder / "cost").write_text(str(cost))
        (folder / "stays.py").write_text(f"def r(*_): return {cost} * float(open('cost').read())")
    (tmp_path / "goes.py").write_text(
        "import os; os.chdir('B')\nr = lambda *_: float(open('cost').read())"
    )
    with closing(Examiner()) as examiner:
        costs = [np.max(examiner.table(reward(f"{name}.py:r"))) for name in ("goes", "stays")]
    assert (costs, os.getcwd()) == ([2, 1], str(tmp_path))


def test_what_it_writes_is_flushed_and_nothing_that_it_starts_can_hang(
    tmp_path, monkeypatch, capfd
):
    monkeypatch.setattr(module, "GRACE", 0.5)
    (tmp_path / "my.py").write_text(
        "import concurrent.futures, threading, time\n"
        "log = open('log.txt', 'w'); print('loaded')\n"
        "pool = concurrent.futures.ProcessPoolExecutor(1); pool.submit(time.sleep, 3600)\n"
        "threading.Thread(target=time.sleep, args=[3600]).start()\n"
        "def r(*_): return log.write('x')\n"
    )
    with closing(Examiner()) as examiner:
        examiner.checksum(reward("my.py:r"))
        started = psutil.Process(examiner._process._process.pid).children(recursive=True)
    assert set((tmp_path / "log.txt").read_text()) == {"x"}
    assert examiner.outputs == {"./log.txt"}
    assert "loaded" in capfd.readouterr().err
    assert len(started) == 3  # The worker, its fork server and the tracker of their resources.
    assert not [p for p in psutil.wait_procs(started, 5)[1] if p.status() != psutil.STATUS_ZOMBIE]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("import os\ndef r(*_): os._exit(0)", "my.py:r ended its process"),
        ("import random\ndef r(*_): return random.random()", "seed them in the function"),
    ],
)
def test_a_reward_that_gives_no_table_or_two_is_refused(code, message, tmp_path):
    (tmp_path / "my.py").write_text(code)
    with pytest.raises(InputError, match=message):
        checksums(reward("my.py:r"))


def test_an_agent_that_ignores_its_generator_never_gives_the_same_trial(tmp_path):
    (tmp_path / "my.py").write_text(
        "import numpy as np\n"
        "class Seeded:\n"
        "    def __init__(self, task, rng): self.rng = rng\n"
        "    def train(self, lists): return 1, 1, True\n"
        "    def q_values(self, lists): return self.rng.random((len(lists), 3))\n"
        "class Wild(Seeded):\n"
        "    def __init__(self, task, rng): self.rng = np.random.default_rng()\n"
    )
    questions = [
        agent_question(f"my.py:{name}", 3, Learner(), "none") for name in ("Seeded", "Wild")
    ]
    (seeded, wild), again = checksums(*questions), checksums(*questions)
    assert (seeded == again[0], wild == again[1], wild.startswith(UNSEEDED)) == (True, False, True)


def test_a_pool_finds_the_functions_of_a_file_in_another_folder(tmp_path):
    (tmp_path / "ideas").mkdir()
    (tmp_path / "ideas/my-pool.py").write_text(
        "import concurrent.futures\n"
        "pool = concurrent.futures.ProcessPoolExecutor(1)\n"
        "def square(x): return x * x\n"
        "def r(*_): return pool.submit(square, 3).result()\n"
    )
    with closing(Examiner()) as examiner:
        assert np.max(examiner.table(reward("ideas/my-pool.py:r"))) == 9


def test_numbas_cache_of_a_module_survives_a_move(tmp_path, monkeypatch):
    (first := tmp_path / "first").mkdir()
    (first / "my.py").write_text(
        "import numba, numpy as np\n"
        "cost = numba.njit(cache=True)\n"
        "@cost\n"
        "def cost(k): return np.ones(k).sum()\n"
        "def r(step, rewards): return cost(step.n)\n"
    )
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.chdir(first)
    before = checksums(reward("my.py:r"))
    assert list(first.glob("__pycache__/*.nbi"))
    monkeypatch.chdir(shutil.move(first, tmp_path / "second"))
    assert checksums(reward("my.py:r")) == before
