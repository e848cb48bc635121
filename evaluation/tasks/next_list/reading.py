"""When a file is one of new scores, and how it is read with the settings of the approved one."""

from dataclasses import replace
from datetime import date
from typing import cast

import numpy as np
from msgspec import structs

from ...data import Predictions
from ...data.readers.new_scores import ApprovedModel
from ...engines import has_outcomes, new_scores_in
from ...errors import InputError
from ...options import Options, applying, saved
from ...options.approval import Approval, approval_in, entry_of
from ...roles import Roles
from ...roles.signals import outcome_name
from ...tables import Table
from ...text import periods
from ..base.report_view import ReportView
from ..base.view import View

_NO_LIST = {
    "regression": "Predicted numbers make no list to act on",
    "ranking": "A ranking is its own list",
    "multiclass": "The approved model does not say how sure it is, so no rows can be picked out for a person",
}


def are_new_scores(table: Table, roles: Roles) -> bool:
    """Whether the roles of a file that had outcomes have met its predictions without them."""
    predictions = [name for name in (*roles.score, roles.predicted, roles.rank) if name and table.get(name)]
    if not predictions or not roles.actual:
        return False
    names = {roles.actual, outcome_name(roles.actual)} - set(predictions)  # a second file's may have been renamed
    return not any(has_outcomes(table, name, roles.positive) for name in names)


def approval_of(options: Options) -> Approval:
    """Give the approval of a list, or say how to get one."""
    lacking = f"No outcomes are in “{options['actual']}”" if options.get("actual") else "This file has no outcomes"
    if (approval := approval_in(options)) is None:
        if options.get("approved"):
            cause = f"{lacking}, so the rule cannot be fitted again."
            raise InputError(cause, "Apply the approved rule, or add the outcomes.", setting="refit")
        raise InputError(
            f"{lacking}, and the settings hold no approved rule to make a list by.",
            "Add the outcomes. Or open a file that has them with these settings, and save those again with its rule.",
            setting="settings",
        )
    if approval.rule is None:
        cause = f"{lacking}. {_NO_LIST.get(approval.order.task, 'No rule was approved')}."
        raise InputError(cause, "Load the file with its outcomes, to see whether the model still holds.")
    return approval


def read_new(table: Table, roles: Roles, approval: Approval, since: np.datetime64 | None = None) -> Predictions:
    order = approval.order
    wanted = ApprovedModel(order.task, order.model, order.positive, order.labels_only, approval.classes)
    return new_scores_in(table, roles, wanted, since)


def settings_after(view: ReportView, settings: bytes) -> Options:
    """Give the options for the list that follows a report, from the settings that it would save."""
    options = saved.load(settings)
    # An earlier approval stands while later outcomes are too few to judge by, but not against them.
    if isinstance(view, View) and (view.decision.advice == "reject" or "recent_decline" in view.decision.reasons):
        now = structs.replace(approval_of(options), advice=view.decision.advice, reasons=view.decision.reasons)
        options["approved"] = entry_of(now)
    return options


def read_waiting(judged: Predictions, options: Options) -> Predictions:
    """Read a judged file's own rows whose outcomes are not in."""
    if (since := _waiting_since(judged)) is None:
        cause = "No rows of this file are waiting for their outcomes in its latest period."
        raise InputError(cause, "Give the new scores in a file of their own.", setting="next_list")
    roles = replace(applying.roles(options), date=judged.roles.date, id=judged.roles.id)
    return replace(read_new(judged.table, roles, approval_of(options), since), findings=(), part=waiting_period(judged))


def _waiting_since(predictions: Predictions) -> np.datetime64 | None:
    """The first day of the latest period, if its outcomes are not in. Earlier periods have had their lists."""
    timeline = predictions.timeline
    if timeline is None or not any(model.rows_waiting("outcome_pending") for model in predictions.models):
        return None
    return cast(np.datetime64, timeline.calendar.starts[-1]) if timeline.calendar.waiting[-1] else None


def waiting_period(predictions: Predictions) -> str:
    """Name that period, or else give nothing."""
    since, timeline = _waiting_since(predictions), predictions.timeline
    return periods.name(since.astype(date), timeline.calendar.every) if timeline and since is not None else ""
