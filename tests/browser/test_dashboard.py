import socket
import sys
from urllib.parse import urlsplit

import pandas as pd
import pytest
from playwright.sync_api import expect

from evaluation.assets import ROOT
from tests.files import FILES, predictions
from tests.server import fetch, serving

GOOD = predictions(3000)


def hits_and_misses(frame, listed):
    """The headline, worked out from the rows themselves."""
    found, cases = frame.nlargest(listed, "score").actual.sum(), frame.actual.sum()
    return f"finds {found:,} of the {cases:,} real cases, misses {cases - found:,} and raises {listed - found:,} false"


@pytest.fixture
def _with_a_file(tab):
    tab.upload(GOOD)


@pytest.mark.usefixtures("_with_a_file")
def test_the_page_follows_the_drag_before_the_slider_is_released(tab):
    sent = []
    tab.open("Hits and misses")
    dots, start = tab.page.locator(".ps-dots g").inner_html(), int(tab.box("count").input_value())
    session = tab.page.context.new_cdp_session(tab.page)
    session.send("Network.enable")
    session.on("Network.webSocketFrameSent", lambda frame: sent.append(frame))

    tab.hold_slider_at(0.8)
    listed = int(tab.box("count").input_value())
    assert listed > start
    assert hits_and_misses(GOOD, listed) in tab.heading.inner_text()
    assert tab.page.locator(".ps-dots g").inner_html() != dots
    assert sent == []

    tab.release()
    assert len(sent) == 1
    session.detach()
    for title in ("Summary", "Where to draw the line", "Better than chance", "Can we trust it?"):
        tab.open(title)
        expect(tab.box("count")).to_have_value(str(listed))


@pytest.mark.usefixtures("_with_a_file")
def test_the_slider_stays_under_the_hand_while_the_headline_changes(tab):
    for title in ("Hits and misses", "Where to draw the line"):
        tab.open(title)
        before = tab.slider.bounding_box()
        for share in (0, 0.1, 1):
            tab.hold_slider_at(share)
            assert tab.slider.bounding_box() == before
            tab.release()


@pytest.mark.usefixtures("_with_a_file")
def test_the_keyboard_and_the_number_boxes_set_the_same_cut_off(tab):
    tab.open("Hits and misses")
    tab.type("count", 123)
    expect(tab.heading).to_contain_text(hits_and_misses(GOOD, 123))
    tab.type("share", 10)
    expect(tab.heading).to_contain_text(hits_and_misses(GOOD, 300))
    tab.type("score", 0.5)
    expect(tab.heading).to_contain_text(hits_and_misses(GOOD, int((GOOD.score >= 0.5).sum())))
    expect(tab.box("score")).to_have_value("0.5")

    tab.slider.press("Home")
    tab.slider.press("ArrowRight")
    assert "The list is the top row" in tab.slider.get_attribute("aria-valuetext")
    tab.settle()
    expect(tab.slider).to_be_focused()
    tab.open("Summary")
    expect(tab.box("count")).to_have_value("1")


@pytest.mark.usefixtures("_with_a_file")
def test_goals(tab):
    tab.open("Where to draw the line")
    tab.page.get_by_role("button", name="Miss none").click()
    tab.sees("is no promise")
    expect(tab.box("count")).to_have_value(str((GOOD.score >= GOOD.score[GOOD.actual == 1].min()).sum()))
    tab.page.get_by_role("button", name="Set: find at least").click()
    expect(tab.heading).to_contain_text("reach 95% of the real cases")


def test_a_reversed_score_is_fixed_in_one_click(tab):
    tab.upload(FILES["reversed"])
    tab.open("Summary")
    expect(tab.heading).to_contain_text("worse than chance")
    tab.page.get_by_role("button", name="Put low scores first").click()
    expect(tab.heading).to_contain_text("Use the model")


@pytest.mark.usefixtures("_with_a_file")
def test_a_bad_file_leaves_the_analysis_and_another_visitor_sees_none_of_it(tab, visitor, url):
    tab.upload(b"actual,score\n", "empty.csv")
    expect(tab.page.get_by_role("alert")).to_contain_text("no rows")
    tab.open("Summary")
    tab.sees("Of the 3,000 rows in this file")
    expect(visitor(f"{url}/summary").heading).to_have_text("This page needs a file of predictions.")


def test_a_deep_link_as_the_first_request_to_a_server_opened_on_a_file(visitor, tmp_path):
    GOOD.to_csv(tmp_path / "given.csv", index=False)
    with serving([sys.executable, "-m", "evaluation", "serve", tmp_path / "given.csv"], ROOT) as address:
        tab = visitor(f"{address}/hits-and-misses")
        expect(tab.heading).to_contain_text(hits_and_misses(GOOD, GOOD.actual.sum()))
        expect(tab.page.get_by_test_id("stSidebarNav")).to_contain_text("Where to draw the line")


def test_every_page_of_the_sample_fits_and_asks_nothing_of_other_hosts(tab):
    tab.page.get_by_role("button", name="Try the sample").click()
    expect(tab.heading).to_contain_text("Use the model")
    tab.turn_on_analyst_view()
    for title in tab.menu():
        tab.open(title)
        expect(tab.heading).to_be_in_viewport()
        assert tab.page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth"), title
        expect(tab.page.get_by_text("fault of its own")).to_have_count(0)


@pytest.mark.usefixtures("_with_a_file")
def test_the_action_list_follows_the_cut_off(tab):
    tab.open("What it is worth")
    tab.type("count", 25)
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="Action list").click()
    listed = pd.read_csv(download.value.path(), converters={"score": float})
    assert listed.score.tolist() == GOOD.score.nlargest(25).tolist()


def test_markup_in_a_file_is_shown_as_text(tab, url):
    image = f"![x]({url}/x.png) $a$ :smile: www.example.invalid"
    tab.upload(GOOD.assign(actual=GOOD.actual.map({1: "<i>y</i>", 0: "**no**"})), "first.csv")
    tab.enter(tab.page.get_by_label("What we do is…"), image[-24:])
    tab.enter(tab.page.get_by_label("Each row is one of our…"), "![](/x.png) <b>s")
    tab.sees("Which ![](/x.png) <b>s should we")
    tab.sees("**no**")
    tab.open("What it is worth")
    labels = tab.page.get_by_test_id("stWidgetLabel")
    expect(labels.filter(has_text="Cost to")).to_contain_text("![](/x.png) <b>")
    expect(labels.locator("img, a, b, .katex")).to_have_count(0)


def test_the_server_listens_on_loopback_only_and_sends_a_content_policy(url):
    with fetch(url) as response:
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]
    # A server bound to every interface would answer on any address of the loopback range.
    with socket.socket() as probe:
        probe.settimeout(2)
        assert probe.connect_ex(("127.0.0.2", urlsplit(url).port)) != 0
