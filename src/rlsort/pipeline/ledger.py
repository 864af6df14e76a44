"""results/.ledger/: which job made each result, and every finished job's files.

    orders/NAME.json      what the job is to do in this run
    settings.yaml         this run's settings
    answers.json          what users' code gave when this run was planned
    receipts/NAME.json    what made the files that are in results/ now
    kept/KEY/READ/        a finished job's files and receipt

A job writes into a scratch folder, which becomes its folder under kept/. Its results are hard
links to those files, so finishing a job and restoring one are the same step.
"""

import json
import os
import shutil
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from rlsort import fingerprint
from rlsort.files import atomic, checksum, write_text
from rlsort.pipeline.order import Hashes, Order, Receipt, dumps, flat, parse_receipt
from rlsort.pipeline.sources import Sources
from rlsort.pipeline.waiting import soon

LATEST_ORDER = 60  # Seconds. An order says how long to wait for other files, but not for itself.


def inside(path: str) -> bool:
    return not Path(path).is_absolute() and ".." not in Path(path).parts


@cache
def _checked(text: bytes) -> Receipt | None:
    """A receipt that is damaged counts as absent, and so does one that points outside results/."""
    with suppress(ValueError, TypeError, KeyError):
        receipt = parse_receipt(text)
        if all(map(inside, receipt.checksums)) and inside(receipt.order.name):
            return receipt
    return None


def _read(path: Path) -> Receipt | None:
    with suppress(FileNotFoundError, NotADirectoryError):
        return _checked(path.read_bytes())
    return None


class Ledger:
    def __init__(self, root: Path) -> None:
        self.root, self.folder = root, root / ".ledger"
        self.kept, self.answers = self.folder / "kept", self.folder / "answers.json"
        self.settings = self.folder / "settings.yaml"
        # Parsing a module takes far longer than reading it, so the jobs share what is known.
        self._known = self.folder / f"code-{checksum(Path(fingerprint.__file__))}.json"
        with suppress(FileNotFoundError, ValueError, TypeError):
            known = json.loads(self._known.read_bytes())
            fingerprint.KNOWN.update({key: fingerprint.Parsed(*known[key]) for key in known})

    def place_orders(self, orders: Iterable[Order]) -> None:
        write_text(self._known, json.dumps(dict(list(fingerprint.KNOWN.items())[-500:])))
        for order in orders:
            write_text(self.folder / f"orders/{order.name}.json", dumps(order))

    def order(self, name: str) -> Order:
        soon((path := self.folder / f"orders/{name}.json").exists, LATEST_ORDER)
        return Order(**json.loads(path.read_bytes()))

    def receipt(self, name: str) -> Receipt | None:
        return _read(self.folder / f"receipts/{name}.json")

    def receipts(self) -> dict[str, Receipt]:
        """Those whose files are in results/."""
        signed = map(_read, sorted(self.folder.glob("receipts/*.json")))
        return {r.order.name: r for r in signed if r and not r.withdrawn}

    def have_arrived(self, jobs: Iterable[str]) -> bool:
        """Do those jobs' receipts and files show on this node yet?"""
        return all(
            receipt
            and not receipt.withdrawn
            and all((self.root / f).exists() for f in receipt.checksums)
            for receipt in map(self.receipt, jobs)
        )

    def _sign(self, receipt: Receipt) -> None:
        write_text(self.folder / f"receipts/{receipt.order.name}.json", dumps(receipt))

    def damaged(self, receipt: Receipt) -> list[str]:
        """The job's files that are missing, or are not as it wrote them."""
        return [f for f, then in receipt.checksums.items() if checksum(self.root / f) != then]

    def given(self, order: Order) -> Hashes:
        """The content of each input, as it is now."""
        contents: dict[str | None, str | None] = {}
        for receipt in filter(None, map(self.receipt, order.after)):
            contents |= {receipt.checksums[path]: held for path, held in receipt.contents.items()}
        sums = {path: checksum(self.root / path) for path in flat(order.inputs)}
        return {path: contents.get(now, now) for path, now in sums.items()}

    def scratch(self, name: str) -> Path:
        """An empty folder for the job's files. This clears what a killed job left."""
        shutil.rmtree(self.folder / "scratch" / name, ignore_errors=True)
        (folder := self.folder / "scratch" / name / os.urandom(4).hex()).mkdir(parents=True)
        return folder

    def keep(self, receipt: Receipt, scratch: Path) -> None:
        """Make a job's scratch folder its place under kept/."""
        place, files = self.kept / receipt.place, scratch / "files"
        for number, path in enumerate(receipt.checksums):
            (files / path).rename(scratch / str(number))  # So that a search for *.npy finds one.
        shutil.rmtree(files)
        (scratch / "receipt.json").write_text(dumps(receipt), "utf-8")
        shutil.rmtree(place, ignore_errors=True)
        place.parent.mkdir(parents=True, exist_ok=True)
        scratch.rename(place)
        scratch.parent.rmdir()

    def kept_for(self, order: Order, given: Hashes) -> list[Path]:
        return sorted((self.kept / order.key(given)).glob("*/receipt.json"))

    def find(self, order: Order, given: Hashes, sources: Sources) -> Receipt | None:
        """A finished job that did this very work, and whose files are still whole."""
        for path in self.kept_for(order, given):
            receipt = _read(path)
            if receipt and not sources.changes(receipt):
                whole = [checksum(path.with_name(str(k))) for k in range(len(receipt.checksums))]
                if whole == list(receipt.checksums.values()):
                    return replace(receipt, order=order)
        return None

    def kept_copy(self, receipt: Receipt, path: str) -> Path:
        return self.kept / receipt.place / str(list(receipt.checksums).index(path))

    def publish(self, receipt: Receipt) -> None:
        """Put a kept job's files in results/, in place of those that it had there."""
        if earlier := self.receipt(receipt.order.name):
            self.withdraw(earlier)
        # Signed first, so that the files have an owner even if this is killed halfway.
        self._sign(receipt)
        for number, path in enumerate(receipt.checksums):
            kept, result = self.kept / receipt.place / str(number), self.root / path
            result.parent.mkdir(parents=True, exist_ok=True)
            result.unlink(missing_ok=True)
            try:
                os.link(kept, result)
            except OSError:  # The file system has no hard links.
                with atomic(result) as scratch:
                    shutil.copyfile(kept, scratch)

    def withdraw(self, receipt: Receipt) -> None:
        """Take a job's files out of results/. They stay kept."""
        if receipt.withdrawn:
            return
        for path in receipt.checksums:
            (self.root / path).unlink(missing_ok=True)
        self._sign(replace(receipt, withdrawn=True))
        with suppress(FileNotFoundError):  # In the file, since copies lose file times.
            (self.kept / receipt.place / "superseded").write_text(f"{time.time_ns():020}")

    def prune(self, gigabytes: float) -> None:
        """Delete the longest superseded jobs, until the rest fit."""
        current = {self.kept / receipt.place for receipt in self.receipts().values()}

        def superseded(place: Path) -> bytes:
            return path.read_bytes() if (path := place / "superseded").exists() else b""

        room = gigabytes * 1e9
        for place in sorted(set(self.kept.glob("*/*/")) - current, key=superseded, reverse=True):
            room -= sum(file.stat().st_size for file in place.iterdir())
            if room < 0:
                shutil.rmtree(place)
                with suppress(OSError):
                    place.parent.rmdir()
