"""A sort explains itself."""

import numpy as np
import pytest
from helpers import table_with, trained
from test_library import command

import rlsort
from rlsort.problem.permutations import as_permutation, fewest_swaps

KNOWN = {((3, 1, 2), (1, 2)): 0.5, ((3, 1, 2), (2, 3)): -1}


@pytest.mark.parametrize("as_function", [False, True])
def test_each_swap_is_learned_explored_or_guessed(as_function):
    table = table_with(3, KNOWN)
    policy = table.q_values if as_function else table
    first, second, *_ = rlsort.sort(policy, [3, 1, 2], greedy_probability=1, seed=0)
    assert (tuple(first), first.why, second.why) == ((1, 2, [1, 3, 2]), "learned", "guessed")
    assert list(first.values.items()) == [((1, 2), 0.5), ((1, 3), 0), ((2, 3), -1)]
    firsts = [
        next(rlsort.sort(policy, [3, 1, 2], greedy_probability=0.7, seed=k)) for k in range(400)
    ]
    assert np.mean([swap.why == "explored" for swap in firsts]) == pytest.approx(0.3, abs=0.07)
    assert {swap[:2] for swap in firsts if swap.why == "learned"} == {(1, 2)}


def test_a_list_whose_values_all_tie_is_a_guess():
    table = table_with(3, {((3, 1, 2), (1, 2)): 0})
    assert next(rlsort.sort(table, [3, 1, 2], greedy_probability=1, seed=0)).why == "guessed"


def test_each_detour_costs_two_swaps():
    for seed in range(20):
        swaps = list(rlsort.sort(trained(5), [4, 5, 3, 2, 1], seed=seed))
        assert len(swaps) == 3 + 2 * sum(swap.detour for swap in swaps)
        assert fewest_swaps(as_permutation(swaps[-1].items)) == 0


def test_a_notebook_shows_text_as_text_and_uses_no_swap_up():
    items = ["<b>", "&", "z", "a", "m", "k"]
    shown, plain = (rlsort.sort(rlsort.QTable(6), items, seed=1) for _ in range(2))
    first, page = next(shown), shown._repr_html_()
    assert [first, *shown] == list(plain)
    assert page == shown._repr_html_()
    assert "&lt;b&gt;" in page
    assert (page.count("<tr>"), "first 50 swaps" in page) == (52, True)


def test_the_command_says_how_far_the_table_was_trained_and_why_it_swaps(tmp_path):
    rlsort.save(table_with(3, KNOWN), tmp_path / "q.npy")
    shown = command(
        "sort", "3 1 2", "--table", "q.npy", "--greedy", "--values", cwd=tmp_path
    ).stdout
    assert "It has seen 1 of the 5 unsorted lists" in shown
    assert "11.1% of its entries" in shown
    assert "a(1, 2)   1 3 2   learned\n" in shown
    assert "a(1, 2) 0.5 " in shown
    assert "guessed" in shown
