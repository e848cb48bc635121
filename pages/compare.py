import streamlit as st

from evaluation.dashboard import live, navigation, ui
from evaluation.dashboard.session import workspace
from evaluation.tasks.binary.wording import comparison

space, view = workspace(), navigation.scene()
challengers = comparison.challengers(view)
header = st.container()

with st.container(horizontal=True, vertical_alignment="center"):
    rival = next(iter(challengers), None)
    if len(challengers) > 1:
        st.markdown(ui.plain(f"Compare “{view.card.name}” with"), width="content")
        look = {"label_visibility": "collapsed", "width": 280}
        rival = ui.remembered(
            space.choices, st.selectbox, "Compare with", "rival", rival, options=[*challengers], **look
        )
    if rival:
        wins = challengers[rival].winner == rival
        label = ui.plain(f"Switch every page to “{rival}”")
        st.button(label, type="primary" if wins else "secondary", on_click=space.choose_model, args=(rival,))

with header:
    basis = comparison.basis(view, challengers[rival]) if rival else ""
    ui.show("heading", "Which model should we pick?", comparison.headline(view), basis)
if rival:
    live.panel("compare", view, pair=challengers[rival])
