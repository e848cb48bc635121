"""Where the list is of those turned away, the same counts are given as lenders read them."""

import re

import numpy as np
import pandas as pd
import pytest

from evaluation import evaluate
from evaluation.tasks import presentation_of
from evaluation.tasks.base.story import Story
from evaluation.tasks.binary import books
from evaluation.tasks.binary.charts import approvals as charts
from tests.files import predictions, view_of
from tests.loan_files import LENDING, MARGINS, applicants, as_a_lender_sees, profit

LOANS = applicants()
APPROVED, TODAY = LOANS.points > 589, LOANS.declined_today == 0
REPORT = evaluate(LOANS, threshold=589, **LENDING)


def side(rows):
    return {"rows": rows.sum(), "cases": LOANS.bad[rows].sum()}


def story(report, shared=False):
    view = report._view
    return (Story.to_share if shared else Story)(view, presentation_of(view, report._options)).in_full


def test_the_headline_counts_the_approved_against_today():
    rate, today = (round(100 * LOANS.bad[rows].mean()) for rows in (APPROVED, TODAY))
    assert REPORT.summary[0] == (
        f"Use the model: approve {APPROVED.sum()} of 1,500 applicants; {rate} in 100 of them defaulted, "
        f"against {today} today."
    )
    assert "Every applicant with a score above 589 is approved." in REPORT.summary


@pytest.mark.parametrize("money", [{}, {"payoff": MARGINS}])
def test_no_slide_of_the_meeting_speaks_of_a_list(money):
    for slide in story(REPORT.at(**money), shared=True).slides:
        if not slide.appendix and slide.key not in ("who", "limits", "gaps"):
            cells = slide.picture.table.spelled[0] if slide.picture else []
            said = " ".join([slide.headline, *slide.points, *cells])
            assert not re.search(r"\b(list|top|false alarms?|acting)\b", said, re.IGNORECASE), said


@pytest.mark.parametrize(("cut_off", "side"), [(589, "exceed"), (550, "be under")])
def test_the_break_even_is_against_todays_rule(cut_off, side):
    approved, good = LOANS.points > cut_off, 1 - LOANS.bad
    ratio = (good[TODAY].sum() - good[approved].sum()) / (LOANS.bad[TODAY].sum() - LOANS.bad[approved].sum())
    margin = f"{ratio:.1f} times the margin on one good applicant"
    said = f"To beat today's rule, the loss on one defaulter must {side} {margin}."
    assert said in REPORT.at(threshold=cut_off).summary


def test_the_swap_sets():
    assert REPORT.today["swap"] == {"model_only": side(TODAY & ~APPROVED), "today_only": side(APPROVED & ~TODAY)}
    untied = LOANS.assign(points=LOANS.points + np.arange(len(LOANS)) / 1e4)
    as_many = untied.points.rank(ascending=False) <= TODAY.sum()
    same = evaluate(untied, **LENDING).today["swap_at_same_rate"]
    assert same == {"model_only": side(TODAY & ~as_many), "today_only": side(as_many & ~TODAY)}


def test_a_swap_from_todays_cut_off_is_the_scores_between():
    swap = REPORT.at(today_threshold=600).today["swap"]
    assert swap == {"model_only": {"rows": 0, "cases": 0}, "today_only": side(APPROVED & (LOANS.points <= 600))}


def test_weights_count_as_repeated_rows():
    times = np.arange(len(LOANS)) % 3 + 1
    weighted, repeated = (
        evaluate(frame, threshold=589, **LENDING)
        for frame in (LOANS.assign(sample_weight=times), LOANS.loc[LOANS.index.repeat(times)])
    )
    assert weighted.today == repeated.today
    pd.testing.assert_frame_equal(weighted.bands, repeated.bands)


@pytest.mark.parametrize(
    "column",
    [
        {"approved_today": TODAY * 1},
        {"decision": np.where(TODAY, "Accept", "Reject")},
        {"status": np.where(TODAY, "funded", "closed")},
    ],
)
def test_todays_rule_may_mark_the_approved(column):
    frame = LOANS.drop(columns="declined_today").assign(**column)
    assert evaluate(frame, today=next(iter(column)), threshold=589, **LENDING).today == REPORT.today


def test_a_column_of_the_declined_is_enough_to_speak_so():
    assert evaluate(LOANS, lower_is_likelier=True).summary[0].startswith("Use the model: approve ")
    assert "approve" not in str(evaluate(LOANS, lower_is_likelier=True, list_is="picked"))


