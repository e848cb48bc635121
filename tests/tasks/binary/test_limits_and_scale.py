"""What is said about money when a capacity, a budget or a volume is set."""

import re

import numpy as np
import pytest

from evaluation import evaluate
from evaluation.document import measures
from evaluation.document.layout import drawn_lines
from evaluation.document.presentation import Presentation
from evaluation.tasks.base.story import Story
from evaluation.tasks.binary.charts import decision
from evaluation.tasks.binary.wording import advice, money, the_list
from tests.dashboard.driver import Visit
from tests.files import FILES, view_of
from tests.render.exported import COSTS, number, workbook

RICH = FILES["rich"]
PAGES = ("summary", "draw_the_line", "hits_and_misses", "better_than_chance", "trust", "worth", "compare")
RANKED = RICH.sort_values("score", ascending=False).actual.to_numpy()


def gains(cost=8):
    return np.append(0, np.cumsum(RANKED * 60 - cost) - 40)


def told(view):
    return {
        slide.key: " ".join([slide.headline, *slide.points, *(part for each in slide.questions for part in each)])
        for slide in Story.to_share(view, Presentation()).in_full.slides
    }


@pytest.mark.parametrize("limit", [{}, {"capacity": 0}, {"capacity": 100}, {"budget": 900}, {"capacity": 1400}])
def test_the_gain_is_said_to_peak_only_where_the_curve_does(limit):
    view = view_of(RICH, **COSTS, **limit)
    is_the_peak = view.suggested.cells.listed == gains().argmax()
    title = decision.profit(view).title
    assert ("peaks" in title) == is_the_peak == (view.slider.suggested == "Best gain")
    assert ("within your limit" in title.lower()) != is_the_peak
    assert is_the_peak or not re.search("peak|best gain", " ".join(told(view).values()))


@pytest.mark.parametrize("options", [{"capacity": 100}, COSTS | {"capacity": 100}, COSTS | {"budget": 840}])
def test_a_list_over_the_limit_is_not_the_decision(options):
    view = view_of(RICH, top=300, **options)
    slides = told(view)
    assert re.match(
        rf"This list .*over your .*: act on the top {view.suggested.tally.listed} rows instead", slides["decision"]
    )
    assert the_list.score_rule(view.suggested) in slides["decision"]
    assert f"over your {'budget of 840' if 'budget' in options else 'limit of 100 rows'}." in slides["recommendation"]
    assert "over your" not in " ".join(told(view.suggested).values())


def test_labels_that_list_too_many_offer_no_other_list():
    view = view_of(FILES["labels only"], capacity=10)
    assert advice.headline(view) == "Don't use this model yet: no list fits within your limits."
    assert "Raise the limit, or choose from the list by other means." in advice.next_steps(view)


@pytest.fixture(scope="module")
def weekly():
    visit = Visit(RICH, top=300, capacity=100, volume=900, period="week", today="called_today", **COSTS)
    return visit.set("analyst_view", True)


@pytest.mark.parametrize("name", PAGES)
def test_every_page_with_the_slider_names_the_limit_and_no_weekly_amount_is_in_this_file(weekly, name):
    text = weekly.open(name).text
    assert "over your" in text
    assert "in this file" not in text.lower()


@pytest.mark.parametrize(
    ("scale", "per"),
    [
        ({"volume": 400, "period": "week"}, "per week"),
        ({"volume": 40_000}, "per 40,000 rows"),
        ({"base_rate": 0.01}, "per 1,500 rows"),
    ],
)
def test_no_export_calls_a_scaled_amount_the_files(scale, per):
    report = evaluate(RICH, slides="all", drop=["roc", "precision-recall", "calibration", "profile"], **COSTS, **scale)
    view = report._view
    cells = [str(each) for sheet in workbook(report.export(".xlsx")) for row in sheet.values for each in row]
    entries = [entry for each in measures.entries(view, view.glossary).values() for entry in each]
    glossary = " ".join(f"{entry.meaning} {entry.in_file}" for entry in entries)
    for text in (" ".join(cells), report.export(".html").decode(), " ".join(view.sentences())):
        assert per in text
        assert "in this file" not in text.lower()
    assert "in this file" not in " ".join([*told(view).values(), glossary]).lower()


@pytest.mark.parametrize("budget", [900, 4_500, 5_000, 9_000])
def test_the_costs_that_the_advice_holds_for_keep_it_within_the_budget(budget):
    view = view_of(RICH, **COSTS, budget=budget)
    said, length = money.cost_leeway(view), view.suggested.tally.listed
    if length != gains().argmax():
        assert said.startswith("The budget sets the length")
        return
    low, high = (number(each) for each in re.findall(r"\d[\d.]*\d|\d", said)[-2:])
    assert length * high + 40 <= budget * 1.05  # the costs are spelled to two figures
    assert gains(low)[length] >= 0.94 * gains(low)[: int((budget - 40) / low) + 1].max()


def test_the_limit_is_named_under_the_axis_so_that_the_marker_is_not_taken_for_it():
    options = {"top": 450, "capacity": 150, "volume": 2000, "period": "week", **COSTS}
    chart = decision.profit(view_of(RICH, **options))
    assert chart.x.title == "Rows on the list. Dotted upright: your limit of 150"
    assert [each.line.name for each in drawn_lines(chart) if each.label_at] == ["Model", "Random list"]
    page = evaluate(RICH, **options).export(".html").decode()
    assert chart.x.title in page
    assert "Your limit</span>" not in page
    assert (chart.lines[-1].stroke, set(chart.lines[-1].x)) == ("dotted", {150})
