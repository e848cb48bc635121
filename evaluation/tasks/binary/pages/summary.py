"""The Summary for a yes/no model."""

from ....document.blocks import (
    SLIDER,
    Block,
    Content,
    Live,
    answer,
    answers,
    block,
    columns,
    paragraph,
    titled,
    words,
)
from ....document.section import page_section
from ...base import pages
from ...base.example_costs import admitting
from ...base.trial.telling import Telling
from ...base.trial.wording import tenth_answer
from ...base.wording import weak_spots
from ..charts import fact_box
from ..gaps import wording as gaps
from ..measures import HEADLINE
from ..view import BinaryView
from ..wording import advice, asides, declined, facts, summary, the_list, trial
from .parts import with_limit

_ON_THE_CARD = ("weak_segment", gaps.CHECK.code)


def _cause(view: BinaryView) -> list[str]:
    return tenth_answer(Telling.of(view)) if view.predictions.arms else [advice.NO_CAUSE, trial.cause_remedy(view)]


def _how_sure(view: BinaryView) -> Block:
    return answer([the_list.how_sure(view), the_list.missing_none(view), weak_spots(view)])


def _under_the_table(view: BinaryView) -> Block:
    equal = facts.equal_figures(view) if view.words.turns_away else ""  # for others, the lead says why
    of_the_gain = asides.expected_and_measured(view), advice.off_the_recommendation(view)
    return words(facts.which_rows(view), facts.against_the_alternative(view), *of_the_gain, equal)


def _blocks(view: BinaryView) -> list[Content]:
    other_end = "high" if view.card.lower_is_likelier else "low"
    the_lists = titled(
        "",
        paragraph(lambda there: with_limit(there, *facts.lead(there)), "ps-lead"),
        Live(fact_box.with_bars, "table", "ps-table ps-facts"),
        paragraph(_under_the_table),
    )
    card = answers(
        ("What is it worth?", lambda there: answer(summary.worth(there))),
        ("What is predicted?", view.subject) if summary.what_next(view) else None,
        (gaps.CHECK.question, lambda there: answer(gaps.for_the_summary(there))) if gaps.has_people(view) else None,
        ("How sure are we?", _how_sure),
        (declined.asked(view), lambda there: answer(declined.in_full(there)))
        if view.words.turns_away
        else ("Does acting change the outcome?", answer(_cause(view))),
    )
    return [
        block("reverse", end=other_end) if view.verdict == "worse" and view.card.has_scores else None,
        SLIDER,
        columns(the_lists, card, style="ps-wide-left"),
        Live(
            lambda there: pages.before_you_present([each for each in there.findings if each.code not in _ON_THE_CARD])
        ),
    ]


_HOW_JUDGED = (
    "The verdict is “better” or “worse” only when DeLong's 95% interval for AUC excludes 0.5, the Mann–Whitney test "
    "agrees, and each outcome has at least five rows. Holm's correction allows for the number of models."
)
SUMMARY = pages.summary(
    page_section(
        "direction",
        advice.headline,
        lambda view: [block("direction", scores=declined.scores(view))],
        declined.why_we_ask,
        applies=lambda view: view.asks_direction,
    ),
    page_section(
        "summary",
        admitting(advice.headline),
        _blocks,
        lambda view: summary.what_next(view) or view.subject,
        applies=lambda view: not view.asks_direction,
        has_slider=True,
    ),
    page_section(
        "measures",
        "Headline measures",
        lambda _: [
            Live(lambda there: pages.measures_table(there, HEADLINE), style="ps-scroll"),
            paragraph(_HOW_JUDGED, "ps-small"),
        ],
        appendix=True,
    ),
)
