"""The library takes read-only arrays, trusts no policy with its own, and prints briefly."""

import copy
import pickle
from types import SimpleNamespace

import numpy as np
import pytest
from helpers import state_of, trained

import rlsort
from rlsort import InputError, Learner, Overlay, QTable
from rlsort.learning.mappings import append


def read_only(value):
    """A copy with every array read-only, as a worker of joblib or Ray would get it."""
    buffers = []
    pickled = pickle.dumps(value, protocol=5, buffer_callback=buffers.append)
    return pickle.loads(pickled, buffers=[bytes(buffer.raw()) for buffer in buffers])


@pytest.fixture
def loaded(tmp_path):
    rlsort.save(trained(4, learner=Learner(algorithm="double_q")), tmp_path / "table.npy")
    return rlsort.load(tmp_path / "table.npy")


def test_a_read_only_table_gives_what_a_writable_one_does(loaded, tmp_path):
    def uses(table, items, overlays):
        rlsort.save(table, tmp_path / "again.npy")
        return (
            (tmp_path / "again.npy").read_bytes(),
            [rlsort.evaluate(table, sample=count, seed=0).swaps.tolist() for count in (None, 9)],
            list(rlsort.sort(table, items, seed=0)),
            (table.best_swaps(items), table.q_values(items[None]).tolist(), repr(table)),
            state_of(rlsort.transfer(table, lambda n: overlays)),
            rlsort.train(QTable(4), items, seed=0),
        )

    given = loaded, np.array([4, 3, 1, 2]), [Overlay(*append(5)[0])]
    frozen = read_only(given)
    assert not any(array.flags.writeable for array in frozen[0].rows)
    assert uses(*frozen) == uses(*given)


def test_training_a_read_only_table_names_the_way_out(loaded):
    frozen = read_only(loaded)
    with pytest.raises(InputError, match=r"read-only, so train a copy\.deepcopy"):
        rlsort.train(frozen, 5)
    thawed = copy.deepcopy(frozen)
    assert rlsort.train(thawed, 5, seed=0) == rlsort.train(loaded, 5, seed=0)
    assert state_of(thawed) == state_of(loaded)


def send_home(lists):
    i, j = np.triu_indices(lists.shape[1], 1)
    return (lists[:, i] == j) * 1.0 + (lists[:, j] == i)


def shifting(lists):
    lists -= 1000
    return send_home(lists + 1000)


class Hoarder:
    """Spoils every array that it was ever given or gave."""

    def __init__(self):
        self.kept = []

    def q_values(self, lists):
        values = send_home(lists)
        for array in [lists, *self.kept]:
            array.fill(0)
        self.kept += [lists, values]
        return values


@pytest.mark.parametrize(
    "policy",
    [shifting, SimpleNamespace(q_values=shifting), Hoarder(), lambda x: read_only(send_home(x))],
)
def test_a_policy_cannot_corrupt_its_own_measurement(policy):
    def measured(policy):
        every, sampled = (rlsort.evaluate(policy, n=n, seed=0) for n in (5, 12))
        swaps = list(rlsort.sort(policy, "sorting", seed=0))
        return every.swaps.tolist(), sampled.swaps.tolist(), sampled.sample.tolist(), swaps

    assert measured(policy) == measured(send_home)


def test_a_sweep_prints_its_summary_and_is_still_a_tuple():
    swept = rlsort.evaluate(send_home, n=6, greedy_probability=1, seed=0)
    assert repr(swept) == "Sweep(n=6, lists=720, mean_swaps=3.55, max_swaps=5, unsorted=0)"
    n, swaps, unsorted, sample = swept
    assert (n, len(swaps), unsorted, sample) == (6, 720, 0, None)


def test_each_result_prints_on_one_short_line():
    table = QTable(6)
    results = [
        table,
        rlsort.train(table, 9, seed=0, history=True),
        rlsort.evaluate(send_home, n=12, seed=0),
        next(rlsort.sort(table, 9, seed=0)),
        rlsort.Task(6),
    ]
    for shown in (show(result) for result in results for show in (repr, str)):
        assert len(shown) <= 100
        assert "=" in shown
        assert "\n" not in shown
