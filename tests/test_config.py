import re
import tomllib
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement

import rlsort
from rlsort import InputError, config
from rlsort.pipeline import costs
from rlsort.studies.readings import Readings
from rlsort.studies.sensitivity import plan
from rlsort.studies.variants import Variant

ROOT = Path(__file__).parents[1]
SHIPPED = config.read(ROOT / "config.yaml")


def readings(raw):
    return plan.readings(Variant("default", config.validate(raw)))


def keys(settings):
    return {k: keys(v) if isinstance(v, dict) else None for k, v in settings.items()}


def test_the_shipped_config_lists_every_setting_at_its_default():
    inherited = {
        study: {"learner", "evaluation"} for study in ("transfer", "strategic", "extensions")
    }
    left_out = inherited | {"sensitivity": {"readings", "search"}, "fitted": True}
    free = {"sensitivity": None, "fitted": None}
    defaults = config.Config().model_dump(exclude=left_out)
    assert config.validate(SHIPPED).model_dump(exclude=left_out) == defaults
    assert keys(SHIPPED) | free == keys(defaults) | free


@pytest.mark.parametrize("path", sorted(ROOT.glob("configs/*.yaml")), ids=lambda path: path.name)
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
    assert (found.evaluation, found.strategic.task2.relax) == (config.Evaluation(), False)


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
        readings(raw := config.load([tmp_path / "mine.yaml"], {}))
        plan.check_grids(config.validate(raw))


def test_a_reading_reruns_only_the_parts_that_it_changes():
    def own(name):
        found = readings(SHIPPED)[name]
        return [any(name in path for path in found.files(file)) for file in plan.FILES]

    assert own("first_ties") == [True] * 4
    assert own("shared_source") == [True, False, False, False]
    assert own("no_relaxing") == [False, False, True, True]
    assert plan.uses(readings(SHIPPED)["greedy_sweeps"])["own"] == ["trials", "sweeps"]


def test_fewer_runs_reach_every_part_of_the_default_target():
    raw = config.load(
        [ROOT / "config.yaml"], {"transfer": {"trials": 4}, "strategic": {"replicates": 3}}
    )
    found = Readings(Variant("default", config.validate(raw)))
    assert {*found.ablation.values()} == {3}
    for variant in found.by_name.values():
        assert {*variant.counts("trials").values(), *variant.counts("sweeps").values()} == {4, 3}
    assert found.fitted.files("episodes") == found.default.files("episodes")  # Task 1 is the same.


def test_a_size_that_is_not_listed_has_the_replicates_of_the_nearest():
    study = config.validate(SHIPPED).strategic
    assert [study.count(n) for n in (4, 6, 7, 10)] == [400, 400, 40, 20]


def test_the_settings_that_a_run_records_give_that_run_again(tmp_path):
    raw = {"learner": {"alpha": 0.2}, "strategic": {"learner": {"alpha": 0.3}}}
    settings = config.validate(config.load([ROOT / "config.yaml"], raw))
    (tmp_path / "settings.yaml").write_text(config.as_yaml(settings), "utf-8")
    assert config.validate(config.read(tmp_path / "settings.yaml")) == settings


def test_the_shipped_searches_try_distinct_valid_readings_after_the_default():
    for target in ("n5_column", "capacities", "table2"):
        shipped = config.validate(SHIPPED)
        found = [
            c for k in plan.shards(shipped, target) for c in plan.candidates(shipped, target, k)
        ]
        assert found[0]["choice"] == {}
        tried = {repr(candidate["choice"]) for candidate in found[1:]}
        assert len(tried) == SHIPPED["sensitivity"]["search"][target]["candidates"]


def test_a_later_file_can_add_a_reading_and_skip_one():
    mine = {"sensitivity": {"readings": {"mine": {"learner": {"gamma": 0.5}}, "sarsa": "skip"}}}
    names = readings(config.load([ROOT / "config.yaml"], mine)).keys()
    assert names ^ readings(SHIPPED).keys() == {"mine", "sarsa"}


def test_batches_cover_each_run_once_and_shrink_above_8():
    assert costs.batches(0, 70, 30, 8) == [(0, 30), (30, 60), (60, 70)]
    assert [len(costs.batches(0, 30, 30, n)) for n in (5, 8, 9, 10)] == [1, 1, 6, 30]


def test_more_runs_make_more_jobs_and_never_larger_ones():
    def largest(replicates):
        study = {"sizes": [5], "replicates": replicates}
        variant = Variant("default", config.validate({"strategic": study}))
        spans = (re.search(r"/(\d+)-(\d+)/", file) for file in variant.files("episodes"))
        return max(int(span[2]) - int(span[1]) for span in spans), costs.summary_mb(variant.rows())

    (few, asked), (many, asked_for_many) = largest(400), largest(40_000)
    assert few == many == 400
    assert asked_for_many > 4 * asked  # The summaries hold every row, and say so to the scheduler.


def test_the_conda_environment_has_the_locks_versions_and_the_lock_fits_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    lines = (ROOT / "envs/requirements.lock").read_text().splitlines()
    every = [Requirement(line) for line in lines if line[0].isalpha()]
    at_311 = {"python_full_version": "3.11.0", "python_version": "3.11"}
    locked = {f"{r.name}{r.specifier}" for r in every if not r.marker or r.marker.evaluate(at_311)}
    python, _, pip = yaml.safe_load((ROOT / "envs/rlsort.yaml").read_text())["dependencies"]
    assert python == "python=3.11"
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
