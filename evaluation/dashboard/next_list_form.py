"""The page "The next list": the way in for new scores, the downloads, and holding back."""

from functools import partial

import streamlit as st

from ..render.listed_rows import list_file
from ..tasks.next_list import trial
from ..tasks.next_list.task import NextList
from ..text.numbers import percent
from . import downloads, ui
from .loading import uploader
from .navigation import go_to
from .samples import Source
from .workspace import Workspace


def new_scores(space: Workspace, label: str) -> None:
    def take(name: str, content: bytes) -> None:
        space.add_scores(Source(name, content))
        st.session_state["go-to"] = "next_list"

    uploader(label, "new-scores", take)


def the_list(space: Workspace, view: NextList) -> None:
    def file(ending: str) -> bytes:
        return list_file(view.action_list(), view.predictions.table, ending)

    with st.container(horizontal=True, vertical_alignment="center"):
        if view.listed:
            downloads.button("The list as CSV", "next-list.csv", partial(file, ".csv"))
            downloads.button("The list in Excel", "next-list.xlsx", partial(file, ".xlsx"))
        if view.held_back:
            downloads.rows("Record of both groups", "next-list-groups.csv", view.rows.record)
        if view.hold_back or (view.may_hold_back and view.listed > 1):
            with ui.popover("Hold some back", icon=":material/science:", key="holding-back"):
                _hold_back(space, view)
        if st.button("Present and share", type="tertiary", icon=":material/slideshow:"):
            space.presents_next_list = True
            go_to("present")
    if view.held_back:
        st.caption(f"The list files hold only the {view.acted_on:,} to act on. The record has all {view.listed:,}.")


def _hold_back(space: Workspace, view: NextList) -> None:
    def hold(points: float | None) -> None:
        space.set(hold_back=points / 100 if points else None)

    def draw(seed: float | None) -> None:
        space.set(seed=int(seed or 0) or None)

    st.caption("A random share of the list is left alone, to compare with.")
    shown = round(view.hold_back * 100, 9) or None
    ui.number_box("Share to hold back (%)", "hold_back", shown, hold, max_value=99.0, step=5.0)
    if (share := trial.suggested_share(view)) and share != view.hold_back:
        st.button(f"Use the {percent(share)} that a trial needs", on_click=hold, args=(share * 100,))
    if view.hold_back:
        ui.number_box("Seed", "seed", view.seed, draw, help="The same file and seed hold back the same rows.")
