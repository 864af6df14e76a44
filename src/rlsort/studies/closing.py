"""What the terminal says at the end of a run."""

import sys
from pathlib import Path


def announce(results: set[Path]) -> None:
    for path in sorted(results):
        if path.name == "report.html":
            print(f"Report: {path.absolute()}", file=sys.stderr)
