import numpy as np
import pandas as pd
import pytest

from evaluation import evaluate
from evaluation.errors import InputError

from ..dated_files import months, other_task


def starts(frame, **options):
    return [each["start"] for each in evaluate(frame, **options).to_dict()["models"][0]["periods"]]


FRAME = months((1, 1, 1, 1, 1), rows=60)
FIVE = [f"2026-0{month}-01" for month in range(1, 6)]


@pytest.mark.parametrize("name", ["date", "ScoreDate", "as_of", "snapshot_month", "transaction_date", "Datum"])
def test_the_date_of_scoring_is_recognised(name):
    assert starts(FRAME.rename(columns={"scored_on": name})) == FIVE


@pytest.mark.parametrize(
    "name", ["joined", "birth_date", "dob", "last_order_date", "start_date", "created_at", "end_date"]
)
def test_a_date_that_describes_the_row_is_not(name):
    frame = FRAME.rename(columns={"scored_on": name})
    assert starts(frame) == []
    assert starts(frame, date=name) == FIVE


def test_the_plainest_name_wins_and_an_empty_value_turns_it_off():
    frame = FRAME.assign(date=pd.Timestamp("2020-01-01") + pd.to_timedelta(np.arange(300), unit="D")).iloc[:, ::-1]
    assert starts(frame) == FIVE
    assert starts(frame, date="") == []


def test_a_date_that_only_the_cases_have_is_that_of_the_outcome():
    assert starts(FRAME.assign(scored_on=FRAME.scored_on.where(FRAME.churned == 1))) == []


def test_dates_of_the_items_in_a_list_are_not_those_of_scoring():
    frame = other_task("ranking", False, rows=10)
    assert starts(frame.assign(date=np.random.default_rng(0).permutation(frame.date))) == []


@pytest.mark.parametrize(
    "spelling",
    ["%d/%m/%Y", "%m/%d/%Y 11:30 PM", "%Y-%m-%dT23:59:00-05:00", "%d %b %Y", "%Y%m%d", "%Y%m", "%Y-%m", "%b %Y"],
)
def test_any_spelling_gives_the_same_periods(spelling, tmp_path):
    FRAME.assign(scored_on=FRAME.scored_on.dt.strftime(spelling)).rename(columns={"scored_on": "date"}).to_csv(
        tmp_path / "a.csv", index=False
    )
    assert evaluate(tmp_path / "a.csv").periods.equals(evaluate(FRAME).periods)


def test_quarters_and_weeks_by_their_codes():
    assert starts(FRAME.assign(scored_on=np.repeat(["2025-Q4", "Q1 2026"], 150)), date="scored_on") == [
        "2025-10-01",
        "2026-01-01",
    ]
    assert starts(FRAME.assign(scored_on=np.repeat(["2026-W01", "2026-W02"], 150)), date="scored_on") == [
        "2025-12-29",
        "2026-01-05",
    ]


@pytest.mark.parametrize(
    ("frame", "options", "setting"),
    [
        (FRAME.assign(scored_on=FRAME.scored_on.dt.strftime("01/%m/%Y")), {}, "date_order"),
        (FRAME.drop(columns="scored_on"), {"every": "month"}, "date"),
        (FRAME.assign(region="north"), {"date": "region"}, "date"),
        (FRAME, {"every": "fortnight"}, "every"),
        (FRAME, {"every": "year", "deck": "review"}, "deck"),
    ],
)
def test_what_cannot_be_read_is_asked_about(frame, options, setting):
    with pytest.raises(InputError) as refusal:
        evaluate(frame, **options)
    assert refusal.value.setting == setting


def rows_and_warning(frame, **options):
    result = evaluate(frame, **options).to_dict()
    codes = {each["code"] for each in result["findings"]} & {"rows_excluded", "unmatched_rows"}
    return [result["rows"][key] for key in ("used", "excluded", "pending", "early")], bool(codes)


def test_outcomes_that_are_not_in_yet_are_pending_and_no_fault():
    frame = months((1,) * 5, rows=200, open_months=1).assign(customer_id=np.arange(1000) * 37 + 5)
    assert rows_and_warning(frame) == ([800, 0, 200, 0], False)
    truth = frame[["customer_id", "churned"]].dropna()
    assert rows_and_warning(frame.drop(columns="churned"), truth=truth) == ([800, 0, 200, 0], False)
    assert rows_and_warning(frame, date="") == ([800, 200, 0, 0], True)


def test_an_old_blank_is_still_left_out():
    frame = months((1,) * 5, rows=200, open_months=1)
    frame.loc[3, "churned"] = np.nan
    assert rows_and_warning(frame) == ([799, 1, 200, 0], True)


def test_cases_that_are_reported_first_do_not_flatter_the_model():
    frame = months((1,) * 5, rows=200)
    frame["scored_on"] = frame.scored_on.dt.to_period("M").dt.start_time
    late = (frame.index >= 800) & (frame.churned == 0)
    partly = frame.assign(churned=frame.churned.mask(late))
    assert rows_and_warning(partly) == ([800, 0, late.sum(), 200 - late.sum()], False)
    report = evaluate(partly)
    assert report.metrics == evaluate(frame[:800]).metrics
    assert report.periods.status.iloc[-1] == "waiting"
