"""The progress bar's estimate, on a made-up clock."""

import pytest

from rlsort.pipeline.time_left import Expected, TimeLeft


def test_it_weighs_jobs_by_their_cost_and_learns_each_kinds_pace():
    jobs = {f"sweep{k}": Expected(100, "sweeping") for k in range(4)}
    time = TimeLeft(jobs | {f"train{k}": Expected(50, "training") for k in range(6)})
    assert time.at(0, 2) == (0, 350)
    time.took = {"sweep0": 300, "train0": 50}  # Sweeps are three times slower than expected.
    time.began = {"sweep1": 300}
    share, left = time.at(400, 2)
    assert left == pytest.approx((200 + 2 * 300 + 5 * 50) / 2, rel=0.02)
    assert share == pytest.approx(450 / 1500, rel=0.02)


def test_one_short_job_that_had_to_compile_sets_no_pace():
    time = TimeLeft({str(k): Expected(100 if k else 0.1, "training") for k in range(21)})
    time.took = {"0": 3}
    assert 1000 < time.at(3, 2)[1] < 2000  # At its pace, they would take 30,000 s.


def test_one_long_job_cannot_be_shared_and_an_overdue_one_is_not_done():
    time = TimeLeft({"long": Expected(100, "training"), "short": Expected(1, "training")})
    assert time.at(0, 8)[1] == 100
    time.began["long"] = 0
    share, left = time.at(500, 8)
    assert share < 1 and left == 50
