"""Predictions of a yes or a no, and such an outcome by itself."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ...errors import InputError
from ...roles import Reason, Roles, notes
from ...roles.binary_columns import BinaryColumns
from ...roles.classes import choose_positive
from ...roles.conventions import follows
from ...roles.finder import RoleFinder
from ...roles.score_columns import ScoreColumns
from ...tables import Table, limits
from ..assembly import ColumnUse, assemble
from ..group_values import read_weights
from ..predictions import Outcome, Predictions
from ..rows import read_rows
from ..values import class_faults, read_labels, read_scores


def read_binary(finder: RoleFinder, task: Reason, outcome: Reason) -> Predictions:
    found = BinaryColumns(finder, outcome)
    outputs = found.outputs()
    positive = _positive(found, outputs)
    table, actual, classes, case = finder.table, found.actual.value, found.classes, positive.value
    scores = [output.for_class(case) for output in outputs]
    limits.check_predictions(table.row_count, len(scores), limits.MAX_SCORES)
    # A confidence can be converted only if it is clear whose labels it goes with.
    paired = [name for name in found.predicted if len(found.predicted) == 1 or follows(name, "predicted", actual)]
    predicted = paired[0] if len(paired) == 1 and (outputs or len(found.predicted) == 1) else None
    columns = {
        score.value: read_scores(table, score.value, actual, classes, case, None if output.by_class else predicted)
        for output, score in zip(outputs, scores, strict=True)
    } or {name: read_labels(table, name, classes, case) for name in found.predicted}
    rows = read_rows(finder, classes.codes, class_faults(classes))
    models = rows.models(classes.rows_of(case), columns)
    findings = [*notes.about_classes(table, actual, classes, case), *notes.about_other_class(outputs, case)]
    findings += [*(finding for read in columns.values() for finding in read.findings), *rows.findings]
    reasons = [positive, *scores, *found.labels]
    roles = replace(finder.roles, score=tuple(s.value for s in scores), predicted=predicted or finder.roles.predicted)
    use = ColumnUse(roles, reasons, {*columns, *found.model_columns()}, findings)
    return replace(assemble(finder, task, found.actual, models, use), classes=found.class_choices(case))


def find_outcome(table: Table, roles: Roles = Roles()) -> Outcome:  # noqa: B008
    """Read the yes/no outcome alone, from a table that need not have scores."""
    found, outputs = BinaryColumns(RoleFinder(table, roles)), []
    with suppress(InputError):
        outputs = found.named_outputs()
    positive = _positive(found, outputs)
    is_case, is_known = found.classes.rows_of(positive.value), found.classes.codes >= 0
    choices = found.class_choices(positive.value)
    return Outcome(found.actual.value, positive.value, choices, (found.actual, positive), is_case, is_known)


def _positive(found: BinaryColumns, outputs: Sequence[ScoreColumns]) -> Reason:
    lone = {label: name for o in outputs if len(o.by_class) == 1 for label, name in o.by_class.items()}
    named = next(((name, label) for label, name in lone.items()), None) if len(lone) == 1 else None
    weight = found.finder.groups.get("weight")
    weights = read_weights(found.table, weight.value) if weight else None
    if found.table.repeats is not None:
        weights = found.table.repeats * (1 if weights is None else weights)
    return choose_positive(found.actual.value, found.classes, found.finder.roles.positive, named, weights)
