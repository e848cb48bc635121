import streamlit as st

from evaluation.dashboard import live, people_form, ui
from evaluation.dashboard.names_form import names_form
from evaluation.dashboard.session import workspace
from evaluation.tasks.base.view import View
from evaluation.tasks.binary import look_up, who
from evaluation.tasks.binary.analysis.look_up import id_column
from evaluation.tasks.binary.view import BinaryView


def ask_for_an_id(view: View) -> None:
    label = f"Its {view.words.names.quoted(id_column(view.predictions))}"
    ui.remembered(
        workspace().choices, st.text_input, label, "look_up", "", width=320, max_chars=200, icon=":material/search:"
    )


def rename(view: BinaryView) -> None:
    shown = (*who.on_the_list(view).traits, *who.missed(view).traits)
    codes = [column for column, each in look_up.explanations(view).reasons.items() if each.part == "name"]
    names_form(workspace(), view, [*(trait.column for trait in shown), *who.columns_of(view), *codes])


live.page("who", people=people_form.show, look_up=ask_for_an_id, names=rename)
