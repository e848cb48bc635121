"""The "Present and share" page's list of slides, where each is kept or dropped and its headline is edited."""

from dataclasses import replace
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

import streamlit as st

from ..document.blocks import paragraph, refusal, table
from ..document.charts import ReportTable
from ..document.headlines import Edit, figures_in, typed_figures
from ..document.presentation import APPENDIX, one_line
from ..document.section import Section
from ..errors import InputError
from ..options.applying import added_slides
from ..options.headlines import entry_for
from ..tasks.base.story import Story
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
    refused: _Refused = by_file.setdefault(story.view.memo, {})
    ui.show(paragraph(_HOW, "ps-quiet"))
    with st.expander("The placeholders that you can use"):
        ui.show(table(_placeholders(story), ""))
    appendix = [each for each in story.every_section if each.appendix]
    more = [each for each in story.every_section if not each.appendix and each.on_request(story.view)]
    folded = {each.key for each in (*more, *appendix)}
    for section in story.every_section:
        if section.key not in folded:
            _row(space, story, section, refused)
    if more:
        with st.expander(f"More slides to add: {listing([each.name for each in more])}"):
            for section in more:
                _row(space, story, section, refused)
    if appendix:
        with st.expander("The technical appendix"):
            has_all = all(each in story.sections for each in appendix)
            ui.bound(st.toggle, "Add all of it", "keep-appendix", has_all, partial(_keep, space, story, appendix))
            for section in appendix:
                _row(space, story, section, refused)
    for section in story.in_full.sections:
        if section.key in refused:
            downloads.refuse(f"Correct the headline of “{section.name}” first, or empty its box.")
        elif section.key in folded and story.is_set_aside(section):  # its own row may be folded away
            where = ", in the appendix," * section.appendix
            ui.show(paragraph(f"Your headline for “{section.name}”{where} is set aside.", "ps-text ps-aside"))


def _keep(space: Workspace, story: Story, sections: list[Section[Any]], is_kept: bool) -> None:
    """Store only how the choice departs from the short story, so that next month's findings can still join it."""
    keys = {each.key for each in sections}
    groups = {APPENDIX} if len(sections) > 1 else set()
    added, dropped = (
        set(each) - keys - groups for each in (added_slides(space.answers), space.answers.get("drop") or ())
    )
    unasked = replace(story.presentation, added=frozenset(added), dropped=frozenset())
    if is_kept:
        added |= groups or {each.key for each in sections if each.appendix or each.on_request(story.view)}
    else:
        dropped |= {each.key for each in sections if unasked.tells(each, story.view)}
    space.set(slides=sorted(added) or None, drop=sorted(dropped) or None)


def _placeholders(story: Story) -> ReportTable:
    named = story.presentation.placeholders.named
    rows = [[f"{{{name}}}", each.meaning, now] for name, each in named.items() if (now := each.value(story.view))]
    rows.append(["{figure 1}, {figure 2}…", "The first, second… figure in that slide's standard headline", ""])
    rows.append(["A brace twice", "The brace itself", ""])
    return ReportTable(["Type", "For", "Now"], rows, prose=True)


def _row(space: Workspace, story: Story, section: Section[Any], refused: _Refused) -> None:
    kept, keep = section in story.sections, partial(_keep, space, story, [section])

    def rewrite(typed: str) -> None:
        refused.pop(section.key, None)
        entries = {key: each for key, each in (space.answers.get("headlines") or {}).items() if key != section.key}
        try:
            space.set(headlines=entries | _entry(story, section, one_line(typed)) or None)
        except InputError as error:
            refused[section.key] = typed, error

    typed, error = refused.get(section.key) or (story.template(section), None)
    is_dropped = section.key in story.presentation.dropped
    name, headline = st.columns([1, 3])
    with name:
        ui.bound(st.checkbox, section.name, f"keep-{section.key}", kept, keep)
    with headline, st.container(gap="xxsmall"):
        options = {"label_visibility": "collapsed", "disabled": is_dropped}
        ui.bound(st.text_input, f"Headline of {section.name}", f"headline-{section.key}", typed, rewrite, **options)
        if error and not is_dropped:
            ui.show(refusal("This headline is not in use yet", error))
        elif not is_dropped:
            _say_how_it_reads(story, section, typed)


def _entry(story: Story, section: Section[Any], template: str) -> dict[str, Any]:
    if template in ("", story.template(section, edited=False)):
        return {}
    view, placeholders = story.view, story.presentation.placeholders
    edit = Edit(template, section.headline(view), view.verdict or "")
    edit.check(placeholders)
    if (reading := edit.filled(edit.original, view, placeholders)) is None:
        raise InputError("One of its placeholders has no value here.", "Use those that are listed above.")
    return {section.key: entry_for(edit, reading)}


def _say_how_it_reads(story: Story, section: Section[Any], template: str) -> None:
    if (reading := story.headline(section, story.view)) != template:
        st.caption(ui.plain(f"Reads: {reading}"))
    if story.is_set_aside(section):
        yours = story.presentation.headlines[section.key].template
        why = "the finding that it was written for has changed"
        ui.show(paragraph(f"Your headline is set aside, because {why}. It was: {yours}", "ps-text ps-aside"))
    live = {figure[0] for figure in figures_in(section.headline(story.view))}
    if fixed := sorted(live.intersection(typed_figures(template))):
        ui.show(paragraph(f"Typed as plain text, {listing(fixed)} will not follow the slider.", "ps-quiet"))
