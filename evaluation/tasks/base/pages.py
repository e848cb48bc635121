"""The pages that every task has, and the blocks that they share."""

from collections.abc import Callable, Sequence
from typing import Any

from ...document.blocks import Block, Content, Live, badge, block, inline, stack, table, words
from ...document.checklist import Result, for_a_page
from ...document.folds import NO_RANGE
from ...document.measures import Measure
from ...document.section import Page, Section, page_section
from ...findings import Finding
from . import advice, wording
from .report_view import ReportView
from .view import View


def measures_table(view: View, measures: Sequence[Measure[Any]] = ()) -> Block:
    def beside(measure: Measure[Any]) -> list[str]:
        return [] if measure.compute(view) is None else [measure.range_reading(view), measure.chance_reading(view)]

    rows = [(each, each.reading(view), beside(each), each.meaning_in(view.words)) for each in measures or view.measures]
    return block("measures", rows=rows)


def before_you_present(findings: Sequence[Finding]) -> Content:
    return stack(block("section", title="Before you present"), block("findings", items=findings)) if findings else ""


def checks(view: View, said: Sequence[str]) -> list[Content]:
    """List the checks, failed ones first. Those whose codes the page has `said` already give only their advice."""

    def results(there: View, failed: bool) -> list[Result]:
        return [each for each in for_a_page(there.checklist, said) if (each.status == "failed") == failed]

    others = Live(lambda there: block("check_rows", results=results(there, False)), "ul", "ps-checks")
    return [
        Live(lambda there: block("failed_checks", results=results(there, True))),
        block("other_checks", rows=others, is_open=view.screen.is_analyst),
    ]


def question_of(page: Page[Any], view: ReportView) -> Block:
    """Put the advice beside a page's question, so that no page's figures can be read as advice to the contrary."""
    asked = page.question(view) if callable(page.question) else page.question
    caveat = "" if page.states_advice else view.caveat
    return words(asked, caveat) if caveat else words(asked)


def summary(*sections: Section[Any]) -> Page[Any]:
    def badges(view: View) -> Block:
        worries = view.worries if view.decision.is_use else ""
        return words(badge(*advice.in_a_word(view)), worries and badge(f"Take care: {worries}", "warning"))

    def question(_: View) -> Block:
        return block(
            "words", pieces=["Should we use this model, and how?", inline(badges)]
        )  # a gap depends on the list

    return Page("summary", "Summary", "fact_check", question, sections, states_advice=True)


_FOLDS: Section[Any] = page_section(
    "folds",
    lambda view: view.folds.title,
    lambda _: [Live(lambda there: table(there.folds.table(), "ps-narrow"))],
    NO_RANGE,
    applies=lambda view: view.screen.is_analyst and view.folds,
    appendix=True,
)


def trust(blocks: Callable[[Any], Sequence[Content]], has_slider: bool = False) -> Page[Any]:
    groups = page_section("groups", advice.can_we_trust_it, blocks, wording.weak_spots, has_slider=has_slider)
    return Page("trust", "Can we trust it?", "verified_user", "Can we trust it?", [groups, _FOLDS], states_advice=True)


def compare(*sections: Section[Any], applies: Callable[[Any], object] = lambda _: True) -> Page[Any]:
    return Page(
        "compare",
        "Compare models",
        "compare_arrows",
        "Which model should we pick?",
        sections,
        lambda view: len(view.predictions.models) > 1 and applies(view),
        "two or more models that can be judged",
        states_advice=True,
    )
