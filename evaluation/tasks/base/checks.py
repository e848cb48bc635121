"""The checks that every task makes. Two of them each task answers in its own way."""

from collections.abc import Callable
from typing import Any

from ...document.checklist import Check, Outcome, rows_were
from ...options.approval import approval_in
from ...text.numbers import capital
from .approved import misfit
from .over_time import sections as over_time
from .view import View
from .what_changed import sections as what_changed
from .wording import remedy_for_groups, weak_spots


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
        return "failed", weak_spots(view), remedy_for_groups(view)
    return "passed" if view.groups.judged else "not_applicable", weak_spots(view)


def _today_is_used(view: View) -> Outcome:
    if view.today_column or view.options.get("today_threshold") is not None:
        return "passed", f"The model is judged against {view.name_of('today')}."
    if view.today_candidate is None:
        return "not_applicable", f"{capital(view.todays_name)} has not been given."
    seen = f"{view.words.names.quoted(view.today_candidate.column)} may hold what is done today."
    return "failed", seen, f"If so, choose it as {view.todays_name}, so that the model is judged against it."


def _approval_unused(view: View) -> Outcome:
    given = approval_in(view.options)
    assert given is not None
    seen = f"The approval in the settings is not applied here: {misfit(given.order, view.order)}."
    return "failed", seen, "This file is judged afresh, and saving the settings approves what is on screen."


def _has_other_approval(view: View) -> bool:
    is_chosen = view.model.name == view.predictions.model(view.options.get("model")).name
    return is_chosen and view.approval is None and approval_in(view.options) is not None


def enough_clusters(view: View, which: str, effective: float, enough: int, fewest: int) -> Outcome:
    """Say whether clustered rows are enough to judge. `which` names those that there are fewest of."""
    if round(effective) >= enough:
        return "passed", f"In effect, the {which} come from {view.n_clusters(effective)}."
    effect = "which is too few for a verdict" if effective < fewest else "so every figure is rough"
    return "failed", f"In effect, the {which} come from only {view.n_clusters(effective)}, {effect}. Test on more."


def of_the_rows(believable: Callable[[Any], Outcome], generalises: Callable[[Any], Outcome]) -> list[Check]:
    """Make the checks over time, and on leaks, unused rows, training rows and today's method."""

    def unless_checked(view: View) -> Outcome:
        outcome = believable(view)
        if outcome[0] == "failed" and view.options.get("leak_checked"):
            return "passed", "The model is all but perfect. The analyst has checked that it never saw the answers."
        return outcome

    unseen = "Does it do as well on unseen rows as on training rows?"
    return [
        *over_time.CHECKS,
        *what_changed.CHECKS,
        Check(
            "approval_not_applied",
            "Is this what was approved?",
            "warning",
            _approval_unused,
            "it is not what was approved",
            _has_other_approval,
        ),
        Check("suspiciously_perfect", "Is the result believable?", "warning", unless_checked, "it looks too good"),
        Check("rows_excluded", "Could every row be used?", "warning", _all_rows_used, "some rows were left out"),
        Check("training_rows", "Is the file free of training rows?", "note", _unseen_only, ""),
        Check("memorising", unseen, "warning", generalises, "it has partly memorised"),
        Check("today_not_used", "Is it compared with what is done today?", "note", _today_is_used, ""),
    ]


GROUPS = Check(
    "weak_segment", "Does it work as well in every group?", "warning", _groups, "it is weaker in some groups"
)
