"""Saying so on another target's page, if a later run had other settings than the page's."""

import html
from contextlib import suppress
from typing import Any

from rlsort.files import atomic
from rlsort.pipeline import reasons
from rlsort.pipeline.ledger import Ledger
from rlsort.pipeline.order import Receipt
from rlsort.schema import differences

BODY = b"<body>"


def mark_page(ledger: Ledger, receipt: Receipt, config: dict[str, Any]) -> None:
    """The page is written anew from the ledger's copy, which never has a notice."""
    shown, (file,) = (
        receipt.order.settings.get("shown", {}).get("config", {}),
        receipt.order.outputs["page"],
    )
    changed = differences(shown, {section: config.get(section) for section in shown})
    changes = reasons.describe(change for change in changed if not change[0].endswith(".batch"))
    notice = (
        '<p class="banner" id="outdated"><b>This page is out of date.</b> A later run in this '
        f"folder had other settings: {html.escape('; '.join(changes))}.</p>"
    )
    with suppress(FileNotFoundError):
        now, page = (ledger.root / file).read_bytes(), ledger.kept_copy(receipt, file).read_bytes()
        marked = page.replace(BODY, BODY + notice.encode(), 1) if changes else page
        if marked != now:
            with atomic(ledger.root / file) as scratch:
                scratch.write_bytes(marked)
