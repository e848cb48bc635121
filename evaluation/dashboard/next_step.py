"""What to do after a page about a model in use."""

import streamlit as st

from ..document.blocks import subheading
from ..tasks.base.view import View
from . import downloads, following_up, next_list_form, ui
from .loading import uploader
from .samples import Source
from .workspace import Workspace


def _save(space: Workspace) -> None:
    downloads.button("Save the settings", "plainscore-settings.json", space.settings_file, icon="save")


def after_the_list(space: Workspace) -> None:
    if not space.next_list.listed:
        return
    if following_up.scores_waiting(space) is None:
        ui.show(subheading("When the outcomes are in", "Fill them in, and load this file again on Start."))
        return
    if space.next_list.held_back:
        detail = "Keep the record of both groups: with the outcomes, it shows whether acting worked."
        label = "The record of both groups. Its outcomes may be filled in, or follow in a second file"
    else:
        detail, label = "They show whether the model held.", "The list with its outcomes, or a file of ids and outcomes"
    later = "If you come back another day, load the saved settings on Start first."
    ui.show(subheading("When the outcomes are in", f"{detail} {later}"))

    def take(name: str, content: bytes) -> None:
        following_up.add_outcomes(space, Source(name, content))
        view, asking = space.view, space.editing
        is_read = view is not None and asking is not None and not (asking.error or space.misfit)
        st.session_state["go-to"] = following_up.landing(view).key if view and is_read else "start"

    box, button = st.columns([3, 1], vertical_alignment="bottom")
    with box:
        uploader(label, "outcomes", take)
    with button:
        _save(space)


def after_a_review(space: Workspace) -> None:
    """Offer the next month's list, and the settings that carry what this file showed."""
    view = space.view
    if not (isinstance(view, View) and space.may_add_scores) or view.decision.advice == "reject":
        return
    ui.show(subheading("Next: another list", view.what_is_saved))
    box, button = st.columns([3, 1], vertical_alignment="bottom")
    with box:
        next_list_form.new_scores(space, "New scores, with no outcomes")
    with button:
        _save(space)
