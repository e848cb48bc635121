"""The parts of the "Your data" page."""

from functools import partial
from typing import Any

import streamlit as st

from ..document.charts import ReportTable
from ..features.dataset.naming import spell
from ..features.profiling import columns, going_together, links
from ..features.profiling.distributions import ColumnPart, distributions, outline
from ..features.profiling.profile import ColumnProfile, Profile
from ..render.html.templates import render
from ..stats.profiling.links import OutcomeLink
from ..stats.profiling.tally import tally_of
from ..stats.profiling.treatment import Treatment, treat
from ..text.numbers import capital, count, listing
from . import ui
from .desk import Desk

_MOST_CARDS, _MOST_LINES = 40, 500


def overview(desk: Desk, profile: Profile) -> None:
    shown, outcome = list(profile.columns.values()), desk.dataset.outcome
    actual = outcome.actual if outcome else desk.dataset.roles.actual
    cards = [
        {
            "column": column,
            "is_outcome": column.name == actual,
            "kind": "Outcome" if column.name == actual else columns.KINDS[column.variable.kind],
            "bars": desk.memo.get(("outline", column.name), None, partial(outline, column)),
            "reading": columns.at_a_glance(column),
        }
        for column in shown[:_MOST_CARDS]
    ]
    table = _every_statistic(shown[:_MOST_LINES], desk.analyst)
    note = columns.HOW_MEASURED if any(column.fences for column in shown) else ""
    ui.block(render("column_cards", cards=cards, total=len(shown), table=table, analyst=desk.analyst, note=note))


def _every_statistic(shown: list[ColumnProfile], analyst: bool) -> ReportTable:
    wanted = [each for each in columns.STATISTICS if analyst or not each.for_analysts]
    wanted = [each for each in wanted if not each.field.startswith("sample_")]  # the one-column table has room for them
    header = [
        "Column",
        "Kind",
        "Blanks",
        "Different values",
        "Outliers",
        *(capital(s.brief) if analyst else s.plain for s in wanted),
    ]
    rows = [
        [c.name, columns.KINDS[c.variable.kind], count(c.missing), count(c.distinct), columns.outliers_in(c)]
        + [columns.reading(statistic, c.variable, c.summary) for statistic in wanted]
        for c in shown
    ]
    return ReportTable(header, rows)


def _most_telling(profile: Profile) -> str:
    """A feature, preferably of numbers with strays, and then the one with the most outliers and blanks."""

    def interest(column: ColumnProfile) -> tuple[int, ...]:
        varies = column.name not in profile.dataset.reserved and column.distinct > 1
        is_number, oddities = column.variable.kind == "number", column.outliers + column.missing
        return varies, is_number, len(column.strays) > 0, column.distinct > 2, oddities

    return max(profile.columns.values(), key=interest).name


def closer_looks(desk: Desk, profile: Profile) -> None:
    """One at a time, so that the page has one message."""
    looks = {
        "What goes with the outcome?": _with_the_outcome if _linkable(profile) else None,
        "What does one column look like?": _one_column,
        "Which columns go together?": _with_each_other if profile.pairable > 1 else None,
    }
    offered = {question: show for question, show in looks.items() if show}
    for tab, show in zip(st.tabs(list(offered), key="closer-looks"), offered.values(), strict=True):
        with tab:
            show(desk, profile)


def _one_column(desk: Desk, profile: Profile) -> None:
    split = normal = False
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        hidden = {"label_visibility": "collapsed", "width": 300}
        name = desk.ask(st.selectbox, "Column", "column", _most_telling(profile), options=[*profile.columns], **hidden)
        column, outcome = profile.columns[name], desk.dataset.outcome
        if desk.dataset.classes and outcome and name != outcome.actual:
            split = desk.ask(st.toggle, "Split by outcome", "split", False)
        if column.variable.kind == "number":
            normal = desk.ask(st.toggle, "Normal curve" if desk.analyst else "Compare with a bell curve", "bell", False)
    if column.summary is None:
        ui.show("paragraph", columns.shape(column), "ps-lead")
        return
    naming, values = desk.naming, column.variable.values
    parts = [ColumnPart(columns.shape(column).removesuffix("."), naming.rows, column.tally)]
    if split and desk.dataset.classes:
        for noun, rows, colour in zip(
            (naming.cases, naming.others), desk.dataset.classes, ("rare", "rows"), strict=True
        ):
            parts.append(ColumnPart(f"The {noun.n(int(rows.sum()))}", noun, tally_of(values[rows]), colour))
        if said := columns.by_outcome(column.variable, parts[1].summary, parts[2].summary, naming):
            ui.show("paragraph", said, "ps-lead")
        ui.charts(distributions(column, parts[1:], normal))
        _statistics(desk, column, ["All", *(capital(part.rows.many) for part in parts[1:])], parts)
    else:
        picture, figures = st.columns([3, 1.6], gap="large")
        with picture:
            ui.chart(*distributions(column, parts, normal)[0])
        with figures:
            _statistics(desk, column, [f"All {naming.rows.many}"], parts)
    if column.variable.kind != "id" and (column.missing or column.outliers or column.placeholders):
        with st.expander("What if we tidied it?", expanded=desk.analyst):
            _what_if(desk, column)


