"""Gaps between groups of people: the figures, the finding, and what a report may show of them."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from fairlearn.metrics import MetricFrame, false_negative_rate, false_positive_rate, selection_rate
from scipy.optimize import brentq
from scipy.stats import binomtest

from benchmarks.gaps import SETTINGS, rates
from evaluation import InputError, evaluate
from evaluation.tasks.binary.task import Binary
from tests.people_files import all_but, applicants, finding
from tests.render.recipient import Recipient, isolated

METRICS = {"listed": selection_rate, "missed": false_negative_rate, "wrongly_listed": false_positive_rate}


@pytest.mark.parametrize("how", ["plain", "weighted", "base rate", "reversed"])
def test_the_rates_are_fairlearns_at_every_stop(how):
    rng, frame = np.random.default_rng(1), applicants(800)
    frame["ethnicity"] = rng.choice(list("ABC"), len(frame), p=[0.2, 0.5, 0.3])
    weights, options, sign = np.ones(len(frame)), {}, -1 if how == "reversed" else 1
    if how == "weighted":
        weights = frame["sample_weight"] = rng.lognormal(0, 0.5, len(frame))
    if how == "base rate":
        options, weights = (
            {"base_rate": 0.05},
            np.where(frame.actual, 0.05 / frame.actual.mean(), 0.95 / (1 - frame.actual.mean())),
        )
    report = evaluate(frame.assign(score=sign * frame.score), lower_is_likelier=sign < 0, **options)
    for threshold in (0.1, 0.2, frame.score[7], 0.45, 0.6):  # enough for both ways of counting
        gaps = report.at(threshold=sign * threshold).gaps
        for column, largest in (("sex", "male"), ("ethnicity", "B")):
            found = gaps[gaps.column == column].set_index("group").sort_index()
            expected = MetricFrame(
                metrics=METRICS,
                y_true=frame.actual,
                y_pred=(frame.score >= threshold) * 1,
                sensitive_features=frame[column],
                sample_params={name: {"sample_weight": weights} for name in METRICS},
            ).by_group
            assert set(found.reference) == {largest}
            for name in METRICS:
                assert found[f"{name}.rate"].tolist() == pytest.approx(expected[name].tolist())
                assert found[f"{name}.ratio"].tolist() == pytest.approx(
                    (expected[name] / expected[name][largest]).tolist()
                )


def of_counts(**groups):
    """Each group's found, false alarms, missed and left alone, as counted lines."""
    kinds = (1, 1), (1, 0), (0, 1), (0, 0)
    lines = [
        (name, *kind, rows) for name, cells in groups.items() for kind, rows in zip(kinds, cells, strict=True) if rows
    ]
    return pd.DataFrame(lines, columns=["ethnicity", "predicted", "actual", "rows"])


def test_the_ratios_range_is_where_the_two_wilson_ranges_just_reach():
    gaps = evaluate(of_counts(A=(60, 90, 50, 300), B=(30, 25, 10, 45)), count="rows").gaps.set_index("group")
    (own, theirs), (one, two) = (
        (0.5, 0.3),
        (binomtest(*each).proportion_ci(method="wilson") for each in ((55, 110), (150, 500))),
    )
    low = brentq(lambda r: own - r * theirs - np.hypot(own - one.low, r * (two.high - theirs)), 0.1, 10)
    high = brentq(lambda r: own - r * theirs + np.hypot(one.high - own, r * (theirs - two.low)), 0.1, 10)
    assert gaps["listed.interval"]["B"] == pytest.approx([low, high])
    assert gaps["listed.rate_interval"]["B"] == pytest.approx(list(one))
    assert (gaps.rows["B"], gaps.base_rate["B"]) == (110, pytest.approx(40 / 110))


@pytest.mark.parametrize(
    ("smaller", "is_sure", "is_gap"),
    [
        ((2200, 2200, 1800, 13_800), True, False),  # sure, and too small to matter
        ((4, 4, 1, 11), False, False),  # large, and could be luck
        ((4, 4, 0, 0), False, False),  # too few
        ((150, 150, 50, 650), True, True),
    ],
)
def test_a_gap_is_both_beyond_luck_and_large(smaller, is_sure, is_gap):
    report = evaluate(of_counts(A=(5000, 5000, 5000, 35_000), B=smaller), count="rows")
    assert report.gaps["listed.beyond_chance"].any() == is_sure
    assert bool(finding(report)) == is_gap


