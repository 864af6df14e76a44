"""An experiment is its own folder, one line in the list, and one rule."""

import pytest

FILES = {
    "__init__.py": "",
    "settings.py": """
from rlsort.experiments.section import Section
from rlsort.schema import Count, Settings, Sizes

class Dice(Settings):
    sides: int

class DiceSettings(Section):
    sizes: Sizes = (3, 4)
    games: Count = 5
    sides: Count = 6

    def count(self, n):
        return self.games
""",
    "games.py": """
from rlsort.experiments.dice.settings import Dice
from rlsort.experiments.run import Outcome

def games(settings: Dice, runs):
    for run in runs:
        total = settings.sides * run.n * int(run.rng("throw").integers(1, 1000))
        yield Outcome(run, {"games": [{"n": run.n, "game": run.number, "total": total}]})
""",
    "experiment.py": """
from rlsort.experiments.cost import Cost
from rlsort.experiments.dice.settings import Dice, DiceSettings
from rlsort.experiments.experiment import Experiment, Measures

GAMES = {"n": int, "game": int, "total": int}
DICE = Experiment(
    name="dice",
    study="dice",
    section="dice",
    model=DiceSettings,
    settings=lambda section, n: Dice(sides=section.sides),
    function="rlsort.experiments.dice.games:games",
    unit="game",
    files={"games": GAMES},
    measures=Measures(lambda metrics: metrics["games"], GAMES, {"total": lambda g: g["total"] < 0}),
    cost=Cost((1, 1, 1)),
)
""",
}
RULE = """
from rlsort.experiments.dice.experiment import DICE

use rule stage as dice with:
    output:
        **RUNS[DICE].outputs,
    log:
        RUNS[DICE].log,
    params:
        spec=spec("variants.batch", **RUNS[DICE].settings),
"""


def test_compare_works_on_a_new_experiment_with_no_other_edit(project):
    (folder := project.path / "src/rlsort/experiments/dice").mkdir()
    for name, text in FILES.items():
        (folder / name).write_text(text)
    listed = "from rlsort.experiments.dice.experiment import DICE\nEXPERIMENTS = [DICE, "
    project.edit("src/rlsort/experiments/listed.py", "EXPERIMENTS = [", listed)
    with (project.path / "workflow/rules/batches.smk").open("a") as rules:
        rules.write(RULE)

    project.configure({"dice": {"games": 4}, "compare": {"study": "dice"}})
    project.configure({"compare": {"grid": {"dice.sides": [6, 12]}}})
    project.run("compare")
    assert len(project.read("results/compare/runs.parquet")) == 2 * 2 * 4
    summary = project.read("results/compare/summary.parquet")
    assert summary[["dice.sides", "n"]].to_numpy().tolist() == [[6, 3], [6, 4], [12, 3], [12, 4]]
    assert summary["ratio"].tolist() == pytest.approx([1, 1, 2, 2])  # On the same throws.
    assert "sides = 12" in (project.path / "results/compare/report.html").read_text("utf-8")
    assert not project.stale("all", "compare")
