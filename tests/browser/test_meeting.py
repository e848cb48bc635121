"""Presenter mode, the offline report, and keeping the analysis through a meeting."""

import pytest
from playwright.sync_api import expect

from evaluation import evaluate
from tests.browser.test_dashboard import GOOD, hits_and_misses
from tests.files import FILES
from tests.task_files import TASK_FILES

COSTS = {"action_cost": 5, "case_value": 60, "changed_share": 0.5}


def offline(visitor, folder, report):
    report.save(folder / "report.html")
    return visitor((folder / "report.html").as_uri())


def test_the_web_page_follows_the_slider_and_the_costs_with_no_network(visitor, tmp_path):
    tab = offline(visitor, tmp_path, evaluate(GOOD, **COSTS))
    tab.page.context.set_offline(True)
    tab.hold_slider_at(0.7)
    listed = int(tab.box("count").input_value())
    expect(tab.page.locator(".ps-hits-slide")).to_contain_text(hits_and_misses(GOOD, listed))
    tab.page.mouse.up()
    tab.page.locator("[name=action_cost]").fill("2")
    gain = GOOD.nlargest(listed, "score").actual.sum() * 30 - listed * 2
    expect(tab.page.locator("output[name=total]").first).to_have_text(f"{gain:,}")
    expect(tab.page.locator("output[name=total]").last).to_have_text(f"{GOOD.actual.sum() * 30 - 6000:,}")

    tab.box("count").fill("502")
    tab.box("count").press("Enter")
    expect(tab.page.locator(".ps-hits-slide")).to_contain_text(hits_and_misses(GOOD, 500))
    expect(tab.page.locator(".ps-notice")).to_contain_text("round steps")

    tab.page.set_viewport_size({"width": 375, "height": 700})
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= 375


@pytest.mark.parametrize(
    ("name", "box", "typed", "shown"), [("amounts", "tolerance", 200, "off by 200"), ("rankings", "k", 3, "The top 3")]
)
def test_other_tasks_web_pages_are_live_too(name, box, typed, shown, visitor, tmp_path):
    tab = offline(visitor, tmp_path, evaluate(TASK_FILES[name][1]))
    tab.box(box).fill(str(typed))
    tab.box(box).press("Enter")
    expect(tab.page.locator(".ps-slide").nth(1)).to_contain_text(shown)


def test_presenter_mode_fits_each_screen_and_needs_only_the_arrow_keys(tab):
    tab.upload(FILES["rich"])
    tab.turn_on_analyst_view()
    tab.open("Present and share")
    tab.page.get_by_role("button", name="Present now").click()
    current = tab.page.locator(".ps-current")
    expect(current).to_contain_text("Which rows should we act on?")
    for width, height in ((1280, 720), (1920, 1080)):
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.page.keyboard.press("Home")
        for _ in range(tab.page.locator(".ps-slide").count()):
            assert current.evaluate("slide => slide.scrollHeight <= slide.clientHeight"), current.inner_text()
            tab.page.keyboard.press("ArrowRight")

    for key in ("Home", *["ArrowRight"] * 3):
        tab.page.keyboard.press(key)
    before = int(tab.box("count").input_value())
    tab.page.keyboard.press("ArrowUp")
    listed = int(tab.box("count").input_value())
    assert listed > before
    tab.settle()
    tab.page.reload()
    expect(current).to_contain_text(hits_and_misses(FILES["rich"], listed))
    tab.page.keyboard.press("Escape")
    expect(tab.page).to_have_title("Present and share · Plainscore")


def test_a_reload_keeps_the_analysis_until_it_is_forgotten(tab, url):
    tab.upload(GOOD)
    tab.open("Hits and misses")
    tab.type("count", 123)
    tab.page.reload()
    expect(tab.heading).to_contain_text(hits_and_misses(GOOD, 123))

    second = tab.page.context.new_page()
    second.goto(f"{url}/summary")
    expect(second.locator("[data-box=count]")).to_have_value("123")
    second.get_by_role("button", name="Forget my data").click()
    second.get_by_role("button", name="Forget it now").click()
    expect(second.get_by_text("This page needs")).to_be_visible()
    expect(tab.slider).to_have_count(0)  # the first tab is emptied without being touched
    expect(tab.page.get_by_text("predictions.csv")).to_have_count(0)
    tab.page.goto(f"{url}/summary")
    expect(tab.heading).to_contain_text("This page needs")
