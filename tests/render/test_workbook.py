import os
import re
import shutil
import subprocess
from itertools import pairwise

import numpy as np
import pytest

from evaluation import evaluate
from evaluation.document.charts import ReportTable
from evaluation.tasks.binary.measures import MEASURES
from tests.files import FILES
from tests.render.exported import (
    COSTS,
    LOOK_ALIKES,
    PAYOFF,
    files_in,
    large_enough,
    report_on,
    report_showing,
    slides,
    with_look_alikes,
    workbook,
)
from tests.task_files import TASK_FILES

RICH = FILES["rich"]
CELLS = {"tp": "Real cases found", "fp": "False alarms", "fn": "Real cases missed", "tn": "Rightly left alone"}
GAIN = "Gain over acting on nobody"
MONEY = {
    "costs": COSTS,
    "payoff": PAYOFF,
    "costs from a column": COSTS | {"case_value": "spend"},
    "payoff from a column": {"payoff": {"tp": "spend", "fp": -30, "fn": "-spend"}},
    "scaled and limited": COSTS | {"volume": 50_000, "base_rate": 0.1, "capacity": 900},
}


def records(book, name):
    header, *rows = book[name].iter_rows(min_row=4, values_only=True)
    return [dict(zip(header, row, strict=True)) for row in rows]


def cell(book, name):
    return book["Summary"][book.defined_names[name].attr_text.partition("!")[2].replace("$", "")]


def current(book):
    (row,) = (row for row in records(book, "Cut-offs") if row["List"] == "Current")
    return row


def assert_the_money_matches(book, report, fixed_cost):
    value, rows = report.to_dict()["models"][0]["value"], records(book, "Cut-offs")
    gain, everybody = (value[key] - value["nobody"] for key in ("at_cut_off", "everybody"))
    assert [cell(book, "gain").value, current(book)[GAIN], rows[-1][GAIN]] == pytest.approx([gain, gain, everybody])
    share = current(book)["On the list"] / rows[-1]["On the list"]
    at_random = (everybody + fixed_cost) * share - fixed_cost if share else 0
    assert current(book)["Gain of a random list of the same length"] == pytest.approx(at_random)


@pytest.mark.parametrize("name", large_enough(FILES))
def test_every_file_gives_the_counts_and_measures_of_the_json(name):
    report = report_on(name)
    book = workbook(report.export(".xlsx"))
    if name == "useless":  # the list is within a few rows of everybody, which stands in for it
        report = report.at(top="100%")
    model = report.to_dict()["models"][0]
    assert {key: current(book)[title] for key, title in CELLS.items()} == pytest.approx(model["confusion"])
    shown = {row["Measure"]: row["Model"] for row in records(book, "Measures")}
    metrics = model["metrics"] | {"ks": model["metrics"]["ks"] and round(model["metrics"]["ks"], 3)}
    if name == "tiny":  # its measures over all cut-offs would tell where its one case stands
        return
    assert shown == pytest.approx({MEASURES[key].name: value for key, value in metrics.items()})
    if model["deciles"]:
        tenths, spans = (records(book, sheet) for sheet in ("Deciles", "Buckets"))
        # A tenth may end between two lists, and spans are joined where they would hold a few rows.
        found = [np.cumsum([row["Real cases"] for row in tenths]), report.deciles.positives.cumsum()]
        assert found[0] == pytest.approx(found[1].tolist(), abs=4 if name in ("weighted", "rare") else 1)
        for span in spans:
            joined = report.buckets[report.buckets.low.between(span["Score from"] - 1e-9, span["Score to"] - 1e-9)]
            assert [span["Rows"], span["Real cases"]] == pytest.approx([joined.rows.sum(), joined.positives.sum()])
    if model["value"]:
        assert cell(book, "gain").value == pytest.approx(model["value"]["at_cut_off"] - model["value"]["nobody"])


@pytest.mark.parametrize("money", MONEY.values(), ids=MONEY)
def test_the_money_is_formulas_whose_saved_values_match_the_json(money):
    report = evaluate(RICH, **money)
    content, value, fixed_cost = report.export(".xlsx"), report.value, money.get("fixed_cost", 0)
    book = workbook(content)
    assert_the_money_matches(book, report, fixed_cost)
    assert cell(book, "best_length").value == pytest.approx(value["best_rows"])
    assert cell(book, "best_gain").value == pytest.approx(value["best_in_file"] - value["nobody"])
    assert cell(book, "expected_gain").value == pytest.approx(report.to_dict()["decision"]["gain"])
    tenths = sum(row["Gain, before any fixed cost"] for row in records(book, "Deciles"))
    assert tenths - fixed_cost == pytest.approx(value["everybody"] - value["nobody"])
    assert all(row[GAIN].startswith("=") for row in records(workbook(content, formulas=True), "Cut-offs"))


