"""The "Present and share" page's downloads and dress."""

from functools import partial

import streamlit as st

from ..document.blocks import paragraph
from ..document.presentation import LONGEST_TITLE, PAPERS, logo_from
from ..errors import InputError
from ..render.formats import FORMATS
from ..tasks.base.story import Story
from ..tasks.base.view import View
from . import downloads, ui
from .loading import uploader
from .workspace import Workspace


def which_report(space: Workspace) -> None:
    """Offer the next list, where there is one beside a judged model."""
    if space.has_next_list and isinstance(space.view, View):
        names = {False: "The model", True: "The next list"}
        look = {"options": list(names), "format_func": names.get, "required": True}
        choose = partial(setattr, space, "presents_next_list")
        ui.bound(st.segmented_control, "About what?", "about", space.presents_next_list, choose, **look)


def which_deck(space: Workspace, story: Story) -> None:
    """Offer the review where the rows are dated, and a trial's own deck beside a model's."""
    view, names = story.view, {"approval": "Approval: should we use it?"}
    names |= {"review": "Review: is it still working?"} if view.has_review else {}
    names |= {"trial": "Trial: did it work?"} if view.predictions.arms and view.predictions.models else {}
    if len(names) > 1:
        look = {"options": list(names), "format_func": names.get, "required": True}
        shown = story.every_section[0].deck
        ui.bound(st.segmented_control, "Which meeting?", "deck", shown, space.setter("deck"), **look)


def reports(story: Story) -> None:
    """Offer each report, and say where the files will not show what the screen does."""
    try:
        shared = Story.to_share(story.view, story.presentation)
    except InputError as error:
        ui.show(paragraph(str(error), "ps-text ps-aside"))
        return
    if departures := shared.view.departures:
        ui.show(paragraph(f"In the files: {departures}", "ps-text ps-aside"))
    for column, (ending, kind) in zip(st.columns(len(FORMATS)), FORMATS.items(), strict=True):
        with column:
            downloads.button(kind.name, f"plainscore-report{ending}", partial(kind.render, shared), wide=True)
            ui.show(paragraph(kind.purpose, "ps-quiet"))


def the_rule(space: Workspace, story: Story) -> None:
    """Say which rule the settings will store, and offer to choose it again where one was approved."""
    ui.show(paragraph(story.view.what_is_saved))
    if space.answers.get("approved") and isinstance(story.view, View):
        label, is_on = "Set the earlier approval aside, and judge this file afresh", bool(space.answers.get("refit"))
        ui.bound(st.checkbox, label, "refit", is_on, lambda on: space.set(refit=on or None))


def dress(space: Workspace, story: Story) -> None:
    current = story.presentation
    title, author, paper, accent, logo = st.columns([2.2, 1.5, 0.9, 0.6, 1.1], vertical_alignment="bottom")
    for column, field, hint in ((title, "title", story.view.title), (author, "author", "")):
        with column:
            look = {"placeholder": hint, "max_chars": LONGEST_TITLE}
            ui.bound(st.text_input, field.capitalize(), field, getattr(current, field), space.setter(field), **look)
    with paper:
        sizes = {"options": PAPERS, "format_func": str.capitalize}
        ui.bound(st.selectbox, "Paper", "paper", current.paper, space.setter("paper"), **sizes)
    with accent:
        ui.bound(st.color_picker, "Accent", "accent", current.accent, space.setter("accent"))
    with logo, st.popover("Logo", icon=":material/check:" if current.logo else None, width="stretch"):
        uploader(
            "A PNG or JPEG picture", "logo", lambda _, picture: space.set(logo=logo_from(picture)), max_upload_size=5
        )
        if current.logo:
            st.button("Remove the logo", on_click=lambda: space.set(logo=None))
