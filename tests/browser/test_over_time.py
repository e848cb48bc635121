"""The pages that follow a model in use."""

import json

from playwright.sync_api import expect

from evaluation import evaluate
from tests.dated_files import COSTS, months

FRAME = months((1, 1, 1, 0, 1), rows=400, open_months=1)


def test_the_periods_follow_the_slider_while_it_is_held(tab):
    tab.upload(FRAME)
    tab.open("Over time")
    expect(tab.heading).to_contain_text("No: it got worse in April 2026.")
    expect(tab.page.get_by_role("combobox", name="Length of a period")).to_have_value("month")
    tab.hold_slider_at(0.7)
    listed, judged = int(tab.box("count").input_value()), FRAME.dropna()
    cut_off = judged.score.nlargest(listed).min()
    for name, month, status in (("Jan", 1, "Steady"), ("Apr", 4, "Worse"), ("May", 5, "Waiting")):
        on_the_list = ((FRAME.scored_on.dt.month == month) & (FRAME.score >= cut_off)).sum()
        cells = tab.page.locator("tr", has_text=f"{name} 2026").locator("th, td")
        expect(cells.nth(1)).to_have_text(status)
        expect(cells.nth(2)).to_have_text(str(on_the_list))
    tab.release()


def test_saved_settings_and_a_later_file_say_what_changed(tab):
    settings = evaluate(months((1,), rows=1500).drop(columns="scored_on"), **COSTS).settings()
    tab.upload(months((0.3,), rows=1500, seed=1).drop(columns="scored_on"))
    assert "What changed?" not in tab.menu()
    tab.page.get_by_role("button", name="Saved settings").click()
    with tab.answered():
        file = {"name": "settings.json", "mimeType": "application/json", "buffer": settings}
        tab.page.locator("[class*=st-key-settings-] input[type=file]").set_input_files(file)
    tab.page.keyboard.press("Escape")
    tab.open("What changed?")
    expect(tab.heading).to_contain_text("It does worse than when it was approved.")
    tab.sees(f"with {json.loads(settings)['approved']['rule']['value']} or more")
