import streamlit as st

from evaluation.dashboard import live, navigation, ui
from evaluation.dashboard.loading import revise
from evaluation.dashboard.session import workspace
from evaluation.tasks.multiclass.matrix import AT_A_GLANCE, MOST_SHOWN
from evaluation.tasks.multiclass.view import MulticlassView

space = workspace()


def focus(name: str) -> None:
    assert space.loaded is not None
    revise(space.loaded, task="binary", positive=name, score=(), predicted=None)
    navigation.go_to("summary")


def switch_the_matrix(view: MulticlassView) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        ways = {"options": ["counts", "shares"], "format_func": str.capitalize, "label_visibility": "collapsed"}
        ui.remembered(space.choices, st.segmented_control, "Show", "matrix-as", "counts", required=True, **ways)
        look = {"placeholder": "Focus on one class, as yes or no", "label_visibility": "collapsed", "width": 320}
        ui.choice_box("Focus on one class", "focus", None, focus, view.card.names, **look)
        if (classes := min(len(view.card.names), MOST_SHOWN)) > AT_A_GLANCE:
            ui.remembered(space.choices, st.toggle, f"Show {classes} classes", "every-class", False)


def ask_for_k(view: MulticlassView) -> None:
    ui.number_box("k in top-k accuracy", "k", view.k, lambda k: space.set(k=k and round(k)), min_value=1.0, width=200)


live.page("mix_ups", matrix=switch_the_matrix, measures=ask_for_k)
