"""Recognise which task a table holds, and read it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from ..errors import InputError
from ..findings import Finding
from ..roles import ROLES, TASKS, Reason, Roles, wide
from ..roles.arms import column_with, possible_arms, question_about_arms
from ..roles.binary_columns import binary_role_columns
from ..roles.class_models import find_class_models
from ..roles.counting import question_about_bands
from ..roles.finder import RoleFinder, existing_roles
from ..roles.joining import join
from ..roles.outcome import find_actual
from ..roles.ranking_columns import key_reasons, order_columns, possible_query, ranking_sign
from ..roles.task import find_task
from ..tables import Table
from ..tables.phrases import quoted
from .counted import counted
from .predictions import Predictions
from .readers.binary import read_binary
from .readers.multiclass import read_multiclass, read_one_class
from .readers.ranking import read_ranking
from .readers.regression import read_regression
from .readers.trial import read_trial, without_trial


def read_predictions(table: Table, roles: Roles = Roles(), truth: Table | None = None) -> Predictions:  # noqa: B008
    if roles.score == ("",):
        return _without_scores(table, replace(roles, score=()), truth)
    return _from_named_columns(table, roles, truth) or _from_every_column(table, roles, truth)


def _without_scores(table: Table, roles: Roles, truth: Table | None) -> Predictions:
    """Where no column is said to be a prediction, only a trial leaves something to report."""
    finder = _with_chosen_control(RoleFinder(table, roles, None if truth is None else join(table, truth, roles)))
    if "treatment" not in finder.groups:
        fix = "To judge a model, choose its column below."
        raise InputError("You said that no column is a model's prediction.", fix, setting="score")
    return read_trial(counted(finder), _given_task(roles), None)


def _from_named_columns(table: Table, roles: Roles, truth: Table | None) -> Predictions | None:
    """Read a very wide table without looking at most of its features, if names alone leave no doubt."""
    if (named := wide.named_columns(table, roles)) is None:
        return None
    with suppress(InputError):
        found = _from_every_column(wide.with_the_ends(table, named), roles, truth)
        used = {found.actual, *found.roles.score} & {*table.columns}
        if used <= named and found.table.repeats is None and all(each.basis != "guessed" for each in found.reasons):
            return replace(found, table=found.table.restored(table))
    return None


def _from_every_column(table: Table, roles: Roles, truth: Table | None) -> Predictions:
    task = _given_task(roles) or ranking_sign(table, roles, truth)
    if task is not None and task.value == "ranking":
        return _read_lists(table, roles, truth, task)
    cleared: dict[str, Any] = {n: getattr(roles, n) and None for n in ROLES if ROLES[n].tasks == ("ranking",)}
    plain = replace(roles, **cleared)
    finder = counted(
        _with_chosen_control(RoleFinder(table, plain, None if truth is None else join(table, truth, plain)))
    )
    judge = partial(_read, finder, task, lambda task: _read_lists(table, roles, truth, task))
    try:
        if "treatment" in finder.groups:
            return read_trial(finder, task, judge)
        return _with_trial_note(finder, judge(find_actual(finder, task.value if task else None)))
    except InputError as error:
        if error.setting == "score" and not finder.outputs.named and (arms := _possible_arms(finder)):
            raise question_about_arms(finder.table, arms[0]) from None
        is_lost = error.setting in ("actual", "positive", "truth") or (error.setting == "task" and not error.choices)
        if is_lost and (question := question_about_bands(finder)):
            raise question from None
        raise


def _with_chosen_control(finder: RoleFinder) -> RoleFinder:
    """Naming the control is enough to say that the file holds a trial."""
    roles = finder.roles
    if not roles.control or roles.treatment is not None or "treatment" in finder.groups:
        return finder
    roles = replace(roles, treatment=column_with(finder.table, roles.control))
    return RoleFinder(finder.table, roles, finder.joined and replace(finder.joined, roles=roles))


def _possible_arms(finder: RoleFinder) -> list[str]:
    free = finder.unclaimed(finder.actual.value if finder.actual else None)
    return possible_arms(finder.table, free) if finder.roles.treatment is None else []


def _with_trial_note(finder: RoleFinder, found: Predictions) -> Predictions:
    arms = [name for name in _possible_arms(finder) if name != found.actual and name not in found.role_columns]
    if not arms or found.task not in ROLES["treatment"].tasks:
        return found
    message = (
        f"If {quoted(arms[0])} holds the arms of a trial, choose it as who was acted on, and say which is the control."
    )
    return replace(found, findings=(*found.findings, Finding("may_be_trial", "note", message)))


def _read_lists(table: Table, roles: Roles, truth: Table | None, task: Reason) -> Predictions:
    if roles.count:
        cause = "A ranking has each item once in a query's list, so its lines cannot be counted rows."
        raise InputError(cause, "Leave the count out. To weigh queries, choose it as the weight.", setting="count")
    found = read_ranking(table, roles, truth, task)
    arm = next((each for each in found.reasons if each.role == "treatment"), None)
    return without_trial(found, arm) if arm else found


def _read(
    finder: RoleFinder, task: Reason | None, as_lists: Callable[[Reason], Predictions], actual: Reason
) -> Predictions:
    if task is not None and task.value == "binary":
        is_one_of_many = finder.roles.positive is not None and _has_whole_class_models(finder, actual.value)
        return read_one_class(finder, task, actual) if is_one_of_many else read_binary(finder, task, actual)
    task = task or find_task(finder, actual.value)
    if task.value == "ranking":
        return as_lists(task)
    if task.value == "binary":
        return _with_ranking_note(finder.table, read_binary(finder, task, actual))
    return (read_multiclass if task.value == "multiclass" else read_regression)(finder, task, actual)


def role_columns(table: Table, roles: Roles = Roles()) -> frozenset[str]:  # noqa: B008
    """Find the columns that are never features, such as ids, predictions and weights. Does not raise."""
    roles = existing_roles(table, roles)
    with suppress(InputError):
        task = _given_task(roles) or ranking_sign(table, roles, None)
        if task is not None and task.value == "ranking":
            keys = {reason.value for reason in key_reasons(table, roles)}
            scores, ranks, _ = order_columns(table, [name for name in table.columns if name != roles.actual])
            return binary_role_columns(table, roles) | {*keys, *scores, *ranks, *filter(None, [roles.rank])}
        finder = RoleFinder(table, roles)
        if (task or find_task(finder, find_actual(finder).value)).value != "binary":
            found = read_predictions(table.sample, roles)
            return found.role_columns - {found.actual, *(r.value for r in found.reasons if r.basis == "guessed")}
    return binary_role_columns(table, roles)


def _given_task(roles: Roles) -> Reason | None:
    if not roles.task:
        why = "You chose one outcome of interest, so each row is that or is not."
        return None if roles.positive is None else Reason("task", "binary", why)
    if (name := roles.task.strip().lower()) not in TASKS:
        cause = f"There is no task called {quoted(roles.task)}."
        raise InputError(cause, "Which task is it?", setting="task", choices=TASKS)
    return Reason.chosen("task", name)


def _has_whole_class_models(finder: RoleFinder, actual: str) -> bool:
    """A score that was chosen without the rest of its set is judged as it is, whichever class it names."""
    task = find_task(finder, actual)
    if task.value != "multiclass" and task.basis != "guessed":
        return False
    models = find_class_models(finder, actual)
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
