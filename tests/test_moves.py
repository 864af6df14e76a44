"""Move sets other than the papers', against brute force."""

import math

import gymnasium
import numpy as np
import pandas as pd
import pytest
from helpers import GRID, brute_force, lists_of, moved, moves_of, placed, state_of, trained

import rlsort
from rlsort import InputError, Learner, QTable, Task, config
from rlsort.problem.moves import NAMED, checked_moves
from rlsort.problem.optimum import diameter, fewest_moves, mean_optimum
from rlsort.problem.similarities import own_similarity

EVERY = pytest.mark.parametrize("moves", [*NAMED, GRID], ids=[*NAMED, "grid"])


@EVERY
@pytest.mark.parametrize("n", [2, 3, 6])
def test_optima_match_brute_force(moves, n):
    fewest, own = [brute_force(moves, n)[items] for items in lists_of(n)], checked_moves(moves)
    assert fewest_moves(own, np.array(lists_of(n)) - 1).tolist() == fewest
    assert (diameter(own, n), mean_optimum(own, n)) == (max(fewest), pytest.approx(np.mean(fewest)))


def test_the_pancake_numbers_are_the_known_ones():
    assert [diameter("pancake", n) for n in range(2, 10)] == [1, 3, 4, 5, 7, 8, 9, 10]


@EVERY
def test_a_step_makes_the_move_and_earns_the_sign_of_its_change(moves):
    task = Task(6, moves=moves, bound=5)
    assert [(i + 1, j + 1) for i, j in task.swaps] == moves_of(moves, 6)
    for items in lists_of(6)[1::7]:
        for action, pair in enumerate(moves_of(moves, 6)):
            after = moved(moves, items, *pair)
            expected = tuple(item - 1 for item in after), np.sign(placed(after) - placed(items))
            assert task.step([item - 1 for item in items], action, 1)[:2] == expected


@EVERY
def test_the_sweep_of_an_optimal_table_takes_the_fewest_moves(moves):
    fewest = brute_force(moves, 6)

    def best(lists):
        afters = (
            [moved(moves, row, *p) for p in moves_of(moves, 6)] for row in (lists + 1).tolist()
        )
        return [[-fewest[after] for after in each] for each in afters]

    for sample in (None, 50):
        swept = rlsort.evaluate(best, n=6, moves=moves, greedy_probability=1, sample=sample, seed=0)
        assert swept.gap_to_optimum == pytest.approx(0) and swept.max_swaps > 2


@EVERY
def test_a_trained_table_sorts_by_legal_moves_and_knows_its_detours(moves):
    table, items = trained(6, table=QTable(6, moves=moves), reward="delayed"), (6, 4, 5, 1, 3, 2)
    fewest, swaps = brute_force(moves, 6), rlsort.sort(table, items, seed=0)
    assert swaps.fewest_swaps == fewest[items]
    for swap in swaps:
        before, items = items, moved(moves, items, swap.i, swap.j)
        assert (swap.i, swap.j) in moves_of(moves, 6) and list(items) == swap.items
        assert swap.detour == (fewest[items] >= fewest[before])
    assert placed(items) == 6


@EVERY
@pytest.mark.parametrize("mapping", ["append", "ensemble"])
def test_a_value_transfers_only_to_a_move_that_does_the_same(moves, mapping):
    source = QTable(4, rlsort.RandomStart(0, 1), moves=moves)
    target, small, large = rlsort.transfer(source, mapping), moves_of(moves, 4), moves_of(moves, 5)
    assert target.shape == (120, len(large)) and target.dense().any()
    for items in lists_of(4) if mapping == "append" else ():
        values = dict(zip(small, source.q_values(items), strict=True))
        assert target.q_values((*items, 5)).tolist() == [values.get(pair, 0) for pair in large]


