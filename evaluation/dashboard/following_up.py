"""The file that comes back once a list has been worked. It is read with the rule and the costs that made the list."""

from dataclasses import replace
from typing import NamedTuple

from ..errors import InputError
from ..roles import Roles
from ..tables import Table
from ..tasks.base.report_view import ReportView
from ..tasks.base.trial import wording as trial
from ..tasks.base.trial.telling import Telling, trial_in
from ..tasks.base.view import View
from ..tasks.base.what_changed import wording as what_changed
from ..tasks.next_list.task import NextList
from .attempt import Attempt, Request
from .samples import SampleFile, Source
from .workspace import Workspace


class Landing(NamedTuple):
    """The page that answers what a file was loaded for."""

    key: str
    button: str
    answer: str


def lacks_its_outcomes(view: ReportView) -> bool:
    """In a record of both groups that has none yet, any yes/no column would pass for the outcome."""
    is_guessed = any(each.role == "actual" and each.basis == "guessed" for each in view.predictions.reasons)
    return is_guessed and bool(view.predictions.arms and view.predictions.models)


def landing(view: ReportView) -> Landing:
    first, found = view.first_page, trial_in(view)
    if lacks_its_outcomes(view):
        return Landing(
            first.key, first.title, "Check the outcome first: this may be a list that is still waiting for one."
        )
    if isinstance(view, View) and found and found.is_sound:
        return Landing("did_it_work", "Did it work?", trial.answer(Telling.of(view)))
    if isinstance(view, View) and view.changes:
        return Landing("what_changed", "What changed?", what_changed.answer(view))
    return Landing(first.key, "See the summary" if first.key == "summary" else first.title, view.standing)


def scores_waiting(space: Workspace) -> Source | None:
    """The file that the next list was made from, unless its rows are part of a judged one."""
    return space.loaded.request.source if space.loaded and isinstance(space.view, NextList) else space.new_scores


def _has_the_model(table: Table, roles: Roles) -> bool:
    return any(table.get(name) for name in (*roles.score, roles.predicted) if name)


def add_outcomes(space: Workspace, source: Source) -> None:
    """Take the list or its record with the outcomes filled in, or a file of outcomes to join to the new scores."""
    scores, request = scores_waiting(space), Request(source)
    if scores is None or space.loaded is None:
        return  # forgotten in another tab
    if not _has_the_model(space.table_in(request), space.loaded.roles):
        if space.next_list.held_back:  # the draw on screen need not be the one that was sent out
            cause = f"{source.name} has no scores, and so is not the record of who was held back."
            raise InputError(cause, "Add the record of both groups first. You are then asked for the outcomes.")
        request = Request(scores, truth=source)
    space.load_with(space.settings_file(), request)


def take_upload(space: Workspace, source: Source) -> None:
    """Load a file, and know the outcomes of a list that is waiting for them."""
    loaded, asking, scores = space.loaded, space.editing, scores_waiting(space)
    is_asked = asking is not None and asking.error is not None and asking.error.setting == "truth"
    is_waiting = loaded is not None and scores is not None and not isinstance(scores, SampleFile)
    if asking and (is_asked or is_waiting) and source.name != asking.request.source.name:
        roles = asking.roles if is_asked or loaded is None else loaded.roles
        try:
            table = space.table_in(Request(source))
        except InputError:
            table = None  # loading it says why
        if table and roles.actual and table.get(roles.actual):
            has_the_model = _has_the_model(table, roles)
            if is_asked and not has_the_model:
                return space.load_new(replace(asking.request, truth=source))
            is_outcomes = not has_the_model and roles.id and table.get(roles.id)
            if is_waiting and not is_asked and (is_outcomes or (has_the_model and space.new_scores)):
                return add_outcomes(space, source)
    return space.load_new(Request(source))


def _same_model(one: Attempt, other: Attempt) -> bool:
    def names(attempt: Attempt) -> list[set[str]]:
        roles = attempt.roles
        parts = [roles.task], [roles.actual], roles.score or [roles.predicted]
        return [{name.strip().casefold() for name in part if name} for part in parts]

    return all(mine & theirs for mine, theirs in zip(names(one), names(other), strict=True))


def earlier_file(space: Workspace) -> str | None:
    """Name the file that this one replaced, if it judged the same model and its settings are not in force."""
    if space.replaced is None or space.loaded is None or space.refused or space.answers.get("approved"):
        return None
    before = space.replaced[0]
    is_own = not any(isinstance(each.request.source, SampleFile) for each in (before, space.loaded))
    is_another = before.request.source.name != space.loaded.request.source.name
    is_alike = before.predictions and space.loaded.predictions and _same_model(before, space.loaded)
    return before.request.source.name if is_own and is_another and is_alike else None


def apply_the_earlier_file(space: Workspace) -> None:
    if space.replaced:
        before, work = space.replaced
        space.use_settings(before.settings_file(work.answers))
