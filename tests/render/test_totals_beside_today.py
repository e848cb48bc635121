"""Tries to work a row out from what a report says of today's method, a fixed guess or another model."""

import numpy as np
import pytest

from evaluation import InputError, evaluate
from tests.render.exported import shared_story, workbook
from tests.render.recipient import Recipient, isolated
from tests.render.test_totals_only import SALARIES, all_but, sorted_post, staff, tops
from tests.render.test_what_totals_hide import NO_SLIDES, forecasts, of_numbers


def too_high_and_low(reader):
    """The totals with the model, and then each way without it."""
    lines = [row for row in workbook(reader.report.export(".xlsx"))["Summary"].values if row[0]]
    return np.reshape([row[1] for row in lines if str(row[0]).startswith("Units too")], (-1, 2))


@pytest.mark.parametrize(("under_cost", "within"), [(3, 0.005), (500, 1)])
def test_the_cheapest_guess_is_not_one_rows_real_value(under_cost, within):
    frame = forecasts(67)
    reader = of_numbers(frame, over_cost=1, under_cost=under_cost)
    high, low = too_high_and_low(reader)[-1]
    guess = (high - low) / 67 + np.mean([row["Actual"] for row in reader.sheets["Deciles"]])
    own = np.quantile(frame.actual, under_cost / (1 + under_cost), method="inverted_cdf")
    assert guess == pytest.approx(own, rel=0.15)
    assert abs(guess - own) > within
    if under_cost == 3:
        assert high + 3 * low == pytest.approx(reader.report.value["no_model"], abs=0.05)


def test_todays_only_miss_on_one_side_is_hidden_though_the_model_was_close():
    def totals(miss):
        frame = forecasts(60).assign(current=lambda f: f.actual - 60 - f.index)
        frame.loc[7, ["predicted", "current", "actual"]] = 302, 340, 340 - miss
        return too_high_and_low(of_numbers(frame, today="current", over_cost=1, under_cost=1))[1].tolist()

    assert totals(37.21) == totals(39.5)


@pytest.mark.parametrize("role", ["today", "rival"])
@pytest.mark.parametrize("task", ["regression", "multiclass"])
def test_a_method_that_is_the_model_but_for_one_row_is_refused(task, role):
    frame = forecasts() if task == "regression" else sorted_post().drop(columns="confidence")
    name = "current" if role == "today" else "predicted_rival"
    frame[name] = frame.predicted.mask(frame.index == 7, 333 if task == "regression" else "parcel")
    report = evaluate(frame, task=task, **({"today": name} if role == "today" else {}))
    with pytest.raises(InputError, match=f"{name}.* away"):
        report.export(".html")


def test_the_gain_over_a_cut_off_that_is_held_to_the_limit_is_not_the_last_rows():
    frame = staff(2000)
    limit = int(next(row for row in range(150, 300) if frame.actual[row - 1] == 0))
    options = {"today_threshold": frame.score[600], "capacity": limit, **SALARIES}
    report = evaluate(frame, top=limit - 1, drop=all_but("recommendation", "value", "decision"), **options)
    assert report.to_dict()["decision"]["against"] == "today"
    assert "expected_gain" not in workbook(report.export(".xlsx")).defined_names
    assert shared_story(frame, top=limit, **options).view.shows_gain


@pytest.mark.parametrize("rank_by", ["score", "worth"])
@pytest.mark.parametrize("kind", ["one amount more", "steps and one row", "apart"])
def test_todays_list_and_the_models_leave_no_amount_over(kind, rank_by):
    frame = staff(1000, rate=0.4)
    order = (-frame.score * (frame.salary if rank_by == "worth" else 1)).argsort()
    frame = frame.iloc[order].reset_index(drop=True)
    cases = frame.index[(frame.actual == 1) & (frame.index >= 300)]
    frame.loc[cases[1:9], "salary"] *= rank_by == "worth"  # a zero would move them in that order
    picked = {
        "one amount more": frame.index <= cases[8 if rank_by == "score" else 0],
        "steps and one row": ((frame.index >= 100) & (frame.index < 300)) | (frame.index == cases[-1]),
        "apart": frame.index % 3 == 0,
    }[kind]
    options = {"today": "called", "top": 300, "rank_by": rank_by, **SALARIES}
    reader = Recipient(
        evaluate(frame.assign(called=np.where(picked, "yes", "no")), drop=all_but("recommendation"), **options)
    )
    is_shown, carries = (
        "Today's rule is left out" not in reader.page,
        ((frame.actual == 1) & (frame.salary > 0)).to_numpy(),
    )
    sets = [*tops(reader.data["control"]["values"], 1000), *[picked] * is_shown]
    assert isolated([each[carries] for each in sets]) == []
    assert is_shown or kind != "apart"


def test_the_cheapest_share_is_named_when_the_chosen_one_stands_in_for_it():
    frame, costs = sorted_post(1000), {"task": "multiclass", "mistake_cost": 10, "review_cost": 2}
    cheapest = int(evaluate(frame, **costs)._view.cells.listed)
    said = shared_story(frame, top=cheapest + 2, **costs).view.departures
    assert f"deciding {cheapest + 2} stands in for the suggested {cheapest}" in said


def test_a_months_gain_less_a_step_of_the_list_is_not_one_amount():
    """The scores fall from month to month, so March is the top step but for one row that has an amount."""
    frame = staff(1000, rate=0.5)
    cases = frame.index[frame.actual == 1]
    month = np.where(frame.index < 100, 3, 1 + frame.index % 2)
    month[frame.index[frame.actual == 0][60::4]] = 3
    month[cases[cases >= 100][0]] = 3
    month[cases[cases >= 500][::3]] = 3
    frame["scored_on"] = [f"2025-0{each}-01" for each in month]
    view = shared_story(frame, top=500, **SALARIES).view
    assert view.tracker.track.calendar.every == "month"
    months = [(month == code + 1) & (frame.index < 500) for code in view.tracker.shown]
    assert isolated([each[cases] for each in (*tops(view.counts.listed, 1000), *months)]) == []
    frame["scored_on"] = np.random.default_rng(0).permutation(frame.scored_on)
    assert len(shared_story(frame, top=500, **SALARIES).view.tracker.shown) == 3


def test_the_recent_gain_over_a_rule_that_now_follows_the_model_is_not_one_amount():
    frame = staff(6000, rate=0.3, strength=2).assign(month=lambda f: f.index % 6 + 1)
    late, rng = frame.month > 4, np.random.default_rng(0)
    shuffled = late & (rng.random(6000) < 0.3)
    frame.loc[shuffled, "actual"] = rng.permutation(frame.actual[shuffled])
    picked = np.where(late, frame.index < 1500, rng.random(6000) < 0.25)
    picked[frame.index[late & (frame.actual == 1)][0]] = False
    frame["scored_on"] = [f"2025-0{month}-{row % 28 + 1:02d}" for row, month in enumerate(frame.pop("month"))]
    options = SALARIES | {"action_cost": 11_000, "top": 1500, "today": "called"}
    report = evaluate(frame.assign(called=np.where(picked, "yes", "no")), drop=NO_SLIDES, **options)
    decision = report._view.decision
    assert (decision.against, decision.contest.is_recent) == ("today", True)
    assert "expected_gain" not in workbook(report.export(".xlsx")).defined_names
