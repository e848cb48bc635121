"""The "Present and share" page's list of slides, where each is kept or dropped and its headline is edited."""

from typing import Any
from weakref import WeakKeyDictionary

import streamlit as st

from ..document.charts import Grid
from ..document.headlines import Edit, figures_in, typed_figures
from ..document.presentation import one_line
from ..errors import InputError
from ..options.headlines import entry_for
from ..tasks.base.story import Beat, Story
from ..text.numbers import listing
from . import downloads, ui
from .workspace import Workspace

_HOW = (
    "A name in braces is a placeholder, which follows the slider and next month's file. "
    "Everything else stays as you type it. Empty a box to get the standard headline back."
)
_Refused = dict[str, tuple[str, InputError]]  # what was typed for a slide, and why it is not in use


def show(space: Workspace, story: Story) -> None:
    # Held weakly under the file's memo, so that what was typed is forgotten with the file.
    by_file = st.session_state.setdefault("refused-headlines", WeakKeyDictionary())
    refused: _Refused = by_file.setdefault(story.scene.memo, {})
    ui.show("paragraph", _HOW, "ps-quiet")
    with st.expander("The placeholders that you can use"):
        ui.show("table", _placeholders(story))
    for beat in story.every_beat:
        if not beat.appendix:
            _row(space, story, beat, refused)
    with st.expander("The technical appendix"):
        for beat in story.every_beat:
            if beat.appendix:
                _row(space, story, beat, refused)
    for beat in story.beats:
        if beat.key in refused:
            downloads.refuse(f"Correct the headline of “{beat.name}” first, or empty its box.")
        elif beat.appendix and story.is_set_aside(beat):  # its own row may be folded away
            ui.show("paragraph", f"Your headline for “{beat.name}”, in the appendix, is set aside.", "ps-aside")


def _placeholders(story: Story) -> Grid:
    named = story.presentation.placeholders.named
    rows = [[f"{{{name}}}", each.meaning, now] for name, each in named.items() if (now := each.value(story.scene))]
    rows.append(["{figure 1}, {figure 2}…", "The first, second… figure in that slide's standard headline", ""])
    rows.append(["A brace twice", "The brace itself", ""])
    return Grid(["Type", "For", "Now"], rows, prose=True)


def _row(space: Workspace, story: Story, beat: Beat[Any], refused: _Refused) -> None:
    kept = beat.key not in story.presentation.dropped

    def keep(_: bool) -> None:
        space.set(drop=sorted(space.presentation.dropped ^ {beat.key}) or None)

    def rewrite(typed: str) -> None:
        refused.pop(beat.key, None)
        entries = {key: each for key, each in (space.answers.get("headlines") or {}).items() if key != beat.key}
        try:
            space.set(headlines=entries | _entry(story, beat, one_line(typed)) or None)
        except InputError as error:
            refused[beat.key] = typed, error

    typed, error = refused.get(beat.key) or (story.template(beat), None)
    name, headline = st.columns([1, 3])
    with name:
        ui.bound(st.checkbox, beat.name, f"keep-{beat.key}", kept, keep)
    with headline, st.container(gap="xxsmall"):
        options = {"label_visibility": "collapsed", "disabled": not kept}
        ui.bound(st.text_input, f"Headline of {beat.name}", f"headline-{beat.key}", typed, rewrite, **options)
        if kept and error:
            ui.show("refusal", "This headline is not in use yet", error)
        elif kept:
            _say_how_it_reads(story, beat, typed)


def _entry(story: Story, beat: Beat[Any], template: str) -> dict[str, Any]:
    if template in ("", story.template(beat, edited=False)):
        return {}
    at, placeholders = story.scene, story.presentation.placeholders
    edit = Edit(template, beat.headline(at), at.verdict)
    edit.check(placeholders)
    if (reading := edit.filled(edit.original, at, placeholders)) is None:
        raise InputError("One of its placeholders has no value here.", "Use those that are listed above.")
    return {beat.key: entry_for(edit, reading)}


def _say_how_it_reads(story: Story, beat: Beat[Any], template: str) -> None:
    if (reading := story.headline(beat, story.scene)) != template:
        st.caption(ui.plain(f"Reads: {reading}"))
    if story.is_set_aside(beat):
        yours = story.presentation.headlines[beat.key].template
        why = "the finding that it was written for has changed"
        ui.show("paragraph", f"Your headline is set aside, because {why}. It was: {yours}", "ps-aside")
    live = {figure[0] for figure in figures_in(beat.headline(story.scene))}
    if fixed := sorted(live.intersection(typed_figures(template))):
        ui.show("paragraph", f"Typed as plain text, {listing(fixed)} will not follow the slider.", "ps-quiet")
