"""What the terminal says at the end of a run."""

import sys
from pathlib import Path


def announce(results: set[Path]) -> None:
    """`results` are the files of the run's jobs. An interrupted or partial run may lack some."""
    made = sorted((path for path in results if path.exists()), reverse=True)
    for path in (path for path in made if path.name == "verdicts.txt"):
        print(f"\n{path.read_text('utf-8')}", end="", file=sys.stderr)
    for path in (path for path in made if path.name == "report.html"):
        print(f"\nReport: {path.absolute()}", file=sys.stderr)
