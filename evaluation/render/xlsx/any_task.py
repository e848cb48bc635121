"""Sheets that any task can have."""

import re
from collections.abc import Sequence
from typing import Any

from ...document.charts import ReportTable
from ...document.cost_model import MoneyTerm, Priced
from ...document.measures import Measure
from ...tasks.base.story import Slide, Story
from ...tasks.base.view import View
from ...text.numbers import capital
from ...text.sentences import SOME_GROUPS_HIDDEN
from ..drawing import table_of
from ..office import is_percent
from .model import TEXT, TWO_PLACES, WHOLE, Block, Figure, Formula, SheetColumn, SheetTable
from .money import Money, inputs_block

_LONGEST_SHEET_NAME = 31
_READ_AT_ONE_ROW = ("ks", "median_error")  # so they hold no more digits than they show
_FOLLOWS = "The costs are formulas on the Summary's yellow cells."


def _number_format(measure: Measure[View], value: float | None) -> str:
    if is_percent(measure.spell):
        return "0.00%"
    places = re.search(r"\.(\d+)", measure.spell(value or 0))
    return "#,##0" + ("." + "0" * len(places[1]) if places else "")


def _rounded(value: float | None, measure: Measure[View], number_format: str) -> float | None:
    """A reader who has the scores could search for the outcomes that give all sixteen digits."""
    if value is None:
        return None
    return (
        round(value, len(number_format.partition(".")[2])) if measure.key in _READ_AT_ONE_ROW else float(f"{value:.7g}")
    )


def measures(view: View) -> SheetTable:
    pairs = [(each, each.compute(view)) for each in view.measures]
    ranges, formats = [each.range(view) for each in view.measures], [_number_format(*pair) for pair in pairs]
    meanings = [each.reading(view) if value is None else each.meaning_in(view.words) for each, value in pairs]
    figures = {
        ("value", "Model"): [value for _, value in pairs],
        ("low", "Plausibly from"): [bounds.low if bounds else None for bounds in ranges],
        ("high", "Plausibly to"): [bounds.high if bounds else None for bounds in ranges],
        ("chance", "No model"): [None if value is None else each.by_chance(view) for each, value in pairs],
    }
    columns = [
        SheetColumn("name", "Measure", [each.name for each in view.measures]),
        *(
            SheetColumn(*names, list(map(_rounded, cells, view.measures, formats)), formats)
            for names, cells in figures.items()
        ),
        SheetColumn("meaning", "What it means", meanings),
    ]
    note = "For the choices under “What this rests on” in the Summary. The ranges are 95% intervals."
    return SheetTable("Measures", "The technical measures", note, columns)


def slide_tables(story: Story) -> list[SheetTable]:
    """The tables behind the meeting's slides, as they read there, for a task that lays out no sheets of its own."""
    cost_model = story.view.cost_model()
    money = Money(cost_model.inputs if cost_model else (), story.view.words)

    def column(key: str, title: str, texts: list[str]) -> SheetColumn:
        cells = [money.redo(text) if isinstance(text, Priced) else text for text in texts]
        amounts = [float(cell.value) for cell in cells if isinstance(cell, Formula)]
        if not amounts:
            return SheetColumn(key, title, cells)
        style = money.format_for(*amounts)
        return SheetColumn(key, title, cells, [style if isinstance(cell, Formula) else TEXT for cell in cells])

    def table(number: int, slide: Slide, grid: ReportTable) -> SheetTable:
        name = " ".join([str(number), *re.findall(r"\w+", slide.name)])[:_LONGEST_SHEET_NAME]
        columns = [column(f"column{at}", title, [row[at] for row in grid.rows]) for at, title in enumerate(grid.header)]
        # A headline about the money would go on saying what the cells no longer do.
        is_priced = any(isinstance(text, Priced) for row in grid.rows for text in row)
        return SheetTable(name, slide.name, _FOLLOWS if is_priced else slide.headline, columns)

    pictured = [(slide, table_of(slide.picture)) for slide in story.slides if slide.picture and not slide.appendix]
    return [table(number, *each) for number, each in enumerate(pictured, 1)]


def costs(view: View) -> list[Block]:
    """The task's ledger at the current stop: the inputs, then the sum with the model and each sum without it."""
    cost_model = view.cost_model()
    if cost_model is None:
        return []
    money, stop = Money(cost_model.inputs, view.words), view.stops.index(view.position)
    totals = [float(money.amounts(terms)[stop]) for terms in (cost_model.terms, *cost_model.without.values())]
    style = money.format_for(*totals)

    def working(terms: Sequence[MoneyTerm], amount: float, name: str) -> list[Figure]:
        quantities = [
            Figure(term.quantity_name, float(term.quantity[stop]), TWO_PLACES, name=f"{name}_quantity_{number}")
            for number, term in enumerate(terms, 1)
        ]
        formula = money.formula(money.expression(terms, [each.name for each in quantities]), amount)
        return [
            *quantities,
            Figure(f"{cost_model.total_name} {cost_model.scope}", formula, style, name=name, is_total=True),
        ]

    own = Block("What the model's mistakes cost", view.stop.spoken, working(cost_model.terms, totals[0], "total_cost"))
    blocks = [inputs_block(money), own]
    for number, (way, terms) in enumerate(cost_model.without.items(), 1):
        name = f"cost_without_{number}"
        saving = money.formula(f"{name}-total_cost", totals[number] - totals[0])
        saved = Figure("What the model saves", saving, style, "Below 0, the model costs more.", f"saving_{number}")
        blocks.append(Block(way, "With no model.", [*working(terms, totals[number], name), saved]))
    return blocks


def records(view: View) -> list[SheetTable]:
    """Each list of records in the model's JSON as a sheet of numbers, such as its classes or its groups."""

    def column(key: str, cells: list[Any]) -> SheetColumn:
        is_text = any(isinstance(cell, str) for cell in cells)
        is_whole = all(isinstance(cell, int | float) and cell == int(cell) for cell in cells)
        style = TEXT if is_text else WHOLE if is_whole else "#,##0.000"
        return SheetColumn(key, capital(key.replace("_", " ")), cells, style)

    return [
        SheetTable(
            capital(name),
            capital(name),
            f"As in the JSON report. {SOME_GROUPS_HIDDEN}",
            [column(key, [row[key] for row in rows]) for key in rows[0]],
        )
        for name, rows in view.model_data().items()
        if isinstance(rows, list) and rows and isinstance(rows[0], dict)
    ]
