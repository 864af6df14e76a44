import re
import tomllib
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement

import rlsort
from rlsort import InputError, config
from rlsort.experiments.race.settings import Race
from rlsort.learning.settings import Evaluation
from rlsort.studies.replication.plan import Replication
from rlsort.studies.sensitivity import plan

ROOT = Path(__file__).parents[1]
SHIPPED = config.read(ROOT / "config.yaml")
DEFAULTS = [ROOT / f"configs/{target}.yaml" for target in config.OTHER_TARGETS]


def sensitivity(raw):
    return plan.Sensitivity(Replication(config.validate(raw)))


def readings(raw):
    return {reading.name for reading in sensitivity(raw).variants}


def keys(settings):
    return {k: keys(v) if isinstance(v, dict) else None for k, v in settings.items()}


def test_the_shipped_config_lists_every_setting_at_its_default():
    listed = config.load([ROOT / "config.yaml", *DEFAULTS], {})
    left_out = {study: {"learner", "evaluation", "moves"} for study in config.Config.sharing()}
    defaults = config.validate({}).model_dump(exclude=left_out | {"fitted": True})
    assert config.validate(listed).model_dump(exclude=left_out | {"fitted": True}) == defaults
    # A problem has either a grid, or a size and moves, and so never lists every key.
    assert listed.pop("moves_study").keys() == defaults.pop("moves_study").keys()
    assert keys(listed) | {"fitted": None} == keys(defaults) | {"fitted": None}
    assert config.validate({}).extensions.race == Race()  # Which the library's models agree with.


def test_the_released_config_gives_the_same_settings():
    released = config.read(ROOT / "tests/data/config-0.2.0.yaml")
    del released["strategic"]["ablation"]["replicates"]  # CHANGELOG.md has its new default.
    assert config.validate(released) == config.validate(SHIPPED)


@pytest.mark.parametrize(
    "path", sorted({*ROOT.glob("configs/*.yaml")} - {*DEFAULTS}), ids=lambda path: path.name
)
def test_the_other_shipped_configs_are_valid_and_change_something(path):
    assert config.validate(config.load([ROOT / "config.yaml", path], {})) != config.validate(
        SHIPPED
    )


def test_a_studys_learner_overrides_the_shared_one_key_by_key():
    raw = {"learner": {"alpha": 0.2, "gamma": 0.5}, "strategic": {"learner": {"gamma": 0.7}}}
    found = config.validate(raw)
    assert (found.strategic.learner.alpha, found.strategic.learner.gamma) == (0.2, 0.7)
    assert found.transfer.learner.gamma == found.extensions.learner.gamma == 0.5


def test_values_as_yaml_and_the_command_line_deliver_them():
    raw = {"learner": {"alpha": "1e-3"}, "evaluation": {"cap": "1e6", "greedy_cap": "null"}}
    raw |= {"transfer": {"sizes": ["7", 5, 7]}, "strategic": {"task2": {"relax": "false"}}}
    found = config.validate(raw | {"extensions": None})
    assert (found.learner.alpha, found.transfer.sizes) == (0.001, (5, 7))
    assert (found.evaluation, found.strategic.task2.relax) == (Evaluation(), False)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("transfer: {trails: 3}", "transfer: unknown key 'trails'; the nearest is 'trials'"),
        ("lerner: {}", "the nearest is 'learner'"),
        ("learner: {alpha: 1.5}", "learner.alpha: Input should be less than or equal to 1"),
        ("learner: {gamma: .nan}", "learner.gamma"),
        ("learner:\n  alpha: 0,05", "should be a number (got '0,05')"),
        ("transfer: {trials: yes}", "should be a number"),
        ("transfer: {trials: 2.5}", "transfer.trials"),
        ("transfer: {sizes: []}", "at least 1 item"),
        ("transfer: {sizes: [11]}", "less than or equal to 10"),
        ("transfer: {protocol: {reward: late}}", "should be one of immediate, delayed"),
        ("strategic: {sizes: [4]}", "n = 4 has only 23 unsorted lists"),
        ("transfer: {trials: 3}\ntransfer: {batch: 3}", "line 2: 'transfer' is set twice"),
        ("learner:\n\talpha: 1", "is not valid YAML"),
        ("seed: 1:30", "seed: should be a number"),
        ("seed: 2020-13-01", "month must be in 1..12"),
        ("- 1", "`key: value`"),
        ("sensitivity: {readings: {mine: {learner: {tie: first}}}}", "in the reading 'mine'"),
        ("sensitivity: {readings: {a/b: {}}}", "sensitivity.readings"),
        ("sensitivity: {search: {table2: {grid: {task2.relx: [1]}}}}", "nearest is 'relax'"),
    ],
)
def test_bad_settings_name_their_cause(text, message, tmp_path):
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(InputError, match=re.escape(message)):
        sensitivity(config.load([tmp_path / "mine.yaml"], {}))


