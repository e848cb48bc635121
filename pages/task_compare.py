import streamlit as st

from evaluation.dashboard import live, navigation, ui
from evaluation.dashboard.session import workspace
from evaluation.tasks.loss import slides, wording
from evaluation.tasks.loss.view import LossView

space, view = workspace(), navigation.view(LossView)
question = "Which model should we pick?"

if view.closest_comparison:
    live.panel("beats", view, question=question, keys=("models",), control=False)
else:
    ui.show("heading", question, wording.best_model(view))

figures, choices = st.columns([1.75, 1], gap="large")
with figures:
    ui.show("table", slides.side_by_side(view))
for comparison in (comparison for comparison in view.comparisons if view.model.name in comparison.names):
    rival = view.rival_in(comparison).model.name
    kind = "primary" if comparison.winner == rival else "secondary"
    choices.button(ui.plain(f"Switch every page to “{rival}”"), type=kind, on_click=space.choose_model, args=(rival,))  # type: ignore[arg-type]

if view.comparisons and (space.analyst_view or len(view.comparisons) > 1):
    ui.show("section", "Each pair, on what both have judged")
    ui.show("table", slides.comparisons_table(view, technical=space.analyst_view))
if space.analyst_view:
    ui.show("section", "Every measure")
    ui.show("table", slides.models_table(view), "ps-narrow")