@pytest.mark.skipif(not shutil.which("soffice") and "CI" not in os.environ, reason="LibreOffice is not installed")
def test_changed_costs_give_what_a_fresh_report_gives(tmp_path):
    payoff = {"payoff": PAYOFF["payoff"] | {"fn": -75}}
    cases = {
        "costs": (COSTS, {"action_cost": 13}, COSTS | {"action_cost": 13}),
        "column": (
            MONEY["costs from a column"],
            {"changed_share": 0.2},
            COSTS | {"case_value": "spend", "changed_share": 0.2},
        ),
        "payoff": (PAYOFF, {"worth_missed": -75}, payoff),
        "typed": ({}, COSTS, COSTS),
        "half-typed": ({}, {"action_cost": 8}, None),
    }
    for name, (before, typed, _) in cases.items():
        book = workbook(evaluate(RICH[:200], top=40, **before).export(".xlsx"), formulas=True)
        for key, amount in typed.items():
            cell(book, key).value = amount
        book.save(tmp_path / f"{name}.xlsx")
    command = [
        "soffice",
        f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}",
        "--headless",
        "--convert-to",
        "xlsx",
    ]
    subprocess.run([*command, "--outdir", tmp_path / "out", *tmp_path.glob("*.xlsx")], check=True, capture_output=True)
    for name, (_, _, after) in cases.items():
        book = workbook((tmp_path / "out" / f"{name}.xlsx").read_bytes())
        assert not [each for sheet in book for row in sheet.rows for each in row if each.data_type == "e"]
        if after is None:
            assert not cell(book, "gain").value
            continue
        fresh = evaluate(RICH[:200], top=40, **after)
        assert_the_money_matches(book, fresh, after.get("fixed_cost", 0))
        saved = workbook(fresh.export(".xlsx"))
        for ours, theirs in zip(records(book, "Deciles"), records(saved, "Deciles"), strict=True):
            if ours["Real cases"] % 1 == theirs["Real cases"] % 1 == 0:  # or the best list, which moves, shifts a step
                assert ours == pytest.approx(theirs)
        assert cell(book, "best_gain").value == pytest.approx(max(row[GAIN] for row in records(book, "Cut-offs")))


def test_the_summary_tells_the_story_and_claims_no_money_that_was_not_entered():
    report = evaluate(FILES["good"], title="Spring calls")
    book = workbook(report.export(".xlsx"))
    texts = {each for row in book["Summary"].values for each in row}
    assert {"Spring calls", "What this rests on", "600 judged", "No costs were entered."} <= texts
    assert cell(book, "action_cost").value is None
    assert not cell(book, "gain").value
    assert all(sheet.freeze_panes == "A5" for sheet in book.worksheets[1:])


def test_it_holds_no_id_no_small_group_and_no_step_of_a_few_rows():
    frame = RICH.assign(region=RICH.region.mask(RICH.index < 3, "Mrs Okafor"))
    report = evaluate(frame, segment="region")
    content = report.export(".xlsx")
    book, expected = workbook(content), {each["group"]: each for each in report.to_dict()["models"][0]["segments"]}
    assert expected.pop("Mrs Okafor")
    expected["south"]["confusion"] = dict.fromkeys(CELLS)  # or the total less the rest would give hers
    shown = {row["Group"]: {key: row[title] for key, title in CELLS.items()} for row in records(book, "Segments")}
    assert shown == {group: each["confusion"] for group, each in expected.items()}
    assert not any(
        re.search(rb"Okafor|>C\d{4}<", part) for name, part in files_in(content).items() if "Strings" in name
    )
    lengths = [row["On the list"] for row in records(book, "Cut-offs")]
    assert min(longer - shorter for shorter, longer in pairwise(lengths)) >= 5


def test_names_that_look_like_formulas_links_or_markup_stay_text():
    book = workbook(with_look_alikes().export(".xlsx"), formulas=True)
    assert set(LOOK_ALIKES[:4]) <= {row["Group"].strip() for row in records(book, "Segments")}
    cells = [each for sheet in book for row in sheet.rows for each in row]
    assert not any(each.hyperlink for each in cells)
    assert not [each for each in cells if each.data_type == "f" and re.search(r"1\+1|SUM\(A1|example", each.value)]


def test_a_task_without_sheets_of_its_own_gets_the_tables_of_its_slides():
    table = ReportTable(["Class", "Right"], [["cat", "9"], ["dog", "7"]])
    book = workbook(report_showing(table, None, frame=TASK_FILES["classes"][1]).export(".xlsx"))
    assert [name for name in book.sheetnames if name[0].isdigit()] == ["1 A picture"]
    assert records(book, "1 A picture") == [{"Class": "cat", "Right": "9"}, {"Class": "dog", "Right": "7"}]


@pytest.mark.parametrize(
    ("name", "costs"),
    [("classes", {"mistake_cost": 20, "review_cost": 2}), ("amounts", {"over_cost": 1, "under_cost": 3})],
)
def test_other_tasks_costs_are_formulas_and_their_groups_are_numbers(name, costs):
    report = evaluate(TASK_FILES[name][1], **costs)
    content = report.export(".xlsx")
    assert cell(workbook(content), "total_cost").value == pytest.approx(report.value["cost"])
    assert all(key in cell(workbook(content, formulas=True), "total_cost").value for key in costs)
    assert [row["Loss"] for row in records(workbook(content), "Segments")] == pytest.approx(
        report.segments.loss.tolist()
    )


@pytest.mark.parametrize("name", large_enough(TASK_FILES))
def test_every_task_exports_with_its_answer(name):
    report = evaluate(TASK_FILES[name][1])
    assert report.summary[0] in [text for row in workbook(report.export(".xlsx"))["Summary"].values for text in row]
    assert slides(report.export(".pptx"))[1].shapes.title.text == report.summary[0]
