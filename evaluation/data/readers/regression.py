"""Predictions of numbers."""

from dataclasses import replace

from ...roles import Reason
from ...roles.finder import RoleFinder
from ...roles.number_columns import check_numbers, guessed_number_columns, is_derived_from_predictions, number_columns
from ...tables import limits
from ..assembly import ColumnUse, assemble
from ..predictions import Predictions
from ..rows import read_rows
from ..values import read_numbers


def read_regression(finder: RoleFinder, task: Reason, actual: Reason) -> Predictions:
    table = finder.table
    check_numbers(table, actual.value, "actual")
    recognised = number_columns(finder, actual.value)
    reasons = (
        [finder.reason("score", name, "") for name in finder.chosen]
        or recognised
        or guessed_number_columns(finder, actual.value)
    )
    limits.check_predictions(table.row_count, len(reasons), limits.MAX_LOSSES)
    for reason in reasons:
        check_numbers(table, reason.value, "predicted" if reason.value == finder.predicted else "score")
    outcomes = read_numbers(table, actual.value, "outcome")
    columns = {reason.value: read_numbers(table, reason.value, "prediction") for reason in reasons}
    rows = read_rows(finder, outcomes.values, outcomes.faults)
    models = rows.models(outcomes.values, columns)
    findings = [*rows.findings, *(found for read in (outcomes, *columns.values()) for found in read.findings)]
    roles = replace(finder.roles, score=tuple(columns), predicted=None)
    written = {*columns, *finder.by_products(actual.value), *(reason.value for reason in recognised)}
    written |= {name for name in finder.unclaimed(actual.value) if is_derived_from_predictions(name)}
    return assemble(finder, task, actual, models, ColumnUse(roles, reasons, written, findings))
