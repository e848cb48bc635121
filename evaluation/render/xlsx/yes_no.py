"""The summary's figures and the sheets for a yes/no model."""

import numpy as np

from ...document.cost_model import CostModel, MoneyTerm
from ...tasks.binary.cost_model import cost_model
from ...tasks.binary.view import BinaryView
from ...text.numbers import capital, decimal
from . import yes_no_tables as tables
from .model import Block, Figure, Formula, SheetTable
from .money import Money, inputs_block


def contents(view: BinaryView) -> tuple[list[Block], list[SheetTable]]:
    positions = sorted({0, *view.stops, view.counts.levels})
    books = cost_model(view, np.array(positions))
    money = Money(books.inputs, view.words)
    cut_offs = tables.cut_offs(view, positions, books, money)
    row = positions.index(view.position)
    blocks = [
        inputs_block(money),
        _working(view, books, money, cut_offs, row),
        _alternatives(view, positions, books, money, cut_offs),
        *_expected(view, money),
    ]
    slices = [tables.deciles(view, money), tables.buckets(view)] if view.card.has_scores else []
    return blocks, [cut_offs, *slices, *tables.segments(view)]


def _term_name(term: MoneyTerm) -> str:
    costs: dict[tuple[str, ...], str] = {("action_cost",): "Cost of acting on the list", ("fixed_cost",): "Fixed cost"}
    worth = (
        f"{term.quantity_name}: less their worth if left off" if term.sign < 0 else f"{term.quantity_name}: their worth"
    )
    return costs.get(term.inputs, worth)


def _working(view: BinaryView, books: CostModel, money: Money, cut_offs: SheetTable, row: int) -> Block:
    """The current list's gain, a term to a line."""
    labels = {each.key: each.label for each in money.inputs}
    keys = tables.quantity_keys(view, books.terms)
    amounts = [float(money.amounts([term])[row]) for term in books.terms]
    style, figures = money.format_for(*amounts), []
    for index, (term, amount) in enumerate(zip(books.terms, amounts, strict=True)):
        formula = money.formula(money.expression([term], [cut_offs.reference(keys[term.quantity_name], row)]), amount)
        quantity = f"{term.quantity_name} ({decimal(term.quantity[row], 2)})"
        how = " × ".join([quantity, *(f"“{labels[key]}”" for key in term.inputs)])
        figures.append(Figure(_term_name(term), formula, style, how, f"part_{index + 1}"))
    total = money.formula("+".join(figure.name for figure in figures), sum(amounts))
    figures.append(
        Figure("Gain over acting on nobody", total, style, f"{capital(books.scope)}.", "gain", is_total=True)
    )
    if books.limits:
        fits = "No" if isinstance(cut_offs.formula("allowed", row).value, str) else "Yes"
        answer = money.formula(f'IF(ISNUMBER({cut_offs.reference("allowed", row)}),"Yes","No")', fits)
        figures.append(Figure("Within your limit", answer, "General", name="within_limit"))
    if listed := view.cells.listed:
        each = money.formula(f"gain/{cut_offs.reference('listed', row)}", sum(amounts) / listed)
        note = "The list breaks even if the cost of one action changes by this much."
        figures.append(Figure(f"Gain for each {view.words.row} listed", each, money.format_for(0), note))
    return Block(
        f"What the current list gains{view.per_volume}", f"If we {view.words.act} {view.the_list_of_all}.", figures
    )


def _alternatives(
    view: BinaryView, positions: list[int], books: CostModel, money: Money, cut_offs: SheetTable
) -> Block:
    gains, listed = money.amounts(books.terms), view.counts.listed[positions]
    style = money.format_for(*gains)

    def copied(key: str, row: int) -> Formula:
        return Formula(f"={cut_offs.reference(key, row)}", cut_offs.formula(key, row).value)

    def of_the_best(key: str, value: float | str) -> Formula:
        return money.formula(f"INDEX({cut_offs.reference(key, 0, last)},MATCH(best_gain,{offered},0))", value)

    key, last = "allowed" if books.limits else "gain", len(positions) - 1
    offered = cut_offs.reference(key, 0, last)
    ruled_out = [isinstance(cut_offs.formula(key, row).value, str) for row in range(len(positions))]
    best = int(np.argmax(np.where(ruled_out, -np.inf, gains)))
    limit = " that are within your limit" if books.limits else ""
    figures = [
        Figure("A random list as long", copied("random", positions.index(view.position)), style, "With no model."),
        Figure("Acting on everybody", copied("gain", last), style, "With no model."),
        Figure(
            f"The best list {view.evidence}",
            money.formula(f"MAX({offered})", float(gains[best])),
            style,
            f"Of those on the Cut-offs sheet{limit}. Choosing it with hindsight flatters its gain.",
            "best_gain",
        ),
        Figure(
            "Length of that list",
            of_the_best("listed", float(listed[best])),
            tables.count_format(listed),
            name="best_length",
        ),
    ]
    if "budget" in books.limits:
        spend = of_the_best("spend", cut_offs.formula("spend", best).value)
        figures.append(Figure("Cost of that list", spend, style, name="best_spend"))
    return Block(f"What other lists gain{view.per_volume}", "", figures)


def _expected(view: BinaryView, money: Money) -> list[Block]:
    if view.worth is None:
        return []
    cross_fit = view.worth.cross_fit
    style = money.format_for(cross_fit.estimate, *cross_fit.range)
    note = (
        "These do not follow the cells, because they are worked out from the rows. For other costs, make a new report."
    )
    how = "Cross-fitted: the cut-off is chosen on some rows and valued on the others."
    figures = [
        Figure("Expected gain from the best list", cross_fit.estimate, style, how, "expected_gain"),
        Figure("Plausibly as low as", cross_fit.range[0], style),
        Figure("Plausibly as high as", cross_fit.range[1], style),
    ]
    return [Block(f"What to expect with new {view.words.all_rows}", note, figures)]
