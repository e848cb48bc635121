"""A download holds what the screen shows, though the click is also what ends the typing."""

import io
import json
import zipfile

import pandas as pd
import pytest
from playwright.sync_api import expect
from pptx import Presentation
from pypdf import PdfReader

from tests.browser.test_dashboard import GOOD
from tests.files import FILES


@pytest.fixture
def _with_a_file(tab):
    tab.upload(GOOD.head(400))


def rows(content):
    return pd.read_csv(io.BytesIO(content), converters={"score": float})


def best(scores, length):
    return scores.head(400).nlargest(length).tolist()


@pytest.mark.usefixtures("_with_a_file")
def test_the_action_list_follows_the_box_that_was_being_typed_in(tab):
    tab.open("What it is worth")
    tab.box("count").fill("25")
    assert rows(tab.download("Action list")).score.tolist() == best(GOOD.score, 25)
    tab.slider.press("Home")
    tab.slider.press("ArrowRight")
    assert rows(tab.download("Action list")).score.tolist() == best(GOOD.score, 1)

    tab.page.get_by_role("button", name="Starting point").click()
    for label, value in (("Worth of", 60), ("Outcomes that", 50)):
        tab.page.get_by_role("spinbutton", name=label).fill(str(value))
    for cost in (2, 20):
        tab.page.get_by_role("spinbutton", name="Cost to").fill(str(cost))
        listed = len(rows(tab.download("Action list")))
        gains = (GOOD.head(400).sort_values("score", ascending=False).actual * 30 - cost).cumsum().tolist()
        assert listed == gains.index(max(gains)) + 1
        expect(tab.box("count")).to_have_value(str(listed))


@pytest.mark.usefixtures("_with_a_file")
def test_a_slow_click_counts_though_the_button_moves_from_under_it(tab):
    tab.open("What it is worth")
    for label, value in (("Worth of", 60), ("Outcomes that", 50), ("Cost to", 2)):
        tab.page.get_by_role("spinbutton", name=label).fill(str(value))
    tab.page.get_by_role("button", name="Action list").hover()
    tab.page.mouse.down()
    tab.sees("Return on cost")
    tab.heading.evaluate("heading => heading.style.paddingBottom = '4rem'")  # as when it takes another line
    with tab.page.expect_download() as download:
        tab.page.mouse.up()
    expect(tab.box("count")).to_have_value(str(len(rows(download.value.path().read_bytes()))))


@pytest.mark.usefixtures("_with_a_file")
def test_reports_and_settings_follow_the_title_headline_and_accent(tab):
    tab.open("Present and share")
    title = tab.page.get_by_label("Title", exact=True)
    title.fill("Typed for the deck")
    cover = Presentation(io.BytesIO(tab.download("PowerPoint"))).slides[0]
    assert cover.shapes.title.text == "Typed for the deck"
    tab.page.get_by_role("combobox", name="Paper").click()
    tab.page.get_by_role("option", name="Letter").click()
    title.fill("Typed for the director")
    (page,) = PdfReader(io.BytesIO(tab.download("One page"))).pages
    assert (page.mediabox.height, page.extract_text().splitlines()[0]) == (792, "Typed for the director")
    title.fill("Typed for finance")
    with zipfile.ZipFile(io.BytesIO(tab.download("Excel"))) as workbook:
        assert b"Typed for finance" in workbook.read("xl/sharedStrings.xml")
    tab.page.get_by_label("Headline of The decision").fill("Start on Monday")
    assert b"Start on Monday" in tab.download("Web page")
    tab.page.get_by_role("button", name="Accent color picker").click()
    tab.page.get_by_role("dialog").get_by_role("textbox").fill("#0a8068")
    assert json.loads(tab.download("Save the settings"))["accent"].lower() == "#0a8068"
    assert tab.download("Charts")[:2] == b"PK"


def test_resampled_rows_follow_the_ratio(tab):
    tab.upload(FILES["rich"].head(40))  # too few for the trial, which is slow
    tab.open("Rare outcomes")
    tab.page.get_by_text("Try rebalancing the data").click()
    tab.page.get_by_role("spinbutton", name="Ratio to aim for").fill("2")
    common, rare = rows(tab.download("Resampled training rows")).actual.value_counts()
    assert common == 2 * rare


@pytest.mark.usefixtures("_with_a_file")
def test_a_file_goes_once_to_its_own_visitor_and_a_failure_is_told(tab, visitor, url):
    alert = tab.page.get_by_role("alert").filter(has_text="Nothing was downloaded")
    tab.open("What it is worth")
    with tab.holding("**/download/*") as held:
        tab.page.get_by_role("button", name="Action list").click()
    address = held[0].request.url
    assert visitor(url).page.request.get(address).status == 404
    assert [tab.page.request.get(address).status for _ in range(2)] == [200, 404]
    held[0].continue_()
    expect(alert).to_contain_text("did not arrive")

    tab.page.unroute("**/download/*")
    share = tab.page.get_by_role("spinbutton", name="Outcomes that")
    share.fill("150")
    tab.page.get_by_role("button", name="Action list").click()
    expect(alert).to_contain_text("Correct the marked box")
    share.fill("50")
    assert "score" in rows(tab.download("Action list"))
    expect(alert).to_have_count(0)
