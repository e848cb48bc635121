import streamlit as st

from evaluation.dashboard import downloads, live, trial_form, ui, worth_form
from evaluation.dashboard.session import workspace
from evaluation.tasks.binary.action_list import what_it_holds, why_no_list
from evaluation.tasks.binary.measured import MeasuredBinary
from evaluation.tasks.binary.view import BinaryView


def ask_for_costs(view: BinaryView) -> None:
    is_measured = isinstance(view, MeasuredBinary)
    (trial_form.costs if is_measured else worth_form.main_questions)(workspace(), view)
    with st.container(horizontal=True, vertical_alignment="center"):
        worth_form.more_questions(workspace(), view, has_more_costs=not is_measured)
        worth_form.order_of_the_list(workspace(), view)
        if refusal := why_no_list(view):
            st.caption(str(refusal))
        else:
            downloads.rows("Action list", "action-list.csv", view.action_list)
            if contents := what_it_holds(view):
                st.caption(ui.plain(contents))


live.page("worth", costs=ask_for_costs)
