"""The statistics, on synthetic data whose answer is known."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import rlsort
from rlsort.analysis import statistics
from rlsort.analysis.calibration import calibrate
from rlsort.analysis.colours import COLOUR, SPARE
from rlsort.analysis.fragility import Caveat, Elsewhere, with_caveats
from rlsort.analysis.paper import judge_published
from rlsort.analysis.statistics import Bootstrap, Effect
from rlsort.analysis.verdicts import Claim, effects, judge_claims, number
from rlsort.analysis.verdicts import tested_sizes as sizes_with_runs
from rlsort.studies.papers import PAPERS
from rlsort.studies.replication.answer import answer
from rlsort.studies.strategic import claims as strategic
from rlsort.studies.strategic.ablation import judge_ablation
from rlsort.studies.strategic.classical_counts import baselines
from rlsort.studies.strategic.exploration import where_exploration_decides
from rlsort.studies.strategic.numbers import sorting_numbers
from rlsort.studies.strategic.replicates import Replicates
from rlsort.studies.strategic.tables import table_5, table_5_in_swaps
from rlsort.studies.transfer import claims as transfer
from rlsort.studies.transfer import published
from rlsort.studies.transfer.against_paper import FADING, against_paper
from rlsort.studies.transfer.numbers import compare_numbers
from rlsort.studies.transfer.totals import ratio_of_totals, where_totals_differ

BOOTSTRAP = Bootstrap(seed=0, resamples=400)


def judge_transfer(pairs):
    return judge_claims(
        "transfer", transfer.CLAIMS, pairs, sizes_with_runs(pairs, "trial"), BOOTSTRAP
    )


def judge_strategic(runs):
    return judge_claims("strategic", strategic.CLAIMS, runs, {6, 7, 8}, BOOTSTRAP)


def verdicts(frame):
    return dict(zip(frame["claim"], frame["verdict"], strict=True))


def transfer_rows(rng, ratios, capacity=0.05, alike=1.0, noise=0.1, trials=30, growth=6):
    rows = pd.DataFrame([(n, t) for n in ratios for t in range(trials)], columns=["n", "trial"])

    def around(values):
        return values * rng.lognormal(0, noise, len(rows))

    rows["Trans_Tr_Steps"] = around(100.0 * growth ** rows["n"])
    rows["Ratio_Tr_Steps"] = around(rows["n"].map(ratios))
    rows["NonTrans_Tr_Steps"] = rows["Trans_Tr_Steps"] * rows["Ratio_Tr_Steps"]
    rows["Trans_Br_Capacity"], rows["Ratio_Br_Capacity"] = around(capacity), around(alike)
    return rows.assign(NonTrans_Br_Capacity=rows["Trans_Br_Capacity"] * rows["Ratio_Br_Capacity"])


def test_a_world_where_the_transfer_paper_is_right(rng):
    rows = transfer_rows(rng, {5: 6, 6: 2.5, 7: 1.5, 8: 1})
    assert set(judge_transfer(rows).query("test != ''")["verdict"]) == {"supported"}


def test_a_world_where_the_transfer_paper_is_wrong(rng):
    ratios = {5: 0.1, 6: 0.3, 7: 1, 8: 6}
    rows = transfer_rows(rng, ratios, capacity=0.2, alike=1.6, growth=0.1)
    assert set(judge_transfer(rows).query("test != ''")["verdict"]) == {"not supported"}


def test_noise_is_inconclusive_and_not_evidence_of_no_effect(rng):
    rows = transfer_rows(rng, dict.fromkeys(range(5, 9), 1), noise=0.8, trials=4)
    found = verdicts(judge_transfer(rows))
    names = "transfer_saves_episodes", "saving_shrinks_with_n", "large_ratios_only_at_5"
    assert {found[name] for name in names} == {"inconclusive"}


def test_no_verdict_on_sizes_that_were_not_run(rng):
    rows = transfer_rows(rng, {5: 2, 6: 2})
    tested = judge_transfer(rows).query("verdict != 'not tested'")
    assert verdicts(tested) == {"saves_at_small_n": "supported"}
    assert set(compare_numbers(rows, BOOTSTRAP).query("n == 8")["verdict"]) == {"not tested"}


def test_false_verdicts_are_rare_when_the_truth_is_on_the_edge(rng):
    edges = [BOOTSTRAP.mean(rng.normal(size=10), above=0) for _ in range(600)]
    assert 0.03 < np.mean([min(e.p_for, e.p_against) < 0.05 for e in edges]) < 0.075


def strategic_runs(rng, handicap, swaps, capped=0):
    """Delayed reward takes `handicap` ** (n - 5) times as much as immediate, of everything."""
    keys = [(n, w, r) for n in (6, 7, 8) for w in ("immediate", "delayed") for r in range(10)]
    rows = pd.DataFrame(keys, columns=["n", "reward", "replicate"])
    factor = np.where(rows["reward"] == "delayed", handicap ** (rows["n"] - 5.0), 1)
    for column, level in {
        "episodes": 100,
        "iteration": 9,
        "mean_swaps": swaps,
        "updates": swaps,
    }.items():
        rows[column] = level * factor * rng.lognormal(0, 0.02, len(rows))
    rows = rows.assign(max_swaps=50, failures=0, budget_hits=0, capped_lists=capped)
    counts = [
        (n, "quicksort", *c, 0) for n in (6, 7, 8) for c in (("comparisons", 20), ("swaps", 9))
    ]
    return Replicates(
        rows, rows, rows, pd.DataFrame(counts, columns=["n", "algorithm", "counted", "mean", "max"])
    )


@pytest.mark.parametrize(
    ("handicap", "swaps", "verdict"), [(1.2, 8.5, "supported"), (0.8, 60, "not supported")]
)
def test_worlds_where_the_strategic_paper_is_right_and_wrong(handicap, swaps, verdict, rng):
    found = judge_strategic(strategic_runs(rng, handicap, swaps))
    assert found["verdict"].tolist() == [verdict] * 7 + ["not tested"] * 3  # Two need controls.


def test_lists_left_unsorted_cannot_support_a_claim_about_sorting(rng):
    found = verdicts(judge_strategic(strategic_runs(rng, 1.2, 8.5, capped=1)))
    assert found["delayed_beats_quicksort"] == found["immediate_sorts_best"] == "inconclusive"
    assert found["immediate_trains_faster"] == "supported"


def test_the_ablation_credits_the_device_that_works(rng):
    swaps = {"relax_and_undo": 6, "no_undoing": 5, "no_relaxing": 12, "neither": 10}
    cells = {cell: strategic_runs(rng, 1, level) for cell, level in swaps.items()}
    runs = strategic_runs(rng, 1, 6)
    runs.cells = cells
    found = judge_ablation(runs, BOOTSTRAP).set_index("claim")
    assert found["effect"].tolist() == pytest.approx([0.6, 0.5, 1.2, 0.5, 1.2], rel=0.03)
    assert (found["verdict"] == "supported").tolist() == [True, True, False, True, False]


@pytest.mark.parametrize(
    ("printed", "exact", "verdict"),
    [
        (5, np.nan, "consistent"),
        (7, np.nan, "differs"),
        (5, 5.004, "consistent"),
        (5, 5.1, "erratum"),
    ],
)
def test_verdicts_on_numbers(printed, exact, verdict):
    assert number("study", "item", 5, printed, (5.2, 4, 6), exact=exact)["verdict"] == verdict


def test_the_published_rows_agree_with_themselves_but_for_the_erratum():
    rows = published.rows()
    assert rows.groupby("n").size().tolist() == [30] * 4
    ratios = rows["NonTrans_Tr_Steps"] / rows["Trans_Tr_Steps"]
    assert rows["Ratio_Tr_Steps"].tolist() == pytest.approx(ratios.tolist(), abs=0.0051)
    others = compare_numbers(rows, BOOTSTRAP).query("verdict != 'consistent'")
    assert others[["item", "n", "verdict"]].to_numpy().tolist() == [
        ["table5.Ratio_Tr_Steps", 6, "erratum"],
    ]


def skewed(rng, size):
    return rng.lognormal(0.3, 0.8, size)  # Like the ratios of episodes.


def range_of(statistic, runs):
    return lambda rng: (
        BOOTSTRAP.study_range(skewed(rng, runs), statistic, 30),
        statistic(skewed(rng, 30)),
    )


COVERAGE = {
    "geometric mean of 30": lambda r: (BOOTSTRAP.geometric_mean(skewed(r, 30)), np.exp(0.3)),
    "geometric mean of 10": lambda r: (BOOTSTRAP.geometric_mean(skewed(r, 10)), np.exp(0.3)),
    "geometric mean of 3": lambda r: (BOOTSTRAP.geometric_mean(skewed(r, 3)), np.exp(0.3)),
    "mean of a new study": range_of(np.mean, 30),
    "mean of a new study, from 200": range_of(np.mean, 200),
    "median of a new study": range_of(np.median, 30),
    "one more run": lambda r: (statistics.run_range(skewed(r, 10)), skewed(r, 1)[0]),
}
DISCRETE = {
    "one more count": lambda r: (
        statistics.run_range(r.binomial(40, 0.3, 10), whole=True),
        r.binomial(40, 0.3),
    ),
    "hits": lambda r: (statistics.count_range(r.binomial(30, 0.2), 30, 30), r.binomial(30, 0.2)),
    "distance": lambda r: (
        statistics.distance_range(30, 30),
        statistics.distance(skewed(r, 30), skewed(r, 30)),
    ),
}


@pytest.mark.parametrize("kind", COVERAGE | DISCRETE)
def test_intervals_cover_at_about_95_percent(kind, rng):
    trials = [(COVERAGE | DISCRETE)[kind](rng) for _ in range(800)]
    covered = np.mean([found[1] <= truth <= found[2] for found, truth in trials])
    assert 0.92 <= covered <= (0.99 if kind in DISCRETE else 0.975)  # Whole numbers round outwards.


def test_holm_by_hand():
    assert statistics.holm([0.04, 0.01, 0.03, 0.5]) == pytest.approx([0.09, 0.04, 0.09, 0.5])


def judged(*claims):
    """Each claim is a list of its parts' p-values, for and against."""
    made = [
        Claim(
            str(k),
            "",
            "",
            "",
            (),
            (),
            lambda *_, parts=parts: {str(i): Effect(0, 0, 0, *p) for i, p in enumerate(parts)},
        )
        for k, parts in enumerate(claims)
    ]
    return judge_claims("study", made, None, set(), None)["verdict"].tolist()


