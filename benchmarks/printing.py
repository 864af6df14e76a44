"""Results as the Markdown tables of docs/performance.md."""

from collections.abc import Iterable


def table(headings: str, rows: Iterable[Iterable[object]]) -> None:
    print(f"\n| {headings} |\n|{' --- |' * len(headings.split('|'))}")
    for row in rows:
        print("|", " | ".join(map(str, row)), "|", flush=True)
