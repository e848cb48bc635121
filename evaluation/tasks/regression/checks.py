"""The checks on predicted numbers."""

from ...document.checklist import Check, Outcome
from ...stats.group_losses import GroupLoss
from ...stats.groups import Group
from ..base import faults
from ..loss import checks
from . import wording
from .view import RegressionView


def _varies(view: RegressionView) -> Outcome:
    if view.card.r2.value is not None:
        return "passed", "It does."
    return "failed", "The outcome is the same in every row, so there is nothing to predict. Check the outcome column."


def _even(view: RegressionView) -> Outcome:
    if view.has_costs:
        if view.margin:
            side = "low" if view.margin.amount > 0 else "high"
            return "failed", f"At these costs it runs too {side}.", wording.with_a_margin(view)
        return "passed", "At these costs, no shift up or down would be clearly cheaper."
    if not wording.leans(view):
        return "passed", wording.lean(view)
    if group := _source_of_the_lean(view):
        where = faults.where(view, group)
        return "failed", f"{wording.lean(view)} Most of that arises {where}, so don't shift every prediction."
    correction = "Subtracting that from" if view.card.errors.bias.value > 0 else "Adding that to"
    return "failed", f"{wording.lean(view)} {correction} each prediction would correct it."


def _source_of_the_lean(view: RegressionView) -> Group[GroupLoss] | None:
    """Find a group that leans the same way, if the sound groups of its column lean under half as much as the file."""
    bias = view.card.errors.bias.value
    for group in view.weaker_groups:
        sound = [each.summary for each in view.groups if each.column == group.column and not each.sign]
        is_confined = sum((each["lean"] / bias - 0.5) * each.size for each in sound) < 0
        if is_confined and group.summary["lean"] / bias > 1:
            return group
    return None


def _spread(view: RegressionView) -> Outcome:
    found = view.card.errors.worst_few
    if found is None or view.card.unit_count < 30:
        return "not_applicable", "There are too few misses to single any out."
    return (
        ("failed", f"{wording.worst_few(view)} Check those rows for slips.")
        if found[1] >= wording.DOMINATING_SHARE
        else ("passed", wording.worst_few(view))
    )


CHECKS = (
    Check("constant_outcome", "Does the outcome vary?", "problem", _varies, "the outcome never varies"),
    Check("biased", "Does it run neither too high nor too low?", "warning", _even, "it leans one way"),
    Check("few_large_errors", "Is the error spread over many rows?", "warning", _spread, "a few misses are huge"),
    *checks.CHECKS,
)
