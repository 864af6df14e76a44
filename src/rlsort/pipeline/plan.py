"""One run of the workflow: which jobs are stale, and what happens before and after them.

Deciding reads only contents, never file times, and writes nothing.
"""

import os
import time
from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from rlsort.errors import InputError
from rlsort.files import checksum
from rlsort.pipeline import reasons
from rlsort.pipeline.examiner import Examiner, changed_meanwhile, examiner
from rlsort.pipeline.ledger import Ledger, inside
from rlsort.pipeline.order import Hashes, Order, Receipt, flat
from rlsort.pipeline.sources import Sources
lazy from rlsort.pipeline import metrics


class Plan:
    def __init__(
        self, root: Path, config: dict[str, Any], origin: dict[str, Any] | None = None
    ) -> None:
        self.root, self.config, self.origin, self.ledger = root, config, origin, Ledger(root)
        self.orders: dict[str, Order] = {}
        self.why: dict[str, list[str]] = {}  # Empty for a job that is current.
        self.begun: set[str] = set()
        self.sources = Sources(examiner())
        self._contents: Hashes = {}  # Of the files of current jobs.
        self._aside: dict[str, Receipt] = {}

    @cached_property
    def earlier(self) -> dict[str, Receipt]:
        """What made the results that this run finds."""
        receipts = self.ledger.receipts()
        examiner().outputs.update(name for receipt in receipts.values() for name in receipt.wrote)
        return receipts

    def add(self, order: Order) -> None:
        """Decide on a job. Those that make its inputs must have been added."""
        self.orders[order.name] = order
        receipt = self.earlier.get(order.name) or self.ledger.receipt(order.name)
        self.why[order.name] = self._stale(order, receipt) if receipt else [reasons.NEW]
        if receipt and not self.why[order.name]:
            self._contents |= receipt.contents

    def _stale(self, order: Order, receipt: Receipt) -> list[str]:
        if order.forced:
            return ["forced"]
        if changes := reasons.changed_work(receipt.order, order):
            return changes + self.sources.edits(receipt)
        if changes := self.sources.changes(receipt):
            return changes
        if damaged := not receipt.withdrawn and self.ledger.damaged(receipt):
            return [f"{self.root / damaged[0]} is missing or was changed"]
        if any(self.why.get(name) for name in order.after):
            return [reasons.FOLLOWS]
        given = {
            path: self._contents.get(path) or checksum(self.root / path)
            for path in flat(order.inputs)
        }
        if changed := [path for path in given if given[path] != receipt.given.get(path)]:
            return [f"{os.path.normpath(self.root / changed[0])} has changed"]
        if order.key(given) != receipt.order.key(given):
            return ["its code or the order of its settings has changed"]
        return ["an earlier run set its files aside"] if receipt.withdrawn else []

    def begin(self, names: Iterable[str], patience: float = 0) -> None:
        """Order these jobs, and set aside their results and all that was made from those."""
        orders = [replace(self.orders[name], patience=patience) for name in names]
        self.begun.update(order.name for order in orders)
        examiner().save(self.ledger.answers)
        self.ledger.place_orders(orders)
        receipts, readers = self.ledger.receipts(), defaultdict(list)
        for name, receipt in receipts.items():
            for path in receipt.given:
                readers[path].append(name)
        owners = {path: name for name, receipt in receipts.items() for path in receipt.checksums}
        waiting = [order.name for order in orders]
        for path in (path for order in orders for path in flat(order.outputs)):
            waiting += [owners[path], *readers[path]] if path in owners else readers[path]
        for order in orders:
            if order.name not in receipts:
                self._remove_unowned_tables(order)
        while waiting:
            if stale := receipts.pop(waiting.pop(), None):
                self.ledger.withdraw(stale)
                self._aside[stale.order.name] = stale
                waiting += [name for path in stale.checksums for name in readers[path]]
        for path in filter(inside, {path for order in orders for path in flat(order.inputs)}):
            with suppress(FileNotFoundError):  # Snakemake fails a job on an input from the future.
                if (self.root / path).stat().st_mtime > time.time():
                    os.utime(self.root / path)

    def _remove_unowned_tables(self, order: Order) -> None:
        """Without a receipt, only the index knows which Q-tables the job wrote last time."""
        for index in (self.root / path for path in order.outputs.get("tables", [])):
            if index.suffix == ".parquet" and index.exists():
                with suppress(InputError, KeyError):
                    for name in metrics.read(index)[0]["file"].to_pylist():
                        index.with_name(Path(name).name).unlink(missing_ok=True)

    def finish(self, gigabytes: float) -> None:
        """After the jobs, whether or not they succeeded."""
        taken = {path for order in self.orders.values() for path in flat(order.outputs)}
        others = [
            receipt
            for name, receipt in self._aside.items()
            if name not in self.orders and taken.isdisjoint(receipt.checksums)
        ]
        while unchanged := [r for r in others if self.ledger.given(r.order) == r.given]:
            for receipt in unchanged:
                others.remove(receipt)
                if kept := self.ledger.find(receipt.order, receipt.given, self.sources):
                    self.ledger.publish(kept)
        self._withdraw_unused()
        self.ledger.prune(gigabytes)

    def _withdraw_unused(self) -> None:
        """Set aside what only this run's jobs read, and no longer do. Q-tables stay cached."""
        live = self.ledger.receipts()
        waiting = [
            name
            for job in self._aside.keys() & self.orders
            for name in self._aside[job].order.after
        ]
        while waiting:
            maker = live.get(name := waiting.pop())
            unowned = name not in self.orders and maker and "tables" not in maker.order.outputs
            if maker and unowned and not any(name in other.order.after for other in live.values()):
                self.ledger.withdraw(live.pop(name))
                waiting += maker.order.after

    def check(self) -> None:
        """Refuse a run whose jobs did not all see the same files, settings and users' code."""
        seen: Hashes = {}
        receipts = [r for r in map(self.ledger.receipt, self.orders) if r and not r.withdrawn]
        for receipt in receipts:
            for name, then in (receipt.order.code | receipt.read).items():
                if seen.setdefault(name, then) != then:
                    raise InputError(
                        f"{name} changed while the workflow was running. Run it again."
                    )
            order = self.orders[receipt.order.name]
            remote = order.name in self.begun and receipt.order.patience
            if remote and receipt.order.key(receipt.given) != order.key(self.ledger.given(order)):
                raise InputError(f"the node that ran {order.name} saw older files. Run it again.")
        if self.begun:
            with closing(Examiner()) as afresh:
                sources = Sources(afresh)
                for question in (q for receipt in receipts for q in sources.other_answers(receipt)):
                    if not sources.is_unseeded(question):
                        raise InputError(changed_meanwhile(question))