def test_it_counts_too_if_half_as_many_are_left_off_the_list():
    report = evaluate(of_counts(A=(3000, 6600, 125, 275), B=(1500, 3400, 30, 70)), count="rows")
    assert "are left off the list 2 times in 100, against 4 for “A”" in finding(report)


def test_a_largest_group_with_nobody_listed_leaves_valid_json():
    data = evaluate(of_counts(A=(0, 0, 50, 300), B=(30, 25, 10, 45)), count="rows").to_dict()
    listed = json.loads(json.dumps(data, allow_nan=False))["models"][0]["gaps"][0]["groups"][1]["listed"]
    assert (listed["ratio"], listed["interval"][1], listed["beyond_chance"]) == (None, None, True)


def test_one_persons_many_rows_are_no_more_evidence_than_one():
    frame = applicants(150, shift=0.5, seed=3).assign(customer_id=range(150))
    once, copied = evaluate(frame, threshold=0.3), pd.concat([frame] * 12, ignore_index=True)
    assert finding(evaluate(copied, threshold=0.3, cluster=""))
    repeated = evaluate(copied, threshold=0.3, cluster="customer_id")
    assert finding(once) is finding(repeated) is None
    assert repeated.gaps["listed.interval"][1] == pytest.approx(once.gaps["listed.interval"][1], rel=0.05)


def test_alike_groups_are_seldom_called_uneven_and_a_real_gap_is_found():
    assert rates(SETTINGS["Six alike, of 100 each"], 100)[0] <= 0.07
    assert rates(SETTINGS["Listed twice as often, 100 beside 400"], 100)[0] >= 0.85


def test_the_unknowns_are_shown_but_are_never_the_largest_group():
    frame = applicants().assign(sex=lambda f: f.sex.mask(f.index % 5 < 2, "").mask(f.index % 5 == 2, "not stated"))
    report = evaluate(frame, threshold=0.3)
    unknown = report.gaps.set_index("group").loc["(unknown)"]
    share = (frame.score[frame.index % 5 < 3] >= 0.3).mean()
    assert (unknown.reference, unknown.rows, unknown["listed.rate"]) == ("male", 900, pytest.approx(share))
    assert f"Sex is not known for 60 in 100 rows. Of those, {100 * share:.0f} in 100 are listed." in " ".join(
        report.summary
    )


def test_columns_can_be_added_and_taken_away(tmp_path):
    frame = applicants().assign(postcode=lambda f: np.where(f.sex == "male", "N1", "E8"), row_id=range(1500))
    report = evaluate(frame)
    assert set(report.gaps.column) == {"sex"}
    assert "Rows where postcode is “E8” are listed" in finding(report.at(protected="postcode"))
    assert report.at(protected="").gaps.empty
    assert finding(report.at(protected="")) is None
    with pytest.raises(InputError, match="identifies rows") as refusal:
        report.at(protected="row_id")
    assert refusal.value.setting == "protected"
    (saved := tmp_path / "saved.json").write_bytes(report.at(protected=["postcode", "sex"]).settings())
    later = evaluate(frame.drop(columns="postcode"), settings=saved)
    assert {"settings_column_gone", "uneven_impact"} <= {each.code for each in later.findings}


@pytest.mark.parametrize(
    ("options", "opening"),
    [
        ({}, "Women are listed"),
        ({"words": "sales-leads"}, "Among buyers, women are missed"),
        ({"words": "sales-leads", "being_listed": "harms"}, "Among non-buyers, women are listed"),
        ({"words": "credit"}, "Among good applicants, women are declined"),
        ({"words": "fraud"}, "Among non-frauds, transactions of women are listed"),
    ],
)
def test_the_error_that_hurts_leads(options, opening):
    sentences = evaluate(applicants(3000), **options).summary
    assert next(each for each in sentences if "women" in each.lower()).startswith(opening)
    assert not re.search(r"fair|bias|complian|discriminat", " ".join(sentences))


