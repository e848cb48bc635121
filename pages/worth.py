from functools import partial

import streamlit as st

from evaluation.dashboard import downloads, live, navigation, ui, worth_form
from evaluation.dashboard.session import workspace
from evaluation.document.checklist import findings_in
from evaluation.tasks.binary.action_list import action_list, what_it_holds
from evaluation.tasks.binary.analysis.listed import why_no_list
from evaluation.tasks.binary.wording import money

space, view = workspace(), navigation.scene()
question = "Does it pay, and on what assumptions?"

if view.worth:
    example = " These costs are examples: enter your own." if space.has_example_costs else ""
    ui.show("heading", question, money.recommendation(view), money.after_the_recommendation(view) + example)
else:
    ui.show(
        "heading",
        question,
        "Enter your costs to see what the model is worth.",
        "Nothing is assumed, so it takes all three figures. If you do not know the third, enter 100.",
    )

worth_form.main_questions(space, view)
with st.container(horizontal=True, vertical_alignment="center"):
    worth_form.more_questions(space, view)
    if refusal := why_no_list(view.card, view.position):
        st.caption(str(refusal))
    else:
        downloads.rows("Action list", "action-list.csv", partial(action_list, view))
        if contents := what_it_holds(view):
            st.caption(ui.plain(contents))

if warnings := [
    finding for finding in findings_in(view.predictions, view.checklist()) if finding.code == "loss_counted_twice"
]:
    ui.show("findings", warnings)
live.panel("worth" if view.worth else "workload", view)
