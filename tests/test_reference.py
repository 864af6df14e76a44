"""The shipped reference, and the results that the docs quote from it."""

import os
import re
from pathlib import Path

import pytest
from latex import assert_fit_an_article

from docs.quotes import PAGES, QUOTE, ROOT, filled, rows
from rlsort import config
from rlsort.reference.elsewhere import elsewhere
from rlsort.reference.record import SETTINGS, shipped


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_quoted_result_is_the_references(page):
    text = page.read_text("utf-8")
    assert filled(text) == text


@pytest.mark.parametrize("page", ["README.md", "docs/verdicts.md", "docs/extensions.md"])
def test_no_result_is_typed_by_hand(page):
    text = (ROOT / page).read_text("utf-8")
    assert QUOTE.search(text)
    prose = re.sub(
        r"```.*?```|`.*?`|doi:\S+|(Python|glibc|§)\s?[\d.]+", "", QUOTE.sub("", text), flags=re.S
    )
    assert re.findall(r"\d+\.\d+|\d+ of \d+ |\d+ times", prose) == []


@pytest.mark.parametrize(("name", "files"), [("default", []), ("quick", ["configs/quick.yaml"])])
def test_the_reference_is_of_the_shipped_settings(name, files):
    settings = config.validate(config.load([ROOT / file for file in ("config.yaml", *files)], {}))
    assert shipped(name)["settings"] == settings.model_dump(mode="json", include=SETTINGS)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in {re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings}


@pytest.mark.skipif("RLSORT_RESULTS" not in os.environ, reason="set RLSORT_RESULTS to a folder")
def test_a_real_runs_tables_fit_an_article(tmp_path):
    assert_fit_an_article(
        sorted(Path(os.environ["RLSORT_RESULTS"]).glob("[a-z]*/**/*.tex")), tmp_path
    )


def test_the_page_can_explain_each_shipped_reading():
    page = (ROOT / "src/rlsort/studies/replication/other_readings.html.j2").read_text("utf-8")
    assert re.findall(r'^  "(.+?)":', page, re.M) == list(config.validate({}).sensitivity.readings)


def test_the_marks_of_fragility_are_of_the_shipped_settings():
    default, other = config.validate({}), config.validate({"seed": 1})
    for study in ("transfer", "strategic"):
        held = elsewhere(default, study)
        assert set(held["fresh_seed"]) == set(rows("claims", study=study)["claim"])
        assert held["readings"] and set(held["readings"]) <= set(held["fresh_seed"])
        assert elsewhere(other, study) == {}
