"""The files and pages that users get."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import version

import pandas as pd
import pyarrow.parquet as pq
import pytest
import yaml
from latex import assert_fit_an_article
from project import ROOT, SMALL, TRIALS, jobs, rules

import rlsort
from rlsort.pipeline import metrics

COLUMNS = {
    "transfer/trials": "n trial method episodes updates sweep_swaps rounds training_level "
    "brain_capacity nonzero_share budget_hits stop_reason",
    "transfer/rounds": "n trial method round list episodes training_level brain_capacity",
    "strategic/episodes": "n reward replicate list episodes updates",
    "strategic/iterations": "n reward replicate iteration successes failures updates",
    "strategic/sweeps": "n reward replicate sweep mean_swaps max_swaps",
    "strategic/baselines": "n algorithm counted mean max",
    "numbers": "study item n published estimate low high verdict",
    "claims": "study claim test verdict",
}
PROBE = """<script>addEventListener("load", () => document.title = JSON.stringify({
  broken: [...document.images].filter(image => !image.naturalWidth).length,
  images: document.images.length,
  fetched: performance.getEntriesByType("resource").length,
  overflows: document.documentElement.scrollWidth > innerWidth,
  verdictShown: document.querySelector(".chip, .lead").getBoundingClientRect().top < innerHeight,
  overflowsAPhone: (document.querySelectorAll("details").forEach(part => part.open = true),
    document.body.style.width = "343px", document.body.scrollWidth > document.body.clientWidth),
}))</script>"""


def assert_complete(text):
    """No missing number, and no link out of the page."""
    assert not re.search(
        r"\bnan\b|(src|href)=\"(?!data:|#)",
        re.sub(r"base64,[^\"]*", "", text),
    )


def assert_reads_in_a_browser(page, images, tmp_path):
    text = page.read_text("utf-8")
    assert_complete(text)
    browser = shutil.which("chromium") or shutil.which("google-chrome")
    if not browser and not os.environ.get("CI"):
        pytest.skip("no Chromium")
    alone = tmp_path / "alone.html"
    alone.write_text(text + PROBE, "utf-8")
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking "
    flags += "disable-component-update disable-sync window-size=1280,800 dump-dom"
    flags += " no-sandbox" * (os.geteuid() == 0)
    command = [browser, *(f"--{flag}" for flag in flags.split()), f"--user-data-dir={tmp_path}/b"]
    shown = subprocess.run([*command, alone.as_uri()], capture_output=True, check=True, timeout=120)
    assert json.loads(re.search(r"<title>(.*?)</title>", shown.stdout.decode())[1]) == {
        "broken": 0,
        "images": images,
        "fetched": 0,
        "overflows": False,
        "overflowsAPhone": False,
        "verdictShown": True,
    }


def test_the_documented_files_have_the_documented_columns(built):
    for name, columns in COLUMNS.items():
        assert set(columns.split()) <= set(built.read(f"results/{name}.parquet"))


def assert_every_column_is_described(project):
    files = [
        path for path in project.path.glob("results/**/*.parquet") if ".ledger" not in path.parts
    ]
    fields = [(path.name, field) for path in files for field in pq.read_schema(path)]
    assert fields
    assert {
        (name, f.name) for name, f in fields if not (f.metadata or {}).get(b"description")
    } == set()


@pytest.mark.slow
def test_rewording_a_summarys_column_trains_nothing(project):
    assert_every_column_is_described(project)
    project.edit("src/rlsort/pipeline/columns_of_summaries.toml", "A caution.", "Take care.")
    assert not {"transfer_train", "strategic_task2", "strategic_task1"} & rules(project.stale())
    project.run("results/claims.parquet")
    note = pq.read_schema(project.path / "results/claims.parquet").field("note")
    assert note.metadata == {b"description": b"Take care."}


@pytest.mark.slow
def test_other_moves_reach_the_page_and_leave_the_published_numbers_out(project):
    (project.path / "graph.csv").write_text("a,b\n0,1\n1,2\n1,3\n3,4\n2,4\n4,5\n")
    fitted = {"evaluation": {"greedy_probability": 0.9}}
    project.configure({"moves": "graph.csv", "fitted": fitted})
    project.configure({"transfer": {"sizes": [5]}, "strategic": {"sizes": [6]}})
    project.run()
    assert project.read("results/numbers.parquet").empty
    assert not list(project.path.glob("results/*/fitted/*"))
    for table in project.path.glob("results/[ts]*/tables/*.csv"):
        assert not re.search("published|Quicksort", table.read_text())
    assert_complete((project.path / "results/report.html").read_text("utf-8"))
    assert rlsort.load(
        project.path / "results/transfer/q_tables/n5/batch0/trial0_transfer.npy"
    ).shape == (120, 5)
    (project.path / "graph.csv").write_text("0 1\n1 2\n1 3\n\n3 4\n4 2\n4 5")
    assert project.stale() == set()
    (project.path / "graph.csv").write_text("0 1\n1 3\n2 3\n3 4\n4 5")
    assert "transfer chain cannot start" in project.run("--dry-run", ok=False)
    assert "needs `moves: any`" in project.run("extensions", "--dry-run", ok=False)


@pytest.mark.slow
def test_the_moves_target(project, tmp_path):
    shipped = yaml.safe_load((ROOT / "configs/moves.yaml").read_bytes())["moves_study"]
    own = {
        "sizes": [5],
        "trials": 3,
        "replicates": 3,
        "lists": 5,
        "beams": [1],
        "iteration_budget": 1,
    }
    own["sets"] = dict.fromkeys(set(shipped["sets"]) - {"adjacent"}, "skip")
    own["problems"] = dict.fromkeys(shipped["problems"], "skip") | {"<b>": {"grid": [2, 3]}}
    own["transfer"] = {
        "source": {"grid": [2, 2]},
        "target": {"grid": [2, 3]},
        "updates": [900],
        "trials": 3,
    }
    project.configure({"moves_study": own})
    project.run("moves")
    explanation = project.read("results/moves/explanation.parquet").set_index("role")
    # Each swap of neighbours that mends an inversion is an optimal one.
    assert explanation.loc["suited", ["share_dead_ends", "share_climbed"]].tolist() == [0, 1]
    assert explanation["share_dead_ends"]["as in the paper"] > 0
    solvers = project.read("results/moves/solvers.parquet").drop_duplicates("solver")
    swaps = solvers.set_index("solver")["mean_swaps"]
    assert swaps["pair table"] == swaps["optimum"] == swaps.min() <= swaps["rustworkx"]
    assert set(project.read("results/moves/claims.parquet")["moves"]) == {"adjacent"}
    assert_every_column_is_described(project)
    assert_reads_in_a_browser(project.path / "results/moves/report.html", 2, tmp_path)


def test_tables_and_distributions_agree_with_the_rows(built):
    episodes = built.read(TRIALS).pivot(index="trial", columns="method", values="episodes")
    table = pd.read_csv(built.path / "results/transfer/tables/table5.csv")
    assert table["n=4"][0] == pytest.approx((episodes["nontransfer"] / episodes["transfer"]).mean())
    counts = built.read("results/transfer/distribution.parquet").eval("total = swaps * lists")
    sums = counts.groupby(["trial", "method", "policy"], sort=False)[["lists", "total"]].sum()
    assert set(sums["lists"]) == {24}
    means = built.read("results/transfer/evaluation.parquet")["mean_swaps"]
    assert (sums["total"] / 24).tolist() == pytest.approx(means.tolist())
    latex = (built.path / "results/transfer/tables/table5.tex").read_text()
    assert rf"Steps & \raggedleft {table['n=4'][0]:.2f} \tabularnewline" in latex


def test_metadata_has_only_that_jobs_settings(built):
    about = metrics.read(built.path / "results/strategic/batches/n4/baselines.parquet")[1]
    assert (about["format"], about["settings"], len(about["code"])) == (
        1,
        {"n": 4, "moves": "any"},
        16,
    )


def test_the_report_says_when_settings_are_not_the_papers(built, tmp_path):
    page = built.path / "results/report.html"
    assert f"Report: {page}" in (built.path / "output.txt").read_text()
    assert "transfer.sizes is [4], not [5, 6, 7, 8]" in page.read_text("utf-8")
    assert f"numba {version('numba')}" in page.read_text("utf-8")  # From the training jobs.
    assert set(built.read("results/claims.parquet")["verdict"]) == {"not tested"}
    assert_reads_in_a_browser(page, 10, tmp_path)


@pytest.mark.slow
def test_the_papers_sizes_give_every_table_figure_and_verdict(project, tmp_path):
    project.configure(
        {"transfer": {"sizes": [5, 6, 7, 8]}, "strategic": {"sizes": [6, 7, 8], "lists": 40}}
    )
    fitted = yaml.safe_load((ROOT / "config.yaml").read_bytes())["fitted"]
    strategic = {"kept": 2, "ablation": {"replicates": 3, "iteration_budget": 1}, "sweeps": 1}
    strategic["passing"] = {"window": 10, "success_rate": 0.5}
    project.configure({"learner": {"episode_budget": 45_000}, "fitted": fitted})
    project.configure({"transfer": {"kept": 2}, "strategic": strategic})
    shown = project.run(command=[sys.executable, "-m", "snakemake", "--cores", "all"]).splitlines()
    assert len(shown) < 100
    assert shown[-1] == f"Report: {project.path}/results/report.html"
    assert len(pd.read_csv(project.path / "results/transfer/tables/table4.csv")) == 2
    assert project.read(TRIALS).groupby("n")["trial"].nunique().tolist() == [3] * 4
    assert len(list(project.path.glob("results/transfer/q_tables/n8/*/*.npy"))) == 2 * 3
    for study, figures in (("transfer", 3), ("strategic", 7)):
        names = [f"tables/table{k}.{kind}" for k in range(1, 6) for kind in ("csv", "tex")]
        names += [
            f"figures/figure{k + 1}.{kind}" for k in range(figures) for kind in ("png", "pdf")
        ]
        assert all((project.path / "results" / study / name).stat().st_size for name in names)
    for claim in project.read("results/claims.parquet").query("test != ''").itertuples():
        assert "not tested" not in (claim.verdict, claim.fitted_verdict)
        (line,) = (line for line in shown if line.endswith(claim.statement))
        assert line.startswith(
            f"  {claim.verdict + ', fragile' * claim.fragile:24}{claim.fitted_verdict}"
        )
    assert "[4.12]" in (project.path / "results/transfer/tables/table5.tex").read_text().replace(
        "{[}", "["
    )
    assert "not computed in this run" not in (project.path / "results/report.html").read_text(
        "utf-8"
    )
    assert_every_column_is_described(project)
    numbers = project.read("results/numbers.parquet")
    assert (
        set(numbers["verdict"])
        == set(numbers["fitted_verdict"])
        == {"consistent", "differs", "erratum"}
    )
    assert numbers.query("verdict == 'erratum'")["published"].tolist() == [2.26, 20.49]
    assert_fit_an_article(sorted(project.path.glob("results/**/*.tex")), tmp_path)
    assert_reads_in_a_browser(project.path / "results/report.html", 14, tmp_path)

    # A comparison that changes nothing trains nothing, and judges as the replication does.
    for study, claim in (
        ("transfer", "saves_at_small_n"),
        ("strategic", "immediate_trains_faster"),
    ):
        asked = "--config", f"compare={{study: {study}}}"
        done = project.trained("results/compare/claims.parquet", *asked)
        assert done == {"compare_statistics", "compare_verdicts"}
        ours, same = (
            project.read(f"results/{study}/claims.parquet"),
            ["claim", "verdict", "details"],
        )
        assert project.read("results/compare/claims.parquet")[same].equals(ours[same])
        parts = project.read("results/effects.parquet")
        parts = parts[(parts["claim"] == claim) & (parts["reading"] == "as written")]
        effects = project.read("results/compare/effects.parquet")[["estimate", "low", "high"]]
        assert (effects[: len(parts)].to_numpy() == parts[["effect", "low", "high"]]).all(axis=None)


@pytest.mark.slow
def test_single_runs_and_every_other_option_reach_the_reports(project):
    learner = {"algorithm": "double_q", "ties": "first", "episode_budget": 3, "gamma": 1}
    project.configure({"learner": learner, "evaluation": {"policy": "learning", "cap": 1}})
    source = {"chain_start": 6, "mapping": "ensemble", "other_entries": "random"}
    transfer = {"sizes": [6, 7], "trials": 1, "source": source, "protocol": {"capacity": "nonzero"}}
    strategic = {"sizes": [3, 6], "replicates": 2, "sweeps": 1, "table5": "retrained"}
    extensions = {"sizes": [4], "trials": 1, "mappings": [], "rewards": [], "algorithms": []}
    extensions["race"], extensions["selection"] = {"round_budget": 1}, {"n": 3, "lists": 1}
    extensions["abstraction"] = {"train_size": 4, "episodes": 1, "items": 4, "lists": 1}
    project.configure({"transfer": transfer, "strategic": strategic, "extensions": extensions})
    project.run("all", "extensions")
    assert set(project.read("results/claims.parquet")["verdict"]) == {"not tested"}
    for page in ("report.html", "extensions/report.html"):
        assert_complete((project.path / "results" / page).read_text("utf-8"))
    # The tables at n = 4 are from the old settings, and the n = 5 search cannot run under these.
    sort = [sys.executable, "-c", "from rlsort.cli import main; main()", "sort", "4 3 2 1"]
    assert "no current Q-table" in project.run(command=sort, ok=False)
    refusal = project.run("sensitivity", ok=False)
    assert "in the search for n5_column" in refusal
    assert "Traceback" not in refusal


def test_a_run_says_how_long_it_has_left_and_a_job_logs_its_own_progress(fresh):
    fresh.edit("src/rlsort/progress.py", "PATIENCE = 30", "PATIENCE = 0")
    fresh.edit("src/rlsort/pipeline/progress_bar.py", "5, 10, 600", "5, 0, 0")
    first = "results/transfer/batches/n4/batch0/trials.parquet"
    shown = fresh.run(command=[sys.executable, "-m", "snakemake", "--cores", "1", first])
    assert re.search(r"^\d+% of the work is done: \d of 3 jobs, about \d+ s left$", shown, re.M)
    assert "round 1" not in shown and "\r" not in shown
    assert (
        "n = 3, round 1" in (fresh.path / "results/logs/transfer_train_n3_batch0.log").read_text()
    )


def test_snakemakes_own_report_has_captions(project):
    project.run("--report", "report.zip")
    with zipfile.ZipFile(project.path / "report.zip") as report:
        assert "A real transfer from n = 3" in report.read("report/report.html").decode()


@pytest.mark.slow
def test_the_sensitivity_target(project, built, tmp_path):
    mine = {"transfer": {"source": {"table": "shared", "extra_rounds": 1}}}
    own = {"runs": 3, "alternative_runs": 3, "ablation_replicates": 3, "readings": {"mine": mine}}
    own["search"] = {"n5_column": {"runs": 3, "grid": {"learner.ties": ["first"]}}}
    own["search"] |= {"capacities": {"runs": 3}, "table2": {"runs": 3}}
    shipped = yaml.safe_load((ROOT / "configs/sensitivity.yaml").read_bytes())["sensitivity"]
    own["readings"] |= dict.fromkeys(shipped["readings"], "skip")
    for target in ("n5_column", "capacities", "table2"):
        own["search"][target]["candidates"] = 1
    own["search"]["capacities"]["grid"] = {"source.extra_rounds_at": [{}]}
    own["search"]["table2"]["grid"] = {"learner.episode_budget": [100]}
    project.configure({"sensitivity": own})
    # Task 2 without either device, without one and without the other, and the reading's trials.
    assert len([job for job in project.trained("sensitivity") if "sensitivity" not in job]) == 4
    folder = "results/sensitivity"
    claims = project.read(f"{folder}/claims.parquet").groupby("study")["reading"].unique()
    assert list(claims["transfer"]) == ["default", "mine"]
    assert list(claims["strategic"]) == ["default", "no_relaxing", "no_undoing", "neither"]
    task1 = project.read(f"{folder}/claims.parquet").query("claim == 'immediate_trains_faster'")
    assert task1["reading"].tolist() == ["default"]  # No reading here can affect Task 1.
    search = project.read(f"{folder}/search.parquet").query("target == 'n5_column'")
    assert search[["tried", "fitted"]].to_numpy().tolist() == [[2, False], [2, True]]
    assert_every_column_is_described(project)
    assert_reads_in_a_browser(project.path / folder / "report.html", 2, tmp_path)

    # The cached chain and the one in memory are the same experiment.
    (batch,) = project.path.glob("results/runs/transfer/*shared*/n4/0-3/trials.parquet")
    in_memory = project.read(batch)
    project.configure(mine)
    project.run(TRIALS)
    assert in_memory.query("n == 4").reset_index(drop=True).equals(project.read(TRIALS))


@pytest.mark.slow
def test_the_extensions_target_with_a_mapping_of_ones_own(project, tmp_path):
    project.edit(
        "src/rlsort/learning/mappings.py", '"none": none,', '"none": none, "mine": append,'
    )
    own = {
        "sizes": [5],
        "trials": 3,
        "mappings": ["mine", "project"],
        "rewards": [],
        "algorithms": ["sarsa"],
    }
    own["abstraction"] = {"train_size": 5, "items": 12, "lists": 50}
    own["selection"] = {"n": 4, "lists": 6, "rewards": ["potential"]}
    project.configure({"extensions": own})
    assert all(job.startswith(("extensions", "race")) for job in jobs(project.run("extensions")))
    races = project.read("results/extensions/transfer.parquet")
    assert races["reached"].all()
    inherited = races.groupby("mapping")["source_episodes"].min() > 0
    assert inherited.to_dict() == {"mine": True, "none": False, "project": True}
    in_python = [rlsort.race(5, 3, settings=SMALL, mapping=name) for name in ("none", "project")]
    assert in_python[0].equals(races[races["mapping"] == "none"])
    gains = project.read("results/extensions/gains.parquet").query(
        "comparison == 'mapping' and arm == 'project' and cost == 'episodes' and with_source_chain"
    )
    expected = tuple(gains[["gain", "low", "high", "bound"]].iloc[0])
    assert rlsort.gain(*in_python, settings=SMALL) == expected
    assert_every_column_is_described(project)
    assert_fit_an_article([project.path / "results/extensions/tables/gains.tex"], tmp_path)
    assert_reads_in_a_browser(project.path / "results/extensions/report.html", 4, tmp_path)


def test_the_guide_to_adding_a_study_works(project):
    guide = (ROOT / "docs/extending.md").read_text("utf-8").split("## A study")[1]
    for file, text in re.findall(r"`([\w./]+)`:\n\n```\w+\n(.*?)```", guide, re.S):
        with (project.path / file).open("a") as opened:
            opened.write(text)
    assert project.trained("longest") == {"longest"}
    rounds = project.read("results/transfer/rounds.parquet")
    assert project.read("results/longest/rounds.parquet")["most"].max() == rounds["episodes"].max()
    assert (project.path / "results/longest/figures/rounds.png").read_bytes()[1:4] == b"PNG"
    project.edit("longest.py", "height=2.5", "height=3")
    assert project.stale("longest", "all") == {"longest"}


def test_the_recipe_for_r_and_julia_keeps_every_bit(project, monkeypatch):
    monkeypatch.chdir(project.path)
    (recipe,) = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/outputs.md").read_text("utf-8"), re.S
    )
    exec(recipe, names := {})
    exported = pd.read_csv("q.csv", header=None).to_numpy()
    assert exported.tolist() == names["table"].dense().tolist()
