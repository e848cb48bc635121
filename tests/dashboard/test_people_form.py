"""Choosing the groups of people, and saying what the list does to them."""

from tests.dashboard.driver import Visit
from tests.people_files import applicants


def test_the_controls_change_the_page_and_the_summary():
    visit = Visit(applicants(3000).rename(columns={"sex": "q7"}), rows="customers").open("who")
    assert "any gaps by sex, age or the like are unknown" in visit.text
    visit.app.multiselect(key="protected").select("q7")
    assert "Customers where q7 is “female” are listed" in visit.run().text
    visit.app.radio(key="being_listed").set_value("helps")
    assert "Among real cases, customers where q7 is “female” are missed" in visit.run().text
    assert "Take care: there is a gap between groups of people" in visit.open("summary").text
    visit.open("who").app.multiselect(key="protected").set_value([])
    assert "gap between" not in visit.run().open("summary").text
