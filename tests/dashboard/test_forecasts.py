from evaluation.dashboard.navigation import pages_for
from tests.dashboard.driver import Visit
from tests.dashboard.test_pages import assert_fit_for_a_director
from tests.forecast_files import drifting


def test_the_page_draws_one_series_and_takes_a_horizon():
    visit = Visit(drifting(8, 60, 3)).open("forecast")
    assert "for last week's figure" in visit.text
    assert "Its worst miss was for “Wine" in visit.text
    assert_fit_for_a_director(visit, next(page for page in pages_for(visit.space) if page.key == "forecast"))
    assert "For “Wine 2” it misses the real figure by" in visit.set("drawn-series", 1).text
    assert "the figure from 9 weeks before" in visit.set("forecast-horizon", 9).text


def test_the_series_can_be_turned_off():
    visit = Visit(drifting(15)).open("summary")
    assert "worse than last week's figure" in visit.text
    assert "guessing the average" in visit.set("summary-is-series", False).text
    assert "needs predicted numbers with a date" in visit.open("forecast").text
