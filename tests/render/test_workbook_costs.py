"""Workbooks whose cost cells are changed, then recalculated by LibreOffice."""

import os
import shutil
import subprocess

import pytest

from evaluation import evaluate
from evaluation.document.presentation import Presentation
from evaluation.tasks.base.story import Story
from tests.files import FILES
from tests.render.exported import number, workbook
from tests.render.test_workbook import cell, records
from tests.task_files import TASK_FILES

pytestmark = pytest.mark.skipif(
    not shutil.which("soffice") and "CI" not in os.environ, reason="LibreOffice is not installed"
)

SMALL = FILES["good"][:200]
CLASSES, AMOUNTS = TASK_FILES["classes"][1], TASK_FILES["amounts"][1]
BUDGET = {"action_cost": 8, "case_value": 400, "changed_share": 0.5, "fixed_cost": 40, "budget": 520}
FIRST, SECOND = sorted(CLASSES.actual.unique())[:2]
TODAYS = AMOUNTS.assign(current_forecast=AMOUNTS.predicted * 0.8)
MIX_UPS = {"top": "90%", "mistake_cost": 20, "review_cost": 2, "mix_up_costs": {FIRST: {SECOND: 90}}}
CHANGES = {
    "dearer": (SMALL, BUDGET, {"action_cost": 16}),
    "cheaper": (SMALL, BUDGET, {"action_cost": 4}),
    "capacity": (SMALL, BUDGET | {"capacity": 40}, {"action_cost": 4}),
    "classes": (CLASSES, MIX_UPS, {"mistake_cost": 60, "review_cost": 6, "mix_up_1": 270}),  # the same cheapest share
    "amounts": (TODAYS, {"over_cost": 1, "under_cost": 3}, {"over_cost": 2, "under_cost": 5}),
    "negative": (SMALL, BUDGET, {"action_cost": -8}),
    "over all": (SMALL, BUDGET, {"changed_share": 1.5}),
    "text": (AMOUNTS, {"over_cost": 1, "under_cost": 3}, {"over_cost": "five"}),
}


@pytest.fixture(scope="module")
def changed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workbooks")
    for name, (frame, options, typed) in CHANGES.items():
        book = workbook(evaluate(frame, **options).export(".xlsx"), formulas=True)
        for key, value in typed.items():
            cell(book, key).value = value
        book.save(folder / f"{name}.xlsx")
    command = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless", "--convert-to"]
    subprocess.run(
        [*command, "xlsx", "--outdir", folder / "out", *folder.glob("*.xlsx")], check=True, capture_output=True
    )
    books = {name: workbook((folder / "out" / f"{name}.xlsx").read_bytes()) for name in CHANGES}
    cells = (each for book in books.values() for sheet in book for row in sheet.rows for each in row)
    assert not [each for each in cells if each.data_type == "e"]
    return books


@pytest.mark.parametrize(("name", "longest"), [("dearer", 30), ("cheaper", 120), ("capacity", 40)])
def test_the_limit_on_length_follows_the_cost(changed, name, longest):
    book, cost = changed[name], CHANGES[name][2]["action_cost"]
    found = [0, *SMALL.sort_values("score", ascending=False).actual.cumsum()]
    lengths = [row["On the list"] for row in records(book, "Cut-offs")]
    gains = {length: found[length] * 200 - length * cost - 40 for length in lengths if 0 < length <= longest}
    best = max(gains, key=gains.get)
    shown = [cell(book, key).value for key in ("best_length", "best_gain", "best_spend")]
    assert shown == pytest.approx([best, gains[best], best * cost + 40])
    assert cell(book, "within_limit").value == ("No" if name == "dearer" else "Yes")


@pytest.mark.parametrize("name", ["classes", "amounts"])
def test_every_cost_on_every_sheet_is_what_a_fresh_deck_shows(changed, name):
    frame, options, typed = CHANGES[name]
    if "mix_up_1" in (typed := dict(typed)):
        typed["mix_up_costs"] = {FIRST: {SECOND: typed.pop("mix_up_1")}}
    book, fresh = changed[name], evaluate(frame, **options | typed)
    today = fresh.to_dict()["models"][0]["today"]
    assert cell(book, "total_cost").value == pytest.approx(fresh.value["cost"])
    assert cell(book, "saving_1").value == pytest.approx(
        today["gain"] if today else fresh.value["no_model"] - fresh.value["cost"]
    )
    tables = {
        each.name: each.picture
        for each in Story.to_share(fresh._view, Presentation()).in_full.slides
        if each.picture and not each.appendix
    }
    compared = 0
    for sheet in (each for each in book if each.title[0].isdigit()):
        picture = tables[sheet["A1"].value]
        rows = picture.table.spelled[1:]
        for ours, theirs in zip(sheet.iter_rows(min_row=5, values_only=True), rows, strict=True):
            for value, text in zip(ours, theirs, strict=True):
                compared += not isinstance(value, str)
                shown = value * 100 if text.endswith("%") else value
                assert shown == (text if isinstance(value, str) else pytest.approx(number(text), abs=1))
    assert compared >= 8


@pytest.mark.parametrize(("name", "total"), [("negative", "gain"), ("over all", "best_gain"), ("text", "total_cost")])
def test_a_pasted_value_that_the_dashboard_refuses_gives_advice_and_no_amount(changed, name, total):
    book, (key,) = changed[name], CHANGES[name][2]
    assert not cell(book, total).value
    assert cell(book, key).offset(column=1).value.startswith("Give a")
    assert cell(book, "inputs_to_correct").value == 1
