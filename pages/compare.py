import streamlit as st

from evaluation.dashboard import live, navigation, ui
from evaluation.dashboard.session import workspace
from evaluation.tasks.binary.wording import comparison

space, scene = workspace(), navigation.scene()
rivals = comparison.rivals(scene)
header = st.container()

with st.container(horizontal=True, vertical_alignment="center"):
    rival = next(iter(rivals), None)
    if len(rivals) > 1:
        st.markdown(ui.plain(f"Compare “{scene.card.name}” with"), width="content")
        look = {"label_visibility": "collapsed", "width": 280}
        rival = ui.remembered(space.choices, st.selectbox, "Compare with", "rival", rival, options=[*rivals], **look)
    if rival:
        wins = rivals[rival].winner == rival
        label = ui.plain(f"Switch every page to “{rival}”")
        st.button(label, type="primary" if wins else "secondary", on_click=space.choose_model, args=(rival,))

with header:
    basis = comparison.basis(scene, rivals[rival]) if rival else ""
    ui.show("heading", "Which model should we pick?", comparison.headline(scene), basis)
if rival:
    live.panel("compare", scene, pair=rivals[rival])
