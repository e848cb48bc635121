"""The offline report's box for other costs, and its width on a phone."""

import numpy as np
import pytest
from playwright.sync_api import expect

from evaluation import evaluate
from tests.browser.test_meeting import offline
from tests.files import FILES
from tests.render.exported import PAYOFF
from tests.task_files import TASK_FILES, classes

SMALL = FILES["good"][:200]
BUDGET = {"action_cost": 8, "case_value": 400, "changed_share": 0.5, "fixed_cost": 40, "budget": 520}
QUICK = ["method", "roc", "precision-recall", "calibration"]
LONG = "Kundenrückgewinnungsmaßnahmenempfänger"


def test_the_limit_of_a_budget_follows_the_cost(visitor, tmp_path):
    report = evaluate(SMALL, slides="all", drop=QUICK, **BUDGET)
    page, listed = offline(visitor, tmp_path, report).page, int(report.value["best_rows"])
    lengths = np.array(page.evaluate("JSON.parse(document.getElementById('ps-data').text).control.values"), int)
    found = np.append(0, SMALL.sort_values("score", ascending=False).actual.cumsum())
    for cost in (8, 4, 16):
        page.locator("[name=action_cost]").fill(str(cost))
        allowed = lengths[lengths * cost + 40 <= 520]
        gains = found[allowed] * 200 - allowed * cost - 40
        expect(page.locator("output[name=best]")).to_have_text(f"{gains.max():,}")
        expect(page.locator("output[name=choice]")).to_have_text(f"The top {allowed[gains.argmax()]} rows")
        assert page.locator("[data-over]").is_visible() == (cost == 16)
    expect(page.locator("[data-over]")).to_have_text(f"This list costs {listed * 16 + 40:,}, which is over the budget.")


@pytest.mark.parametrize(
    ("frame", "costs", "refused", "taken"),
    [
        (SMALL, BUDGET, {"action_cost": "-8", "changed_share": "101", "case_value": "2e15", "budget": ""}, {}),
        (SMALL, PAYOFF, {"fixed_cost": "-1"}, {"tp": "-5"}),
        (TASK_FILES["amounts"][1], {"over_cost": 1, "under_cost": 2}, {"under_cost": "-0.01"}, {"under_cost": "0"}),
    ],
)
def test_it_refuses_what_the_dashboard_refuses(frame, costs, refused, taken, visitor, tmp_path):
    page = offline(visitor, tmp_path, evaluate(frame, slides="all", drop=["method"], **costs)).page
    total, advice = page.locator("output[name=total]").first, page.locator(".ps-advice:visible")
    for name, value in (*refused.items(), *taken.items()):
        box, is_refused = page.locator(f"input[name={name}]"), (name, value) in refused.items()
        before = box.input_value()
        box.fill(value)
        assert (total.inner_text() == "–", advice.count()) == (is_refused, is_refused)
        box.fill(before)


@pytest.mark.parametrize("task", ["yes/no", "classes"])
def test_long_words_do_not_widen_it_on_a_phone(task, visitor, tmp_path):
    words = {"rows": LONG, "title": LONG * 2, "author": LONG * 2}
    if task == "classes":
        frame = classes(200, [f"{LONG}{end}" for end in "abc"]).rename(columns={"actual": LONG * 2})
        report = evaluate(frame, actual=LONG * 2, mistake_cost=1e9, **words)
    else:
        frame = SMALL.rename(columns={"actual": LONG * 2})
        report = evaluate(frame, actual=LONG * 2, cases=LONG, action=LONG, outcome=LONG, **words, **BUDGET)
    page = offline(visitor, tmp_path, report).page
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_no_figure_of_a_slide_is_cut_off_on_a_phone(visitor, tmp_path):
    limits = {"capacity": 150, "volume": 2000, "period": "week", "top": 450}
    report = evaluate(FILES["good"], action_cost=8, case_value=400, changed_share=0.5, **limits)
    page = offline(visitor, tmp_path, report).page
    page.set_viewport_size({"width": 375, "height": 700})
    tables = page.locator(".ps-slide:not(.ps-technical) .ps-scroll:has(> .ps-roomy)")
    assert set(tables.evaluate_all("all => all.map(each => each.scrollWidth - each.clientWidth)")) == {0}
