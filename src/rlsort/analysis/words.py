"""Small pieces of sentences."""

from collections.abc import Iterable


def in_words(items: Iterable[str], word: str) -> str:
    *first, last = items
    return f"{', '.join(first)} {word} {last}" if first else last
