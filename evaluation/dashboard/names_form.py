"""The audience's names for the file's columns and their groups."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from ..data.array_rows import source_of
from ..data.grouping import BLANK, feature_columns, grouping
from ..document.blocks import paragraph
from ..errors import InputError
from ..tasks.base.view import View
from ..text.display_names import LONGEST_NAME, name_key
from . import ui
from .workspace import Workspace

_HELP = (
    "A name is a label, such as “Blue-collar”, or a phrase that starts with a verb, such as “have no mortgage”. "
    "If a phrase is taken for a label, put “who” before it."
)


def _given(names: Mapping[str, Any], key: str) -> Any:
    return next((name for each, name in names.items() if name_key(each) == name_key(key)), None)


def _with(names: Mapping[str, Any], key: str, name: Any) -> dict[str, Any]:
    """Replace one entry, however a settings file spelled its key."""
    kept = {each: other for each, other in names.items() if name_key(each) != name_key(key)}
    return kept | {key: name} if name else kept


def _groups_in(view: View, column: str) -> list[str]:
    def find() -> list[str]:
        with suppress(InputError):  # such as a column of ids
            rows = source_of(view.predictions.table, view.model.judged)
            has_blanks = view.predictions.table.sample.column(column).values.isna().any()
            return [group for group in grouping(rows.columns, column)[0] if group != BLANK or has_blanks]
        return []

    if column == view.predictions.actual:
        return {"binary": [view.predictions.positive], "multiclass": [*view.predictions.classes]}.get(view.task, [])
    checked = [each.group for each in view.groups if each.column == column]
    return checked or view.memo.get("groups to name", (view.model, column), find)


def names_button(space: Workspace, view: View, first: Sequence[str] = ()) -> None:
    with ui.popover("Rename columns and values", icon=":material/edit:", key="display-names", on_change="rerun") as box:
        if box.open:  # finding a column's groups reads all of it
            names_form(space, view, first)


def names_form(space: Workspace, view: View, first: Sequence[str] = ()) -> None:
    """Offer the names of one column at a time. `first` are the columns that the page speaks of."""
    predictions = view.predictions
    in_roles = [predictions.actual, predictions.roles.weight, predictions.roles.cluster]
    columns = list(dict.fromkeys(filter(None, [*first, *feature_columns(predictions), *in_roles])))

    def name_column(name: str) -> None:
        space.set(column_names=_with(space.answers.get("column_names") or {}, column, name.strip()) or None)

    def name_group(group: str, name: str) -> None:
        every = space.answers.get("value_names") or {}
        space.set(value_names=_with(every, column, _with(_given(every, column) or {}, group, name.strip())) or None)

    box = partial(ui.bound, st.text_input, max_chars=LONGEST_NAME)
    left, right = st.columns(2)
    with left:
        column = ui.remembered(space.choices, st.selectbox, "Column", "renamed", columns[0], options=columns)
    with right:
        own = _given(space.answers.get("column_names") or {}, column) or ""
        box("Call it", f"name-{column!r}", own, name_column, placeholder="As in the file")
    ui.show(paragraph(_HELP, "ps-small"))
    named = _given(space.answers.get("value_names") or {}, column) or {}
    for group in _groups_in(view, column):
        left, right = st.columns(2, vertical_alignment="center")
        with left:
            key, own = f"name-{column!r}-{group!r}", _given(named, group) or ""
            box(f"Call “{group}”", key, own, partial(name_group, group), placeholder="As in the file")
        with right:
            ui.show(paragraph(f"Reads: {view.words.names.title(column, group)}", "ps-small"))
