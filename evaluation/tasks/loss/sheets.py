"""What a task judged by a loss adds to a workbook: the sums of its costs, and its classes or groups."""

from collections.abc import Sequence
from typing import Any

from ...document.charts import Cell
from ...document.cost_formulas import CostFormulas
from ...document.cost_model import MoneyTerm
from ...document.sheets import TWO_PLACES, WHOLE, Sheet, SheetColumn, SummaryLine, SummaryPart, sheet_format
from ...text.numbers import capital
from ...text.sentences import SOME_GROUPS_HIDDEN
from ..base.view import View


def cost_summary(view: View, hindsight: str) -> list[SummaryPart]:
    """Lay out the costs at the current stop: the inputs, then the sum with the model and each sum without it."""
    cost_model = view.cost_model()
    if cost_model is None:
        return []
    money, stop = CostFormulas(cost_model.inputs, view.words), view.stops.index(view.position)
    totals = [float(money.amounts(terms)[stop]) for terms in (cost_model.terms, *cost_model.without.values())]
    style = money.format_for(*totals)

    def working(terms: Sequence[MoneyTerm], amount: float, name: str) -> list[SummaryLine]:
        quantities = [
            SummaryLine(term.quantity_name, TWO_PLACES.cell(term.quantity[stop]), name=f"{name}_quantity_{number}")
            for number, term in enumerate(terms, 1)
        ]
        total = money.formula(money.expression(terms, [each.name for each in quantities]), amount, style)
        label = f"{cost_model.total_name} {cost_model.scope}"
        return [*quantities, SummaryLine(label, total, name=name, is_total=True)]

    own = working(cost_model.terms, totals[0], "total_cost")
    parts = [money.inputs_part(), SummaryPart("What the model's mistakes cost", view.stop.spoken, own)]
    note = f"Below 0, the model costs more. {hindsight}".strip()
    for number, (way, terms) in enumerate(cost_model.without.items(), 1):
        name = f"cost_without_{number}"
        saving = money.formula(f"{name}-total_cost", totals[number] - totals[0], style)
        saved = SummaryLine("What the model saves in this file", saving, note, f"saving_{number}")
        parts.append(SummaryPart(way, "With no model.", [*working(terms, totals[number], name), saved]))
    return parts


def record_sheets(view: View) -> list[Sheet]:
    """Make a sheet of each list of records in the model's JSON, such as its classes or its groups."""

    def cells(values: list[Any]) -> Sequence[Cell]:
        if any(isinstance(value, str) for value in values):
            return [value or "" for value in values]
        is_whole = all(value is not None and value == int(value) for value in values)
        return list(map((WHOLE if is_whole else sheet_format("#,##0.000")).cell, values))

    records = {
        name: [view.words.names.record(row, view.predictions.actual) for row in rows]
        for name, rows in view.model_data().items()
        if isinstance(rows, list) and rows and isinstance(rows[0], dict)
    }
    return [
        Sheet.of_columns(
            capital(name),
            capital(name),
            f"As in the JSON report. {SOME_GROUPS_HIDDEN}",
            [SheetColumn(key, capital(key.replace("_", " ")), cells([row[key] for row in rows])) for key in rows[0]],
        )
        for name, rows in records.items()
    ]
