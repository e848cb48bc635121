import pytest

from evaluation.engines import predictions_in
from tests.small_files import CASES, CSV, SCORES, codes, figures, read, refusal, table_of

HEADER, *BODY = CSV.splitlines()


def lines(*parts):
    return "\n".join(parts) + "\n"


SAVED = {
    "no final line end": CSV.strip(),
    "titles as wide as the table": lines("Author,Bob", "Date,2024-01-01", "Rows:,8", "", HEADER, *BODY),
    "comments": lines("# by Ann, in May", HEADER, *BODY[:3], "# second batch", *BODY[3:]),
    "group names over the headings": lines("Details,Values", HEADER, *BODY),
    "units": lines(HEADER, "(0/1),(probability)", *BODY),
    "dashes for units": lines(HEADER, "-,-", *BODY),
    "two files end to end": lines(HEADER, *BODY[:2], "\ufeff" + HEADER, *BODY[2:]),
    "database output": lines(HEADER, "------,-----", *BODY, "", "(8 rows affected)"),
    "subtotal and total": lines(HEADER, *BODY[:4], "Subtotal,2.2", *BODY[4:], "Total,3.5"),
    "empty columns": lines(*(f",{line},," for line in (HEADER, *BODY))),
    "separator after the rows only": lines(HEADER, *(f"{line}," for line in BODY)),
    "separator after the headings only": lines(HEADER + ",", *BODY),
    "pandas index": lines("," + HEADER, *(f"{number},{line}" for number, line in enumerate(BODY))),
    "R row names": lines('"actual" "score"', *(f'"{n}" {line.replace(",", " ")}' for n, line in enumerate(BODY, 1))),
    "aligned with spaces": lines(*(line.replace(",", " " * (n + 1)) for n, line in enumerate((HEADER, *BODY)))),
    "NumPy": lines("# actual score", *(f"{c:.18e} {s:.18e}" for c, s in zip(CASES, SCORES, strict=True))),
    "Markdown": lines("| actual | score |", "|---|---|", *(f"| {line.replace(',', ' | ')} |" for line in BODY)),
    "space before quotes": lines(HEADER + ", note", *(f'{line}, "a, b"' for line in BODY)),
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_clutter_changes_nothing(text):
    predictions = read(text)
    assert figures(predictions) == (CASES, SCORES)
    assert predictions.table.row_count == len(CASES)
    assert predictions.findings == ()


def test_skipped_lines_are_reported():
    table = table_of("Scores;\n;\nactual;score\n1;0,9\n\n0;0,2\n0;0,3\nTotal;1,4\n")
    facts = dict(table.layout.facts)
    assert facts["Separator"] == "Semicolon"
    assert facts["Header row"] == "Line 3"
    assert facts["Number style"].startswith("Decimal comma")
    assert (facts["Skipped: titles"], facts["Skipped: totals"]) == ("Line 1", "Line 8")
    assert facts["Skipped: empty rows"] == "Lines 2 and 5"
    assert table.cells()["score"].tolist() == ["0,9", "0,2", "0,3"]


def test_without_a_header_no_row_is_lost_and_the_roles_are_called_guesses():
    predictions = read(lines(*BODY))
    assert figures(predictions) == (CASES, SCORES)
    assert codes(predictions) == ["guessed_role", "guessed_role"]


@pytest.mark.parametrize("first", ["1,oops", "maybe,0.5", "1,"])
def test_a_faulty_first_row_is_not_taken_for_the_header(first):
    predictions = read(lines(HEADER, first, *BODY))
    assert figures(predictions) == (CASES, SCORES)
    assert predictions.table.line_numbers(predictions.models[0].left_out[0].positions).tolist() == [2]


@pytest.mark.parametrize("last", ["Total SA", "Average", "total"])
def test_a_last_row_that_only_sounds_like_a_total_is_kept(last):
    text = lines(
        "firm," + HEADER, *(f"{'total' if n == 1 else n},{line}" for n, line in enumerate(BODY)), f"{last},1,0.5"
    )
    assert table_of(text).row_count == 9


def test_choices_override_what_is_recognised():
    assert table_of(CSV, header_row=0).row_count == 9
    assert table_of("a,b\n" + CSV, header_row=1).columns == ("a", "b")
    assert figures(predictions_in(table_of(CSV.replace(",", "~"), separator="~"))) == (CASES, SCORES)
    assert table_of("Größe,b\n1,2\n".encode("cp850"), encoding="cp850").columns == ("Größe", "b")


@pytest.mark.parametrize(
    "option", [{"header_row": 99}, {"separator": "ab"}, {"encoding": "nonesuch"}, {"decimal": ";"}, {"date_order": "x"}]
)
def test_an_impossible_choice_is_refused_by_name(option):
    assert [refusal(table_of, CSV, **option).setting] == list(option)


def test_repeated_and_padded_names_become_distinct():
    table = table_of(" a ,a,a (2),\n1,2,3,4\n5,6,7,8\n")
    assert table.columns == ("a", "a (3)", "a (2)", "column 4")
    assert table.find(" A") == "a"
    assert '"a (2)"' in str(refusal(table.find, "b"))


def test_one_column_with_decimal_commas_is_not_split():
    assert table_of("score\n0,5\n0,25\n1\n").column("score").values.tolist() == [0.5, 0.25, 1]


def test_an_accent_far_down_the_file_is_read():
    table = table_of("city,n\n" + "Bern,1\n" * 40_000 + "Zürich,2\n")
    assert table.cells([40_000])["city"].tolist() == ["Zürich"]


def test_a_short_row_is_kept_with_a_warning():
    predictions = read(lines(HEADER + ",note", "1,0.9,a", "0,0.2", "0,0.4,b"))
    assert figures(predictions) == ([True, False, False], [0.9, 0.2, 0.4])
    assert "line 3" in predictions.findings[0].message


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "empty"),
        (" \n\n", "empty"),
        (HEADER, "no rows"),
        (CSV + "1", "line 10, so it seems to have been cut off"),
        (CSV + '1,"0.', "line 10 is not closed"),
        (lines(HEADER, '1,"0.9', *BODY), "line 2 is not closed"),
        (lines(HEADER + ",note", '1,0.9,"a', "0,0.2,b", '0,0.3,c"', "1,0.4,d"), "line 2 is not closed"),
        (lines(HEADER, *BODY, "1,0,5"), "Line 10 has 3 cells"),
        (lines("id," + HEADER, "1,1,0,9", "2,0,0,2", "3,1,0,4"), "Line 2 has 4 cells"),
        ("<!DOCTYPE html><html>Sign in</html>", "web page"),
    ],
)
def test_a_damaged_file_is_refused_with_its_cause(text, said):
    assert said in str(refusal(table_of, text))


def test_units_and_totals_are_found_in_a_wider_table():
    text = lines(
        f"id,{HEADER},age,by", ",-,-,-,", *(f"{n},{row},40,Ann" for n, row in enumerate(BODY)), "Total,3,,,Ann"
    )
    assert table_of(text).line_numbers(range(table_of(text).row_count)).tolist() == list(range(3, 11))
