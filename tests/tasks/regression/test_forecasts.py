"""Forecasts through the whole product, against pandas' shifts."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from evaluation import InputError, evaluate
from tests.forecast_files import drifting, seasonal
from tests.render.exported import shared_story
from tests.stats.test_serial import cosine_test


def model_of(report):
    return report.to_dict()["models"][0]


def codes(report):
    return {finding.code for finding in report.findings}


def with_naive(frame, back):
    return frame.assign(naive=frame.groupby("product").actual.shift(back)).dropna()


@pytest.mark.parametrize(
    ("frame", "advice", "naive", "rival"),
    [
        (drifting(15), "reject", "last", "last week's figure"),
        (drifting(2), "use", "last", "last week's figure"),
        (drifting(2, 40, 5, "MS"), "use", "last", "last month's figure"),
        (seasonal(20), "reject", "year", "last year's figure"),
        (seasonal(3), "use", "year", "last year's figure"),
    ],
)
def test_the_naive_forecast_decides(frame, advice, naive, rival):
    report = evaluate(frame)
    assert (report.decision["advice"], report.decision["against"]) == (advice, "naive")
    assert model_of(report)["forecast"]["naive"] == naive
    assert rival in report.summary[0]
    assert not {"rows_excluded", "suspiciously_perfect"} & codes(report)


def test_every_figure_is_on_the_rows_that_have_a_naive_forecast():
    frame = seasonal(5)
    report, judged = evaluate(frame.sample(frac=1, random_state=0)), with_naive(frame, 12)
    error, without = judged.forecast - judged.actual, (judged.naive - judged.actual).abs()
    assert report.to_dict()["rows"].items() >= {"used": 216, "history": 72, "excluded": 0}.items()
    assert report.metrics["mae"] == pytest.approx(error.abs().mean())
    assert report.metrics["r2"] == pytest.approx(1 - (error**2).mean() / judged.actual.var(ddof=0))
    assert report.metrics["value_added"] == pytest.approx(1 - error.abs().sum() / without.sum())
    spread, terms = cosine_test(error.groupby(judged.date).mean().to_numpy())
    assert report.intervals["bias"] == pytest.approx(stats.t.interval(0.95, terms, error.mean(), spread))
    means = pd.DataFrame({"mae": error.abs(), "bias": error, "mae_without": without}).groupby(judged["product"]).mean()
    means["value_added"] = 1 - means.mae / means.mae_without
    np.testing.assert_allclose(report.series.set_index("series").sort_index()[means.columns], means)
    worst = judged.loc[error.abs().nlargest(10).index]
    assert report.worst_misses[["series", "date"]].to_numpy().tolist() == (
        worst[["product", "date"]].astype(str).to_numpy().tolist()
    )
    dates = pd.DataFrame(model_of(report)["forecast"]["dates"])
    np.testing.assert_allclose(dates[["actual", "predicted"]], judged.groupby("date")[["actual", "forecast"]].mean())


def test_rows_with_no_forecast_or_marked_as_training_are_history():
    frame = seasonal(5)
    is_past = frame.date < "2025"
    for given in (
        frame.assign(forecast=frame.forecast.mask(is_past)),
        frame.assign(split=np.where(is_past, "train", "test")),
    ):
        report = evaluate(given)
        assert report.metrics == pytest.approx(evaluate(frame).metrics)
        assert "rows_excluded" not in codes(report)


def test_a_row_with_no_weight_is_not_judged_but_can_be_repeated():
    frame = drifting(2, 40, 4).assign(sample_weight=np.resize([0, 1, 2.5, 1, 3], 160))
    report, judged = evaluate(frame), with_naive(frame, 1)
    own, without = ((judged[name] - judged.actual).abs() @ judged.sample_weight for name in ("forecast", "naive"))
    assert report.metrics["value_added"] == pytest.approx(1 - own / without)
    assert report.to_dict()["rows"]["history"] == 3


def test_a_longer_horizon_is_a_fairer_rival(tmp_path):
    frame = drifting(8, products=4)
    report = evaluate(frame)
    assert report.decision["advice"] == "reject"
    assert "one week ahead, that is unfair to it" in " ".join(report.summary)
    later, judged = report.at(horizon=8), with_naive(frame, 8)
    assert later.summary[0].startswith("The model beats the figure from 8 weeks before")
    assert later.series.mae_without.mean() == pytest.approx((judged.naive - judged.actual).abs().mean())
    assert later.at(horizon=1).metrics == report.metrics
    (tmp_path / "saved.json").write_bytes(later.settings())
    assert evaluate(frame, settings=tmp_path / "saved.json").metrics == later.metrics


@pytest.mark.parametrize("column", ["cutoff", "horizon", "forecast_date"])
def test_a_backtest_gives_each_row_its_own_horizon(column):
    frame = drifting(3, 60, 3)
    both = pd.concat([frame.assign(ahead=1), frame.assign(ahead=4)], ignore_index=True)
    weeks = pd.to_timedelta(7 * both.ahead, unit="D")
    made = {
        "cutoff": both.date - weeks,
        "horizon": both.ahead,
        "forecast_date": both.date - weeks + pd.Timedelta(days=7),
    }
    report = evaluate(both.drop(columns="ahead").assign(**{column: made[column]}))
    judged = pd.concat([with_naive(frame, 1), with_naive(frame, 4)])
    assert model_of(report)["forecast"].items() >= {"date": "date", "horizon": column, "key": ["product"]}.items()
    assert report.series.mae_without.mean() == pytest.approx((judged.naive - judged.actual).abs().mean())


@pytest.mark.parametrize(
    ("change", "key"),
    [
        (lambda f: f.rename(columns={"product": "flavour"}), ["flavour"]),
        (
            lambda f: f.assign(product=f.index % 6 + 100).rename(columns={"product": "unique_id", "date": "ds"}),
            ["unique_id"],
        ),
        (lambda f: f.assign(product=f.index % 3, store=f.index % 2, promo=f.index % 5 == 0), ["product", "store"]),
        (lambda f: f.assign(date=f.date + pd.to_timedelta(f.index % 6, unit="h")).drop(columns="product"), ["date"]),
        (lambda f: f.assign(date=f.date.dt.strftime("%d.%m.%Y")).drop(index=[100, 200]), ["product"]),
    ],
)
def test_series_are_recognised_as_people_write_them(change, key):
    report = evaluate(change(drifting(2, 60, 6, "D")))
    assert model_of(report)["forecast"]["key"] == key
    assert (len(report.series), report.decision["advice"]) == (6, "use")


def test_rows_that_only_have_dates_are_no_series():
    rng = np.random.default_rng(0)
    sales = drifting(15, 300).assign(kind=rng.choice(list("abc"), 300))
    scattered = sales.assign(date=pd.Timestamp("2000-01-01") + pd.to_timedelta(rng.permutation(9000)[:300], unit="D"))
    crowded = sales.assign(date=sales.date[rng.integers(0, 20, 300)].to_numpy())
    for report in evaluate(scattered), evaluate(crowded), evaluate(sales, series=""), evaluate(sales, date=""):
        assert (report.decision["against"], report.series.empty) == ("constant", True)


def test_a_series_with_no_memory_is_judged_whole_against_one_guess():
    frame = (
        drifting(1)
        .assign(actual=lambda f: 100 + 9 * (f.forecast - f.actual))
        .assign(forecast=lambda f: f.actual // 5 * 5)
    )
    report = evaluate(frame)
    assert (report.decision["against"], report.to_dict()["rows"]["used"]) == ("constant", 104)


def test_a_series_that_repeats_exactly_cannot_be_beaten():
    frame = drifting(1, 40, 3).assign(actual=lambda f: f.index % 3 * 50.5).assign(forecast=lambda f: f.actual + 1)
    report = evaluate(frame, task="regression")
    assert (report.decision["advice"], "constant_outcome" in codes(report)) == ("reject", False)


def test_two_dates_are_too_few_and_say_so():
    assert "series_too_short" in codes(evaluate(drifting(15, 2, 40)))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"horizon": 0}, "cannot be 0"),
        ({"horizon": "1.5"}, "cannot be 1.5"),
        ({"horizon": 500}, "too few"),
        ({"horizon": "product"}, "neither whole numbers nor dates"),
        ({"horizon": 2, "date": ""}, "needs a column of dates"),
        ({"series": "half"}, "one row for each date"),
        ({"series": "nothing"}, "nothing"),
    ],
)
def test_options_that_do_not_fit_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        evaluate(drifting(2, 30, 4).assign(half=lambda f: f.index % 2), **options)


def test_a_model_must_beat_today_and_the_naive_forecast():
    report = evaluate(drifting(12).assign(current_forecast=drifting(40).forecast))
    assert (report.decision["advice"], report.decision["against"]) == ("reject", "naive")
    assert model_of(report)["today"]["verdict"] == "better"


def test_a_margin_alone_does_not_beat_the_naive_forecast():
    frame = drifting(0, 150, 4)
    frame = frame.assign(forecast=frame.groupby("product").actual.shift() + 6.4)
    report = evaluate(frame, over_cost=1, under_cost=9)
    assert report.decision["advice"] != "use"
    assert "last week's figure with a margin" in report.summary[0]


def test_one_product_that_loses_is_named():
    frame = drifting(1, products=8)
    frame.loc[frame["product"] == "Wine 3", "forecast"] += 9
    report = evaluate(frame)
    assert report.decision["advice"] == "use"
    assert report.series.query("verdict == 'worse'").series.tolist() == ["Wine 3"]
    assert "“Wine 3”" in next(each.message for each in report.findings if each.code == "series_behind")


def told(story):
    """Everything that a report's slides and records hold, as text."""
    tables = [slide.picture.table.spelled for slide in story.slides if slide.picture]
    return json.dumps([[(each.headline, each.points) for each in story.slides], tables, story.view.model_data()])


