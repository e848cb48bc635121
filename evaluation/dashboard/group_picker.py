"""The top of "Can we trust it?": the answer, and which column's groups to look at."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from ..data.grouping import feature_columns
from ..document import checklist
from ..stats.groups import Group
from ..tasks.base.view import View
from ..text import sentences
from . import ui
from .workspace import Workspace


def heading_and_column(
    space: Workspace, view: View, groups: Sequence[Group[Any]], weaker: Sequence[Group[Any]], weak_spots: str
) -> str | None:
    worries = checklist.worries_in(view.predictions, view.checklist())
    ui.show("heading", "Can we trust it?", checklist.can_we_trust_it(view.verdict, view.answer, worries), weak_spots)
    checked = list(dict.fromkeys(group.column for group in groups))
    columns = list(dict.fromkeys([*feature_columns(view.predictions), *checked]))
    if not columns:
        return None
    wanted = (space.choices.get("groups"), *(group.column for group in weaker), *checked)
    shown = next((name for name in wanted if name in checked), None)

    def look_at(column: str) -> None:
        space.set(segment=list(dict.fromkeys([*checked, column])))
        space.choices["groups"] = column

    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("**Look at the groups in**", width="content")
        look = {"placeholder": "Choose a column", "label_visibility": "collapsed", "width": 260}
        ui.bound(st.selectbox, "Column to group by", "groups", shown, look_at, options=columns, **look)
        ui.show("paragraph", sentences.columns_with_weak_groups(groups, weaker), "ps-quiet")
    return shown
