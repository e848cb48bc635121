"""The page that puts the list in money, or in workload until costs are entered."""

from ....document.blocks import (
    SLIDER,
    Block,
    Content,
    Live,
    answers,
    block,
    columns,
    paragraph,
    stack,
    table,
    titled,
    words,
)
from ....document.section import Page, page_section
from ....text.numbers import capital, count
from ...base.example_costs import admitting
from ..charts import decision, tables
from ..view import BinaryView
from ..wording import advice, approvals, asides, expected_worth, facts, money, summary, the_list, today
from .parts import with_limit

_METHOD = (
    "The expected gain is cross-fitted: the cut-off is chosen on nine tenths of the rows and valued on the rest, "
    "20 times over. “Use the model” needs a bootstrap band, simultaneous over all cut-offs, to clear both acting on "
    "nobody and acting without the model. Against today's rule, it needs a paired test of that gain as well."
)


def _workloads(view: BinaryView) -> Content:
    kinds = "cut-offs" if view.words.turns_away else "workloads"
    return titled(f"Three {kinds}, side by side", table(tables.workloads(view))) if view.card.has_scores else None


def _without_money(view: BinaryView) -> Block:
    more = the_list.the_next_rows(view) if view.card.has_scores else ""
    return stack(
        paragraph(with_limit(view, the_list.hits_and_misses(view)), "ps-lead"),
        paragraph(words(facts.without_costs(view), more, today.against_today(view))),
    )


def _gains(view: BinaryView) -> Block:
    assert view.worth is not None
    payback = money.return_on_cost(view)

    def amount(gain: float) -> str:
        return view.words.amount(approvals.shown_amount(view, gain))

    gains = block(
        "gains",
        scope=capital(view.scope),
        names=(f"This {view.choice}", approvals.amount_name(view)),
        own=amount(view.worth.curve.gain(view.position)),
        note="" if payback is None else f"Return on cost: {count(payback * 100)}%",
        others=[(name, amount(gain)) for name, gain in money.other_gains(view).items()],
    )
    return stack(gains, paragraph(with_limit(view, money.this_list(view), money.break_even(view))))


def _longer(view: BinaryView) -> str:
    return f"{the_list.the_next_rows(view) or 'Nobody is left to add.'} {money.the_next_rows(view)}"


def _with_money(view: BinaryView) -> list[Content]:
    assert view.worth is not None
    if view.is_blurred_by_acting:
        return [paragraph(words(*summary.the_money(view)), "ps-lead"), SLIDER, _workloads(view)]
    curve, has_scores, hindsight = view.worth.curve, view.card.has_scores, money.hindsight(view)
    twice = [finding for finding in view.findings if finding.code == "loss_counted_twice"]
    longer = "stricter cut-off" if view.words.turns_away else "longer list"
    card = answers(
        (f"What would a {longer} add?", _longer) if has_scores else None,
        ("How exact must we be?", f"{money.nearly_as_good(view)} {money.cost_leeway(view)}")
        if has_scores and curve.best
        else None,
        ("Is it better than today?", today.against_today) if view.rule else None,
        ("How could we confirm it?", advice.how_to_confirm),
    )
    start = f"{capital(view.name_of('nobody'))} is worth {view.words.amount(curve.nobody)}"
    nobody = f"{start}, and every gain is measured from there."
    return [
        block("findings", items=twice) if twice else None,
        paragraph(adds) if (adds := expected_worth.what_it_adds(view)) else None,
        SLIDER,
        columns(decision.profit(view) if has_scores else None, titled("", Live(_gains)), style="ps-wide-left"),
        columns(_workloads(view), card, style="ps-wide-left"),
        paragraph(hindsight, "ps-small") if hindsight else None,
        paragraph(words(money.assumptions(view), nobody, _METHOD), "ps-small") if view.screen.is_analyst else None,
    ]


def _what_it_takes(view: BinaryView) -> str:
    if view.words.turns_away:
        return "Give a margin and a loss: as amounts, or as shares of a column such as the size of the loan."
    return "Nothing is assumed, so it takes all three figures. If you do not know the third, enter 100."


def _detail(view: BinaryView) -> str:
    examples = " Enter your own costs below." if view.screen.has_example_costs else ""
    said = money.expectation(view), asides.expected_and_measured(view), money.own_share(view)
    return " ".join(filter(None, said)) + examples


WORTH: Page[BinaryView] = Page(
    "worth",
    "What it is worth",
    "payments",
    "Does it pay, and on what assumptions?",
    [
        page_section(
            "costs", admitting(advice.headline), _with_money, _detail, applies=lambda view: view.worth, has_slider=True
        ),
        page_section(
            "costs",
            "Enter your costs to see what the model is worth.",
            lambda view: [Live(_without_money), _workloads(view)],
            _what_it_takes,
            applies=lambda view: not view.worth,
            has_slider=True,
        ),
    ],
    lambda view: view.counts.has_both_classes,
    "yes/no predictions with both outcomes",
    states_advice=True,
)
