"""Recognise which task a table holds, and read it."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..errors import InputError
from ..findings import Finding
from ..roles import ROLES, TASKS, Reason, Roles
from ..roles.binary_columns import binary_role_columns
from ..roles.class_models import find_class_models
from ..roles.finder import RoleFinder, existing_roles
from ..roles.joining import join
from ..roles.outcome_candidates import OutcomeCandidates, find_targets
from ..roles.ranking_columns import key_reasons, order_columns, possible_query, ranking_sign
from ..roles.task_evidence import TaskEvidence, binary_wins, could_be_binary, find_task_evidence
from ..tables import Table
from ..tables.phrases import quoted
from .predictions import Predictions
from .readers.binary import read_binary
from .readers.multiclass import read_multiclass, read_one_class
from .readers.ranking import read_ranking
from .readers.regression import read_regression

_ROLES_IN_DOUBT = ("actual", "positive", "predicted", "score", "task", "truth")


def read_predictions(table: Table, roles: Roles = Roles(), truth: Table | None = None) -> Predictions:  # noqa: B008
    task = _given_task(roles) or ranking_sign(table, roles, truth)
    if task is not None and task.value == "ranking":
        return read_ranking(table, roles, truth, task)
    cleared: dict[str, Any] = {n: getattr(roles, n) and None for n in ROLES if ROLES[n].tasks == ("ranking",)}
    roles = replace(roles, **cleared)
    finder = RoleFinder(table, roles, None if truth is None else join(table, truth, roles))
    if task is not None and task.value != "binary":
        return _read_other(finder, task, find_targets(finder))
    evidence = find_task_evidence(finder) if task is None or roles.positive is not None else None
    if task is not None:
        return read_binary(finder, task) if evidence is None else _read_one_outcome(finder, evidence, task)
    if evidence is None:
        return _with_ranking_note(table, read_binary(finder, None))
    if could_be_binary(finder, evidence):
        try:
            if binary_wins(finder, evidence, (binary := read_binary(finder, None)).reasons):
                return _with_ranking_note(table, binary)
        except InputError as error:
            if error.setting not in _ROLES_IN_DOUBT:
                raise
    return _read_other(finder, evidence.reason, evidence.targets)


def role_columns(table: Table, roles: Roles = Roles()) -> frozenset[str]:  # noqa: B008
    """Find the columns that are never features, such as ids, predictions and weights. Does not raise."""
    roles = existing_roles(table, roles)
    with suppress(InputError):
        task = _given_task(roles) or ranking_sign(table, roles, None)
        if task is not None and task.value == "ranking":
            keys = {reason.value for reason in key_reasons(table, roles)}
            scores, ranks, _ = order_columns(table, [name for name in table.columns if name != roles.actual])
            return binary_role_columns(table, roles) | {*keys, *scores, *ranks, *filter(None, [roles.rank])}
        if (task is not None and task.value != "binary") or find_task_evidence(RoleFinder(table, roles)) is not None:
            found = read_predictions(table.sample, roles)
            return found.role_columns - {found.actual}
    return binary_role_columns(table, roles)


def _given_task(roles: Roles) -> Reason | None:
    if not roles.task:
        why = "You chose one outcome of interest, so each row is that or is not."
        return None if roles.positive is None else Reason("task", "binary", why)
    if (name := roles.task.strip().lower()) not in TASKS:
        cause = f"There is no task called {quoted(roles.task)}."
        raise InputError(cause, "Which task is it?", setting="task", choices=TASKS)
    return Reason.chosen("task", name)


def _read_other(finder: RoleFinder, task: Reason, targets: OutcomeCandidates) -> Predictions:
    read = read_multiclass if task.value == "multiclass" else read_regression
    return read(finder, task, targets.sole(finder))


def _read_one_outcome(finder: RoleFinder, evidence: TaskEvidence, task: Reason) -> Predictions:
    """One class against the rest, unless it would have been read as yes or no had nothing been chosen."""
    if not _has_whole_class_models(finder, evidence):
        return read_binary(finder, task)
    with suppress(InputError):
        if evidence.outranks == "refusal" and len((found := read_binary(finder, task)).classes) == 2:
            return found
    return read_one_class(finder, task, evidence.targets.sole(finder))


def _has_whole_class_models(finder: RoleFinder, evidence: TaskEvidence) -> bool:
    """A score that was chosen without the rest of its set is judged as it is, whichever class it names."""
    if evidence.task != "multiclass" and evidence.is_sure:
        return False
    models = find_class_models(finder, evidence.targets.first)
    chosen = [model for model in models if set(model.columns) & set(finder.chosen)]
    whole = {name for model in chosen for name in model.columns}
    chances = {name for model in chosen if model.chances for name in model.chances.columns}
    return bool(models) and chances <= set(finder.chosen) <= whole


def _with_ranking_note(table: Table, found: Predictions) -> Predictions:
    if (query := possible_query(table)) is None:
        return found
    message = (
        f"Rows were judged one by one, as a yes or a no. If each {quoted(query)} has a list whose order matters, "
        'choose "ranking" as the task.'
    )
    return replace(found, findings=(*found.findings, Finding("may_be_ranking", "note", message)))
