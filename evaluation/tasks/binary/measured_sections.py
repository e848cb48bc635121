"""The pages and slides that speak of money or of cause, for a yes/no model whose trial is sound."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ...document import blocks
from ...document.blocks import SLIDER, Block, Content, Live, answer, answers, columns, paragraph, titled, words
from ...document.section import Page, Section, as_the, page_section
from ...text.numbers import count
from ..base import pages
from ..base.example_costs import admitting
from ..base.trial.wording import tenth_answer
from ..base.uplift import advice, pictures, sections, wording
from ..base.uplift.along import Along
from ..base.uplift.sections import along, swapped
from ..base.wording import weak_spots
from .wording import chance, summary, the_list, today


def _headline(view: Any) -> str:
    return str(view.advice_in_words)


def _what_next(view: Any) -> str:
    steps = view.next_steps
    return " ".join(filter(None, steps[:1] if view.decision.is_use else steps))


def _cause(here: Along) -> list[str]:
    """The headline is for a whole list, and the trial's result only for those who were acted on."""
    say, effect = here.say, here.effect
    whose = f"That is from the {count(effect.rows)} {say.treated(effect)}." * (effect.verdict != "unclear")
    return [*tenth_answer(say)[:1], "" if say.has_several else whose, wording.whom(here), wording.scope(here)]


def _worth(here: Along) -> list[str]:
    first = advice.expectation(here) if here.uplift.money else wording.break_even(here)
    return [first, sections.assumed(here), wording.break_even(here) if here.uplift.money else ""]


def _table(here: Along) -> Content:
    return blocks.table(pictures.side_by_side(here)) if here.has_figures else ""


def _under_the_table(here: Along) -> Block:
    brings, *_, caution = sections.on_the_slider(here)
    is_best = here.position == here.uplift.advised.position
    return words(brings, caution, advice.hindsight(here) if is_best else "")


def _summary(view: Any) -> list[Content]:
    the_lists = titled(
        "",
        paragraph(lambda there: words(the_list.holds(there), the_list.finds(there)), "ps-lead"),
        Live(along(_table)),
        paragraph(along(_under_the_table)),
    )
    card = answers(
        ("Does acting change the outcome?", answer(_cause(view.along))),
        ("What is it worth?", along(lambda here: answer(_worth(here)))),
        ("What is predicted?", view.subject) if _what_next(view) else None,
        ("How sure are we?", lambda there: answer([the_list.how_sure(there), weak_spots(there)])),
    )
    return [
        SLIDER,
        columns(the_lists, card, style="ps-wide-left"),
        Live(lambda there: pages.before_you_present([each for each in there.findings if each.code != "weak_segment"])),
    ]


def _costs(view: Any) -> list[Content]:
    here: Along = view.along
    chart = pictures.gain_curve(here) or pictures.extra_curve(here)
    notes = advice.hindsight(here), wording.set_aside(here), wording.scope(here)
    return [
        SLIDER,
        columns(chart, titled("", Live(along(_table)), Live(along(sections.this_list)))),
        paragraph(words(*notes), "ps-small") if any(notes) else None,
    ]


def _costs_headline(view: Any) -> str:
    return admitting(_headline)(view) if view.along.say.costs else "Enter your costs to see what the list is worth."


def _costs_detail(view: Any) -> str:
    if not view.along.say.costs:
        return "It takes two figures. The trial has measured what acting changes."
    examples = " Enter your own costs below." if view.screen.has_example_costs else ""
    return advice.expectation(view.along) + examples


def page(plain: Page[Any]) -> Page[Any]:
    if plain.key == "did_it_work":
        return sections.with_the_list(plain, has_slider=True)
    if plain.key == "summary":
        own = page_section(
            "summary", admitting(_headline), _summary, lambda view: _what_next(view) or view.subject, has_slider=True
        )
        return replace(plain, sections=[own, *(each for each in plain.sections if each.appendix)])
    if plain.key == "worth":
        return replace(plain, sections=[page_section("costs", _costs_headline, _costs, _costs_detail, has_slider=True)])
    return replace(plain, sections=[sections.SCORES_ON_A_PAGE, *plain.sections]) if plain.key == "compare" else plain


def in_the_deck(slides: Sequence[Section[Any]]) -> list[Section[Any]]:
    """The deck that asks for approval keeps its slides' keys."""

    def recommendation(plain: Section[Any]) -> list[Section[Any]]:
        def points(view: Any) -> list[str]:
            return [summary.what_is_predicted(view), wording.whom(view.along), advice.expectation(view.along)]

        picture = along(lambda here: pictures.side_by_side(here) if here.has_figures else None)
        return [replace(plain, headline=_headline, picture=picture, points=points)]

    def decision(plain: Section[Any]) -> list[Section[Any]]:
        asked = along(lambda here: [("Would they have turned out that way anyway?", " ".join(_cause(here)).strip())])
        return [replace(sections.deciding(plain), questions=asked)]

    value = replace(sections.LENGTH, key="value", deck="approval", serves=as_the("money", "chart"))
    return swapped(slides, {"recommendation": recommendation, "value": lambda _: [value], "decision": decision})


_IN_WORDS = {
    "summary": (chance.verdict,),
    "rarity": (summary.what_is_predicted, the_list.how_common, the_list.scaling),
    "hits": (the_list.workload, the_list.score_rule, the_list.as_approved, the_list.holds, the_list.finds),
    "chance": (the_list.at_random, today.what_it_finds),
    "value": (),  # the trial's own part has the money
    "limits": (the_list.how_sure, weak_spots),
}


def in_the_text(text: Sequence[Section[Any]]) -> list[Section[Any]]:
    def reworded(plain: Section[Any]) -> list[Section[Any]]:
        headline = _headline if plain.key == "summary" else plain.headline
        return [replace(plain, headline=headline, points=lambda view: [each(view) for each in _IN_WORDS[plain.key]])]

    return swapped(text, dict.fromkeys(_IN_WORDS, reworded))
