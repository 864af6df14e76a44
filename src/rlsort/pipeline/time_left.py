"""How far a run has come, from what each of its jobs was expected to take."""

from collections.abc import Mapping
from typing import NamedTuple

# This share of a run counts as having gone as expected, so that a few short jobs set no pace.
PRIOR = 0.005


class Expected(NamedTuple):
    seconds: float
    kind: str  # CPUs differ most in how fast they sweep, so each kind of work has its own pace.


class TimeLeft:
    def __init__(self, jobs: Mapping[str, Expected]) -> None:
        self.jobs = jobs
        self.began: dict[str, float] = {}
        self.took: dict[str, float] = {}

    def _pace(self, kind: str) -> float:
        """Real seconds for each expected one. A kind that has yet to show its own takes all's."""

        def sums(names: list[str]) -> tuple[float, float]:
            return sum(self.took[n] for n in names), sum(self.jobs[n].seconds for n in names)

        prior = PRIOR * sum(job.seconds for job in self.jobs.values())
        real, expected = sums(list(self.took))
        overall = (prior + real) / (prior + expected)
        real, expected = sums([name for name in self.took if self.jobs[name].kind == kind])
        return (prior * overall + real) / (prior + expected)

    def at(self, now: float, side_by_side: int) -> tuple[float, float]:
        """The share of the work that is done, and the seconds left."""
        paces = {kind: self._pace(kind) for kind in {job.kind for job in self.jobs.values()}}
        done, left = sum(self.took.values()), []
        for name, (seconds, kind) in self.jobs.items():
            if name not in self.took:
                spent = now - self.began.get(name, now)
                done += spent
                left.append(max(seconds * paces[kind] - spent, spent / 10))  # It may be overdue.
        return done / ((done + sum(left)) or 1), max([sum(left) / side_by_side, *left])
