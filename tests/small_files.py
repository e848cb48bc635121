"""Short ways to read text, and one small set of predictions to write in many forms."""

import io

import openpyxl
import pandas as pd
import pytest

from evaluation.engines import predictions_in
from evaluation.errors import InputError
from evaluation.roles import Roles
from evaluation.tables import FileOptions, read_table

CASES = [True, False, True, False, False, True, False, False]
SCORES = [0.91, 0.2, 0.437, 0.65, 0.08, 0.77, 0.3, 0.125]
OTHER = [0.6, 0.35, 0.8, 0.1, 0.4, 0.55, 0.7, 0.15]
REST = [round(1 - score, 3) for score in SCORES]
CONFIDENCE = [max(pair) for pair in zip(SCORES, REST, strict=True)]
CSV = "actual,score\n" + "".join(f"{case:d},{score}\n" for case, score in zip(CASES, SCORES, strict=True))


def outcomes(yes=1, no=0):
    return [yes if case else no for case in CASES]


def predicted(yes=1, no=0):
    return [yes if score >= 0.5 else no for score in SCORES]


def table_of(source, **options):
    if isinstance(source, dict):
        source = pd.DataFrame(source).to_csv(index=False)
    return read_table(source.encode() if isinstance(source, str) else source, options=FileOptions(**options))


def read(source, truth=None, **roles):
    return predictions_in(table_of(source), Roles(**roles), None if truth is None else table_of(truth))


def read_task(source, truth=None, **roles):
    """Also checks that the settled roles read back the same."""
    table, second = table_of(source), None if truth is None else table_of(truth)
    found = predictions_in(table, Roles(**roles), second)
    again = predictions_in(table, found.roles, second)
    assert again.roles == found.roles
    assert contents(again) == contents(found)
    return found


def contents(predictions):
    return [
        (model.name, {name: None if held is None else held.tolist() for name, held in vars(model.judged).items()})
        for model in predictions.models
    ]


def basis(predictions, role):
    return next(reason.basis for reason in predictions.reasons if reason.role == role)


def refusal(function, *args, **kwargs):
    with pytest.raises(InputError) as caught:
        function(*args, **kwargs)
    return caught.value


def figures(predictions):
    (model,) = predictions.models
    return model.judged.is_case.tolist(), model.judged.scores.tolist()


def codes(predictions):
    return [finding.code for finding in predictions.findings]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