def test_verdicts_are_corrected_for_the_number_of_claims():
    assert judged([(0.03, 1)]) == ["supported"]
    assert judged([(0.03, 1)], [(0.04, 1)]) == ["inconclusive"] * 2
    assert judged([(0.02, 1)], [(1, 0.04)]) == ["supported", "not supported"]


def test_every_part_must_hold_and_one_can_refute():
    assert judged([(0.001, 1), (0.5, 1)]) == ["inconclusive"]
    assert judged([(0.001, 1), (1, 0.02)]) == ["not supported"]
    assert judged([(0.001, 1), (1, 0.03)]) == ["inconclusive"]  # Bonferroni, over two parts.


@pytest.mark.parametrize(
    ("effect", "noise", "verdict", "by_margin"),
    [
        (1.0, 0.01, "not supported", True),
        (1.02, 0.01, "supported", False),  # Small, but shown to exist.
        (0.9, 0.01, "not supported", False),
        (1.0, 0.5, "inconclusive", False),
    ],
)
def test_an_effect_within_the_margin_of_nothing_is_a_decision(effect, noise, verdict, by_margin):
    ratios = effect * np.exp(noise * np.tile([-1, 1], 15))
    claim = Claim("", "", "", "", (1, np.inf), (), lambda *_: {"": BOOTSTRAP.more(ratios)})
    (found,) = judge_claims("study", [claim], None, set(), None).to_dict("records")
    assert (found["verdict"], bool(found["note"])) == (verdict, by_margin)


