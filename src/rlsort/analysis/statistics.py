"""Tests and intervals. docs/statistics.md states each one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import optimize, stats

from rlsort.learning.streams import stream
from rlsort.problem.permutations import Array

ALPHA = 0.05
FEWEST_RUNS = 3  # With fewer, nothing is tested.
FEWEST_TO_RESAMPLE = 20  # With fewer, a bootstrap interval for a mean is too narrow.
STUDIES = 400  # Of the paper's size, to show what a correct model scores.
MARGIN = 1.05  # A ratio this near to 1 counts as no effect.


class Effect(NamedTuple):
    """An estimate, its 95% interval, and the evidence that it lies in or outside a region.

    Each p-value is one-sided and doubled, so that p < 0.05 goes with a 95% interval.
    """

    estimate: float
    low: float
    high: float
    p_for: float
    p_against: float
    p_negligible: float = 1  # That it goes the claimed way by less than a margin, if at all.

    def censored(self, *, flattered: bool, wronged: bool) -> Effect:
        """A list that met its cap counts for too little, which may favour the claim or harm it."""
        return self._replace(
            p_for=1 if flattered else self.p_for,
            p_against=1 if wronged else self.p_against,
            p_negligible=1 if wronged else self.p_negligible,
        )


def _p_beyond(values: Array, limit: float, side: str) -> float:
    """The one-sided p-value for the mean being `side` ("greater" or "less") than the limit."""
    beyond = values > limit if side == "greater" else values < limit
    if np.isinf(limit):
        return 0.0 if beyond.all() else 1.0
    if np.ptp(values) < 1e-12:  # No spread, so no t statistic: a sign test instead.
        return 0.5 ** len(values) if beyond.all() else 1.0
    return float(stats.ttest_1samp(values, limit, alternative=side).pvalue)


@dataclass(frozen=True)
class Bootstrap:
    """Intervals that depend only on the data, the seed and the number of resamples."""

    seed: int
    resamples: int

    def run(self, samples: tuple[Array, ...], statistic: Callable[..., Any], **options: Any) -> Any:
        rng = stream(self.seed, "bootstrap")
        return stats.bootstrap(
            samples, statistic, n_resamples=self.resamples, batch=500, rng=rng, **options
        )

    def mean(
        self, values: ArrayLike, above: float = -np.inf, below: float = np.inf, margin: float = 0
    ) -> Effect:
        """Is the mean between the limits? Pass differences for a paired test.

        Where one limit means "no effect", `margin` is the largest effect that counts as nothing.
        """
        values = np.asarray(values, float)
        count, low, high = len(values), np.nan, np.nan
        if count >= FEWEST_RUNS:
            reach = stats.t.ppf(1 - ALPHA / 2, count - 1)
            low, high = values.mean() + np.array([-reach, reach]) * stats.sem(values)
        if count >= FEWEST_TO_RESAMPLE and np.ptp(values) > 1e-12:
            # Percentile intervals run narrow, unless widened by the t quantile.
            level = 2 * stats.norm.cdf(reach * np.sqrt(count / (count - 1))) - 1
            resampled = self.run((values,), np.mean, method="percentile", confidence_level=level)
            low, high = resampled.confidence_interval
        p_for = max(_p_beyond(values, above, "greater"), _p_beyond(values, below, "less"))
        p_against = min(_p_beyond(values, above, "less"), _p_beyond(values, below, "greater"))
        small = 1.0
        if margin and np.ptp(values) > 1e-12:
            edge = (above + margin, "less") if np.isfinite(above) else (below - margin, "greater")
            small = _p_beyond(values, *edge)
        return Effect(values.mean(), low, high, *(min(1, 2 * p) for p in (p_for, p_against, small)))

    def geometric_mean(
        self, ratios: ArrayLike, above: float = 0, below: float = np.inf, margin: float = 1
    ) -> Effect:
        with np.errstate(divide="ignore"):
            effect = self.mean(np.log(np.asarray(ratios, float)), *np.log([above, below, margin]))
        estimate, low, high = np.exp(effect[:3])
        return effect._replace(estimate=estimate, low=low, high=high)

    def more(self, ratios: ArrayLike) -> Effect:
        """Is the geometric mean above 1?"""
        return self.geometric_mean(ratios, above=1, margin=MARGIN)

    def less(self, ratios: ArrayLike) -> Effect:
        return self.geometric_mean(ratios, below=1, margin=MARGIN)

    def paired(self, statistic: Callable[..., Any], *samples: Array) -> tuple[float, float, float]:
        """A statistic of whole runs and its 95% percentile interval. Runs lie on the last axis."""
        low = high = np.nan
        if samples[0].shape[-1] >= FEWEST_RUNS:
            resampled = self.run(samples, statistic, method="percentile", paired=True)
            low, high = resampled.confidence_interval
        return statistic(*samples, axis=-1), low, high

    def study_range(
        self, values: ArrayLike, statistic: Callable[..., Any], size: int
    ) -> tuple[float, float, float]:
        """A positive statistic, and its 95% range in a new study of `size` runs.

        The range allows for the noise of both studies.
        """
        values = np.asarray(values, float)
        estimate, count = float(statistic(values)), len(values)
        resampled = self.run((values,), statistic, method="percentile")
        error = np.log(resampled.bootstrap_distribution).std() * np.sqrt(count / (count - 1))
        reach = stats.t.ppf(1 - ALPHA / 2, min(count, size) - 1) * error * np.sqrt(1 + count / size)
        return estimate, estimate * np.exp(-reach), estimate * np.exp(reach)


def run_range(values: ArrayLike, *, whole: bool = False) -> tuple[float, float, float]:
    """The mean, and the 95% prediction interval for one more run.

    Positive measures are taken as log-normal. Counts (`whole`) are taken as rounded normals.
    """
    values = np.asarray(values, float)
    scaled, count = values if whole else np.log(values), len(values)
    reach = stats.t.ppf(1 - ALPHA / 2, count - 1) * scaled.std(ddof=1) * np.sqrt(1 + 1 / count)
    low, high = scaled.mean() - reach, scaled.mean() + reach
    if whole:
        return values.mean(), max(0, np.floor(low)), np.ceil(high)
    return values.mean(), np.exp(low), np.exp(high)


def count_range(hits: int, runs: int, size: int) -> tuple[float, float, float]:
    """The hits expected in `size` new runs, and their 95% range (beta-binomial, Jeffreys prior)."""
    low, high = stats.betabinom(size, hits + 0.5, runs - hits + 0.5).interval(1 - ALPHA)
    return size * hits / runs, low, high


def distance(ours: ArrayLike, theirs: ArrayLike) -> Any:
    """The Kolmogorov-Smirnov distance between two samples. `theirs` may have one in each row."""
    ours, theirs = np.sort(ours), np.sort(theirs)
    below, up_to = (ours.searchsorted(theirs, side) / len(ours) for side in ("left", "right"))
    steps = np.linspace(0, 1, theirs.shape[-1] + 1)
    return np.maximum(steps[1:] - up_to, below - steps[:-1]).max(axis=-1)


def drawn_studies(values: ArrayLike, size: int, *key: int) -> Array:
    """[study, run]: studies of that size, drawn from our runs. One key draws the same runs."""
    values = np.asarray(values, float)
    shares = stream(0, "studies", *key).random((STUDIES, size))
    return np.asarray(values[(shares * len(values)).astype(int)])


def distance_range(runs: int, size: int) -> tuple[float, float, float]:
    """The median distance between two samples of one distribution, and its 95% range."""
    null = stats.kstwo(round(runs * size / (runs + size)))
    return null.median(), 0.0, null.ppf(1 - ALPHA)


def factors_per_item(sizes: ArrayLike, values: ArrayLike) -> Array:
    """For each run (a row of `values`), the least-squares factor for each extra item."""
    slopes = np.polyfit(np.asarray(sizes, float), np.log(np.asarray(values, float)).T, 1)[0]
    return np.asarray(np.exp(slopes))


def detectable(values: ArrayLike) -> float:
    """The mean that a study with these values had a 33% chance of detecting (Simonsohn 2015)."""
    values = np.asarray(values, float)
    freedom = len(values) - 1
    critical = stats.t.ppf(1 - ALPHA / 2, freedom)
    shift = optimize.brentq(lambda at: stats.nct.sf(critical, freedom, at) - 1 / 3, 0, 10)
    return float(np.sign(values.mean()) * shift * stats.sem(values))


def runs_needed(p_value: float, runs: int, family: int) -> float:
    """About how many runs would decide a test four times in five, were the effect as it seems.

    NaN if no number would: the runs lean neither way, or a cap bars the verdict.
    """
    if not 0 < p_value < 1:
        return np.nan
    wanted = stats.norm.isf(ALPHA / 2 / family) + stats.norm.ppf(0.8)
    needed = max(runs * (wanted / stats.t.isf(p_value / 2, runs - 1)) ** 2, 1.5 * runs)
    return float(np.ceil(float(f"{needed:.2g}")))


def holm(p_values: ArrayLike) -> Array:
    """Holm's correction for multiple tests."""
    p_values = np.asarray(p_values, float)
    order, adjusted = np.argsort(p_values), np.empty(len(p_values))
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)
