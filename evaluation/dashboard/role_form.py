"""The Start page's boxes for the task and for what each column is."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from ..data import Predictions
from ..features.dataset.dataset import NO_SCORE
from ..roles import ROLES, Roles
from ..tasks import TASKS
from ..text.numbers import listing
from . import ui
from .loading import revise
from .workspace import Attempt, Workspace


def _settled(attempt: Attempt) -> Roles:
    return attempt.predictions.roles if attempt.predictions else attempt.request.roles


def column_box(attempt: Attempt, role: str) -> None:
    """For a role that a file need not have: clearing the box says that there is none."""

    def choose(column: str | None) -> None:
        instead_of_scores = {"score": ()} if role in ("predicted", "rank") and column else {}
        revise(attempt, **{role: column or ""}, **instead_of_scores)

    columns, value = attempt.columns, getattr(_settled(attempt), role)
    ui.choice_box(ROLES[role].label, role, value if value in columns else None, choose, columns, help=ROLES[role].hint)


def other_roles(attempt: Attempt) -> tuple[str, ...]:
    """List the roles of this task that are seldom changed."""
    task = _settled(attempt).task
    offered = (role for role in ROLES.values() if (task if task in TASKS else "binary") in role.tasks)
    return tuple(role.name for role in offered if not role.is_prominent)


def roles(space: Workspace, attempt: Attempt) -> None:
    if not attempt.columns:
        return
    settled, predictions, columns = _settled(attempt), attempt.predictions, attempt.columns
    yes_no = predictions if predictions and predictions.task == "binary" else None
    has_third = yes_no is not None or settled.task == "ranking"
    task, outcome, *third, weight = st.columns(4)[: 4 if has_third else 3]
    with task:
        choose_task = lambda name: revise(attempt, task=name, positive=None, score=(), predicted=None)  # noqa: E731
        named = {"options": list(TASKS), "format_func": lambda name: TASKS[name].NAME, "placeholder": "Choose"}
        ui.bound(st.selectbox, ROLES["task"].label, "task", settled.task, choose_task, **named)
    with outcome:
        actual = settled.actual if settled.actual in columns else None
        choose = lambda column: revise(attempt, actual=column, positive=None)  # noqa: E731
        label = "Relevance" if settled.task == "ranking" else ROLES["actual"].label
        ui.bound(st.selectbox, label, "actual", actual, choose, options=columns, placeholder="Choose")
    for place in third:
        with place:
            _outcome_of_interest(attempt, yes_no) if yes_no else column_box(attempt, "query")
    with weight:
        column_box(attempt, "weight")
    _scores(space, attempt)


def _choose_scores(attempt: Attempt, columns: Sequence[str]) -> None:
    """With none, the predicted labels or the ranks are judged. A file that has neither is then plain data."""
    settled = _settled(attempt)
    instead = {role: column for role in ("predicted", "rank") if (column := getattr(settled, role))}
    if columns:
        revise(attempt, score=tuple(columns))
    else:
        revise(attempt, score=() if instead else NO_SCORE, **instead)


def settle_guesses(attempt: Attempt) -> None:
    """Buttons that confirm each guess, which choosing the same thing again in a box cannot, or take a score away."""
    settled = _settled(attempt)
    for role in dict.fromkeys(guess.role for guess in attempt.guesses):
        values = [guess.value for guess in attempt.guesses if guess.role == role]
        named = listing(f"“{TASKS[value].NAME if role == 'task' else value}”" for value in values)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(ui.plain(f"Take {named} as {ROLES[role].noun}?"), width="content")
            answer = {role: settled.score if role == "score" else values[0]}
            st.button("Yes, that is right", key=f"confirm-{role}", on_click=partial(revise, attempt, **answer))
            if role == "score":
                st.button("No, it is an ordinary column", on_click=_choose_scores, args=(attempt, ()))


def _scores(space: Workspace, attempt: Attempt) -> None:
    settled, view = _settled(attempt), space.view if attempt is space.loaded else None
    counts = view.score_counts if view and not view.model.labels_only else None
    scores, direction = st.columns([3, 1], vertical_alignment="bottom") if counts else (st.container(), None)
    with scores:
        label = "Scores" if settled.task in ("binary", "ranking", None) else "Predictions"
        chosen = [name for name in settled.score if name in attempt.columns]
        choose = partial(_choose_scores, attempt)
        ui.bound(st.multiselect, label, "score", chosen, choose, options=attempt.columns, placeholder="None")
    if view and counts and direction:
        with direction:
            reverse = lambda _: space.ask("reverse")  # noqa: E731
            hint = ui.plain(f"For “{view.model.name}”.")
            ui.bound(st.toggle, "Low scores come first", "lower", counts.lower_is_likelier, reverse, help=hint)


def _outcome_of_interest(attempt: Attempt, predictions: Predictions) -> None:
    classes = predictions.classes
    short = len(classes) == 2 and sum(map(len, classes)) <= 20
    one_click = partial(st.segmented_control, format_func=ui.plain, required=True, width="stretch")
    choose = lambda value: revise(attempt, positive=value)  # noqa: E731
    key = f"positive-{short}"
    ui.bound(
        one_click if short else st.selectbox,
        ROLES["positive"].label,
        key,
        predictions.positive,
        choose,
        options=classes,
    )
