"""A network's weights and values depend on no flag of JAX, and its released files still open."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

pytest.importorskip("optax")

from rlsort.deep.model import load

ROOT = Path(__file__).parents[1]
FORMAT_1 = ROOT / "tests/data/format1.npz"
OF_JAX = {
    "JAX_ENABLE_X64": "1",
    "JAX_NUMPY_RANK_PROMOTION": "raise",
    "JAX_NUMPY_DTYPE_PROMOTION": "strict",
    "JAX_DISABLE_JIT": "1",
    "JAX_DEFAULT_MATMUL_PRECISION": "BF16_BF16_F32",
    "JAX_TRANSFER_GUARD": "disallow_explicit",
}
OF_THE_COMPILER = {
    "JAX_DISABLE_MOST_OPTIMIZATIONS": "1",
    "XLA_FLAGS": "--xla_cpu_enable_fast_math=true",
    "PJRT_NPROC": "4",
}
TRAIN = """
import hashlib, pathlib, numpy as np, rlsort
from rlsort.config import validate
from rlsort.deep import dqn, model
import jax

own, rng, path = dict(jax.config.values), np.random.default_rng(0), pathlib.Path("weights.npz")
task = rlsort.Task(8, rlsort.Learner(alpha=0.002), "progress").once()
recipe = validate({"deep": {"mlp": {"imitation_steps": 2}}}).deep.mlp.recipe
agent = dqn.DQN(task, rng, "equivariant", recipe)
agent.inherit(rlsort.QTable(7, rlsort.RandomStart(0, 1.0)), "project")
agent.train(lists := rng.permuted(np.tile(np.arange(8), (8, 1)), axis=1))
agent.model.save(path)
print(hashlib.sha256(path.read_bytes() + model.load(path).q_values(lists).tobytes()).hexdigest())
assert jax.config.values == own
"""


@pytest.fixture(scope="module")
def output(tmp_path_factory):
    def run(code, flags):
        command, folder = [sys.executable, "-c", code], tmp_path_factory.mktemp("weights")
        return subprocess.check_output(command, cwd=folder, env=os.environ | flags, text=True)

    return run


@pytest.fixture(scope="module")
def plain(output):
    return output(TRAIN, {})


def test_the_library_ignores_the_users_flags_and_leaves_them_set(output, plain):
    assert output(TRAIN + "assert jax.config.jax_enable_x64", OF_JAX) == plain


def test_a_job_ignores_the_compilers_flags_too_and_keeps_the_choice_of_device(output, plain):
    stage = ROOT / "workflow/scripts/stage.py"
    start = f"__file__ = {str(stage)!r}\n" + stage.read_text("utf-8").partition("\nfrom rlsort")[0]
    code = start + TRAIN + "assert jax.config.jax_platforms == 'cpu'"
    assert output(code, OF_JAX | OF_THE_COMPILER | {"JAX_PLATFORMS": "cpu"}) == plain


def test_a_network_of_format_1_still_opens_and_prints_briefly():
    model = load(FORMAT_1)
    assert repr(model) == "Model(network='mlp', n=2, weights=17)"
    # The one hidden unit is 0 for the sorted list, and 3.5 for the other.
    values = model.q_values(np.array([[0, 1], [1, 0]]))
    assert values.tolist() == [[0.25], [3.5 * (1 + 2) + 0.5 + 0.25]]