def test_bounds_grow_with_the_diameter_and_levels_with_the_mean_optimum():
    assert Task(7, moves="adjacent").last_swap == math.ceil(8 * 21 / 6) + 1
    settings = {"moves": "star", "learner.episode_budget": 1, "strategic.sweeps": 1}
    iterations = rlsort.run_task2(5, settings=settings | {"evaluation.cap": 9}).iterations
    assert iterations["bound"].tolist()[:3] == [8, 9, 11]  # 5, 6 and 7, times 6 ÷ 4.
    races = rlsort.race(5, trials=5, moves="adjacent", reward="delayed")
    level = 6 * 5 / (5 - sum(1 / k for k in range(1, 6)))
    assert races["reached"].all() and 6 < races["training_level"].max() <= level


def test_above_ten_items_a_bound_needs_a_closed_form():
    assert Task(12, moves="ring").last_swap == math.ceil(13 * 36 / 11) + 1
    with pytest.raises(InputError, match="give a bound"):
        Task(12, moves="pancake")
    env = gymnasium.make("rlsort.gym:Sorting-v0", n=12, moves="pancake", bound=30)
    assert "fewest_swaps" not in env.reset(seed=0)[1]


@EVERY
@pytest.mark.parametrize("mode", ["vector_entry_point", "sync"])
def test_gymnasium_plays_by_the_moves(moves, mode):
    options = {"n": 6, "moves": moves, "bound": 50, "vectorization_mode": mode}
    envs = gymnasium.make_vec("rlsort.gym:Sorting-v0", num_envs=5, **options)
    before, _ = envs.reset(seed=1)
    after, *_, info = envs.step(np.arange(5))
    pairs = zip((before + 1).tolist(), moves_of(moves, 6), strict=False)
    expected = [moved(moves, row, *pair) for row, pair in pairs]
    assert list(map(tuple, (after + 1).tolist())) == expected
    assert info["fewest_swaps"].tolist() == [brute_force(moves, 6)[items] for items in expected]
    assert info["similarity"].tolist() == list(map(placed, expected))


@EVERY
def test_only_other_moves_need_the_second_format(moves, tmp_path):
    table = trained(4, table=QTable(4, moves=moves))
    rlsort.save(table, tmp_path / "table.npy")
    version = 1 if moves == "any" else 2
    assert f'"rlsort_q_table": {version}'.encode() in (tmp_path / "table.npy").read_bytes()
    loaded = rlsort.load(tmp_path / "table.npy")
    assert state_of(rlsort.transfer(loaded)) == state_of(rlsort.transfer(table))


def test_a_network_keeps_its_moves_in_its_file(tmp_path):
    from rlsort.deep.model import load

    settings = {"moves": "ring", "transfer.protocol": {"agent": "mlp", "round_budget": 1}}
    settings |= {"learner.episode_budget": 3, "deep.mlp.imitation_steps": 2}
    rlsort.run_trial(4, settings=settings).tables["transfer"].model.save(tmp_path / "ring.npz")
    swaps = list(rlsort.sort(load(tmp_path / "ring.npz"), [4, 3, 2, 1], seed=0, cap=50))
    assert swaps and {swap[:2] for swap in swaps} <= set(moves_of("ring", 4))
    assert np.load(tmp_path / "ring.npz")["format"] == 2


@pytest.mark.parametrize(
    ("name", "moves", "amiss"),
    [
        ("inversions", "adjacent", 3),
        ("gaps", "pancake", 3),
        ("gaps", "reversals", 4),
        ("distance", "ring", 4),
        ("optimum", "any", 3),
    ],
)
def test_each_similarity_by_hand(name, moves, amiss):
    by_rank = own_similarity(name, 4, moves).by_rank
    assert (
        by_rank[0] - by_rank[rlsort.rank_of([2, 3, 4, 1] if name != "gaps" else [2, 4, 3, 1])]
        == amiss
    )
    assert by_rank[0] > by_rank[1:].max()
    assert rlsort.train(QTable(4, moves=moves), 5, learner=Learner(similarity=name)).episodes