def test_the_margin_is_5_percent():
    wobble = np.exp(0.1 * np.tile([-1, 1], 15))
    assert BOOTSTRAP.more(1.05 * wobble).p_negligible == pytest.approx(1)
    assert BOOTSTRAP.less(wobble / 1.05).p_negligible == pytest.approx(1)
    expected = stats.ttest_1samp(np.log(wobble), np.log(1.05)).pvalue
    assert BOOTSTRAP.more(wobble).p_negligible == pytest.approx(expected)


def test_the_published_shares_by_counting():
    rows = published.rows()
    assert transfer.large_at_5(rows).mean() == pytest.approx(9 / 30 - 1 / 90)
    assert transfer.share_alike(rows).mean() == pytest.approx(93 / 120)


def test_the_detectable_effect_is_found_a_third_of_the_time(rng):
    values = rng.normal(-1, 2, 30)
    studies = rng.normal(statistics.detectable(values), values.std(ddof=1), (4000, 30))
    found = stats.ttest_1samp(studies, 0, axis=1, alternative="less").pvalue < 0.025
    assert found.mean() == pytest.approx(1 / 3, abs=0.025)


def test_rows_agree_with_themselves_and_differ_from_a_flat_saving(rng):
    assert set(against_paper(published.rows(), BOOTSTRAP)["verdict"]) == {"consistent"}
    flat = transfer_rows(rng, dict.fromkeys(range(5, 9), 1.5), trials=200)
    found = against_paper(flat, BOOTSTRAP).set_index("measure")
    assert found["verdict"][["Saving at n = 5", "Saving at n = 8"]].tolist() == [
        "differs",
        "consistent",
    ]
    assert (
        found["p_below_detectable"][FADING] < 0.001 < found["p_below_detectable"]["Saving at n = 8"]
    )


