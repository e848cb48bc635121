import streamlit as st

from evaluation.dashboard import file_form, following_up, loading, role_form, ui
from evaluation.dashboard.navigation import go_to
from evaluation.dashboard.samples import BANK
from evaluation.dashboard.session import workspace
from evaluation.dashboard.words_form import words_form
from evaluation.document.blocks import block, finding_list, heading, paragraph

space = workspace()
attempt, view = space.editing, space.view

with st.container():  # always there, so that what follows keeps its place
    loading.refusals(space)

if view and space.loaded:
    answer, onward = st.columns([4, 1], vertical_alignment="center")
    landing = following_up.landing(view)
    with answer:
        ui.show(heading(space.loaded.request.source.name, landing.answer, view.subject))
    if onward.button(landing.button, type="primary", width="stretch"):
        go_to(landing.key)
else:
    detail = "Load its predictions, and get pages that a business team can read in five minutes."
    ui.show(heading("Start", "Is the model any good, and what should we do with it?", detail))

with st.container():
    loading.way_back(space)
loading.ways_in(space)

if attempt is None:
    loading.samples()
    ui.show(block("welcome", credit=BANK.credit))
else:
    if attempt.predictions:
        ui.show(finding_list(attempt.predictions.findings))
    with st.container():
        role_form.settle_guesses(attempt)
        if view and attempt is space.loaded and following_up.lacks_its_outcomes(view):
            loading.second_file(space, attempt, "asked-truth")
    role_form.roles(space, attempt)
    file_form.preview(attempt)
    file_form.how_it_was_read(space, attempt)
    if view and attempt is space.loaded:
        words_form(space, view)
    if space.sample:
        ui.show(paragraph(space.sample.credit, "ps-small"))