def test_bands_are_round_and_add_up_from_the_safest():
    bands = REPORT.bands
    edges = bands.low.dropna().to_numpy()[::-1]
    assert set(np.diff(edges)) == {20}
    assert not (edges % 20).any()
    expected = LOANS.groupby(pd.cut(LOANS.points, [0, *edges, 999], right=False)).bad.agg(["size", "sum"])[::-1]
    assert bands[["rows", "cases"]].to_numpy().tolist() == expected.to_numpy().tolist()
    assert bands[["cumulative_rows", "cumulative_cases"]].to_numpy().tolist() == expected.cumsum().to_numpy().tolist()
    names = [row[0] for row in charts.bands(REPORT._view).rows]
    assert (names[0], names[1], names[-1]) == ("680 or more", "660 to 679", f"Under {edges[0]:g}")


def test_small_chances_get_bands_that_widen():
    bands = evaluate(predictions(4000, rate=0.03)).bands
    assert bands.rows.max() < 0.3 * bands.rows.sum()
    assert {0.01, 0.02, 0.05, 0.1} <= set(bands.low)


def test_the_curve_passes_through_the_cut_off_and_marks_today():
    chart = charts.curve(REPORT._view)
    today, own = ((each.x, each.y) for each in chart.markers(REPORT._view))
    assert today == pytest.approx((TODAY.mean(), LOANS.bad[TODAY].mean()))
    assert own == pytest.approx((APPROVED.mean(), LOANS.bad[APPROVED].mean()))
    assert np.interp(own[0], chart.lines[0].x, chart.lines[0].y) == pytest.approx(own[1], abs=0.002)


def test_the_slider_asks_for_approvals():
    view = REPORT._view
    approved = REPORT.at(**view.ask("rest", int(APPROVED.sum()))[0])
    assert approved.confusion == REPORT.confusion
    cells = REPORT.at(**view.ask("bad_rate", 10)[0]).confusion
    allowed = [(LOANS.points > cut).sum() for cut in range(500, 700) if LOANS.bad[LOANS.points > cut].mean() <= 0.1]
    assert cells["fn"] + cells["tn"] == max(allowed)


def test_the_slider_runs_from_nobody_approved_to_everybody():
    view = REPORT._view
    approved = [float(view.at(stop).stop.boxes["rest"]) for stop in view.stops]
    assert (approved, approved[0], approved[-1]) == (sorted(approved), 0, len(LOANS))


def test_a_group_that_is_safer_than_its_points_is_not_said_to_score_too_high():
    frame = applicants(3000).assign(region=np.resize(["north", "south", "west"], 3000))
    frame = frame.assign(points=frame.points - 45 * (frame.region == "south"))
    said = {kind: str(evaluate(frame, list_is=kind, **LENDING)) for kind in ("turned-away", "picked")}
    assert "overstates the risk where region is “south”" in said["turned-away"]
    assert "scores too low where region is “south”" in said["picked"]


def test_an_edit_of_the_old_headline_still_applies():
    old = evaluate(LOANS, threshold=589, list_is="picked", **LENDING).summary[0]
    edited = REPORT.at(headlines={"recommendation": {"template": "Turn down {listed}", "original": old}})
    assert story(edited).slides[0].headline == f"Turn down {(~APPROVED).sum()}"


def test_shares_of_the_amount_are_saved(tmp_path):
    (saved := tmp_path / "saved.json").write_bytes(REPORT.at(payoff=MARGINS).settings())
    assert evaluate(LOANS, settings=saved).value["at_cut_off"] == pytest.approx(profit(LOANS, APPROVED))