def test_a_size_that_is_not_listed_has_the_replicates_of_the_nearest():
    study = config.validate(SHIPPED).strategic
    assert [study.count(n) for n in (4, 6, 7, 10)] == [400, 400, 40, 20]


def test_the_settings_that_a_run_records_give_that_run_again(tmp_path):
    raw = {"learner": {"alpha": 0.2}, "strategic": {"learner": {"alpha": 0.3}}}
    settings = config.validate(config.load([ROOT / "config.yaml"], raw))
    (tmp_path / "settings.yaml").write_text(config.as_yaml(settings), "utf-8")
    assert config.validate(config.read(tmp_path / "settings.yaml")) == settings


def test_the_shipped_searches_try_distinct_valid_readings_after_the_default():
    planned, searches = sensitivity(SHIPPED), config.validate(SHIPPED).sensitivity.search
    for target, count in (("n5_column", 576), ("capacities", 48), ("table2", 180)):
        every = [c for k in plan.shards(searches, target) for c in planned.candidates(target, k)]
        assert every[0]["choice"] == {}
        assert len({repr(candidate["choice"]) for candidate in every[1:]}) == count


def test_a_later_file_can_add_a_reading_and_skip_one():
    mine = {"sensitivity": {"readings": {"mine": {"learner": {"gamma": 0.5}}, "sarsa": "skip"}}}
    assert readings(mine) ^ readings(SHIPPED) == {"mine", "sarsa"}


def test_the_conda_environment_has_the_locks_versions_and_the_lock_fits_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    lines = (ROOT / "envs/requirements.lock").read_text().splitlines()
    every = [Requirement(line) for line in lines if line[0].isalpha()]
    locked = {f"{r.name}{r.specifier}" for r in every}
    python, _, pip = yaml.safe_load((ROOT / "envs/rlsort.yaml").read_text())["dependencies"]
    assert python == "python=" + project["requires-python"].removeprefix(">=")
    assert set(pip["pip"]) <= locked
    for wanted in map(Requirement, project["dependencies"]):
        versions = [str(r.specifier).removeprefix("==") for r in every if r.name == wanted.name]
        assert versions
        assert all(version in wanted.specifier for version in versions)
        for_jobs = wanted.name not in ("snakemake", "pygments")
        assert any(pin.startswith(f"{wanted.name}==") for pin in pip["pip"]) == for_jobs


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("seed: 010", {"seed": 10}),
        ("learner: {algorithm: SARSA}", {"learner": {"algorithm": "sarsa"}}),
        ("extensions: {algorithms: [Double-Q]}", {"extensions": {"algorithms": ["double_q"]}}),
        (
            "transfer: {source: {mapping: Project}}",
            {"transfer": {"source": {"mapping": "project"}}},
        ),
        ("strategic: {task2: {relax: no}}", {"strategic": {"task2": {"relax": False}}}),
    ],
)
def test_settings_as_people_type_them(text, same, tmp_path):
    (tmp_path / "mine.yaml").write_text(text)
    assert config.validate(config.read(tmp_path / "mine.yaml")) == config.validate(same)


def test_the_citation_has_the_packages_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    cited = yaml.safe_load((ROOT / "CITATION.cff").read_bytes())
    assert cited["version"] == project["version"] == rlsort.__version__
    assert [paper["authors"][0]["family-names"] for paper in cited["references"]] == ["Jwo", "Lin"]
