import streamlit as st

from evaluation.dashboard import live, navigation, ui
from evaluation.dashboard.session import workspace
from evaluation.render.html.templates import render
from evaluation.tasks.ranking import one_query, wording
from evaluation.tasks.ranking.view import GAINS, RankingView

space, view = workspace(), navigation.view(RankingView)
keys = ("depth", "places", *(("ndcg",) if space.analyst_view else ()))
live.panel("beats", view, question="Do the best come first?", keys=keys, control=True)

ui.show("section", f"One {view.words.row}, beside its ideal order")
usual = one_query.typical(view)
# The one on the screen stays there, though another k makes others the typical and the weakest.
shown = one_query.named(view, space.choices.setdefault("one-query", one_query.name_of(view, usual)))
offered = [usual, *one_query.weakest(view, 500), *([] if shown is None else [shown])]
names = {one_query.name_of(view, query): query for query in offered}
label = "Which one: a typical one, then the weakest first"
query = names[
    ui.remembered(space.choices, st.selectbox, label, "one-query", next(iter(names)), options=[*names], width=360)
]
lead = f"Here, {wording.top(view.k)} is {one_query.quality(view, query)} as good as the ideal."
ui.block(render("one_query", lists=one_query.side_by_side(view, query), k=view.k, lead=lead))

ui.show("section", f"The weakest {view.words.all_rows}")
ui.show("table", one_query.weakest_table(view), "ps-narrow")
if space.analyst_view:
    ui.show("section", f"Measures at k = {view.k}", "“No model” is the same items in a random order.")
    ui.bound(
        st.segmented_control, "Gain", "gain", view.gain, lambda gain: space.set(gain=gain), options=GAINS, required=True
    )
    ui.show("measures", view, view.measures)
