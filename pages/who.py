import streamlit as st

from evaluation.dashboard import live, ui
from evaluation.dashboard.session import workspace
from evaluation.tasks.base.view import View
from evaluation.tasks.binary.analysis.look_up import id_column


def ask_for_an_id(view: View) -> None:
    label = f"Its “{view.words.names.column(id_column(view.predictions) or '')}”"
    ui.remembered(
        workspace().choices, st.text_input, label, "look_up", "", width=320, max_chars=200, icon=":material/search:"
    )


live.page("who", look_up=ask_for_an_id)
