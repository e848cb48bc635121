import streamlit as st

from evaluation.dashboard import live, ui
from evaluation.dashboard.session import workspace
from evaluation.options import OPTIONS
from evaluation.tasks.ranking import one_query
from evaluation.tasks.ranking.view import RankingView

space = workspace()


def pick_a_query(view: RankingView) -> None:
    """The one on the screen stays there, though another k makes others the typical and the weakest."""
    offered = [one_query.typical(view), *one_query.weakest(view, 500), one_query.picked(view)]
    names = [one_query.name_of(view, query) for query in offered]
    space.choices["one-query"] = names[-1]
    label = "Which one: a typical one, then the weakest first"
    ui.remembered(
        space.choices, st.selectbox, label, "one-query", names[-1], options=[*dict.fromkeys(names)], width=360
    )


def ask_for_gain(view: RankingView) -> None:
    look = {"options": OPTIONS["gain"].choices, "required": True}
    ui.bound(st.segmented_control, "Gain", "gain", view.gain, lambda gain: space.set(gain=gain), **look)


live.page("top_of_the_list", query=pick_a_query, measures=ask_for_gain)
