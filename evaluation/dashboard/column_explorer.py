"""The controls and figures of the "Your data" page's closer looks."""

from typing import Any

import streamlit as st

from ..document.blocks import paragraph
from ..features.dataset.naming import spell
from ..features.profiling import columns, going_together, links, sections
from ..features.profiling.columns import ColumnPart
from ..features.profiling.distributions import distributions
from ..features.profiling.profile import ColumnProfile
from ..features.profiling.sections import ProfileView
from ..stats.profiling.treatment import Treatment, treat
from ..text.numbers import capital, listing
from . import ui
from .data_pages import ask

_LEAD = "ps-text ps-lead"


def closer_looks(view: ProfileView) -> None:
    """Show the closer looks in tabs, so that the page has one message."""
    looks = {
        "What goes with the outcome?": _with_the_outcome if view.profile.linkable else None,
        "What does one column look like?": _one_column,
        "Which columns go together?": _with_each_other if view.profile.pairable > 1 else None,
    }
    offered = {question: show for question, show in looks.items() if show}
    for tab, show in zip(st.tabs(list(offered), key="closer-looks"), offered.values(), strict=True):
        with tab:
            show(view)


def _one_column(view: ProfileView) -> None:
    profile = view.profile
    split = normal = False
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        hidden = {"label_visibility": "collapsed", "width": 300}
        name = ask(view, st.selectbox, "Column", "column", profile.most_telling, options=[*profile.columns], **hidden)
        column, outcome = profile.columns[name], view.dataset.outcome
        if view.dataset.classes and outcome and name != outcome.actual:
            split = ask(view, st.toggle, "Split by outcome", "split", False)
        if column.variable.kind == "number":
            label = "Normal curve" if view.is_analyst else "Compare with a bell curve"
            normal = ask(view, st.toggle, label, "bell", False)
    if column.summary is None:
        ui.show(paragraph(columns.shape(column), _LEAD))
        return
    parts = sections.parts_of(view, column, by_outcome=split)
    if split:
        if said := columns.by_outcome(column.variable, parts[1].summary, parts[2].summary, view.naming):
            ui.show(paragraph(said, _LEAD))
        ui.charts(distributions(column, parts[1:], normal))
        ui.show(sections.part_by_part(view, column, parts))
    else:
        picture, figures = st.columns([3, 1.6], gap="large")
        with picture:
            ui.chart(*distributions(column, parts, normal)[0])
        with figures:
            ui.show(sections.part_by_part(view, column, parts))
    if column.variable.kind != "id" and (column.missing or column.outliers or column.placeholders):
        with st.expander("What if we tidied it?", expanded=view.is_analyst):
            _what_if(view, column)


def _what_if(view: ProfileView, column: ColumnProfile) -> None:
    ui.show(sections.before_tidying(column))
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        treatment = _treatment(view, column)
    if treatment == Treatment():
        return
    treated = view.memo.get("treated", (column.name, treatment), lambda: treat(column.variable.values, treatment))
    effect = columns.effect(column, treated, view.naming).removesuffix(".")
    parts = [ColumnPart("", view.naming.rows, column.tally), ColumnPart(effect, view.naming.rows, treated.tally)]
    picture, figures = st.columns([3, 2], gap="large")
    with picture:
        about, figure = distributions(column, parts)[1]
        ui.chart(about, figure.update_layout(meta="tidied"))  # or an unchanged column would be the same element twice
        if caution := columns.caution(column, treatment):
            ui.show(paragraph(caution, "ps-quiet"))
    with figures:
        ui.show(sections.what_changes(view, column, parts))


def _treatment(view: ProfileView, column: ColumnProfile) -> Treatment:
    answers: dict[str, Any] = {}
    as_blank: tuple[float, ...] = ()
    if column.placeholders:
        label = f"Count {listing(spell(column.variable, value) for value in column.placeholders)} as blank"
        as_blank = tuple(column.placeholders) if ask(view, st.toggle, label, "as-blank", False) else ()
    for_labels = {key: columns.FOR_BLANKS[key] for key in ("keep", "drop", "mode")}
    questions = (
        ("blanks", for_labels if column.variable.is_labelled else columns.FOR_BLANKS, column.missing or as_blank),
        ("outliers", columns.FOR_OUTLIERS, column.outliers or (as_blank and not column.variable.is_labelled)),
    )
    for key, names, has_some in questions:
        if has_some:
            options = {"options": [*names], "format_func": names.__getitem__, "width": 320}
            usual = next(way for way in ("cap", "median", "mode") if way in names)
            answers[key] = ask(view, st.selectbox, capital(key), key, usual, **options)
    return Treatment(**answers, as_blank=as_blank)


def _with_the_outcome(view: ProfileView) -> None:
    profile, linkable = view.profile, view.profile.linkable
    ui.show(paragraph(going_together.NOT_A_CAUSE, "ps-quiet"))
    strongest = profile.outcome_links[0][0].name if profile.outcome_links else next(iter(linkable))
    ranking, detail = st.columns(2, gap="large")
    with ranking:
        if profile.outcome_links:
            ui.chart(*links.outcome_links(profile, view.naming, view.is_analyst))
        else:
            ui.show(paragraph(f"{going_together.strongest(profile)}.", _LEAD))
    with detail:
        options = {"options": [*linkable], "label_visibility": "collapsed", "width": 300}
        name = ask(view, st.selectbox, "Column to set against the outcome", "linked", strongest, **options)
        ui.chart(*links.rates(*linkable[name], view.naming))


def _with_each_other(view: ProfileView) -> None:
    if view.profile.pairs:
        ui.chart(*links.pairs(view.profile, view.is_analyst))
    else:
        ui.show(paragraph(f"{going_together.closest(view.profile)}.", _LEAD))
