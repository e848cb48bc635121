"""The controls under the Summary's answer: what the model is judged against, and what could change the advice."""

import streamlit as st

from ..data.grouping import feature_columns
from ..document.blocks import paragraph
from ..tasks.base.view import View
from ..tasks.binary.view import BinaryView
from ..tasks.binary.wording import declined
from ..text.numbers import capital
from . import series_form, ui, words_form
from .navigation import go_to
from .workspace import Workspace

_TODAYS_COLUMN = {
    "binary": "A yes/no column that marks the {} chosen today",
    "multiclass": "The column with the labels that {} get today",
    "regression": "The column with today's forecast",
    "ranking": "The column with today's order",
}
_MOST_COLUMNS_TRIED = 100  # each is read to see whether it could be today's method


def todays_method(space: Workspace, view: View) -> None:
    """Make the pop-over in which today's method is given."""
    chosen, cut_off = view.today_column, space.answers.get("today_threshold")
    in_use = chosen is not None or cut_off is not None
    with ui.popover(capital(view.todays_name), icon=":material/check:" if in_use else None, key="more-today"):
        label = _TODAYS_COLUMN[view.task].format(view.words.all_rows)
        columns = list(dict.fromkeys([*filter(None, [chosen]), *_could_be_today(view)]))
        # An empty name stops a column being recognised again.
        ui.choice_box(label, "today", chosen, lambda name: space.set(today=name or "", today_threshold=None), columns)
        if not columns:
            st.caption("No column in this file fits. Add one, and load the file again.")
        if isinstance(view, BinaryView):
            _todays_cut_off(space, view, cut_off)


def _could_be_today(view: View) -> list[str]:
    def find() -> list[str]:
        predictions = view.predictions
        features = feature_columns(predictions)
        others = predictions.role_columns - {predictions.actual, view.model.name}
        names = [*features, *sorted(others)]
        return [*filter(view.could_be_today, names[:_MOST_COLUMNS_TRIED]), *names[_MOST_COLUMNS_TRIED:]]

    return view.memo.get("could be today", view.model.name, find)


def _todays_cut_off(space: Workspace, view: BinaryView, cut_off: float | None) -> None:
    if view.rule and view.rule.marks is not None:
        ui.show(paragraph(f"Rows marked “{view.rule.marks}” count as chosen.", "ps-small"))
    if view.card.has_scores:
        ui.number_box(
            "Or the cut-off in use today",
            "today_threshold",
            cut_off,
            lambda score: space.set(today=None, today_threshold=score),
            min_value=None,
            step=0.01,
        )


def show(space: Workspace, view: View) -> None:
    costs = next((page.key for page in view.PAGES if page.key in ("worth", "costs") and page.applies(view)), None)
    with st.container(horizontal=True, vertical_alignment="center"):
        if better := view.better_model:
            st.button(ui.plain(f"Switch to “{better}”"), type="primary", on_click=space.setter("model"), args=(better,))
        looks_filled_in = isinstance(view, BinaryView) and declined.looks_filled_in(view)
        if "suspiciously_perfect" in view.decision.doubts or looks_filled_in or space.answers.get("leak_checked"):
            what = "those outcomes are real" if looks_filled_in else "it never saw the answers"
            label, checked = f"I have checked that {what}", bool(space.answers.get("leak_checked"))
            ui.bound(st.checkbox, label, "leak_checked", checked, lambda on: space.set(leak_checked=on or None))
        if (offered := view.today_candidate) and not offered.is_plain:
            label = ui.plain(f"Compare with “{offered.column}” as {view.todays_name}")
            st.button(label, on_click=space.setter("today"), args=(offered.column,))
        todays_method(space, view)
        series_form.settings(space, view, "summary")
        has_costs = view.decision.contest.gain is not None or "action_cost" in view.options
        if costs and st.button("Change the costs" if has_costs else "Enter your costs"):
            go_to(costs)
        words_form.offer_fitting_words(space, view)
