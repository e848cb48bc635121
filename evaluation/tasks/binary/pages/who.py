"""The page that says what kind of rows are on the list, and what kind it misses."""

from collections.abc import Callable

from ....document.blocks import Block, Content, Live, block, columns, paragraph, titled, words
from ....document.section import Page, Section, page_section
from .. import who
from ..gaps import sections as gaps
from ..view import BinaryView
from ..who import Likeness
from ..wording import who as wording
from .look_up import LOOK_UP
from .parts import over_the_limit

_RENAME = "Plainer names can be given at the foot of this page."


def _bars(likeness: Likeness) -> Block:
    names = likeness.view.words.names
    rows = [
        (
            names.title(trait.column, trait.group),
            [(round(share, 2), str(likeness.figure(share))) for share in (trait.share, trait.elsewhere)],
        )
        for trait in likeness.traits
    ]
    kinds = ("ink", "left-alone") if likeness.side == "listed" else ("missed", "found")
    return block(
        "traits", sets=wording.headings(likeness), kinds=kinds, rows=rows, otherwise=wording.why_none(likeness)
    )


def _figure(of: Callable[[BinaryView], Likeness]) -> Block:
    return titled(lambda there: wording.title(of(there)), Live(lambda there: _bars(of(there)), style="ps-traits"))


def _blocks(view: BinaryView) -> list[Content]:
    return [
        over_the_limit(view),
        columns(_figure(who.on_the_list), _figure(who.missed)),
        paragraph(f"{wording.no_reasons(view)} {wording.how_they_are_chosen(view)} {_RENAME}", "ps-small"),
    ]


SECTIONS: list[Section[BinaryView]] = [
    Section("who", "Who is on the list", wording.headline, blocks=_blocks, has_slider=True, applies=who.columns_of),
    gaps.ON_A_PAGE,
    gaps.CHOICES,
    LOOK_UP,
    page_section(
        "names",
        lambda view: "Use your audience's names",
        lambda view: [],
        "Pages, slides and sheets follow them, and they are saved with the settings.",
        applies=who.columns_of,
    ),
]

WHO: Page[BinaryView] = Page(
    "who",
    "Who is on the list",
    "groups",
    lambda view: words(f"Who is {view.words.listed}?"),
    SECTIONS,
    lambda view: any(section.applies(view) for section in SECTIONS),
    "yes/no predictions, with other columns or an id",
)
