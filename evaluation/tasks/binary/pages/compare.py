"""The page that sets two yes/no models side by side."""

from ....document.blocks import Block, Content, Live, columns, paragraph, stack, table, titled, words
from ....document.section import page_section
from ...base import pages
from ...base.advice import best_model
from ..charts import decision
from ..view import BinaryView
from ..wording import comparison
from .parts import over_the_limit


def _at_this_length(view: BinaryView) -> Block:
    pair = view.comparison
    return stack(
        paragraph(comparison.at_this_length(view, pair), "ps-lead"),
        table(decision.side_by_side(view, pair)),
        paragraph(words(comparison.in_money(view, pair), comparison.disagreement(view, pair))),
    )


def _blocks(view: BinaryView) -> list[Content]:
    sides = comparison.sides(view, view.comparison)
    lists = [over_the_limit(view), columns(decision.gains_together(*sides), titled("", Live(_at_this_length)))]
    if view.rule:
        today = view.name_of("today")
        title = f"At the approval rate of {today}" if view.words.turns_away else f"With lists as long as {today} makes"
        lists.append(titled(title, table(decision.beside_today(view, view.rule.cells), "ps-narrow"), style="ps-spaced"))
    if not view.screen.is_analyst:
        return lists
    every_model = titled("Each model on all its own rows", table(decision.all_models(view), ""))
    return [*lists, columns(decision.roc_together(*sides), every_model)]


def _basis(view: BinaryView) -> str:
    return comparison.basis(view, view.comparison)


COMPARE = pages.compare(
    page_section("models", best_model, _blocks, _basis, has_slider=True, applies=lambda view: view.challenger),
    page_section("none", best_model, lambda _: [], applies=lambda view: not view.challenger),
    page_section(
        "tests",
        "Paired DeLong tests",
        lambda view: [table(decision.paired_tests(view), "")],
        "Holm's correction allows for the number of pairs.",
        applies=lambda view: view.challenger,
        appendix=True,
    ),
    applies=lambda view: view.counts.has_both_classes,
)
