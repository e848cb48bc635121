"""The figures on the summary sheet: the current list's gain, the gains of other lists, and what to expect."""

from dataclasses import replace

import numpy as np

from ....document.cost_formulas import CostFormulas
from ....document.cost_model import CostModel, MoneyTerm
from ....document.sheets import GENERAL, Formula, Sheet, SummaryLine, SummaryPart
from ....text.numbers import NumberFormat, capital, decimal
from ...base.advice import as_lately
from ..view import BinaryView
from . import tables


def _term_name(term: MoneyTerm) -> str:
    costs: dict[tuple[str, ...], str] = {("action_cost",): "Cost of acting on the list", ("fixed_cost",): "Fixed cost"}
    worth = "less their worth if left off" if term.sign < 0 else "their worth"
    return costs.get(
        term.inputs, f"{term.quantity_name}: {'their incentives' if 'incentive' in term.inputs else worth}"
    )


def working(view: BinaryView, books: CostModel, money: CostFormulas, cut_offs: Sheet, row: int) -> SummaryPart:
    """Lay out the current list's gain, a term to a line."""
    labels = {each.key: each.label for each in money.inputs}
    keys = tables.quantity_keys(view, books.terms)
    amounts = [float(money.amounts([term])[row]) for term in books.terms]
    style, figures = money.format_for(*amounts), []
    for index, (term, amount) in enumerate(zip(books.terms, amounts, strict=True)):
        product = money.expression([term], [cut_offs.reference(keys[term.quantity_name], row)])
        quantity = f"{term.quantity_name} ({decimal(term.quantity[row], 2)})"
        how = " × ".join([quantity, *(f"“{labels[key]}”" for key in term.inputs)])
        figures.append(SummaryLine(_term_name(term), money.formula(product, amount, style), how, f"part_{index + 1}"))
    total = money.formula("+".join(figure.name for figure in figures), sum(amounts), style)
    figures.append(
        SummaryLine(f"Gain over {view.name_of('nobody')}", total, f"{capital(books.scope)}.", "gain", is_total=True)
    )
    if books.limits:
        fits = "No" if cut_offs.formula("allowed", row).value is None else "Yes"
        answer = money.formula(f'IF(ISNUMBER({cut_offs.reference("allowed", row)}),"Yes","No")', fits, GENERAL)
        figures.append(SummaryLine("Within your limit", answer, name="within_limit"))
    if listed := view.cells.listed:
        each = money.formula(f"gain/{cut_offs.reference('listed', row)}", sum(amounts) / listed, money.format_for(0))
        note = "The list breaks even if the cost of one action changes by this much."
        figures.append(SummaryLine(f"Gain for each {view.words.row} listed", each, note))
    return SummaryPart(
        f"What the current list gains{view.per_volume}", f"If we {view.words.act} {view.the_list_of_all}.", figures
    )


def alternatives(
    view: BinaryView, positions: list[int], books: CostModel, money: CostFormulas, cut_offs: Sheet
) -> SummaryPart:
    gains, listed = money.amounts(books.terms), view.counts.listed[positions]
    style = money.format_for(*gains)

    def copied(key: str, row: int) -> Formula:
        return replace(cut_offs.formula(key, row), text=f"={cut_offs.reference(key, row)}")

    def of_the_best(key: str, value: float | str, shown: NumberFormat) -> Formula:
        return money.formula(f"INDEX({cut_offs.reference(key, 0, last)},MATCH(best_gain,{offered},0))", value, shown)

    key, last = "allowed" if books.limits else "gain", len(positions) - 1
    offered = cut_offs.reference(key, 0, last)
    ruled_out = [cut_offs.formula(key, row).value is None for row in range(len(positions))]
    best = int(np.argmax(np.where(ruled_out, -np.inf, gains)))
    limit = " that are within your limit" if books.limits else ""
    best_gain = money.formula(f"MAX({offered})", float(gains[best]), style)
    best_length = of_the_best("listed", float(listed[best]), tables.count_format(listed))
    hindsight = f"Of those on the Cut-offs sheet{limit}. Choosing it with hindsight flatters its gain."
    figures = [
        SummaryLine(
            "A random list of the same length", copied("random", positions.index(view.position)), "With no model."
        ),
        SummaryLine(capital(view.name_of("everybody")), copied("gain", last), "With no model."),
        SummaryLine(f"The best list {view.evidence}", best_gain, hindsight, "best_gain"),
        SummaryLine("Length of that list", best_length, name="best_length"),
    ]
    if "budget" in books.limits:
        spend = of_the_best("spend", cut_offs.formula("spend", best).result, style)
        figures.append(SummaryLine("Cost of that list", spend, name="best_spend"))
    return SummaryPart(f"What other lists gain{view.per_volume}", "", figures)


def expected(view: BinaryView, money: CostFormulas) -> list[SummaryPart]:
    contest = view.decision.contest
    if contest.gain is None or contest.interval is None or not view.shows_gain:
        return []
    style = money.format_for(contest.gain, *contest.interval)
    note = (
        "These do not follow the cells, because they are worked out from the rows. For other costs, make a new report."
    )
    how = "Cross-fitted: the cut-off is chosen on some rows and valued on the others."
    how = f"{as_lately(view)}." if contest.is_recent else how
    figures = [
        SummaryLine(f"Expected gain over {view.alternative}", style.cell(contest.gain), how, "expected_gain"),
        SummaryLine("Plausibly as low as", style.cell(contest.interval[0])),
        SummaryLine("Plausibly as high as", style.cell(contest.interval[1])),
    ]
    return [SummaryPart(f"What to expect with new {view.words.all_rows}", note, figures)]
