"""One model's predictions for rows whose outcomes are not known yet."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ...arrays import Bools
from ...errors import InputError
from ...findings import Finding
from ...roles import Reason, Roles, notes
from ...roles.class_models import mismatch
from ...roles.classes import ClassCodes, read_classes
from ...roles.finder import RoleFinder, existing_roles
from ...tables import Column, Table, read_table
from ...tables.labels import NOT_KNOWN, by_label, label_key, opposite
from ...tables.names import OUTCOME_NAMES, TRUTH_WORDS, plain, words
from ...tables.phrases import listed, quoted
from ..counted import counted
from ..predictions import Model, Predictions
from ..rows import read_rows
from ..timeline import read_timeline
from ..values import RowValues, read_labels, read_scores
from .multiclass import read_multiclass

_OFF_UNLESS_NAMED = ("count", "model_column")


@dataclass(frozen=True)
class ApprovedModel:
    """What to look for in a new file, besides the roles of the approved one."""

    task: str
    name: str
    positive: str = ""
    labels_only: bool = False
    classes: tuple[str, ...] = ()  # several classes: those that are known


def lacks_outcome(column: Column, positive: str | None = None) -> Bools:
    """Find the cells that are blank, or say that the outcome is still to come."""
    labels, unknown = column.labels(), NOT_KNOWN - {"none", label_key(positive or "")}
    return by_label(labels, [label_key(label) in unknown for label in labels.cat.categories], True).astype(np.bool_)


def dated_since(column: Column, day: np.datetime64) -> Bools:
    days, codes = column.days
    return np.asarray((days >= day)[codes])


def read_new_scores(
    table: Table, roles: Roles, approved: ApprovedModel, since: np.datetime64 | None = None
) -> Predictions:
    """Read every row, or else those `since` a day that have no outcome. Their model's `judged` has none as a case.

    Each row is acted on once, so the rows carry no weights, and only the columns that make the list must be there.
    """
    present = existing_roles(table, roles)
    off: dict[str, Any] = {role: getattr(present, role) or "" for role in _OFF_UNLESS_NAMED}
    unused: dict[str, Any] = dict.fromkeys(("actual", "positive", "every", "today", "control"))
    own = replace(present, task=approved.task, treatment="", weight="", split="", **unused, **off)
    wanted = None
    if since is not None:
        wanted = lacks_outcome(table.column(roles.actual or ""), approved.positive)
        wanted &= dated_since(table.column(roles.date or ""), since)
    read = _of_classes if approved.task == "multiclass" else _of_a_yes_or_no
    found = read(table, roles, own, approved, wanted)
    (model,) = found.models
    if wanted is not None and model.timeline:
        rows = np.where(wanted, 1.0 if found.table.repeats is None else found.table.repeats, 0.0)
        model = replace(model, timeline=read_timeline(table.column(model.timeline.column), None, rows, rows))
    # The roles that these rows have no use for stay as they were, so that settings saved from here lose none.
    seen: dict[str, Any] = {role: getattr(found.roles, role) for role in ("id", "cluster", "count", "date")}
    seen = {role: name or (getattr(roles, role) and None) for role, name in seen.items()}
    settled = replace(roles, **seen)
    findings = (*found.findings, *_unused_outcomes(table, roles, found.role_columns))
    return replace(found, actual="", models=(model,), roles=settled, positive=approved.positive, findings=findings)


def _unused_outcomes(table: Table, roles: Roles, used: frozenset[str]) -> list[Finding]:
    """A file whose outcome was renamed must not pass in silence for one of new scores."""
    alike = [name for name in table.columns if plain(name) in OUTCOME_NAMES or words(name) & TRUTH_WORDS]
    named = [name for name in (table.get(roles.actual or ""), *alike) if name and name not in used]
    if (name := next((name for name in named if not lacks_outcome(table.sample.column(name)).all()), None)) is None:
        return []
    message = f"No outcomes were used. If {quoted(name)} holds them, choose it as the outcome to have this file judged."
    return [Finding("outcomes_not_used", "warning", message)]


def own_column(found: Predictions) -> str:
    """Name the column from which new scores of a yes or a no were read."""
    return found.reasons[0].value


def _missing(names: list[str]) -> InputError:
    cause = f"The approved model's predictions are in {listed(names)}, which this file does not have."
    return InputError(cause, "Give the column its old name, or choose the one that holds them.", setting="score")


def _approved_column(table: Table, roles: Roles, approved: ApprovedModel) -> str:
    named = [*([] if approved.labels_only and roles.predicted else roles.score), *filter(None, [roles.predicted])]
    own = [name for name in named if approved.name == name or approved.name.endswith(f": {name}")]
    candidates = own or named[: len(roles.score) or 1]
    if len(candidates) != 1 or (column := table.get(candidates[0])) is None:
        raise _missing(own or [approved.name])
    return column


def _classes(table: Table, labels: str | None, positive: str) -> tuple[ClassCodes, str]:
    """With no outcomes to name the classes, the predicted labels do. Also gives their spelling of the `positive`."""
    seen = read_classes(table.column(labels), positive) if labels else ClassCodes(())
    case = seen.match_meaning(positive) or positive
    if labels and case not in seen.names and len(seen.names) > 1:
        raise mismatch(table, labels, [positive])
    names = {*seen.names, case}
    return replace(
        seen, names=tuple(sorted(names if len(names) > 1 else {case, opposite(case) or f"not {case}"}))
    ), case


def labels_as_scores(table: Table, name: str, positive: str) -> RowValues:
    return read_labels(table, name, *_classes(table, name, positive))


def _scores(table: Table, name: str, roles: Roles, labels: str | None, positive: str) -> RowValues:
    column = table.column(name)
    classes, case = _classes(table, labels, positive)
    if column.kind == "category" and column.pairs is not None and not (labels or classes.are_yes_no):
        cause = f"Each cell of {quoted(name)} holds two numbers, and nothing here says which is for {quoted(positive)}."
        raise InputError(cause, "Give that number in a column of its own.", setting="score")
    return read_scores(table, name, roles.actual or "", classes, case, labels)


def _of_a_yes_or_no(
    table: Table, saved: Roles, roles: Roles, approved: ApprovedModel, wanted: Bools | None
) -> Predictions:
    name, labels = _approved_column(table, saved, approved), roles.predicted
    roles = replace(
        roles, score=() if approved.labels_only else (name,), predicted=name if approved.labels_only else labels
    )
    finder = counted(RoleFinder(table, roles))
    table, none = finder.table, np.zeros(finder.table.row_count, np.int64)
    if approved.labels_only:
        values = labels_as_scores(table, name, approved.positive)
    else:
        values = _scores(table, name, saved, labels, approved.positive)
    if np.any(list(values.faults.values()), axis=0).all():
        raise InputError(f"No row has a usable prediction in {quoted(name)}.", "Export it again.", setting="score")
    rows = read_rows(finder, none, {})
    stack = rows.stacks[stack_of(approved, [each.name for each in rows.stacks])]
    if wanted is not None:
        stack = replace(stack, rows=stack.rows[wanted[stack.rows]], pair_keys=None)
    model = rows.model(approved.name, stack, none > 0, values)
    own = Reason("predicted" if approved.labels_only else "score", name, "It is the approved model's.")
    reasons = (own, *finder.groups.values())
    groups: dict[str, Any] = {role: reason.value for role, reason in finder.groups.items()}
    used = frozenset({*finder.not_features, name})
    findings = (*notes.about_file(table), *values.findings)
    key = tuple(filter(None, [groups.get("id")]))
    found = Predictions("binary", table, "", (model,), replace(roles, **groups), reasons, used, findings, key)
    return replace(found, classes=(approved.positive,))


def stack_of(approved: ApprovedModel, names: list[str]) -> int:
    """Find the approved model among some that stand one under the other."""
    for place, name in enumerate(names):
        if not name or approved.name == name or approved.name.startswith(f"{name}: "):
            return place
    cause = f"The approved model is {quoted(approved.name)}, and this file holds only {listed(names)}."
    raise InputError(cause, "Add its scores, or approve another model.", setting="model_column")


def _of_classes(table: Table, saved: Roles, roles: Roles, approved: ApprovedModel, wanted: Bools | None) -> Predictions:
    """A model's columns are matched to the outcome's classes, so the known ones stand in for the outcomes."""
    if not roles.score:
        raise _missing(list(saved.score))
    labels = list(table.column(roles.predicted).categories) if roles.predicted else []
    if len(known := list(dict.fromkeys([*approved.classes, *labels]))) < 2:
        cause = "The approved file was too small for its classes to be stored."
        raise InputError(cause, "Approve the model on more rows, or add a column of predicted classes.")
    actual, turns = saved.actual or "outcome", np.arange(table.row_count) % len(known)
    filled = table.as_written.beside(read_table(pd.DataFrame({"class": known})), turns, {"class": actual})
    finder = RoleFinder(filled, replace(roles, actual=actual, count=""))
    found = read_multiclass(finder, Reason.chosen("task", "multiclass"), Reason.chosen("actual", actual))
    model: Model = found.models[0] if len(found.models) == 1 else found.model(approved.name)
    rows = model.judged if wanted is None else model.judged.only(wanted[model.judged.positions])
    if rows.confidence is None or not rows.row_count:
        raise _missing(list(saved.score))
    model = replace(model, name=approved.name, judged=rows, pair_keys=None)
    reasons = tuple(each for each in found.reasons if each.role != "actual")
    return replace(
        found, table=table.as_written, models=(model,), reasons=reasons, findings=(*notes.about_file(table),)
    )