def test_a_report_draws_no_single_row():
    story = shared_story(drifting(2))
    dates = pd.DataFrame(story.view.model_data()["forecast"]["dates"]).astype({"first": "M8[s]", "last": "M8[s]"})
    assert len(dates) > 10
    assert ((dates["last"] - dates["first"]).dt.days // 7 + 1).min() >= 5
    assert story.view.model_data()["worst_misses"] == []
    chart = next(slide.picture for slide in story.slides if slide.key == "forecast")
    assert [len(line.y) for line in chart.lines] == [len(dates)] * 2


def test_a_report_names_products_but_no_customers():
    frame = drifting(2, 40, 25)
    assert "Wine 25" in told(shared_story(frame))
    assert "Wine" not in told(shared_story(frame.rename(columns={"product": "customer_id"})))


def test_a_spike_cannot_be_read_from_the_naive_forecasts_misses():
    frame = drifting(2)
    frame[["actual", "forecast"]] += 100 * np.arange(104)[:, None]
    frame.loc[50, ["actual", "forecast"]] += 4321
    view = shared_story(frame, leak_checked=True).view
    exact, shared = frame.actual.diff().abs().nlargest(2), np.sort(np.abs(view.card.baseline.signed))[-2:]
    assert shared == pytest.approx(exact, rel=0.25)
    assert shared % 500 == pytest.approx([0, 0], abs=1e-6)
    assert "rounds 2 misses" in view.departures


@pytest.mark.parametrize("ending", [".pptx", ".html", ".xlsx", ".zip"])
def test_every_export_is_made(ending):
    assert len(evaluate(seasonal(3), over_cost=1, under_cost=3, slides="all").export(ending)) > 10_000
