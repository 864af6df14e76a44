"""Every file that a result depends on is noticed, however it is reached."""

import os

import pytest
from project import EPISODES, FIRST

REWARDS = "src/rlsort/problem/rewards.py"
SCALED = "return rewards.better if"
DATA = "__import__('pathlib').Path(__file__).with_name('scale' + '.json')"
WAYS = {
    "a module of one's own": (
        "src/myhelper.py",
        "SCALE = {}",
        {"import numpy": "import myhelper\nimport numpy", SCALED: "return myhelper.SCALE if"},
    ),
    "a module that is loaded by name": (
        "src/myhelper.py",
        "SCALE = {}",
        {SCALED: "return __import__('my' + 'helper').SCALE if"},
    ),
    "a data file": (
        "src/rlsort/problem/scale.json",
        "{}",
        {SCALED: f"return float({DATA}.read_text()) if"},
    ),
    "a package's __init__.py": (
        "src/rlsort/problem/__init__.py",
        "SCALE = {}",
        {SCALED: "return __import__('sys').modules['rlsort.problem'].SCALE if"},
    ),
}


def rewrite(path, text):
    """With the same size and time, which is all that Python's bytecode goes by."""
    before = path.stat()
    path.write_text(text)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize("way", WAYS)
def test_what_a_reward_reads_is_part_of_its_code(fresh, way):
    file, text, edits = WAYS[way]
    (fresh.path / file).write_text(text.format("1.0"))
    for old, new in edits.items():
        fresh.edit(REWARDS, old, new)
    # The kernels take rewards as a table, so they need no compiling for this test.
    fresh.edit("src/rlsort/learning/compiled.py", "cls(code_version(Path(file)))", "cls('any')")
    fresh.run(EPISODES)
    first = fresh.read(EPISODES)
    rewrite(fresh.path / file, text.format("-.1"))
    assert f"{file} was edited" in fresh.run(EPISODES)
    assert not fresh.read(EPISODES).equals(first)


def test_a_stage_that_imports_rlsort_depends_on_what_that_loads(project):
    target = "results/strategic/batches/n4/baselines.parquet"
    stage = "src/rlsort/studies/strategic/baselines.py"
    project.edit(
        stage, "    job.write", "    import rlsort\n    assert rlsort.train\n    job.write"
    )
    project.run(target)
    project.edit("src/rlsort/api/policies.py", "SAMPLE = 1000", "SAMPLE = 100")
    assert project.stale(target) == {"strategic_baselines n=4"}


def test_a_kernel_is_compiled_again_when_a_constant_from_another_module_changes(fresh, built):
    kernel, tuning = "src/rlsort/learning/rl_sort.py", fresh.path / "src/rlsort/tuning.py"
    tuning.write_text("SCALE = 1.0")
    fresh.edit(kernel, "import numpy as np", "import numpy as np\nfrom rlsort.tuning import SCALE")
    fresh.edit(kernel, "rules.gamma * future", "SCALE * rules.gamma * future")
    fresh.run(FIRST)
    assert fresh.results().items() <= built.results().items()
    rewrite(tuning, "SCALE = 0.5")
    fresh.run(FIRST)
    assert not fresh.results().items() <= built.results().items()


STAGE = """import glob
def stage(job, k):
    latest = sorted(glob.glob("costs/*"))[-1]
    job.outputs("text")[0].write_text(f"{k} {latest} {open('results/' + 'own').read()}")
if __name__ == "__main__":
    open("plot.png", "w")
"""
RULE = """
use rule stage as mine with:
    output:
        text="results/mine.txt",
    log:
        "results/logs/first.log",
    params:
        spec=spec("mine.py", k=1),
"""


def test_a_stage_follows_its_name_a_folders_listing_and_a_users_file_in_results(project):
    def write(file, text=""):
        (project.path / file).parent.mkdir(exist_ok=True)
        with (project.path / file).open("a") as opened:
            opened.write(text)

    for file, text in {
        "mine.py": STAGE,
        "Snakefile": RULE,
        "costs/a": "",
        "results/own": "x",
    }.items():
        write(file, text)
    project.run("mine")
    project.edit("Snakefile", "first.log", "second.log")
    project.edit("Snakefile", "k=1", "k=2")
    project.run("mine")
    assert (project.path / "results/mine.txt").read_text() == "2 costs/a x"
    for file in ("costs/b", "results/own", "plot.png"):
        write(file, "y")
    why = project.run("mine", "-n")
    assert ["costs was edited" in why, "results/own was edited" in why, "plot.png" in why] == [
        1,
        1,
        0,
    ]