def _statistics(
    desk: Desk, column: ColumnProfile, names: list[str], parts: list[ColumnPart], changes_only: bool = False
) -> None:
    lines = columns.statistics(column, [part.tally for part in parts], desk.analyst)
    if changes_only:
        lines = [lines[0], *(line for line in lines[1:] if line[1] != line[2])]
    corner = "What changes" if changes_only else "Figure"
    ui.show("table", ReportTable([corner, *names], lines), "ps-statistics")


def _what_if(desk: Desk, column: ColumnProfile) -> None:
    variable = column.variable
    detail = f"{columns.blanks_and_outliers(column)} This is a preview: your file and the other pages never change."
    ui.show("paragraph", detail, "ps-quiet")
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        treatment = _treatment(desk, column)
    if treatment == Treatment():
        return
    treated = desk.memo.get("treated", (column.name, treatment), lambda: treat(variable.values, treatment))
    effect = columns.effect(column, treated, desk.naming).removesuffix(".")
    parts = [ColumnPart("", desk.naming.rows, column.tally), ColumnPart(effect, desk.naming.rows, treated.tally)]
    picture, figures = st.columns([3, 2], gap="large")
    with picture:
        about, figure = distributions(column, parts)[1]
        ui.chart(about, figure.update_layout(meta="tidied"))  # or an unchanged column would be the same element twice
        if caution := columns.caution(column, treatment):
            ui.show("paragraph", caution, "ps-quiet")
    with figures:
        _statistics(desk, column, ["Now", "Tidied"], parts, changes_only=True)


def _treatment(desk: Desk, column: ColumnProfile) -> Treatment:
    answers: dict[str, Any] = {}
    as_blank: tuple[float, ...] = ()
    if column.placeholders:
        label = f"Count {listing(spell(column.variable, value) for value in column.placeholders)} as blank"
        as_blank = tuple(column.placeholders) if desk.ask(st.toggle, label, "as-blank", False) else ()
    for_labels = {key: columns.FOR_BLANKS[key] for key in ("keep", "drop", "mode")}
    questions = (
        ("blanks", for_labels if column.variable.is_labelled else columns.FOR_BLANKS, column.missing or as_blank),
        ("outliers", columns.FOR_OUTLIERS, column.outliers or (as_blank and not column.variable.is_labelled)),
    )
    for key, names, has_some in questions:
        if has_some:
            options = {"options": [*names], "format_func": names.__getitem__, "width": 320}
            usual = next(way for way in ("cap", "median", "mode") if way in names)
            answers[key] = desk.ask(st.selectbox, capital(key), key, usual, **options)
    return Treatment(**answers, as_blank=as_blank)


def _linkable(profile: Profile) -> dict[str, tuple[ColumnProfile, OutcomeLink]]:
    return {c.name: (c, c.link) for c in profile.columns.values() if c.link and c.distinct + bool(c.missing) > 1}


def _with_the_outcome(desk: Desk, profile: Profile) -> None:
    linkable = _linkable(profile)
    ui.show("paragraph", going_together.NOT_A_CAUSE, "ps-quiet")
    strongest = profile.outcome_links[0][0].name if profile.outcome_links else next(iter(linkable))
    ranking, detail = st.columns(2, gap="large")
    with ranking:
        if profile.outcome_links:
            ui.chart(*links.outcome_links(profile, desk.naming, desk.analyst))
        else:
            ui.show("paragraph", f"{going_together.strongest(profile)}.", "ps-lead")
    with detail:
        options = {"options": [*linkable], "label_visibility": "collapsed", "width": 300}
        name = desk.ask(st.selectbox, "Column to set against the outcome", "linked", strongest, **options)
        ui.chart(*links.rates(*linkable[name], desk.naming))


def _with_each_other(desk: Desk, profile: Profile) -> None:
    if profile.pairs:
        ui.chart(*links.pairs(profile, desk.analyst))
    else:
        ui.show("paragraph", f"{going_together.closest(profile)}.", "ps-lead")
