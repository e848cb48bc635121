"""The page, the short deck and the text report of the next list."""

from dataclasses import replace

from ...document import blocks
from ...document.blocks import Block, Content, answer, answers, columns, paragraph, titled
from ...document.section import Page, Section, as_the, page_section
from ...text.sentences import split_sentences
from ..base import pages
from . import charts, wording
from .view import NextListView

_ON_THE_PAGE = ("not_approved", "list_loses_money", "scores_moved", "over_capacity")


def _fit(view: NextListView) -> str:
    return "" if view.is_for_people else wording.fit(view)


SLIDES: tuple[Section[NextListView], ...] = (
    Section(
        "next-list",
        "The next list",
        wording.headline,
        charts.the_list,
        lambda view: [wording.expectation(view), wording.assumptions(view) or wording.approval(view)],
        serves=as_the("answer", "facts"),
        say="Give the number first. What it should bring rests on the model doing as well as it did.",
        questions=lambda view: [
            ("Who is on it?", wording.the_rule(view)),
            ("Was it approved?", wording.was_it_approved(view)),
        ],
    ),
    Section(
        "next-scores",
        "Have the scores moved?",
        wording.have_they_moved,
        charts.the_scores,
        lambda view: [wording.share_listed(view), wording.what_moving_means(view)],
        applies=lambda view: view.drift,
        serves=as_the("chart", "risks"),
        say="This needs no outcomes, so it is the earliest sign of trouble.",
    ),
    Section(
        "next-actions",
        "What happens next",
        wording.closing,
        points=lambda view: [wording.the_rule(view), _fit(view), *wording.next_steps(view)],
        serves=as_the("decision"),
        say="Ask for an owner for the list, and for a date by which the outcomes will be in.",
        questions=lambda view: [("Is there anything else?", " ".join(view.warnings))],
    ),
)
TEXT: tuple[Section[NextListView], ...] = (
    replace(
        SLIDES[0],
        points=lambda view: [
            wording.expectation(view),
            wording.against_random(view),
            wording.assumptions(view),
            wording.the_rule(view),
            wording.approval(view),
            _fit(view),
        ],
    ),
    replace(SLIDES[1], applies=lambda _: True),
    replace(SLIDES[2], points=wording.next_steps),
)


def _answer(*sentences: str) -> Block:
    return answer(split_sentences(sentences))


def _blocks(view: NextListView) -> list[Content]:
    moved = _answer(wording.moved_in_brief(view), wording.share_listed(view))
    card = answers(
        ("Was the model approved?", _answer(wording.was_it_approved(view), wording.the_rule(view))),
        None if view.is_for_people else ("Is it within our capacity and budget?", _answer(wording.does_it_fit(view))),
        ("Has the mix of classes moved?" if view.is_for_people else "Have the scores moved?", moved),
        ("How do we learn whether acting works?", _answer(trial)) if (trial := wording.holding_back(view)) else None,
    )
    return [
        columns(
            titled("", blocks.table(charts.the_list(view)), paragraph(wording.assumptions(view), "ps-small")), card
        ),
        pages.before_you_present([each for each in view.findings if each.code not in _ON_THE_PAGE]),
    ]


def _question(view: NextListView) -> Block:
    return blocks.words("What do we do with the new scores?", blocks.badge(*wording.badge(view)))


PAGE = Page(
    "next_list",
    "The next list",
    "format_list_numbered",
    _question,
    needs="new scores, and the model's approved rule. Add them on the page “Present and share”",
    states_advice=True,
    sections=(
        page_section("list", wording.headline, _blocks, wording.expectation),
        page_section(
            "scores",
            lambda view: wording.have_they_moved(view).removesuffix("."),
            lambda view: [charts.the_scores(view)],
            wording.what_moving_means,
            applies=charts.the_scores,
        ),
    ),
)