def test_lenders_hear_of_those_approved():
    frame = applicants()
    women, men = (frame.score < 0.3).groupby(frame.sex).mean() * 100
    said = finding(evaluate(frame, threshold=0.3, words="credit"))
    assert said.startswith(f"Women are approved {women:.0f} times in 100, against {men:.0f} for men.")


@pytest.mark.parametrize("top", [400, 0])
def test_no_all_clear_is_given_over_a_gap_even_with_the_slider_off_the_advised_list(top):
    page = Recipient(evaluate(applicants(), top=top, drop=all_but("limits"))).page
    assert "but there is a gap between groups of people" in page
    assert "Women are listed" in page
    alike = Recipient(evaluate(applicants(shift=0, seed=1), top=top, drop=all_but("limits", "gaps"))).page
    assert "no check raised a warning" in alike
    assert "omen" not in alike


def test_the_web_page_gives_a_groups_figures_at_one_list_only():
    reader = Recipient(evaluate(applicants(600), top=150, drop=all_but("limits", "gaps")))
    about_women = {
        each
        for text in reader.every_stop
        for each in re.findall(r"Women are listed [^.]*\.|On the list \d+% \d+%", text)
    }
    with_figures = {re.sub(r" \(.*\)", "", each) for each in about_women if re.search(r"\d", each)}
    assert len(with_figures) == 2  # the sentence, and the table's row
    assert "Women are listed more often than men." in about_women
    assert any("stay those of the list of 150" in text for text in reader.every_stop)


def test_the_workbook_gives_no_row_away_by_subtraction():
    frame = applicants(900).assign(gender=lambda f: f.sex, religion=lambda f: np.resize(["a", "b", "c"], len(f)))
    frame.loc[(frame.sex == "male").idxmax(), "gender"] = "female"
    frame.loc[5, "religion"] = "only one"
    sheets = Recipient(evaluate(frame, threshold=0.3, drop=Binary.slide_keys())).sheets
    shown = [row for row in sheets["Gaps"] if row["On the list"] is not None]
    shown += [row for row in sheets["Segments"] if row["False alarms"] is not None]
    listed = frame.score >= 0.3
    sets = [(frame[row["Column"]] == row["Group"]) & side for row in shown for side in (listed, ~listed)]
    assert isolated([*sets, listed, ~listed]) == []
    assert "only one" not in str(sheets["Gaps"])
    women = next(row for row in shown if row["Group"] == "female")
    assert women["On the list"] == pytest.approx(listed[frame[women["Column"]] == "female"].mean())


def test_it_says_which_columns_show_no_gap_and_whom_it_counts():
    frame = applicants().assign(religion=lambda f: np.resize(["a", "b"], len(f)))
    known_only = "This counts only the rows whose outcome is known."
    whole, part = (
        evaluate(each).summary for each in (frame, frame.assign(actual=frame.actual.mask(frame.index < 300)))
    )
    assert "No gap by religion is both large and beyond luck." in whole
    assert (known_only in whole, known_only in part) == (False, True)


def test_the_outcome_is_no_group_of_people():
    with pytest.raises(InputError, match="is the outcome"):
        evaluate(applicants(), protected="actual")


@pytest.mark.parametrize("options", [{}, {"top": 0}, {"top": "100%"}, {"words": "credit", "volume": 100}])
@pytest.mark.parametrize(
    "change",
    [
        lambda f: f.assign(sex="male"),
        lambda f: f.assign(sex="unknown"),
        lambda f: f.assign(actual=f.actual * (f.sex == "male")),
        lambda f: f.assign(predicted=(f.score > 0.3) * 1).drop(columns="score"),
    ],
)
def test_lopsided_files_give_sentences_without_holes(change, options):
    report = evaluate(change(applicants(400)), **options)
    json.dumps(report.to_dict(), allow_nan=False)
    said = " ".join([*report.summary, str(Recipient(report).sheets.get("Gaps", "")).replace("None", "")])
    assert not re.search(r"\bnan\b|\binf\b|None", said)
