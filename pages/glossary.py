import streamlit as st

from evaluation.dashboard import ui
from evaluation.dashboard.session import workspace
from evaluation.document import measures
from evaluation.document.blocks import heading
from evaluation.document.glossary import articles
from evaluation.tasks.binary import glossary

view = workspace().view
detail = view.footnote if view else "Load a file, and each term also shows your own numbers."
ui.show(heading("Glossary", "Every term in plain words" + (", with your own numbers" if view else ""), detail))

search = st.text_input(
    "Find a term", placeholder="Find a term, such as recall", label_visibility="collapsed", live=True, width=420
)
ui.show(articles(measures.entries(view, view.glossary if view else glossary.SECTIONS, search)))
