"""Gaps between groups of people on a page, on a slide and in the text report."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from ....document.blocks import Block, Content, Live, LivePicture, block, live_points, paragraph, table
from ....document.section import Section, always, page_section
from ....text.numbers import count
from ....text.sentences import SOME_GROUPS_HIDDEN
from .. import who
from ..view import BinaryView
from . import found, tables, wording

T = TypeVar("T")


def _as_reported(make: Callable[[BinaryView], T]) -> Callable[[BinaryView], T]:
    return lambda view: make(found.reported(view))


def _slide_points(view: BinaryView) -> list[str]:
    own = found.reported(view)
    column = tables.leading_column(own)
    is_partial = column and not all(found.is_counted(own, column, each) for each in column.groups)
    stays = f"These figures stay those of the list of {count(own.tally.listed)}, to keep single rows private."
    note = stays if own.position != view.position else SOME_GROUPS_HIDDEN if is_partial else ""
    return [*wording.points(own), note]


SLIDE: Section[BinaryView] = Section(
    "gaps",
    "Gaps between groups of people",
    _as_reported(wording.headline),
    _as_reported(tables.for_a_slide),
    _slide_points,
    applies=found.columns,
    on_request=lambda view: not found.gaps(view),
    say="Give the figures, and no verdict. If there is a gap, ask who will look into it, and by when.",
    questions=lambda view: [
        ("What should we do about it?", wording.what_to_do(view)),
        ("Could this be luck?", wording.how_judged(view)),
        ("Would a gap go if the model did not see that column?", "Not always: other columns can stand in for it."),
    ],
)

TEXT: Section[BinaryView] = Section(
    "gaps",
    SLIDE.name,
    wording.headline,
    points=lambda view: [*wording.points(view), wording.what_to_do(view)],
    applies=wording.has_people,
    on_request=always,  # a gap is among the warnings
)


def _table(view: BinaryView, place: int) -> Block:
    column = found.columns(view)[place]
    badges = [wording.verdict_on(column, each)[1] for each in column.groups]
    return table(tables.of_column(view, column, list(column.groups), with_ranges=True), "ps-roomy ps-gaps", badges)


def _blocks(view: BinaryView) -> list[Content]:
    if not found.columns(view):
        return []

    points = live_points(lambda there: [*wording.points(there), wording.what_to_do(there)])
    body = block("body", picture=LivePicture(tables.bars, "gaps"), points=points)
    legend = "Every share is within the group. In brackets is the range that luck allows."
    return [
        block("on_a_page", key="gaps", body=body),
        *(Live(partial(_table, place=place)) for place in range(len(found.columns(view)))),
        paragraph(legend, "ps-small"),
    ]


ON_A_PAGE: Section[BinaryView] = Section(
    "gaps", SLIDE.name, wording.headline, blocks=_blocks, applies=wording.has_people
)
# The controls come last, since a widget parts the page, and only what is beside the slider follows it.
CHOICES: Section[BinaryView] = page_section(
    "people",
    "Which groups of people should be compared?",
    lambda _: [],
    lambda view: (
        "Add or remove any column."
        if wording.has_people(view)
        else "None is compared now, so any gaps by sex, age or the like are unknown."
    ),
    applies=lambda view: wording.has_people(view) or who.columns_of(view),
)
