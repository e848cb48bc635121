"""The checks that every task makes. Two of them each task answers in its own way."""

from collections.abc import Callable
from typing import Any

from ...document.checklist import Check, Outcome, rows_were
from .view import View
from .wording import weak_spots


def _all_rows_used(view: View) -> Outcome:
    if not view.model.left_out:
        return "passed", "No row was left out."
    reasons = " ".join(f"{rows_were(each.row_count)} left out because {each.reason}." for each in view.model.left_out)
    return "failed", f"{reasons} If such rows differ from the rest, the figures may not hold for them."


def _unseen_only(view: View) -> Outcome:
    training = view.model.training
    if training is None or not training.row_count:
        return "not_applicable", "The file marks no training rows. Make sure that the model never saw these."
    rows = rows_were(training.row_count)
    return "failed", f"{rows} used to train the model and set aside. Only unseen rows are judged."


def _groups(view: View) -> Outcome:
    if view.weaker_groups:
        return "failed", weak_spots(view), "Rely on it less in such groups."
    return "passed" if any(group.status != "too_few" for group in view.groups) else "not_applicable", weak_spots(view)


def of_the_rows(believable: Callable[[Any], Outcome], generalises: Callable[[Any], Outcome]) -> list[Check]:
    """Make the checks on leaks, unused rows and training rows."""
    unseen = "Does it do as well on unseen rows as on training rows?"
    return [
        Check("suspiciously_perfect", "Is the result believable?", "warning", believable, "it looks too good"),
        Check("rows_excluded", "Could every row be used?", "warning", _all_rows_used, "some rows were left out"),
        Check("training_rows", "Is the file free of training rows?", "note", _unseen_only, ""),
        Check("memorising", unseen, "warning", generalises, "it has partly memorised"),
    ]


GROUPS = Check(
    "weak_segment", "Does it work as well in every group?", "warning", _groups, "it is weaker in some groups"
)
