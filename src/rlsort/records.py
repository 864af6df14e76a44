"""What a run leaves beside its results: their settings, their checksums, and notices on pages."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from rlsort import config as configuration
from rlsort.errors import InputError
from rlsort.files import write_text
from rlsort.pipeline import manifest
from rlsort.pipeline.notice import mark_page
from rlsort.pipeline.order import Hashes, Order, flat
from rlsort.pipeline.plan import Plan

REPLICATION, SHARED = "", "runs"  # Folders under results/.


def _folder(order: Order) -> str:
    """Of the target, or the named comparison, that the job belongs to."""
    top, *inner = next(iter(flat(order.outputs)), "").split("/")
    if top == "compare" and len(inner) > 1 and inner[0] != "figures":
        return f"{top}/{inner[0]}"
    return top if top in (*configuration.OTHER_TARGETS, SHARED) else REPLICATION


def _is_another_comparison(page: Order, settings: dict[str, Any]) -> bool:
    """Have the settings that made that page gone on to a question of another name?"""
    then = page.config.get("compare", {}).get("name")
    return _folder(page).startswith("compare") and then != settings["compare"]["name"]


def keep_records(
    plan: Plan, settings_text: str, kept_settings: Callable[[dict[str, Any]], configuration.Config]
) -> None:
    """`kept_settings` gives the settings that an order's origin stands for now."""
    receipts = plan.ledger.receipts()
    feeders = {name for order in plan.orders.values() for name in order.after} - plan.begun
    worked_in = {_folder(order) for name, order in plan.orders.items() if name not in feeders}
    pages = [
        r for name, r in receipts.items() if name not in plan.orders and "page" in r.order.outputs
    ]

    # A record describes the page beside it, for as long as that page stands.
    described = worked_in - {SHARED} - {_folder(page.order) for page in pages}
    if all(_folder(receipt.order) != REPLICATION for receipt in receipts.values()):
        described.add(REPLICATION)
    for folder in described:
        write_text(plan.root / folder / "settings.yaml", settings_text)

    before = manifest.read(plan.root)
    only_compared = {folder.partition("/")[0] for folder in worked_in} <= {"compare", SHARED}
    marked: Hashes = {}
    for page in pages:
        marked |= {file: before[file] for file in page.order.outputs["page"] if file in before}
        if (origin := page.order.origin) is not None and not only_compared:
            with suppress(InputError, OSError):  # Its config file may be gone.
                now = (
                    plan.config
                    if origin == plan.origin
                    else kept_settings(origin).model_dump(mode="json")
                )
                if not _is_another_comparison(page.order, now):
                    marked |= mark_page(plan.ledger, page, now)
    manifest.write(plan.root, receipts.values(), marked)
