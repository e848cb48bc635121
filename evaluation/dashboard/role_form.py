"""The Start page's boxes for the task and for what each column is."""

from functools import partial

import streamlit as st

from ..reading import Predictions, Roles
from ..tasks import TASKS
from . import ui
from .loading import revise
from .workspace import Attempt, Workspace

ROLE_NAMES = {
    "task": "Kind of prediction",
    "actual": "What happened",
    "positive": "Outcome of interest",
    "score": "Score",
    "predicted": "Predicted label",
    "weight": "Weight",
    "model_column": "Model name",
    "split": "Training or test",
    "id": "Id",
    "query": "Query",
    "item": "Item",
    "rank": "Rank",
}
_HINTS = {
    "weight": "Optional: how many rows each row stands for.",
    "id": "Names each row in downloads, and matches a second file.",
    "predicted": "Judge predicted labels in place of scores.",
    "model_column": "For several models stacked one under the other.",
    "split": "Training rows are set aside, and only the rest are judged.",
    "query": "Names the list that a row is in.",
    "item": "Names the thing in that place of the list.",
    "rank": "Places, in which 1 comes first, instead of scores.",
}


def _settled(attempt: Attempt) -> Roles:
    return attempt.predictions.roles if attempt.predictions else attempt.request.roles


def column_box(attempt: Attempt, role: str) -> None:
    """For a role that a file need not have: clearing the box says that there is none."""

    def choose(column: str | None) -> None:
        instead_of_scores = {"score": ()} if role in ("predicted", "rank") and column else {}
        revise(attempt, **{role: column or ""}, **instead_of_scores)

    columns, value = attempt.columns, getattr(_settled(attempt), role)
    ui.choice_box(ROLE_NAMES[role], role, value if value in columns else None, choose, columns, help=_HINTS[role])


def other_roles(attempt: Attempt) -> tuple[str, ...]:
    """Those that are seldom changed."""
    own = ("item", "rank") if _settled(attempt).task == "ranking" else ("id", "predicted")
    return (*own, "model_column", "split")


def roles(space: Workspace, attempt: Attempt) -> None:
    if not attempt.columns:
        return
    settled, predictions, columns = _settled(attempt), attempt.predictions, attempt.columns
    yes_no = predictions if predictions and predictions.task == "binary" else None
    has_third = yes_no is not None or settled.task == "ranking"
    task, outcome, *third, weight = st.columns(4)[: 4 if has_third else 3]
    with task:
        choose_task = lambda name: revise(attempt, task=name, positive=None, score=(), predicted=None)  # noqa: E731
        named = {"options": list(TASKS), "format_func": lambda name: TASKS[name].name, "placeholder": "Choose"}
        ui.bound(st.selectbox, ROLE_NAMES["task"], "task", settled.task, choose_task, **named)
    with outcome:
        actual = settled.actual if settled.actual in columns else None
        choose = lambda column: revise(attempt, actual=column, positive=None)  # noqa: E731
        label = "Relevance" if settled.task == "ranking" else ROLE_NAMES["actual"]
        ui.bound(st.selectbox, label, "actual", actual, choose, options=columns, placeholder="Choose")
    for place in third:
        with place:
            _outcome_of_interest(attempt, yes_no) if yes_no else column_box(attempt, "query")
    with weight:
        column_box(attempt, "weight")
    _scores(space, attempt)


def _scores(space: Workspace, attempt: Attempt) -> None:
    settled, scene = _settled(attempt), space.scene if attempt is space.loaded else None
    can_reverse = scene is not None and scene.card.has_scores
    scores, direction = st.columns([3, 1], vertical_alignment="bottom") if can_reverse else (st.container(), None)
    with scores:
        label = "Scores" if settled.task in ("binary", "ranking", None) else "Predictions"
        chosen = [name for name in settled.score if name in attempt.columns]
        choose = lambda columns: revise(attempt, score=tuple(columns))  # noqa: E731
        ui.bound(st.multiselect, label, "score", chosen, choose, options=attempt.columns, placeholder="None")
    if scene and direction:
        with direction:
            reverse = lambda _: space.ask("reverse")  # noqa: E731
            hint = ui.plain(f"For “{scene.card.name}”.")
            ui.bound(st.toggle, "Low scores come first", "lower", scene.card.lower_is_likelier, reverse, help=hint)


def _outcome_of_interest(attempt: Attempt, predictions: Predictions) -> None:
    classes = predictions.classes
    short = len(classes) == 2 and sum(map(len, classes)) <= 20
    one_click = partial(st.segmented_control, format_func=ui.plain, required=True, width="stretch")
    choose = lambda value: revise(attempt, positive=value)  # noqa: E731
    key = f"positive-{short}"
    ui.bound(
        one_click if short else st.selectbox, ROLE_NAMES["positive"], key, predictions.positive, choose, options=classes
    )
