"""Sleeping laptops, quick fingers and impatient clicks."""

import sys

import pytest
from playwright.sync_api import expect

from evaluation.assets import ROOT
from tests.browser.tab import WINDOW, Tab
from tests.files import FILES, csv
from tests.server import serving

_KEEP_SOCKETS = """WebSocket = class extends WebSocket {
  constructor(...given) { super(...given); window.socket = this; }
}"""


@pytest.fixture
def forgetful_url(browser, monkeypatch):
    """Streamlit drops a session as soon as its connection goes, as it does after a long sleep."""
    monkeypatch.setenv("STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL", "0")
    with serving([sys.executable, "-m", "evaluation", "serve"], ROOT) as address:
        yield address


def wake(tab):
    with tab.page.expect_websocket() as opened:
        tab.page.evaluate("socket.close()")
    opened.value.wait_for_event("framereceived")
    tab.settle()


def test_each_tab_goes_on_with_its_own_work_after_a_sleep_and_a_reload(browser, forgetful_url):
    with browser.new_context(viewport=WINDOW) as context:
        context.add_init_script(_KEEP_SOCKETS)
        tabs = {}
        for listed in (111, 22):
            tab = tabs[listed] = Tab(context, forgetful_url).visit(forgetful_url)
            tab.upload(FILES["good"], f"{listed}.csv")
            tab.open("What it is worth")
            tab.type("count", listed)
        for listed, tab in tabs.items():
            wake(tab)
            tab.page.get_by_label("Currency").fill(f"c{listed}")
            tab.page.keyboard.press("Enter")
            tab.type("count", listed + 1)
        tabs[111].page.reload()
        for listed, tab in tabs.items():
            tab.open("Glossary")
            tab.open("What it is worth")
            expect(tab.box("count")).to_have_value(str(listed + 1))
            expect(tab.page.get_by_label("Currency")).to_have_value(f"c{listed}")


def test_an_answer_does_not_overwrite_what_is_being_typed(tab):
    tab.upload(FILES["good"])
    tab.open("Hits and misses")
    tab.box("count").fill("50")
    with tab.answered():
        tab.page.keyboard.press("Tab")
        tab.page.keyboard.type("12")
    tab.page.evaluate("new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))")
    tab.page.keyboard.type(".5")
    tab.page.keyboard.press("Enter")
    expect(tab.box("count")).to_have_value("75")


def test_the_menu_waits_for_a_file_that_is_on_its_way(tab):
    menu = tab.page.get_by_test_id("stSidebarNav")
    with tab.holding("**/upload_file/**") as held:
        file = {"name": "slow.csv", "mimeType": "text/csv", "buffer": csv(FILES["good"])}
        tab.upload_box.set_input_files(file)
    expect(menu).to_have_css("pointer-events", "none")
    held[0].continue_()
    tab.open("Summary")
    tab.sees("Of the 600 rows in this file")


def test_on_a_phone_nothing_scrolls_under_the_logo(tab):
    tab.upload(FILES["good"])
    tab.open("What it is worth")
    tab.page.get_by_test_id("stSidebar").hover()
    tab.page.get_by_test_id("stSidebarCollapseButton").get_by_role("button").click()
    tab.page.set_viewport_size({"width": 360, "height": 560})
    main, logo = (tab.page.get_by_test_id(name) for name in ("stMain", "stHeaderLogo"))
    expect(logo).to_be_visible()
    main.evaluate("main => main.scrollTo(0, 300)")
    window, mark = main.bounding_box(), logo.bounding_box()
    assert mark["y"] + mark["height"] <= window["y"]
    assert window["y"] + window["height"] == pytest.approx(560, abs=1)
