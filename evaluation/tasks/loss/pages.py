"""The pages that every task judged by a loss has."""

from dataclasses import replace
from typing import Any

from ...document.blocks import Block, Content, Live, LivePicture, answer, answers, block, columns, stack, table, titled
from ...document.section import Page, Section, page_section
from ...text.sentences import as_title
from ..base import faults, pages
from ..base.advice import best_model
from ..base.over_time import sections as over_time
from ..base.slides import DECLINE
from ..base.what_changed import sections as what_changed
from . import charts, wording
from .costs import hindsight
from .view import LossView


def _meeting(view: LossView[Any]) -> list[Section[Any]]:
    """The slides that the Summary is made from, whichever deck is to be presented."""
    return [each for each in view.SLIDES if each.deck == "approval" and each not in DECLINE and each.applies(view)]


def _money(view: LossView[Any]) -> list[str]:
    cost = next((each for each in _meeting(view) if each.key == "cost"), None)
    if cost is None:
        return []
    assumptions = cost.points(view)[-1]
    return [*wording.money(view), wording.the_models_own(view), hindsight(view.bill, view.words), assumptions]


def _facts(view: LossView[Any]) -> Block:
    first, steps, money = _meeting(view)[0], wording.next_steps(view), _money(view)
    told = " ".join(point for point in first.points(view)[1:] if point and point not in (*steps, *money))
    return stack(
        block("chart_title", title="With the model, and without it"),
        block("table", grid=first.picture(view), classes="ps-roomy"),
        answers(
            ("", told) if told else None,
            ("What is it worth?", answer(money)) if money else None,
            ("What next?", answer(steps)),
            ("", wording.cause(view)),
        ),
    )


def _summary(view: LossView[Any]) -> list[Content]:
    second = _meeting(view)[1]
    picture = titled(lambda there: as_title(second.headline(there)), LivePicture(second.picture), style="ps-retitled")
    return [
        columns(Live(_facts, "section"), picture, style="ps-slide-like"),
        Live(lambda there: pages.before_you_present(there.findings)),
    ]


def _groups(view: LossView[Any]) -> list[Content]:
    checks = pages.checks(view, ["weak_segment"])
    if not (groups := view.picked_groups):
        return checks
    grid = charts.groups_table(view, groups, technical=view.screen.is_analyst)
    guide = block("how_to_read", text=wording.how_groups_are_judged(view))
    return [table(grid, badges=[group.status for group in groups]), guide, faults.overview(view), *checks]


SUMMARY = pages.summary(
    Section("summary", "Summary", wording.opening, detail=lambda view: view.subject, blocks=_summary, has_slider=True),
    page_section("measures", "Measures", lambda _: [Live(pages.measures_table, style="ps-scroll")], appendix=True),
)
TRUST = pages.trust(_groups)
IN_USE = what_changed.PAGE, over_time.page(has_slider=False)


def compare(models: Section[LossView[Any]]) -> Page[Any]:
    def side_by_side(view: LossView[Any]) -> list[Content]:
        return [*(models.contents(view) if view.challenger else ()), table(charts.side_by_side(view), "ps-narrow")]

    return pages.compare(
        page_section("models", best_model, side_by_side),
        page_section(
            "pairs",
            "Each pair, on what both have judged",
            lambda view: [table(charts.comparisons_table(view, technical=view.screen.is_analyst), "")],
            applies=lambda view: (
                len(view.comparisons) > 0
                if view.screen.is_analyst
                else len(view.comparisons) > 1 and not view.has_costs
            ),
        ),
        page_section(
            "measures", "Every measure", lambda view: [table(charts.models_table(view), "ps-narrow")], appendix=True
        ),
    )


def costs(cost: Section[Any], has_slider: bool) -> Page[Any]:
    ask: Section[Any] = page_section(
        "ask",
        "Enter your costs to put a price on the model's mistakes.",
        lambda _: [],
        lambda view: (
            f"{view.missing_cost} has no price yet. Give it one, or 0 if it is free."
            if view.missing_cost
            else "Nothing is assumed: money appears only from your own figures."
        ),
        applies=lambda view: not cost.applies(view),
    )
    sections = [replace(cost, has_slider=has_slider), ask]
    needs = "several classes or predicted numbers"
    return Page("costs", "What mistakes cost", "payments", "What do its mistakes cost?", sections, needs=needs)