def test_a_note_says_where_totals_give_another_verdict(rng):
    rows = transfer_rows(rng, {5: 2, 6: 2.5, 7: 3, 8: 6}, noise=0.01, trials=60)
    costly = (rows["n"] == 8) & (rows["trial"] % 4 == 0)  # Alike in both arms, and huge.
    rows.loc[costly, ["NonTrans_Tr_Steps", "Trans_Tr_Steps", "Ratio_Tr_Steps"]] = [1e13, 1e13, 1]
    totals = rows.groupby("n").sum().eval("NonTrans_Tr_Steps / Trans_Tr_Steps")
    assert ratio_of_totals(rows, (8,), BOOTSTRAP)[0] == pytest.approx(totals[8])
    caveats = where_totals_differ(rows, judge_transfer(rows), BOOTSTRAP)
    assert [(c.claim, c.verdict) for c in caveats] == [("saving_shrinks_with_n", "supported")]


def test_a_note_says_where_exploration_decides(rng):
    runs, less = strategic_runs(rng, 1.2, 11), strategic_runs(rng, 1.2, 9).sweeps
    judged = judge_strategic(runs)
    less = less.assign(greedy_probability=0.95)
    (caveat,) = where_exploration_decides(runs, less, judged, BOOTSTRAP)
    assert (caveat.claim, caveat.verdict) == ("under_half_of_quicksort", "supported")
    assert "at 5%" in caveat.note


def test_swaps_over_capped_lists_are_marked_and_judge_no_number(rng):
    runs = strategic_runs(rng, 1, 0.999, capped=7)
    runs.iterations = runs.iterations.assign(successes=40)
    runs.baselines = pd.concat(map(pd.DataFrame, map(baselines, (6, 7, 8))))
    for table in (table_5(runs), table_5_in_swaps(runs)):
        marked = table["Method"].str.contains("70 lists were capped")
        assert marked.tolist() == table["Method"].str.contains("reward").tolist()
    means = [row for row in sorting_numbers(runs) if row["item"].endswith("ed.mean")]
    assert {row["verdict"] for row in means} == {"not tested"}


def test_the_opening_sentences_follow_the_verdicts(rng):
    rows = transfer_rows(rng, {5: 1.5, 6: 2, 7: 2.5, 8: 3}, noise=0.01)
    caveat = Caveat("saving_shrinks_with_n", "the fitted reading", "supported")
    claims = with_caveats(judge_transfer(rows), [caveat], Elsewhere())
    saves, fades, _ = answer(claims, pd.DataFrame(effects(transfer.CLAIMS, claims, "")))
    assert saves.startswith("Transfer helps") and "needs 2.1" in saves
    assert "fragile" not in saves
    assert fades.endswith("does not. That verdict is fragile: it changes with the fitted reading.")


def test_only_an_opposite_verdict_or_another_seeds_makes_one_fragile():
    judged = pd.DataFrame({"claim": [*"abcd"], "verdict": "supported", "note": ""})
    readings = {"a": {"x": "inconclusive"}, "b": {"x": "supported", "y": "not supported"}}
    other = Elsewhere(readings=readings, fresh_seed={"a": "supported", "c": "inconclusive"})
    caveats = [
        Caveat("a", "totals", "inconclusive", "Mind."),
        Caveat("d", "totals", "not supported"),
    ]
    marked = with_caveats(judged, caveats, other)
    assert marked["reversed_by"].tolist() == ["", "the reading y", "another seed", "totals"]
    assert marked["fragile"].tolist() == [False, True, True, True]
    assert marked["note"][0] == "Mind."


def test_a_size_that_pooling_hides_gets_its_own_verdict(rng):
    judged = judge_transfer(transfer_rows(rng, {5: 3, 6: 3, 7: 3, 8: 0.7})).set_index("claim")
    assert judged["verdict"]["transfer_saves_episodes"] == "supported"
    assert "n = 7: supported" in judged["by_n"]["transfer_saves_episodes"]
    assert "n = 8: not supported" in judged["by_n"]["transfer_saves_episodes"]
    assert judged["by_n"]["capacities_alike"] == ""


