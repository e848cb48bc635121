"""With a screen reader, with only a keyboard, and without colour."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from evaluation import evaluate
from tests.browser.test_meeting import COSTS, offline
from tests.dated_files import months
from tests.files import FILES
from tests.forecast_files import seasonal
from tests.task_files import TASK_FILES

# Small, because the markup is what is judged. Each has two models or a column of groups, so every page applies.
TASKS = {"yes or no": FILES["rich"].head(400)} | {name: TASK_FILES[name][1] for name in ("amounts", "rankings")}
TASKS["classes"] = TASK_FILES["classes"][1].assign(predicted_rival=TASK_FILES["useless classes"][1].predicted)

_AXE = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations.filter((rule) => ["serious", "critical"].includes(rule.impact))
    .flatMap((rule) => rule.nodes.map((node) => `${rule.id}: ${node.html}`));
}"""
_LINES_ALIKE_IN_GREY = """() => [...document.querySelectorAll(".ps-plot")].filter((plot) => {
  const dashes = [...plot.querySelectorAll("svg > .ps-line")].map((line) => getComputedStyle(line).strokeDasharray);
  return new Set(dashes).size < dashes.length;
}).map((plot) => `only colour tells the lines apart: ${plot.ariaLabel}`)"""
_CONTROLS = ":is(.ps-panel, .ps-block) :is(input, button, summary)"


def faults(tab):
    """Of the whole page: nothing of Streamlit's has to be excluded."""
    if not tab.page.evaluate("'axe' in window"):
        tab.page.evaluate(Axe().axe_script)
    found = tab.page.evaluate(_AXE) + tab.page.evaluate(_LINES_ALIKE_IN_GREY)
    return [f"{tab.page.title()}: {each}" for each in found]


@pytest.mark.parametrize("task", TASKS)
def test_every_page_passes_axe_and_survives_greyscale(tab, task):
    """In the analyst view, which holds all that the business view does."""
    tab.upload(TASKS[task])
    tab.turn_on_analyst_view()
    found = []
    for title in tab.menu():
        tab.open(title)
        if title == "What it is worth":
            for label, value in (("Cost to", 5), ("Worth of", 60), ("Outcomes that", 50)):
                tab.enter(tab.page.get_by_role("spinbutton", name=label), value)
            tab.sees("Return on cost")
        found += faults(tab)
    tab.open("Present and share")
    tab.page.get_by_role("button", name="Present now").click()
    expect(tab.page.locator(".ps-current")).to_be_visible()
    tab.page.keyboard.press("ArrowRight")
    assert found + faults(tab) == []


def test_the_pages_of_a_model_in_use_pass_axe(tab):
    tab.upload(seasonal(14), "forecast.csv")
    tab.open("Real against forecast")
    found = faults(tab)
    tab.open("Start")
    tab.upload(months((1, 1, 0, 1), rows=400, open_months=1), "months.csv")
    for title in ("Over time", "The next list"):
        tab.open(title)
        found += faults(tab)
    assert found == []


def test_the_web_page_passes_axe_on_a_laptop_and_a_phone(visitor, tmp_path):
    tab = offline(visitor, tmp_path, evaluate(TASKS["yes or no"], slides="all", **COSTS))
    assert faults(tab) == []
    tab.page.set_viewport_size({"width": 375, "height": 700})
    assert faults(tab) == []


def test_the_keyboard_alone_loads_the_sample_and_reaches_every_control(tab):
    expect(tab.page.get_by_role("button", name="Try the sample")).to_be_visible()
    assert faults(tab) == []
    tab.page.get_by_role("button", name="Try the sample").press("Enter")
    tab.page.get_by_role("link", name="Where to draw the line").press("Enter")
    tab.sees("Or set a goal")
    tab.settle()

    controls = tab.page.locator(_CONTROLS).all()
    controls[0].focus()
    for control in controls:
        expect(control).to_be_focused()
        assert control.evaluate("element => getComputedStyle(element).outlineStyle") != "none"
        tab.page.keyboard.press("Tab")
    tab.page.get_by_role("button", name="Miss none").press("Enter")
    expect(tab.heading).to_contain_text("100% of the buyers")
