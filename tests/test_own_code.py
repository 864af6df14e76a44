"""Users' code by name, and what a mistake in it says."""

import pytest

import rlsort
from rlsort import InputError, config
from rlsort.studies.compare.plan import Comparison
from rlsort.studies.replication.plan import Replication
from rlsort.variants.checks import check_own_code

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
        ({"extensions": {"mappings": ["mine.py:narrow"]}}, "mine.py:narrow: at n = 4, `positions`"),
        ({"extensions": {"agents": ["mine.py:Flat"]}}, "mine.py:Flat: q_values should give 2 × 10"),
        ({"extensions": {"race": {"agent": "mine.py:Childless", "mapping": "append"}}}, "inherit"),
    ],
)
def test_a_mistake_names_the_file_and_the_cause_before_any_training(settings, message):
    with pytest.raises(InputError, match=message):
        check_own_code(config.validate(settings))


def test_a_file_a_module_and_the_function_itself_give_the_same_race(tmp_path):
    (tmp_path / "my_package").mkdir()
    (tmp_path / "my_package/ideas.py").write_text(CODE)
    exec(CODE, defined := {})
    names = "mine.py:fine", "my_package.ideas:fine", defined["fine"]
    assert len({tuple(rlsort.race(4, 2, reward=name)["updates"]) for name in names}) == 1


def comparison(**own):
    return Comparison(Replication(config.validate({"compare": own})), lambda *_: False)


@pytest.mark.parametrize(
    ("own", "message"),
    [
        ({}, "give a `grid` or `variants`"),
        ({"grid": {"learner.alpha": [0.1] * 15, "learner.gamma": [0.1] * 14}}, "210 points"),
        ({"grid": {"strategic.lists": [1, 2]}}, "has no effect on the study transfer"),
        ({"grid": {"learner.alhpa": [0.1]}}, "the nearest is 'alpha'"),
        ({"grid": {"learner": {"alpha": 0.1}}}, "learner.alpha should be a list"),
        ({"grid": {"transfer.kept": [1, 2]}}, "has no effect"),
        (
            {"variants": {"a": {"seed": 1}, "b": "null"}, "grid": {"seed": [2]}},
            "both a variant and",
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
