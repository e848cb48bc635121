"""Presenter mode's keys, and slides that must fit whatever the words."""

import json

import pytest
from playwright.sync_api import expect

from tests.files import FILES


def present(tab):
    tab.open("Present and share")
    tab.page.get_by_role("button", name="Present now").click()
    expect(tab.page.locator(".ps-cover.ps-current")).to_be_visible()
    tab.settle()


@pytest.fixture
def _presenting(tab):
    tab.upload(FILES["good"])
    present(tab)


def press(tab, *keys):
    for key in keys:
        tab.page.keyboard.press(key)


@pytest.mark.usefixtures("_presenting")
def test_the_slider_has_a_scale(tab):
    press(tab, "ArrowRight")
    widths = tab.page.locator(".ps-scale span").evaluate_all("ticks => ticks.map(each => each.clientWidth)")
    assert sum(width > 0 for width in widths) >= 2


@pytest.mark.usefixtures("_presenting")
def test_the_cut_off_moves_only_where_it_shows_and_a_move_outlasts_leaving(tab):
    before = tab.box("count").input_value()
    press(tab, "ArrowUp")
    assert tab.box("count").input_value() == before

    press(tab, "ArrowRight")
    # In one go, so that no pause can come between the two keys.
    moved = tab.page.evaluate("""() => {
      for (const key of ["ArrowUp", "Escape"])
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      return document.querySelector("[data-box=count]").value;
    }""")
    assert int(moved) > int(before)
    expect(tab.page).to_have_title("Present and share · Plainscore")
    tab.open("Summary")
    expect(tab.box("count")).to_have_value(moved)


@pytest.mark.usefixtures("_presenting")
def test_keys_in_the_top_box_edit_the_number(tab):
    place = tab.page.locator(".ps-place")
    press(tab, "ArrowRight")
    tab.box("count").fill("13")
    press(tab, "ArrowLeft", "2", "End", "Home")
    expect(place).to_contain_text("2 /")
    press(tab, "Enter", "ArrowRight")
    expect(place).to_contain_text("3 /")
    tab.settle()
    expect(tab.box("count")).to_have_value("123")

    tab.box("count").fill("77")
    press(tab, "Escape")
    expect(tab.page).to_have_title("Present and share · Plainscore")
    tab.open("Summary")
    expect(tab.box("count")).to_have_value("77")


def test_an_edited_headline_follows_the_keys_and_keeps_its_date(tab):
    tab.upload(FILES["good"])
    tab.open("Summary")
    tab.type("count", 14)
    tab.open("Present and share")
    box = tab.page.get_by_label("Headline of The decision")
    box.fill("Call {lsited}, starting 14 March")
    tab.page.get_by_role("button", name="Save the settings").click()
    expect(tab.page.get_by_role("alert").filter(has_text="Nothing was downloaded")).to_contain_text("The decision")
    expect(box).to_have_value("Call {lsited}, starting 14 March")
    box.fill("Call {listed}, starting 14 March")
    tab.page.get_by_role("button", name="Present now").click()
    expect(tab.page.locator(".ps-cover.ps-current")).to_be_visible()
    press(tab, "End", "ArrowLeft", "ArrowUp")
    listed = int(tab.box("count").input_value())
    assert listed > 14
    expect(tab.page.locator(".ps-current h2")).to_have_text(f"Call {listed}, starting 14 March")


_LOWEST_TEXT_UNDER_THE_FOOTER = """(slide) => {
  const range = document.createRange();
  range.selectNodeContents(slide);
  return range.getBoundingClientRect().bottom - document.querySelector(".ps-deck footer").getBoundingClientRect().top;
}"""


def test_long_words_stay_above_the_footer(tab):
    settings = {
        "plainscore_settings": 2,
        "slides": ["rarity", "who", "workloads"],
        "rows": "small and medium business policyholders",
        "cases": "policyholders lapsing within six months",
        "outcome": "allowed their commercial policy to lapse",
        "action": "arrange a face-to-face review visit with",
    } | {"action_cost": 5, "case_value": 60, "changed_share": 0.5}
    tab.upload(FILES["rich"].head(600))
    tab.page.get_by_role("button", name="Saved settings").click()
    file = {"name": "settings.json", "mimeType": "application/json", "buffer": json.dumps(settings).encode()}
    tab.page.locator("[class*=st-key-settings] input[type=file]").set_input_files(file)
    tab.sees("face-to-face")
    present(tab)
    current = tab.page.locator(".ps-current")
    for _ in range(tab.page.locator(".ps-slide").count()):
        for key in ("ArrowUp", "ArrowRight"):
            press(tab, key)
            assert current.evaluate(_LOWEST_TEXT_UNDER_THE_FOOTER) <= 1, current.inner_text()