def test_points_that_run_the_other_way_open_with_a_question():
    report = evaluate(LOANS.assign(old_points=LOANS.points + LOANS.amount // 200))
    assert report.summary[0] == "Are higher points safer?"
    assert dict(report._view.basis())["Cut-off"].startswith("None")
    assert "worse than chance" not in str(report) + " ".join(each.headline for each in story(report).slides)
    assert (report.decision["advice"], report.metrics["gini"] < 0) == ("hold", True)
    yes, no = (report.at(**report._view.ask(kind, 0)[0]) for kind in ("reverse", "as_it_runs"))
    assert [each.verdict for each in yes.models.values()] == ["better", "better"]
    assert no.decision["advice"] == "reject"


# Totals only


def test_a_report_gives_the_swap_sets_at_two_lists_only():
    shared = REPORT._view.for_sharing()
    tables = {str(charts.swap_set(shared.at(position)).spelled) for position in shared.stops}
    assert len(tables) == 1
    assert books.swaps(shared)[0].swap.today_only._asdict() == side(APPROVED & ~TODAY)


def test_a_report_leaves_out_a_swap_of_a_few_rows():
    stricter = ~APPROVED & (np.arange(len(LOANS)) % 2 == 0)
    frame = LOANS.assign(declined_today=(stricter | LOANS.index.isin(LOANS.index[APPROVED][:2])) * 1)
    view = view_of(frame, threshold=589, **LENDING)
    assert books.swaps(view)[0].swap.today_only.rows == 2
    assert books.swaps(view.for_sharing())[0] is None


def test_a_report_joins_bands_that_would_give_rows_away():
    view = view_of(LOANS[:120], **LENDING)
    assert min(each.rows for each in books.bands(view)) < 5
    shown = books.bands(view.for_sharing())
    assert all(each.rows >= 20 or (each.rows >= 5 and 0 < each.cases < each.rows) for each in shown)
    assert sum(each.rows for each in shown) == 120


# Those declined have no outcomes


@pytest.mark.parametrize("private", [0, 3])
@pytest.mark.parametrize("cut_off", [560, 589, 620])
def test_the_bounds_are_the_hidden_truth_at_its_best_and_worst(private, cut_off):
    frame = applicants(private=private)
    unseen = evaluate(as_a_lender_sees(frame), threshold=cut_off, payoff=MARGINS, **LENDING).unseen
    approved = frame.points > cut_off
    added = approved & (frame.declined_today == 1)
    good, bad = (frame.assign(bad=frame.bad.mask(added, outcome)) for outcome in (0, 1))
    assert (unseen["rows"], unseen["unlisted"]) == (frame.declined_today.sum(), added.sum())
    assert unseen["unlisted_rate"] == pytest.approx([good.bad[approved].mean(), bad.bad[approved].mean()])
    assert unseen["worth"] == pytest.approx([profit(bad, added), profit(good, added)])


@pytest.mark.parametrize("named", [True, False])
def test_no_claim_to_beat_a_rule_that_knows_more(named):
    frame = applicants(4000, private=3, declined=0.3)
    seen = as_a_lender_sees(frame).drop(columns=[] if named else "declined_today")
    report = evaluate(seen, payoff=MARGINS, **LENDING)
    assert profit(frame, frame.points > report.threshold) < profit(frame, frame.declined_today == 0)
    for each in (report, evaluate(seen, **LENDING)):
        assert (each.decision["advice"], each.decision["reasons"]) == ("hold", ["declined_unseen"])
        assert "declined_outcomes" in [finding.code for finding in each.findings]


def test_it_is_advised_where_it_wins_even_at_the_worst():
    frame = applicants(4000, declined=0.05)
    report = evaluate(as_a_lender_sees(frame), payoff=MARGINS, **LENDING)
    real = profit(frame, frame.points > report.threshold) - profit(frame, frame.declined_today == 0)
    assert report.decision["advice"] == "use"
    assert 0 < report.decision["gain"] <= real
    assert "allows for the worst" in report.summary[1]


def test_with_no_amounts_for_the_declined_there_is_no_bound():
    seen = as_a_lender_sees(applicants(4000, declined=0.1))
    report = evaluate(seen.assign(amount=seen.amount.where(seen.bad.notna())), payoff=MARGINS, **LENDING)
    assert (report.decision["advice"], report.decision["gain"], report.unseen["worth"]) == ("hold", None, None)
    assert "The model can be used on top of today's rule" in str(report)


def test_a_stricter_cut_off_on_todays_score_swaps_nobody_in():
    seen = LOANS.assign(bad=LOANS.bad.where(LOANS.points > 540)).drop(columns="declined_today")
    report = evaluate(seen, today_threshold=540, payoff=MARGINS, **LENDING)
    assert (report.decision["advice"], report.unseen["unlisted"]) == ("use", 0)


def test_blanks_that_fall_anywhere_are_not_the_declined():
    assert evaluate(LOANS.assign(bad=LOANS.bad.mask(LOANS.index % 7 == 0)), **LENDING).unseen is None


def test_a_looser_cut_off_that_rests_on_the_unseen_is_not_the_one_advised():
    seen = LOANS.assign(bad=LOANS.bad.where(LOANS.points > 560)).drop(columns="declined_today")
    report = evaluate(seen, today_threshold=560, threshold=530, **LENDING)
    assert report.unseen["unlisted"] == LOANS.points.between(531, 560).sum()
    assert not report._view.unseen.let_in(report._view.proposed.threshold)


def test_the_declined_written_down_as_bad_do_not_condemn_the_model():
    frame = LOANS.assign(bad=LOANS.bad.where(TODAY, 1))
    assert evaluate(frame, **LENDING).decision["reasons"] == ["declined_filled_in"]
    assert evaluate(frame, leak_checked=True, **LENDING).decision["advice"] == "reject"


def test_a_lender_is_never_told_that_approving_everybody_is_safe():
    frame = applicants(200).drop(columns="declined_today")
    report = evaluate(frame, payoff={"tn": 1, "fn": -0.5}, **LENDING)
    assert report.decision["advice"] != "use"
    assert "safe choice" not in str(report)


def test_the_declined_written_down_as_good_are_no_evidence():
    report = evaluate(LOANS.assign(bad=LOANS.bad * TODAY), payoff=MARGINS, **LENDING)
    assert (report.decision["advice"], report.decision["reasons"]) == ("hold", ["declined_filled_in"])
