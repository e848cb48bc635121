from numpy.random import default_rng

from benchmarks.who import customers
from evaluation.dashboard.navigation import pages_for
from tests.dashboard.driver import Visit, panel_html, tags_in, text_of
from tests.dashboard.test_pages import assert_fit_for_a_director


def test_the_page_follows_the_slider_finds_an_id_and_takes_names():
    frame = customers(default_rng(0), 600)[["mortgage", "plan", "actual", "score"]].round({"score": 1})
    frame = frame.assign(customer_id=[f"C{number}" for number in range(600)], reason_1="<img src=x> late")
    visit = Visit(frame, top=200).open("who")
    assert "Mortgage is “no” for" in visit.text
    assert "There are too few on one side" in text_of(panel_html(visit.panels[0], 0))
    assert_fit_for_a_director(visit, next(page for page in pages_for(visit.space) if page.key == "who"))

    assert "No row has the id “D7”." in visit.set("look_up", "D7").text
    assert f"“C{frame.score.idxmax()}” is on the list." in visit.set("look_up", f"c{frame.score.idxmax()}").text
    assert "<img src=x> late" in visit.text
    assert "img" not in tags_in(visit.html)

    assert "Home loan is “no” for" in visit.set("name-'mortgage'", "Home loan").text
    assert "on the list have no mortgage, against" in visit.set("name-'mortgage'-'no'", "has no mortgage").text
    assert visit.space.answers["value_names"] == {"mortgage": {"no": "has no mortgage"}}
    assert "Paid late" in visit.set("renamed", "reason_1").set("name-'reason_1'-'<img src=x> late'", "Paid late").text
    assert "in “Have no mortgage”" in visit.open("trust").set("groups", "mortgage").text
