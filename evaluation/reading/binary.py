"""From a table and its roles to each model's usable rows, for a yes/no outcome."""

from dataclasses import replace

from ..findings import most_severe_first
from . import notes
from .binary_columns import BinaryColumns
from .conventions import follows
from .declared import Reason, Roles
from .finder import with_groups
from .joining import Joined
from .notes import unused_column_notes
from .predictions import Predictions
from .rows import read_rows
from .table import Table
from .values import class_faults, read_labels, read_scores


def read_yes_no(table: Table, roles: Roles, joined: Joined | None) -> Predictions:
    if joined is not None:
        table, roles = joined.table, joined.roles
    found = BinaryColumns(table, roles, joined.added if joined else None)
    outputs = found.outputs()
    positive = found.positive(outputs)
    actual, classes = found.actual.value, found.classes
    score_reasons = [output.for_class(positive.value) for output in outputs]
    # A confidence can be converted only if it is clear whose labels it goes with.
    paired = [name for name in found.predicted if len(found.predicted) == 1 or follows(name, "predicted", actual)]
    predicted = paired[0] if len(paired) == 1 and (outputs or len(found.predicted) == 1) else None
    columns = {
        reason.value: read_scores(
            table, reason.value, actual, classes, positive.value, None if o.by_class else predicted
        )
        for o, reason in zip(outputs, score_reasons, strict=True)
    } or {name: read_labels(table, name, classes, positive.value) for name in found.predicted}
    rows = read_rows(table, found.groups, classes.codes, class_faults(classes), joined.unmatched if joined else None)
    models = tuple(rows.models(classes.rows_of(positive.value), columns))
    reasons = (found.actual, positive, *score_reasons, *_predicted_reasons(found), *found.groups.values())
    used = frozenset({actual, *columns, *found.model_columns()})
    findings = [
        *(joined.findings if joined else ()),
        *notes.about_file(table),
        *notes.about_guesses(reasons),
        *notes.about_classes(table, actual, classes, positive.value),
        *notes.about_other_class(outputs, positive.value),
        *(finding for scores in columns.values() for finding in scores.findings),
        *rows.findings,
        *unused_column_notes(table, roles, used),
    ]
    settled = replace(
        with_groups(roles, found.groups, joined is not None),
        task="binary",
        actual=actual,
        positive=positive.value,
        score=tuple(reason.value for reason in score_reasons),
        predicted=predicted or roles.predicted,
    )
    choices = found.class_choices(positive.value)
    key = joined.key if joined else tuple(filter(None, [settled.id]))
    ordered = most_severe_first(findings)
    return Predictions("binary", table, actual, models, settled, reasons, used, ordered, key, positive.value, choices)


def _predicted_reasons(found: BinaryColumns) -> list[Reason]:
    if found.chosen_predicted:
        return [Reason.chosen("predicted", found.chosen_predicted)]
    return [Reason("predicted", name, "It is named as a prediction, and holds labels.") for name in found.predicted]