def test_each_reward_meets_its_own_control_and_each_size_weighs_alike(rng):
    runs = strategic_runs(rng, 1, 6)
    runs.cells = {"relax_and_undo": strategic_runs(rng, 1, 6)}
    for reward, level in (("delayed", 12), ("immediate", 8)):
        runs.cells[f"fixed_bound_for_{reward}"] = strategic_runs(rng, 1, level)
    for cell in runs.cells.values():  # Fewer replicates above n = 6.
        cell.replicates = cell.replicates.query("n == 6 or replicate < 3").copy()
    runs.cells["relax_and_undo"].replicates.loc[6, "updates"] = 6 * 27
    judged = judge_strategic(runs).set_index("claim")
    sorting, cost = (judged["parts"][k] for k in ("design_helps", "design_shortens_training"))
    assert [part.estimate for part in sorting.values()] == pytest.approx([0.5, 0.75], rel=0.03)
    assert [part.estimate for part in cost.values()] == pytest.approx([1.5, 2.25], rel=0.03)
    assert judged["verdict"]["design_shortens_training"] == "not supported"


def test_each_claim_has_a_section_and_the_authors_rows_pass_all_but_one_test():
    counts = {"baselines": pd.concat(pd.DataFrame(baselines(n, ["quicksort"])) for n in (6, 7, 8))}
    theirs = pd.concat(judge_published(p, counts, BOOTSTRAP, "any") for p in PAPERS.values())
    assert theirs["section"].str.contains("§").all()
    assert set(theirs["restates"]) - {""} <= set(theirs.query("restates == ''")["claim"])
    failed = theirs[~theirs["verdict"].isin(["supported", "holds in their one run", "not tested"])]
    assert failed[["claim", "part"]].to_numpy().tolist() == [["under_half_of_quicksort", "n = 8"]]
    assert failed["effect"].item() == pytest.approx(9.18 / 16.921, abs=1e-4)


def test_the_distance_is_scipys_even_with_ties(rng):
    ours, studies = rng.integers(20, size=100), rng.integers(25, size=(5, 30))
    expected = [stats.ks_2samp(ours, study).statistic for study in studies]
    assert statistics.distance(ours, studies) == pytest.approx(expected)


def test_calibration_accepts_the_authors_own_rows_as_a_model_and_rejects_another(rng):
    def scored(rows):
        numbers = compare_numbers(rows, BOOTSTRAP)
        return calibrate(numbers, numbers.assign(verdict="differs"))

    every, unused = scored(published.rows())
    assert (every["numbers"], every["consistent"], every["verdict"]) == (56, 56, "not rejected")
    assert (unused["numbers"], every["wrong_consistent"]) == (6, 0)
    other, _ = scored(transfer_rows(rng, dict.fromkeys(range(5, 9), 1.5), trials=300))
    assert other["verdict"] == "rejected" and 52 <= other["correct_median"] <= 56


def test_the_library_loads_the_authors_rows():
    rows = rlsort.published()
    assert rows["transfer"].query("n == 8 and trial == 0")["NonTrans_Tr_Steps"].item() == 82101
    strategic = rows["strategic"].query("n == 8 and method == 'delayed'").set_index("measure")
    assert strategic["value"][["episodes", "max", "mean"]].tolist() == [5919.4, 126.38, 11.88]
    assert strategic["value"]["failures"].tolist() == [28, 21, 15, 11, 4, 3, 0]


def test_no_two_meanings_share_a_colour():
    assert len({*COLOUR.values(), *SPARE}) == len(COLOUR) + len(SPARE)


def test_the_authors_rows_keep_their_own_spread_in_the_comparison(rng):
    ours = transfer_rows(rng, dict.fromkeys(range(5, 9), 1.5), trials=200)
    a, b = (np.log(rows.query("n == 7")["Ratio_Tr_Steps"]) for rows in (ours, published.rows()))
    z = (a.mean() - b.mean()) / np.hypot(a.sem(), b.sem())
    found = against_paper(ours, BOOTSTRAP).set_index("measure")["p_value"]["Saving at n = 7"]
    assert found == pytest.approx(2 * stats.t.sf(abs(z), 29), abs=0.01)


def test_capacity_is_small_only_if_both_arms_are(rng):
    rows = transfer_rows(rng, dict.fromkeys(range(5, 9), 1), capacity=0.05, alike=3)
    assert verdicts(judge_transfer(rows))["capacity_small"] == "not supported"


def test_lists_that_met_the_episode_budget_cannot_refute_a_claim_about_episodes(rng):
    runs = strategic_runs(rng, 0.8, 8.5)
    runs.episodes = runs.episodes.assign(budget_hits=runs.episodes["reward"] == "delayed")
    found = verdicts(judge_strategic(runs))
    assert found["immediate_trains_faster"] == found["advantage_grows_with_n"] == "inconclusive"
