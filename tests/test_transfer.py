import itertools

import numpy as np
import pytest
from helpers import entry, lists_of, swaps_of, table_with, trained

import rlsort
from rlsort import Learner, QTable, RandomStart


def test_the_papers_example():
    values = {(1, 2): 0.1, (1, 3): 0.2, (2, 3): 0.3}
    target = rlsort.transfer(table_with(3, {((1, 3, 2), s): v for s, v in values.items()}))
    assert {s: target.dense()[entry((1, 3, 2, 4), s)] for s in values} == values
    assert target.brain_capacity == 3 / (24 * 6)


def deleted(items, item):
    """Take `item` out of its cycle, and close the gap."""
    items = [items[item - 1] if other == item else other for other in items]
    return tuple(other - (other > item) for at, other in enumerate(items, 1) if at != item)


def sources(mapping, items, swap):
    n = len(items)
    if mapping == "append":
        return [(items[:-1], swap)] if items[-1] == n and n not in swap else []
    gone = {"none": [], "project": [n], "ensemble": range(1, n + 1)}[mapping]
    return [(deleted(items, k), tuple(p - (p > k) for p in swap)) for k in gone if k not in swap]


@pytest.mark.parametrize("mapping", ["none", "append", "project", "ensemble"])
@pytest.mark.parametrize("start", [None, RandomStart(7, 0.5)])
def test_every_entry_of_a_transfer(mapping, start):
    source = trained(4, table=QTable(4, start))
    target, untouched = rlsort.transfer(source, mapping, start), QTable(5, start).dense()
    old, old_written = source.dense(), source.written()
    new, new_written = target.dense(), target.written()
    for items, swap in itertools.product(lists_of(5), swaps_of(5)):
        at, origins = entry(items, swap), [entry(*key) for key in sources(mapping, items, swap)]
        expected = np.mean([old[origin] for origin in origins]) if origins else untouched[at]
        assert new[at] == (expected if len(origins) < 2 else pytest.approx(expected))
        assert new_written[at] == any(old_written[origin] for origin in origins)


def test_random_entries_are_uniform_and_not_written():
    table = QTable(6, RandomStart(1, 0.5))
    assert (table.brain_capacity, table.nonzero_share) == (0, 1)
    assert np.quantile(table.dense(), [0, 0.5, 1]) == pytest.approx([0, 0.25, 0.5], abs=0.01)


def test_a_transferred_table_sorts_as_its_source_did():
    path = {((2, 3, 1), (1, 3)): 1, ((1, 3, 2), (2, 3)): 1}
    swaps = rlsort.sort(rlsort.transfer(table_with(3, path)), [2, 3, 1, 4], greedy_probability=1)
    assert [(swap.i, swap.j) for swap in swaps] == [(1, 3), (2, 3)]


def test_both_estimates_of_double_q_transfer():
    source = trained(3, learner=Learner(algorithm="double_q"))
    target = rlsort.transfer(source)
    assert source.gaps.any()
    assert sorted(target.gaps[target.gaps != 0]) == sorted(source.gaps[source.gaps != 0])
