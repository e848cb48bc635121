import streamlit as st

from evaluation.dashboard import live, ui
from evaluation.dashboard.session import workspace
from evaluation.tasks.base.view import View


def pick_a_model(view: View) -> None:
    space, names, other = workspace(), list(view.challengers), view.challenger
    if other is None:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        if len(names) > 1:
            st.markdown(ui.plain(f"Compare “{view.model.name}” with"), width="content")
            look = {"label_visibility": "collapsed", "width": 280}
            ui.remembered(space.choices, st.selectbox, "Compare with", "challenger", other, options=names, **look)
        label, wins = ui.plain(f"Switch every page to “{other}”"), view.comparison.winner == other
        st.button(label, type="primary" if wins else "secondary", on_click=space.setter("model"), args=(other,))


live.page("compare", models=pick_a_model)
