"""What to know before anyone acts on the next list."""

from ...document.checklist import Check, Outcome
from ...text.numbers import count
from . import wording
from .view import NextListView


def _approved(view: NextListView) -> Outcome:
    if view.approval.advice == "use" and view.approval.is_advised:
        return "passed", wording.was_it_approved(view)
    seen = wording.approval(view)
    return "failed", seen, "Judge the model on a file with outcomes, and save the settings once it is advised."


def _pays(view: NextListView) -> Outcome:
    if view.gain is not None and view.gain.value >= 0:
        return "passed", wording.gain(view)
    return "failed", f"{wording.cases(view)} {wording.gain(view)}", "Check the costs, and approve a list that pays."


def _moved(view: NextListView) -> Outcome:
    seen = f"{wording.have_they_moved(view)} {wording.share_listed(view)}".strip()
    if view.has_moved:
        return "failed", seen, wording.what_moving_means(view)
    return "passed" if view.drift else "not_applicable", seen


def _fits(view: NextListView) -> Outcome:
    if not view.plan.over_the_limit:
        return "passed", wording.does_it_fit(view)
    return "failed", wording.fit(view), "Raise the limit to reach them."


def _all_scored(view: NextListView) -> Outcome:
    if not (rows := view.model.rows_left_out):
        return "passed", "Every row has a usable prediction."
    seen = f"{count(rows)} of the file's rows could not be considered for the list: {wording.left_out(view)}."
    return "failed", seen, "Score them again, or decide on them by hand."


def _harmless(view: NextListView) -> Outcome:
    if view.may_hold_back:
        return "passed", wording.holding_back(view)
    seen = (
        f"The action seems to guard against a harm, and {view.words.n_rows(view.held_back)} on the list would get none."
    )
    return "failed", seen, "Hold none back, unless whoever answers for that harm has agreed."


def _can_be_joined(view: NextListView) -> Outcome:
    if view.predictions.roles.id or view.predictions.roles.cluster:
        return "passed", "Each row has an id."
    return "failed", "No column names the rows, so the outcomes will be hard to join to the two groups.", "Add an id."


def _holds_back(view: NextListView) -> bool:
    return bool(view.held_back)


CHECKS = (
    Check("not_approved", "Was it approved?", "problem", _approved, "it was not approved"),
    Check("list_loses_money", "Should it pay?", "problem", _pays, "it should lose money", wording.shows_gain),
    Check("scores_moved", "Are the scores as they were?", "warning", _moved, "its scores have moved"),
    Check("over_capacity", "Does the list fit?", "warning", _fits, "the list was cut to fit"),
    Check("rows_excluded", "Could every row be used?", "warning", _all_scored, "some rows were left out"),
    Check(
        "holding_back_harms", "Is it safe to hold back?", "warning", _harmless, "holding back may do harm", _holds_back
    ),
    Check("no_id", "Can the outcomes be joined on?", "note", _can_be_joined, "", _holds_back),
)
