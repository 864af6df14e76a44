"""The ledger's guards that a whole run cannot easily reach."""

import json

import pytest

from rlsort import InputError
from rlsort.pipeline.order import Order, Receipt, dumps
from rlsort.pipeline.plan import Plan


def signed(plan, name, read=None, files=None):
    order = Order(name, "stage", {}, {}, {}, {})
    path = plan.ledger.folder / f"receipts/{name}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dumps(Receipt(order, {}, read or {}, files or {}, files or {})))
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
