"""Workbooks as pandas, XlsxWriter, LibreOffice and people leave them."""

import io
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from evaluation import evaluate
from tests.files import predictions
from tests.small_files import CASES, SCORES, codes, figures, outcomes, read, refusal, table_of, workbook

FRAME = predictions(300).assign(id=range(300), split=["train"] * 100 + ["test"] * 200, region=["a", "b", "c"] * 100)
SHEET = [["actual", "score"], *map(list, zip(outcomes(), SCORES, strict=True))]
ENGINES = ["openpyxl", "xlsxwriter"]


def by_pandas(frame, engine="openpyxl", **options):
    saved = io.BytesIO()
    frame.to_excel(saved, engine=engine, **options)
    return saved.getvalue()


def edited(content, edit):
    book, saved = openpyxl.load_workbook(io.BytesIO(content)), io.BytesIO()
    edit(book.worksheets[-1])
    book.save(saved)
    return saved.getvalue()


def merged(rows, *ranges):
    return edited(workbook(S=rows), lambda sheet: [sheet.merge_cells(each) for each in ranges])


def said(found, code):
    return next(finding.message for finding in found.findings if finding.code == code)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("levels", [["split", "id"], ["split", "region", "actual", "id"]])
def test_a_merged_cell_holds_for_each_of_its_rows(levels, engine):
    frame = FRAME.set_index(levels).sort_index()
    found = table_of(by_pandas(frame, engine)).cells()
    pd.testing.assert_frame_equal(found, frame.reset_index(), check_dtype=False)


def test_two_levels_of_headings_name_the_columns_together():
    columns = {("actual", ""): outcomes(), ("score", "old"): SCORES[::-1], ("score", "new"): SCORES}
    found = read(by_pandas(pd.DataFrame(columns)))
    assert found.model_names == ["score old", "score new"]
    assert found.models[1].judged.scores.tolist() == SCORES


def test_merged_titles_and_notes_are_not_spread_into_the_table():
    rows = [["Spring scores"], [], *SHEET, [], ["Made in May"], [], []]
    table = table_of(merged(rows, "A1:B2", "A13:A15"))
    assert (table.columns, table.row_count) == (("actual", "score"), 8)


def test_a_cell_merged_across_the_body_changes_no_other_row():
    rows = [["name", "town", "note", "actual"], *([f"n{row}", "Bern", "", "no"] for row in range(9))]
    rows[4][:2] = ["withdrawn", ""]
    assert table_of(merged(rows, "A5:B5")).cells().equals(table_of(workbook(S=rows)).cells())


@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_libreoffices_merged_cells_errors_and_filter(ending):
    found = read((Path(__file__).parent / "files" / f"untidy.{ending}").read_bytes())
    assert figures(found) == (CASES, SCORES)
    assert found.table.cells()["split"].tolist() == ["test"] * 10
    assert 'errors "#DIV/0!" and "#N/A", on rows 10 and 11' in said(found, "spreadsheet_errors")
    assert [(each.code, each.row_count) for each in found.models[0].left_out] == [("score_error", 2)]
    assert ending == "xls" or '10 rows on the sheet "Sheet", a filter or someone has hidden 4.' in said(
        found, "hidden_rows"
    )


def test_only_hidden_rows_of_the_table_that_is_read_are_reported():
    def hiding(*rows):
        return lambda sheet: [setattr(sheet.row_dimensions[row], "hidden", True) for row in rows]

    assert codes(read(edited(workbook(S=[["Title"], *SHEET]), hiding(1, 40)))) == []
    assert codes(read(edited(workbook(S=SHEET, Notes=[["a"], ["b"], ["c"]]), hiding(2, 3)))) == []
    assert codes(read(edited(workbook(Notes=[["a"]], S=SHEET), hiding(2, 3)))) == ["hidden_rows"]


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("name", ["score", "actual"])
def test_a_column_of_uncalculated_formulas_is_named_as_the_cause(name, engine):
    frame = FRAME[["actual", "score"]].assign(**{name: "=1/2"})
    error = refusal(evaluate, by_pandas(frame, engine, index=False))
    assert error.cause.startswith(f'The column "{name}" holds formulas that were never calculated, on rows 2 to 301.')


@pytest.mark.parametrize("engine", ENGINES)
def test_a_few_such_cells_are_left_out_and_another_such_column_is_pointed_out(engine):
    frame = pd.DataFrame([*SHEET[1:], [1, "=1/2"]], columns=SHEET[0]).assign(rival="=1/3")
    found = read(by_pandas(frame, engine, index=False))
    assert figures(found) == (CASES, SCORES)
    assert codes(found) == ["spreadsheet_errors"] * 2


def test_a_saved_result_is_used_even_if_it_is_zero():
    saved = io.BytesIO()
    with pd.ExcelWriter(saved, engine="xlsxwriter") as writer:
        pd.DataFrame(SHEET[1:], columns=SHEET[0]).to_excel(writer, index=False)
        for row, outcome in enumerate(outcomes(), start=1):
            writer.sheets["Sheet1"].write_formula(row, 0, f"={outcome}", None, outcome)
    found = read(saved.getvalue())
    assert (figures(found), codes(found)) == ((CASES, SCORES), [])


def test_errors_among_the_outcomes_of_a_text_file_are_named_too():
    found = read({"actual": [*outcomes(), "#REF!"], "score": [*SCORES, 0.5], "note": [*"abcdefgh", "#REF!"]})
    assert [each.message for each in found.findings] == [
        'The column "actual" holds the spreadsheet error "#REF!", on line 10. Correct the formulas there.'
    ]


def totals(rows):
    return [["Region", "Actual", "Predicted"], *([f"r{row}", 30 + row, 29.5 + row] for row in range(rows))]


def data(*headings, rows=300):
    return [headings, *predictions(rows)[["actual", "score"]].to_numpy().tolist()]


@pytest.mark.parametrize("rows", [3, 12])
def test_a_short_sheet_of_totals_gives_way_to_its_source(rows):
    table = table_of(workbook(Summary=totals(rows), Data=data("Renewal lost", "Score")))
    assert (table.layout.settled.sheet, table.layout.findings) == ("Data", ())


@pytest.mark.parametrize(("rows", "headings"), [(3, ("kolom a", "kolom b")), (25, ("Renewal lost", "Score"))])
def test_the_sheet_is_asked_for_when_names_and_sizes_disagree(rows, headings):
    error = refusal(table_of, workbook(Summary=totals(rows), Data=data(*headings)))
    assert (error.setting, error.choices) == ("sheet", ("Summary", "Data"))


def test_a_long_sheet_of_something_else_does_not_push_the_predictions_out():
    table = table_of(workbook(Prices=data("in stock", "margin"), Scores=data("actual", "score", rows=25)))
    assert table.layout.settled.sheet == "Scores"
