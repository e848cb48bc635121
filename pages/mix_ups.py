import streamlit as st

from evaluation.dashboard import live, navigation, ui
from evaluation.dashboard.loading import revise
from evaluation.dashboard.session import workspace
from evaluation.render.html.templates import render
from evaluation.tasks.multiclass import charts, wording
from evaluation.tasks.multiclass.matrix import AT_A_GLANCE, MOST_SHOWN, shaded_matrix
from evaluation.tasks.multiclass.view import MulticlassView

space, view = workspace(), navigation.view(MulticlassView)
ui.show("heading", "What does it mix up?", wording.commonest_mix_up(view), wording.accuracy(view))


def focus(name: str) -> None:
    assert space.loaded is not None
    revise(space.loaded, task="binary", positive=name, score=(), predicted=None)
    navigation.go_to("summary")


with st.container(horizontal=True, vertical_alignment="center"):
    ways = {"options": ["counts", "shares"], "format_func": str.capitalize, "label_visibility": "collapsed"}
    shown = ui.remembered(space.choices, st.segmented_control, "Show", "matrix-as", "counts", required=True, **ways)
    look = {"placeholder": "Focus on one class, as yes or no", "label_visibility": "collapsed", "width": 320}
    ui.choice_box("Focus on one class", "focus", None, focus, view.card.names, **look)
    classes = min(len(view.card.names), MOST_SHOWN)
    most = AT_A_GLANCE
    if classes > most and ui.remembered(space.choices, st.toggle, f"Show {classes} classes", "every-class", False):
        most = classes

told = [wording.mix_up(view, *each) for each in view.card.matrix.mix_ups[:4]]
ui.block(render("matrix", matrix=shaded_matrix(view, as_shares=shown == "shares", most=most), points=told))
live.panel("beats", view, keys=("classes", *(("roc",) if space.analyst_view else ())))

if space.analyst_view:
    ui.show("section", "Measures by class")
    ui.show("table", charts.per_class(view), "ps-narrow")
    ui.show("section", "Measures over all classes")
    ui.number_box("k in top-k accuracy", "k", view.k, lambda k: space.set(k=k and round(k)), min_value=1.0, width=200)
    ui.show("measures", view, view.measures)
