import streamlit as st

from evaluation.dashboard import live, ui
from evaluation.dashboard.names_form import names_button
from evaluation.dashboard.session import workspace
from evaluation.data.grouping import feature_columns
from evaluation.document.blocks import paragraph
from evaluation.tasks.base.view import View
from evaluation.tasks.base.wording import about_the_columns


def pick_a_column(view: View) -> None:
    checked = list(dict.fromkeys(group.column for group in view.groups))
    if not (columns := list(dict.fromkeys([*feature_columns(view.predictions), *checked]))):
        return

    def look_at(column: str) -> None:
        workspace().set(segment=list(dict.fromkeys([*checked, *view.groups.from_outcome, column])))
        workspace().choices["groups"] = column

    shown = next((group.column for group in view.picked_groups), None)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("**Look at the groups in**", width="content")
        look = {"placeholder": "Choose a column", "label_visibility": "collapsed", "width": 260}
        ui.bound(st.selectbox, "Column to group by", "groups", shown, look_at, options=columns, **look)
        names_button(workspace(), view, [shown] if shown else [])
        ui.show(paragraph(about_the_columns(view), "ps-quiet"))


live.page("trust", groups=pick_a_column)
