"""Users' code by name, and what a mistake in it says."""

from functools import partial

import pytest

import rlsort
from rlsort import InputError, config
from rlsort.fingerprint import parsed
from rlsort.pipeline import metrics
from rlsort.studies.compare.plan import Comparison
from rlsort.studies.compare.summary import columns
from rlsort.studies.replication.plan import Replication
from rlsort.variants.checks import check_parts

CODE = """import numpy as np, rlsort
from rlsort.learning.mappings import append
def fine(step, rewards): return float(step.won)
def silent(step, rewards): pass
def late(step, rewards): return 1 / (8 - step.n)
def narrow(n): return [append(n)[0]._replace(positions=[0])]
class Flat:
    def __init__(self, task, rng): self.task = task
    def train(self, lists): return rlsort.Training(1, 1, True)
    def q_values(self, lists): return np.zeros(len(lists))
class Childless(Flat):
    def q_values(self, lists): return np.zeros((len(lists), len(self.task.swaps)))
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "mine.py").write_text(CODE)
    (tmp_path / "broken.py").write_text("def f(:")


def reward(name):
    return {"transfer": {"protocol": {"reward": name}}}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (reward("gone.py:fine"), "gone.py:fine: there is no file gone.py"),
        (reward("gone.ideas:fine"), "there is no module gone.ideas"),
        (reward("mine.py:fin"), "mine.py has no function or class fin. It defines: fine, silent"),
        (reward("broken.py:f"), r"broken.py:f: SyntaxError.*line 1"),
        (reward("mine.py:silent"), r"mine.py:silent: it gave None for Step\(n=3"),
        (reward("mine.py:late"), r"ZeroDivisionError: .* \(mine.py, line 5\)"),
        ({"extensions": {"mappings": ["mine.py:narrow"]}}, "mine.py:narrow: at n = 5, `positions`"),
        ({"extensions": {"agents": ["mine.py:Flat"]}}, "mine.py:Flat: q_values should give 8 × 10"),
        ({"extensions": {"race": {"agent": "mine.py:Childless", "mapping": "append"}}}, "inherit"),
    ],
)
def test_a_mistake_names_the_file_and_the_cause_before_any_training(settings, message):
    with pytest.raises(InputError, match=message):
        check_parts(config.validate(settings).as_given().parts())


def test_a_file_a_module_and_the_function_itself_give_the_same_race(tmp_path):
    (tmp_path / "my_package").mkdir()
    (tmp_path / "my_package/ideas.py").write_text(CODE)
    exec(CODE, defined := {})
    names = "mine.py:fine", "my_package.ideas:fine", defined["fine"]
    assert len({tuple(rlsort.race(4, 2, reward=name)["updates"]) for name in names}) == 1


def test_a_partial_is_recorded_with_its_arguments_and_draws_as_its_function_does():
    def cost(step, rewards, each=0.1):
        return 1 if step.won else -each

    plain, same, other = (
        rlsort.race(4, 2, reward=reward)
        for reward in (cost, partial(cost, each=0.1), partial(cost, each=0))
    )
    assert [rows["reward"][0] for rows in (same, other)] == ["cost(each=0.1)", "cost(each=0)"]
    assert plain["updates"].equals(same["updates"])


@pytest.mark.parametrize(
    ("old", "new", "counts"),
    [
        ("say(1)", "say(2)", True),
        ("raise Cost(1)", "raise Cost(2)", True),
        ("if TYPE_CHECKING: x = 1", "if TYPE_CHECKING: x = 2", True),
        ("if __name__ == 'mine': x = 1", "if __name__ == 'mine': x = 2", True),
        ("if __name__ == '__main__': x = 1", "if __name__ == '__main__': x = 2", False),
        ("'A docstring.'\nx = 1  # One.", "'Another.'\nx = (1)", False),
    ],
)
def test_only_comments_docstrings_and_the_main_block_are_left_out(old, new, counts, tmp_path):
    hashes = {parsed(tmp_path / "mine.py", source.encode()).meaning for source in (old, new)}
    assert len(hashes) == 1 + counts


TOO_TIGHT = {"source": "trivial", "mapping": "append", "passing": {"bound_offset": -2}}


def comparison(**own):
    return Comparison(Replication(config.validate({"compare": own}).as_given()), lambda *_: False)


@pytest.mark.parametrize(
    ("own", "message"),
    [
        ({"grid": {"learner.alpha": [0.1] * 15, "learner.gamma": [0.1] * 14}}, "210 points"),
        ({"grid": {"strategic.lists": [1, 2]}}, "has no effect on the study transfer"),
        ({"grid": {"learner.alhpa": [0.1]}}, "the nearest is 'alpha'"),
        ({"grid": {"learner": {"alpha": 0.1}}}, "learner.alpha should be a list"),
        ({"grid": {"transfer.kept": [1, 2]}}, "has no effect"),
        (
            {"variants": {"a": {"seed": 1}, "b": "null"}, "grid": {"seed": [2]}},
            "both a variant and",
        ),
        ({"variants": {"unchanged": {"seed": 1}}}, "names the baseline"),
        ({"variants": {1: {"seed": 1}, "1": {"seed": 2}}}, "a name of its own"),
        (
            {"grid": {"learner.rewards.win": [1, 2], "learner.rewards": [{"win": 3}, {"win": 4}]}},
            "learner.rewards.win is set by both the axis",
        ),
        ({"grid": {"learner.alpha": [0.1], "learner": {"alpha": [0.2]}}}, "set by both"),
        ({"grid": {"learner.alpha": [0.1], "transfer.learner.alpha": [0.2]}}, "set by both"),
        (
            {
                "variants": {"a": {"learner.rewards": {"win": 2}}},
                "grid": {"learner.rewards": [{"win": 3}]},
            },
            "both a variant and",
        ),
        (
            {"study": "race", "variants": {"a": {"extensions.race": TOO_TIGHT}}},
            "no swap at n = 2",
        ),
        ({"variants": {"a": reward("mine.py:silent")}}, "it gave None"),
    ],
)
def test_a_bad_comparison_names_its_cause(own, message):
    with pytest.raises(InputError, match=message):
        comparison(**own)


def test_the_first_value_of_each_setting_is_the_baseline_and_repeats_run_once():
    points = comparison(grid={"learner": {"alpha": [0.2, "5e-2", 0.05]}, "seed": [1, 2]}).points
    assert [tuple(point.values.values()) for point in points] == [
        (0.2, 1), (0.2, 2), (0.05, 1), (0.05, 2),
    ]  # fmt: skip


def test_axes_that_share_a_heading_all_run_and_any_seed_can_be_stored():
    grid = {"learner.rewards.win": [1, 2], "learner.rewards": [{"lose": -1}, {"lose": -2}]}
    assert len(comparison(grid=grid).points) == 4
    rows, schema = columns(comparison(grid={"seed": [1, 2**63]}).points)
    assert metrics.to_table(rows, schema)["seed"].to_pylist() == ["1", str(2**63)]


def test_two_folders_cannot_each_have_a_helper_of_one_name(tmp_path):
    for folder in ("v1", "v2"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "my_helper.py").write_text(f"COST = {folder[1]}")
        (tmp_path / folder / "ideas.py").write_text(
            "import my_helper\nf = lambda *_: my_helper.COST"
        )
    assert rlsort.Task(3, reward="v1/ideas.py:f").rewards.max() == 1
    with pytest.raises(InputError, match=r"v1/my_helper\.py has the same name"):
        rlsort.Task(3, reward="v2/ideas.py:f")
