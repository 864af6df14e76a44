"""One bar for the whole run, with the time left. In a log or a pipe it is a few plain lines."""

import math
import sys
import threading
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tqdm import tqdm

from rlsort.pipeline.requests import SWEEPING, TRAINING
from rlsort.pipeline.time_left import Expected, TimeLeft

OTHER = Expected(0.4, "other")  # A job that states no cost, such as a figure's.
LINES, LEAST_PAUSE, MOST_PAUSE = 5, 10, 600  # For plain lines. The pauses are in seconds.


def expected(resources: Any) -> Expected:
    stated = (Expected(resources.get(kind, 0) / 1000, kind) for kind in (SWEEPING, TRAINING))
    return max(OTHER, *stated)


def in_round_figures(seconds: float) -> str:
    if seconds < 100:
        return f"{math.ceil(seconds)} s"
    return f"{seconds / 60:.1f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"


class ProgressBar:
    """`cores` is nothing on a cluster, where only the jobs under way show how many can run."""

    def __init__(self, jobs: Mapping[str, Any], cores: int | None) -> None:
        self._time = TimeLeft({name: expected(job.resources) for name, job in jobs.items()})
        self._cores, self._names = cores, dict[int, str]()
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._said, self._said_share = time.monotonic(), 0.0
        look = "{percentage:3.0f}%|{bar}| {desc}"
        self._bar = tqdm(total=1, bar_format=look, leave=False, disable=None, dynamic_ncols=True)
        threading.Thread(target=self._keep_showing, daemon=True).start()

    def started(self, number: int, logs: list[str]) -> None:
        with self._lock:
            for name in {Path(log).stem for log in logs} & self._time.jobs.keys():
                self._names[number], self._time.began[name] = name, time.monotonic()

    def finished(self, number: int) -> None:
        with self._lock:
            if name := self._names.pop(number, None):
                self._time.took[name] = time.monotonic() - self._time.began[name]

    def clear(self) -> None:
        """Before another line is printed."""
        self._bar.clear()

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            self._bar.close()

    def _keep_showing(self) -> None:
        while not self._closed.wait(0.5):
            with self._lock:
                self._show(time.monotonic())

    def _show(self, now: float) -> None:
        share, seconds = self._time.at(now, self._cores or max(1, len(self._names)))
        jobs = f"{len(self._time.took)} of {len(self._time.jobs)} jobs"
        text = f"{jobs}, about {in_round_figures(seconds)} left"
        self._bar.n = share
        self._bar.set_description_str(text)
        pause = LEAST_PAUSE if share >= self._said_share + 1 / LINES else MOST_PAUSE
        if self._bar.disable and not self._closed.is_set() and now - self._said >= pause:
            print(f"{share:.0%} of the work is done: {text}", file=sys.stderr, flush=True)
            self._said, self._said_share = now, share
