"""The ledger's guards that a whole run cannot easily reach."""

import json
from contextlib import nullcontext

import pytest

from rlsort import InputError
from rlsort.files import checksum
from rlsort.pipeline.examiner import Examiner
from rlsort.pipeline.ledger import Ledger
from rlsort.pipeline.order import Order, Receipt, dumps
from rlsort.pipeline.plan import Plan
from rlsort.pipeline.sources import Sources


def signed(plan, name, read=None, files=None, given=None):
    order = Order(name, "stage", {}, {}, {}, {})
    path = plan.ledger.folder / f"receipts/{name}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dumps(Receipt(order, given or {}, read or {}, files or {}, files or {})))
    plan.add(order)
    return path


def test_two_jobs_that_saw_two_versions_of_a_data_file_fail_the_run(tmp_path):
    plan = Plan(tmp_path, {})
    signed(plan, "first", read={"./weights.json": "old"})
    plan.check()
    signed(plan, "second", read={"./weights.json": "new"})
    with pytest.raises(InputError, match=r"weights\.json changed while the workflow was running"):
        plan.check()


def test_a_receipt_cannot_reach_outside_the_results(tmp_path):
    (tmp_path / "thesis.tex").write_text("")
    plan = Plan(tmp_path / "results", {})
    path = signed(plan, "job", files={"../thesis.tex": "0"})
    assert "../thesis.tex" in json.loads(path.read_text())["checksums"]
    plan.begin(["job"])
    assert (tmp_path / "thesis.tex").exists()


def test_all_that_follows_a_rerun_leaves_the_results(tmp_path):
    plan = Plan(tmp_path, {})
    for name, given in {"runs": "", "summary": "runs", "page": "summary", "other": ""}.items():
        (tmp_path / name).write_text("")
        signed(plan, name, files={name: "0"}, given={given: "0"} if given else {})
    plan.begin(["runs"])
    assert {path.name for path in tmp_path.iterdir()} == {".ledger", "other"}


def test_a_result_that_was_edited_in_place_is_not_restored(tmp_path):
    ledger, order = Ledger(tmp_path), Order("job", "stage", {}, {}, {}, {"table": ["t.csv"]})
    kept = Receipt(order, {}, {}, {}, {}).place
    (ledger.kept / kept).mkdir(parents=True)
    (file := ledger.kept / kept / "0").write_text("right")
    sums = {"t.csv": checksum(file)}
    file.with_name("receipt.json").write_text(dumps(Receipt(order, {}, {}, sums, sums)))
    sources = Sources(Examiner())
    assert ledger.find(order, {}, sources)
    file.write_text("wrong")  # As an edit of its hard link under results/ would.
    assert ledger.find(order, {}, sources) is None


def test_a_node_that_saw_an_earlier_runs_order_fails_the_run(tmp_path):
    plan = Plan(tmp_path, {})
    path = signed(plan, "job")
    plan.begun.add("job")
    for settings, fails in (({}, False), ({"seed": 1}, True)):
        seen = Order("job", "stage", settings, {}, {}, {}, patience=60)
        path.write_text(dumps(Receipt(seen, {}, {}, {}, {})))
        with pytest.raises(InputError, match="saw older files") if fails else nullcontext():
            plan.check()
