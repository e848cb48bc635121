"""A trial: its arms, and its outcome, with or without a model that predicts it."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ...errors import InputError
from ...findings import Finding
from ...roles import Reason, notes, signals
from ...roles.arms import read_arm_names
from ...roles.classes import check_yes_no, choose_positive, read_classes
from ...roles.finder import RoleFinder
from ...roles.number_columns import check_numbers
from ...roles.trial_columns import find_trial_outcome, is_forecast, ordering_scores, outcome_task, uplift_columns
from ...tables.phrases import quoted
from ..arms import lost_by_arm, with_arms
from ..assembly import ColumnUse, assemble
from ..predictions import Arms, Predictions
from ..rows import read_rows
from ..values import RowValues, class_faults, read_numbers

Judge = Callable[[Reason], Predictions]  # reads the file as if it held no trial, given its outcome


def read_trial(finder: RoleFinder, task: Reason | None, judge: Judge | None) -> Predictions:
    """With no `judge`, no column is taken for a score."""
    table, arm = finder.table, finder.groups["treatment"]
    actual = find_trial_outcome(finder, task.value if task else None)
    if arm.value in (actual.value, *finder.chosen):
        cause = f"The column {quoted(arm.value)} cannot say who was acted on, as it has another role."
        raise InputError(cause, "Choose a different column for one of them.", setting="treatment")
    own = task or outcome_task(finder, actual.value)
    found = _judged(finder, own, actual, judge) if judge else None
    if found is not None and found.task not in ("binary", "regression"):
        return without_trial(found, arm)
    names = read_arm_names(arm.value, list(table.column(arm.value).categories), finder.roles.control)
    is_alone, found = found is None, found or _unjudged(finder, own, actual, has_scores=judge is not None)
    arms = Arms(arm.value, names, found.task == "binary", is_alone)
    arms = replace(arms, lost={model.name: lost_by_arm(table, model, arms) for model in found.models})
    if finder.joined and not finder.joined.unmatched.any():  # the outcomes of those outside a trial are not missed
        found = replace(found, findings=tuple(each for each in found.findings if each.code != "unmatched_rows"))
    return with_arms(found, arms, found.models)


def without_trial(found: Predictions, arm: Reason) -> Predictions:
    if arm.basis == "chosen":
        cause = "A trial's outcome is a yes or a no, or an amount."
        raise InputError(cause, "Name one outcome of interest, or leave the treatment out.", setting="treatment")
    reasons = tuple(each for each in found.reasons if each.role != "treatment")
    return replace(found, reasons=reasons, roles=replace(found.roles, treatment=None))


def _judged(finder: RoleFinder, task: Reason, actual: Reason, judge: Judge) -> Predictions | None:
    """Read the models that predict the outcome. A trial needs none, so a feature is never guessed to be one."""
    if uplift_columns(finder, actual.value):
        return None
    sample = finder.table.sample
    if task.value == "regression":
        are_codes = signals.has_few_labels(sample.column(actual.value)) and task.basis != "chosen"
        try:
            found = judge(actual) if is_forecast(finder, actual.value) or (are_codes and finder.outputs.named) else None
        except InputError:
            return None
        return found if found and found.task != "binary" else None
    if finder.outputs.named or task.value != "binary":
        return judge(actual)
    try:
        found = judge(actual)
    except InputError:
        return None
    guesses = [each.value for each in found.reasons if each.role in ("score", "predicted") and each.basis == "guessed"]
    return found if all(signals.like_probabilities(sample.column(name)) for name in guesses) else None


def _unjudged(finder: RoleFinder, task: Reason, actual: Reason, has_scores: bool) -> Predictions:
    table, name = finder.table, actual.value
    scores, reasons, classes = ordering_scores(finder, name) if has_scores else [], [], None
    findings: list[Finding] = []
    if task.value == "binary":
        classes = read_classes(table.column(name), finder.roles.positive, table.repeats)
        check_yes_no(table.column(name), classes, finder.roles.positive, list)
        reasons.append(positive := choose_positive(name, classes, finder.roles.positive, None, table.repeats))
        rows, outcomes = read_rows(finder, classes.codes, class_faults(classes)), classes.rows_of(positive.value)
        findings += notes.about_classes(table, name, classes, positive.value)
    else:
        check_numbers(table, name, "actual")
        amounts = read_numbers(table, name, "outcome")
        rows, outcomes = read_rows(finder, amounts.values, amounts.faults), amounts.values  # type: ignore[assignment]
        findings += amounts.findings
    for each in scores:
        check_numbers(table, each.value, "score")
    columns = {each.value: read_numbers(table, each.value, "score") for each in scores}
    models = rows.models(outcomes, columns or {"": RowValues(np.zeros(table.row_count), {})})
    findings += [*rows.findings, *(finding for read in columns.values() for finding in read.findings)]
    roles = replace(finder.roles, score=tuple(columns), predicted=None)
    found = assemble(finder, task, actual, models, ColumnUse(roles, [*reasons, *scores], columns, findings))
    return replace(found, classes=tuple(dict.fromkeys([*classes.names, found.positive])) if classes else ())
