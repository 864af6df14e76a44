"""Saying so on a page, if its settings have been changed since it was made."""

import html
from contextlib import suppress
from typing import Any

from rlsort.files import atomic, digest
from rlsort.pipeline import reasons
from rlsort.pipeline.ledger import Ledger
from rlsort.pipeline.order import Hashes, Receipt
from rlsort.schema import differences

BODY = b"<body>"


def mark_page(ledger: Ledger, receipt: Receipt, config: dict[str, Any]) -> Hashes:
    """Write it anew from the ledger's copy, which has no notice. Returns its checksum."""
    (file,), shown = receipt.order.outputs["page"], receipt.order.settings.get("shown", {})
    then = shown.get("config", {})
    changed = differences(then, {section: config.get(section) for section in then})
    changes = reasons.describe(change for change in changed if not change[0].endswith(".batch"))
    notice = (
        '<p class="banner" id="outdated"><b>This page is out of date.</b> Its settings have since '
        f"been changed: {html.escape('; '.join(changes))}.</p>"
    )
    with suppress(FileNotFoundError):
        now, page = (ledger.root / file).read_bytes(), ledger.kept_copy(receipt, file).read_bytes()
        if digest(page) == receipt.checksums[file]:  # An edit in place reaches that copy too.
            marked = page.replace(BODY, BODY + notice.encode(), 1) if changes else page
            if marked != now:
                with atomic(ledger.root / file) as scratch:
                    scratch.write_bytes(marked)
            return {file: digest(marked)}
    return {}
