"""Choices that only a real browser can lose: in closed pop-overs, between tabs, and below the fold."""

from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from tests.browser.tab import Tab
from tests.files import FILES, csv

RICH = FILES["rich"].head(300)


def open_popover(tab, label):
    tab.page.get_by_role("button", name=label).click()
    expect(tab.page.get_by_test_id("stPopoverBody")).to_be_visible()


def close_popover(tab):
    tab.heading.click()
    expect(tab.page.get_by_test_id("stPopoverBody")).to_have_count(0)


def test_opening_more_settings_changes_nothing(tab):
    tab.upload(RICH.head(40))  # too few for the trial, which is slow
    tab.open("Rare outcomes")
    tab.page.get_by_text("Try rebalancing the data").click()
    untouched = tab.page.locator(".ps-sealed b")
    held_out = untouched.inner_text()
    assert 9 <= int(held_out) <= 11
    for method in ("NearMiss 3", "NearMiss 2"):
        tab.page.get_by_role("radio", name=method).click()
        expect(tab.page.locator(".ps-arrow")).to_have_text(method)
        tab.settle()
        open_popover(tab, "More settings")
        expect(tab.page.get_by_label("Test rows to set aside")).to_have_value("25")
        expect(tab.page.get_by_test_id("stPopoverBody")).to_contain_text("spend")
        tab.page.get_by_role("button", name="More settings").click()
    expect(untouched).to_have_text(held_out)


def test_a_closed_popover_neither_blanks_a_value_nor_brings_an_old_one_back(tab):
    today = "Or the cut-off in use today"
    tab.upload(RICH)
    tab.open("What it is worth")
    ticked = tab.page.get_by_role("button", name="Today's rule").filter(has_text="check")
    open_popover(tab, "Today's rule")
    tab.enter(tab.page.get_by_label(today), 0.5)
    expect(ticked).to_be_visible()
    close_popover(tab)
    for model, value, listed in (("score_rival", "", 40), ("score", "0.5", 50)):
        tab.page.get_by_role("combobox", name="Model").click()
        tab.page.get_by_role("option", name=model, exact=True).click()
        expect(ticked).to_have_count(1 if value else 0)
        tab.type("count", listed)  # one more run, with which the browser sends all that it holds
        open_popover(tab, "Today's rule")
        expect(tab.page.get_by_label(today)).to_have_value(value)
        close_popover(tab)


def test_two_tabs_keep_their_own_files_through_back_and_reload(tab, url):
    first = tab
    first.upload(FILES["good"], "first.csv")
    first.open("Hits and misses")
    second = Tab(first.page.context, url).visit(url)
    second.upload(FILES["tiny"], "second.csv")

    def each_has_its_own():
        for tab, name in ((first, "first.csv"), (second, "second.csv")):
            expect(tab.page.get_by_test_id("stSidebar")).to_contain_text(name)
        expect(first.page).to_have_title("Hits and misses · Plainscore")

    for tab in (first, second):
        tab.page.goto(f"{url}/_stcore/health")
    for tab in (first, second):
        tab.page.go_back()
    each_has_its_own()
    for tab in (second, first, second):
        tab.page.reload()
    each_has_its_own()


def test_a_reloaded_tab_learns_its_page_before_it_is_asked_for_its_session(tab):
    """Its reply names the page that it then knows of, so a quick reply would lead to Start."""
    tab.upload(FILES["tiny"])
    tab.open("Glossary")
    frames = []
    tab.page.once("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    tab.page.reload()
    tab.sees("Every term in plain words")
    kinds = [
        "question" if b"plainscore_tab" in each else ForwardMsg.FromString(each).WhichOneof("type") for each in frames
    ]
    assert kinds.index("navigation") < kinds.index("question")


def test_a_refusal_is_in_sight_on_a_phone(tab):
    tab.upload(FILES["good"])
    tab.page.set_viewport_size({"width": 360, "height": 560})
    for name, scrolled_to in (("bad.csv", tab.heading), ("worse.csv", tab.page.get_by_text("Use your audience's"))):
        scrolled_to.scroll_into_view_if_needed()
        tab.upload(csv(FILES["good"].head(0)), name)
        expect(tab.page.locator(".ps-refusal")).to_be_in_viewport(ratio=1)
        tab.page.get_by_role("button", name="Keep predictions.csv").dispatch_event("click")
        expect(tab.page.locator(".ps-refusal")).to_have_count(0)


def test_escape_keeps_what_was_typed_in_a_popover(tab):
    tab.upload(RICH)
    tab.open("What it is worth")
    for label, typed in (("Budget for that many", "900"), ("The most rows we can act on", "40")):
        open_popover(tab, "Volume and limits")
        tab.settle()
        tab.page.get_by_label(label, exact=True).click()
        tab.page.keyboard.type(typed)
        tab.page.keyboard.press("Escape")
        expect(tab.page.get_by_test_id("stPopoverBody")).to_have_count(0)
        tab.settle()
        open_popover(tab, "Volume and limits")
        expect(tab.page.get_by_label(label, exact=True)).to_have_value(typed)
        close_popover(tab)


def test_a_goal_in_force_is_shown_in_its_box(tab):
    tab.upload(RICH)
    tab.open("Where to draw the line")
    goal = tab.page.locator("[data-ask=find] input")
    tab.enter(goal, 70)
    tab.settle()
    tab.open("Hits and misses")
    tab.open("Where to draw the line")
    expect(goal).to_have_value("70")