@pytest.mark.parametrize(
    "content",
    [
        b"0,1\n1,2\n2,3\n",
        b"\xef\xbb\xbfsource,target\r\n0,1\r\n\r\n2,1\r\n,\r\n2,3\r\n1,0",
        "Qubit 1\tQubit 2\n0\t1\n1\t2\n2\t3\n".encode("utf-16"),
        b"# A line\n 0  1 \n1 2 # the middle\n3; 2\n",
        b'"from","to"\r"0","1"\r"1","2"\r"2","3"\r',
        b"[[0, 1], [1, 2], [2, 3]]",
        b"0.000000e+00 1.000000e+00\n1.0 2.0\n2 3 {}\n",
        b'{"coupling_map": [[0, 1], [1, 2], [2, 3]]}',
        b"edges = [(0, 1), (1, 2), (2, 3)]",
        b"[\n [\n  0,\n  1\n ],\n [\n  1,\n  2\n ],\n [\n  2,\n  3\n ]\n]",
        b"moves:\n- [0, 1]\n- [1, 2]\n- [2, 3]\n",
        b"qubit 1,qubit 2\n0,1\n1,2\n2,3",
    ],
)
def test_a_file_of_pairs_reads_as_people_save_it(content, tmp_path):
    (tmp_path / "pairs.csv").write_bytes(content)
    assert config.validate({"moves": str(tmp_path / "pairs.csv")}).moves == ((0, 1), (1, 2), (2, 3))


def test_pairs_come_in_any_container():
    rows = [[1, 0], [1, 2], [0, 1]]
    for pairs in (
        rows,
        np.array(rows),
        pd.DataFrame(rows),
        map(tuple, rows),
        [["0", "1"], ["2", "1"]],
        "[[0,1],[1,2]]",
    ):
        assert QTable(3, moves=pairs).swaps == ((0, 1), (1, 2))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("1 2\n2 3", "count from 0"),
        ("0,1 // top row\n1,2\n2,0", "line 1: a pair has two positions"),
        ("a,b\n#REF!,1\n1,2\n2,0", "line 2: a position is a whole number"),
        ("0-1\n1,2\n2,0", "line 1: a pair has two positions"),
        ("0 1\n2 3", "do not connect position 2"),
        ("0 1\n1 1", "line 2: position 1 is paired with itself"),
        ("0 1 5\n1 2 3", "line 1: a pair has two positions"),
        ("0 l\n0 2", "line 1: a position is a whole number"),
        ("0 1\n1 -2", "line 2: a position"),
        ("0 1\n1 2.5", "line 2: a position"),
        ("0 1\n1 99999999999", "line 2: a position"),
        ("a,b\n", "no pairs"),
    ],
)
def test_bad_pairs_are_named(content, message, tmp_path):
    (tmp_path / "pairs.txt").write_text(content)
    with pytest.raises(InputError, match=rf"pairs\.txt.*{message}"):
        QTable(3, moves=tmp_path / "pairs.txt")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: QTable(4, moves="rng"), "one of any, star"),
        (lambda: QTable(4, moves=7), "a name, a file, or pairs"),
        (lambda: QTable(4, moves="~chip.csv"), "cannot be read"),
        (lambda: rlsort.transfer(rlsort.PairTable(4)), "source=table"),
        (lambda: QTable(7, moves=GRID), "6 positions, too few"),
        (lambda: rlsort.run_trial(4, settings={"moves": [[0, 3], [1, 3], [2, 3]]}), "chain cannot"),
        (lambda: rlsort.race(4, moves="ring", states="cycle_types"), "cycle type"),
        (lambda: rlsort.race(4, moves="ring", agent="equivariant"), "all positions alike"),
        (lambda: rlsort.evaluate(QTable(4, moves="ring"), moves="star"), "other moves: ring"),
    ],
)
def test_what_has_no_meaning_is_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()
