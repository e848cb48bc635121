"""The two pages about the ranking: where to cut it, and how much better than chance it is."""

from ....document import layout
from ....document.blocks import SLIDER, Block, Content, Live, block, columns, paragraph, titled, words
from ....document.section import Page, Section, page_section
from ...base import pages
from .. import lending
from ..charts import bars, curves
from ..charts.two_groups import two_groups
from ..measures import OVER_ALL_CUT_OFFS
from ..view import BinaryView
from ..wording import chance, the_list
from . import approvals
from .parts import over_the_limit


def _score_groups(view: BinaryView) -> Block:
    chart = two_groups(view)
    middle, outline = layout.mirrored_bars(chart.case_shares, chart.other_shares)

    def cases(there: BinaryView) -> Block:
        tally = there.tally
        return block("corners", corners=[("found", tally.found, "found"), ("missed", tally.missed, "missed")])

    def others(there: BinaryView) -> Block:
        tally, alarms = there.tally, "false alarm" if there.tally.false_alarms == 1 else "false alarms"
        left_alone = "left-alone", tally.left_alone, "rightly left alone"
        return block("corners", corners=[("false-alarms", tally.false_alarms, alarms), left_alone])

    return block(
        "score_groups",
        chart=chart,
        outline=outline,
        above=Live(cases, style="ps-corners"),
        cut=Live(lambda there: block("cut", across=round(chart.cut(there) * 100, 2), middle=middle), "g"),
        below=Live(others, style="ps-corners"),
    )


def _the_line(view: BinaryView) -> list[Content]:
    if not view.counts.has_both_classes:
        return [columns(_score_groups(view))]
    technical = columns(curves.roc(view), curves.precision_recall(view)) if view.screen.is_analyst else None
    return [block("goals"), columns(_score_groups(view), curves.trade_off(view)), technical]


def _past_the_line(view: BinaryView) -> str:
    return f"{the_list.missing_none(view) or the_list.the_next_rows(view)} {the_list.over_the_limit(view)}"


DRAW_THE_LINE: Page[BinaryView] = Page(
    "draw_the_line",
    "Where to draw the line",
    "tune",
    lambda view: words(
        "Where should the cut-off be?" if view.words.turns_away else "Where should the list end?", view.caveat
    ),
    [
        *approvals.SECTIONS,
        Section(
            "line",
            "The line",
            the_list.where_the_line_is,
            detail=_past_the_line,
            blocks=_the_line,
            applies=lambda view: not lending.ranks(view),
            has_slider=True,
        ),
        page_section(
            "measures",
            "Measures over all cut-offs",
            lambda view: [block("scrolling", content=pages.measures_table(view, OVER_ALL_CUT_OFFS))],
            "For log loss and the Brier score, “no model” gives every row the base rate.",
            appendix=True,
        ),
    ],
    lambda view: view.card.has_scores,
    "yes/no predictions with scores",
    states_advice=True,
)


def _depths(view: BinaryView) -> list[Content]:
    return [
        block("depths", depths=chance.depths(view)),
        paragraph(chance.at_this_length, "ps-lead ps-spaced"),
        SLIDER,
        over_the_limit(view),
        columns(curves.gains(view), curves.lift(view)),
        titled("", bars.buckets(view), style="ps-spaced"),
    ]


def _how_far(view: BinaryView) -> str:
    if view.words.turns_away:
        return f"How many can we {view.words.act} and stay ahead of chance?"
    return "How far down does the list stay ahead of chance?"


BETTER_THAN_CHANCE: Page[BinaryView] = Page(
    "better_than_chance",
    "Better than chance",
    "bar_chart",
    "How much better than picking at random?",
    [
        page_section("tenths", chance.headline, lambda view: [bars.deciles(view)], chance.caution),
        page_section("depths", _how_far, _depths, has_slider=True),
    ],
    lambda view: view.card.can_rank,
    "yes/no predictions with both outcomes, and scores",
)
