"""The "Present and share" page's downloads, dress and slide list."""

from functools import partial
from typing import Any

import streamlit as st

from ..reports.exports import FORMATS
from ..reports.story.model import Beat, Story
from ..reports.story.presentation import LONGEST_HEADLINE, LONGEST_TITLE, logo_from, one_line
from . import downloads, ui
from .loading import uploader
from .workspace import Workspace


def reports(story: Story) -> None:
    for column, (ending, kind) in zip(st.columns(len(FORMATS)), FORMATS.items(), strict=True):
        with column:
            downloads.button(kind.name, f"plainscore-report{ending}", partial(kind.render, story), wide=True)
            ui.show("paragraph", kind.purpose, "ps-quiet")


def dress(space: Workspace, story: Story) -> None:
    current = story.presentation
    title, author, accent, logo = st.columns([2.4, 1.6, 0.6, 1.2], vertical_alignment="bottom")
    for column, field, hint in ((title, "title", story.default_title), (author, "author", "")):
        with column:
            apply = partial(_restyle, space, field)
            label = field.capitalize()
            ui.bound(
                st.text_input, label, field, getattr(current, field), apply, placeholder=hint, max_chars=LONGEST_TITLE
            )
    with accent:
        ui.bound(st.color_picker, "Accent", "accent", current.accent, partial(_restyle, space, "accent"))
    with logo, st.popover("Logo", icon=":material/check:" if current.logo else None, width="stretch"):
        uploader(
            "A PNG or JPEG picture",
            "logo",
            lambda _, picture: space.set(logo=logo_from(picture)),
            max_upload_size=5,
        )
        if current.logo:
            st.button("Remove the logo", on_click=lambda: space.set(logo=None))


def _restyle(space: Workspace, field: str, value: str) -> None:
    space.set(**{field: value})


def slide_list(space: Workspace, story: Story) -> None:
    for beat in story.outdated_edits:
        ui.show(
            "paragraph", f"Your headline for “{beat.name}” is set aside, because the finding has changed.", "ps-aside"
        )
    for beat in story.every_beat:
        if not beat.appendix:
            _slide_row(space, story, beat)
    with st.expander("The technical appendix"):
        for beat in story.every_beat:
            if beat.appendix:
                _slide_row(space, story, beat)


def _slide_row(space: Workspace, story: Story, beat: Beat[Any]) -> None:
    kept = beat.key not in story.presentation.dropped

    def keep(_: bool) -> None:
        space.set(drop=sorted(space.presentation.dropped ^ {beat.key}) or None)

    def rewrite(text: str) -> None:
        edit = {"text": one_line(text, LONGEST_HEADLINE), "original": beat.headline(story.scene)}
        others = {key: each for key, each in (space.answers.get("headlines") or {}).items() if key != beat.key}
        space.set(headlines=(others if edit["text"] in ("", edit["original"]) else others | {beat.key: edit}) or None)

    name, headline = st.columns([1, 3], vertical_alignment="center")
    with name:
        ui.bound(st.checkbox, beat.name, f"keep-{beat.key}", kept, keep)
    with headline:
        label, shown = f"Headline of {beat.name}", story.headline(beat, story.scene)
        ui.bound(
            st.text_input,
            label,
            f"headline-{beat.key}",
            shown,
            rewrite,
            label_visibility="collapsed",
            disabled=not kept,
        )


def save_settings(space: Workspace) -> None:
    downloads.button("Save the settings", "plainscore-settings.json", space.settings_file, icon="save")
