from evaluation.dashboard.navigation import pages_for
from tests.dashboard.driver import Visit, panel_html, text_of
from tests.dashboard.test_pages import assert_fit_for_a_director
from tests.dated_files import COSTS, months, other_task


def test_the_page_follows_the_slider_and_the_length_of_a_period():
    frame = months((1, 1, 1, 1, 1, 0, 1), rows=300, open_months=1)
    visit = Visit(frame.assign(score=frame.score.round(1)), **COSTS).open("over_time")
    assert "No: it got worse in June 2026." in visit.text
    assert_fit_for_a_director(visit, next(page for page in pages_for(visit.space) if page.key == "over_time"))
    assert "Jul 2026 Waiting 300" in text_of(panel_html(visit.panels[0], -1))
    assert "Q3 2026 (part) Waiting" in visit.set("every", "quarter").text
    assert "4 slides are ready" in visit.open("present").set("deck", "review").text


def test_numbers_have_the_page_only_with_dates():
    frame = other_task("regression", True, rows=60)
    assert "In June 2026, it missed by" in Visit(frame).open("over_time").text
    assert "needs a date of scoring" in Visit(frame.drop(columns="date")).open("over_time").text
