"""However a table is saved, the same figures come back, from the right lines."""

import csv
import gzip
import io
import re
from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from evaluation.engines import predictions_in
from evaluation.tables import read_table
from tests.small_files import figures

LABELS = [("1", "0"), ("1.0", "0.0"), ("yes", "no"), ("TRUE", "FALSE"), ("oui", "non"), ("Ja", "Nein"), ("1", "-1")]
NOTES = ["", "called", "Zürich", "café, then home", 'said "no"', "a;b|c", "first line\nsecond line", "NA"]
ROWS = st.lists(st.tuples(st.booleans(), st.integers(0, 10_000), st.sampled_from(NOTES)), min_size=4, max_size=30)
DIALECTS = st.fixed_dictionaries(
    {
        "separator": st.sampled_from(",;\t|"),
        "line_end": st.sampled_from(["\n", "\r\n", "\r"]),
        "encoding": st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
        "quoting": st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        "decimal": st.sampled_from(".,"),
        "labels": st.sampled_from(LABELS),
        "order": st.permutations(range(4)),
        "titles": st.sampled_from([[], [["Spring scores"]], [["Scores, by customer"], ["Exported:", "today"], []]]),
        "quirks": st.sets(
            st.sampled_from(["percent", "sep_line", "padded", "mixed_case", "gaps", "total", "trailing", "gzip"])
        ),
    }
)


def spelled(number, case, score, note, dialect):
    quirks = dialect["quirks"]
    label = dialect["labels"][not case]
    label = label.swapcase() if "mixed_case" in quirks and number % 3 == 0 else label
    score = f"{Decimal(score).scaleb(-2)}%" if "percent" in quirks else f"{Decimal(score).scaleb(-4):f}"
    return [f"{number:04}", label, score.replace(".", dialect["decimal"]), note]


def saved(rows, dialect):
    """The file, and the line on which each row starts."""
    quirks, text, lines = dialect["quirks"], io.StringIO(newline=""), []

    def write(cells):
        cells = [f" {cells[i]} " if "padded" in quirks else cells[i] for i in dialect["order"]]
        write_as_is(cells + [""] * ("trailing" in quirks))

    def write_as_is(cells):
        row = io.StringIO(newline="")
        csv.writer(row, delimiter=dialect["separator"], quoting=dialect["quoting"]).writerow(cells)
        text.write(row.getvalue().removesuffix("\r\n").replace("\n", dialect["line_end"]) + dialect["line_end"])

    if "sep_line" in quirks:
        text.write(f"sep={dialect['separator']}{dialect['line_end']}")
    for title in dialect["titles"]:
        write_as_is(title)
    write(["customer_id", "actual", "score", "note"])
    for number, row in enumerate(rows):
        if "gaps" in quirks and number % 4 == 2:
            write_as_is([] if number % 8 == 2 else ["", ""])
        lines.append(len(re.findall(r"\r\n?|\n", text.getvalue())) + 1)
        write(spelled(number, *row, dialect))
    if "total" in quirks:
        write(["Total", str(sum(case for case, _, _ in rows)), "", ""])
    data = text.getvalue().encode(dialect["encoding"])
    return gzip.compress(data) if "gzip" in quirks else data, lines


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(ROWS, DIALECTS)
def test_every_dialect_gives_the_same_figures(rows, dialect):
    data, lines = saved(rows, dialect)

    table = read_table(data)
    predictions = predictions_in(table)

    assert figures(predictions) == ([case for case, _, _ in rows], [score / 10_000 for _, score, _ in rows])
    assert table.line_numbers(range(len(rows))).tolist() == lines
    assert table.column("customer_id").values.tolist() == [f"{number:04}" for number in range(len(rows))]
    is_guessed = dialect["encoding"] == "cp1252" and not all(note.isascii() for _, _, note in rows)
    assert [finding.code for finding in predictions.findings] == ["encoding_guessed"] * is_guessed
    assert read_table(data, options=table.layout.settled).cells().equals(table.cells())
