"""The Start page's boxes for the task and for what each column is."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st

from ..features.dataset.dataset import NO_SCORE
from ..roles import ROLES, Role
from ..stats.periods import LENGTHS
from ..tasks import TASKS
from ..text.numbers import listing
from . import ui
from .attempt import Attempt
from .loading import revise
from .workspace import Workspace


def _task(attempt: Attempt) -> str:
    """Give the task whose roles are offered, which is the first until one is settled."""
    return attempt.roles.task if attempt.roles.task in TASKS else next(iter(TASKS))


def offered_roles(attempt: Attempt) -> list[Role]:
    return [role for role in ROLES.values() if _task(attempt) in role.tasks]


def _label(attempt: Attempt, role: str) -> str:
    return ROLES[role].task_labels.get(_task(attempt), ROLES[role].label)


def column_box(attempt: Attempt, role: str) -> None:
    """Ask for a role that a file need not have: clearing the box says that there is none."""

    def choose(column: str | None) -> None:
        instead_of_scores = {"score": ()} if role in ("predicted", "rank") and column else {}
        its_label = {"control": None} if role == "treatment" else {}
        revise(attempt, **{role: column or ""}, **instead_of_scores, **its_label)

    if own_box := {"every": period_box, "control": control_box}.get(role):
        own_box(attempt)
        return
    columns, value = attempt.columns, getattr(attempt.roles, role)
    ui.choice_box(ROLES[role].label, role, value if value in columns else None, choose, columns, help=ROLES[role].hint)


def period_box(attempt: Attempt, **look: Any) -> None:
    """Ask for the length of a period, if the rows are dated."""
    timeline = attempt.predictions.timeline if attempt.predictions else None
    if timeline or attempt.roles.every:
        choose = lambda every: revise(attempt, every=every)  # noqa: E731
        shown = timeline.calendar.every if timeline else attempt.roles.every
        ui.choice_box(ROLES["every"].label, "every", shown, choose, LENGTHS, **look)


def control_box(attempt: Attempt, **look: Any) -> None:
    """Ask which arm was left alone, if the file holds a trial."""
    if arms := attempt.predictions and attempt.predictions.arms:
        choose = lambda name: revise(attempt, control=name)  # noqa: E731
        ui.bound(
            st.selectbox, ROLES["control"].label, "control", arms.names[0], choose, options=sorted(arms.names), **look
        )


def _task_box(attempt: Attempt, role: str) -> None:
    def choose(name: str) -> None:
        count = attempt.request.roles.count if name in ROLES["count"].tasks else None
        revise(attempt, task=name, positive=None, score=(), predicted=None, count=count)

    named = {"options": list(TASKS), "format_func": lambda name: TASKS[name].NAME, "placeholder": "Choose"}
    ui.bound(st.selectbox, _label(attempt, role), role, attempt.roles.task, choose, **named)


def _outcome_box(attempt: Attempt, role: str) -> None:
    actual = attempt.roles.actual if attempt.roles.actual in attempt.columns else None
    choose = lambda column: revise(attempt, actual=column, positive=None)  # noqa: E731
    ui.bound(st.selectbox, _label(attempt, role), role, actual, choose, options=attempt.columns, placeholder="Choose")


def _outcome_of_interest_box(attempt: Attempt, role: str) -> None:
    assert attempt.predictions is not None
    classes = attempt.predictions.classes
    short = len(classes) == 2 and sum(map(len, classes)) <= 20
    box = partial(st.segmented_control, format_func=ui.plain, required=True, width="stretch") if short else st.selectbox
    choose = lambda value: revise(attempt, positive=value)  # noqa: E731
    ui.bound(box, _label(attempt, role), f"{role}-{short}", attempt.roles.positive, choose, options=classes)


def roles(space: Workspace, attempt: Attempt) -> None:
    """Show the boxes that are always in sight: those for one column or value in a row, and then the scores."""
    if not attempt.columns:
        return
    own_boxes = {"task": _task_box, "actual": _outcome_box, "positive": _outcome_of_interest_box}
    shown = [role.name for role in offered_roles(attempt) if role.is_prominent and role.names != "columns"]
    shown = [role for role in shown if attempt.predictions or role != "positive"]  # its choices are not known yet
    for place, role in zip(st.columns(4), shown, strict=False):
        with place:
            own_boxes.get(role, column_box)(attempt, role)
    _scores(space, attempt)


def _choose_scores(attempt: Attempt, columns: Sequence[str]) -> None:
    """With none, the predicted labels or the ranks are judged. A file that has neither is then plain data."""
    instead = {role: column for role in ("predicted", "rank") if (column := getattr(attempt.roles, role))}
    if columns:
        revise(attempt, score=tuple(columns))
    else:
        revise(attempt, score=() if instead else NO_SCORE, **instead)


def settle_guesses(attempt: Attempt) -> None:
    """Buttons that confirm each guess, which choosing the same thing again in a box cannot, or take a score away."""
    for role in dict.fromkeys(guess.role for guess in attempt.guesses):
        values = [guess.value for guess in attempt.guesses if guess.role == role]
        named = listing(f"“{TASKS[value].NAME if role == 'task' else value}”" for value in values)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(ui.plain(f"Take {named} as {ROLES[role].noun}?"), width="content")
            answer: dict[str, object] = {role: attempt.roles.score if role == "score" else values[0]}
            if role == "predicted" and attempt.roles.score:  # labels that are chosen alone are judged alone
                answer = {"score": attempt.roles.score, "predicted": attempt.roles.predicted}
            st.button("Yes, that is right", key=f"confirm-{role}", on_click=partial(revise, attempt, **answer))
            if role == "score":
                st.button("No, it is an ordinary column", on_click=_choose_scores, args=(attempt, ()))
            elif role == "predicted" and not any(guess.role == "score" for guess in attempt.guesses):
                st.button("No, it is an ordinary column", on_click=partial(revise, attempt, predicted=""))


def _scores(space: Workspace, attempt: Attempt) -> None:
    view = space.view if attempt is space.loaded else None
    counts = view.score_counts if view and view.model and not view.model.labels_only else None
    scores, direction = st.columns([3, 1], vertical_alignment="bottom") if counts else (st.container(), None)
    with scores:
        label = _label(attempt, "score")
        chosen = [name for name in attempt.roles.score if name in attempt.columns]
        choose = partial(_choose_scores, attempt)
        ui.bound(st.multiselect, label, "score", chosen, choose, options=attempt.columns, placeholder="None")
    if view and view.model and counts and direction:
        with direction:
            reverse = lambda _: space.ask("reverse")  # noqa: E731
            hint = ui.plain(f"For “{view.model.name}”.")
            ui.bound(st.toggle, "Low scores come first", "lower", counts.lower_is_likelier, reverse, help=hint)
