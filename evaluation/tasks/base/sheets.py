"""Sheets that any task can have."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ...document.charts import Cell, ReportTable
from ...document.cost_formulas import CostFormulas
from ...document.cost_model import PricedAmount
from ...document.measures import Measure, V
from ...document.section import Slide
from ...document.sheets import Sheet, sheet_format
from ...text.numbers import Number, to_places
from ...text.vocabulary import Vocabulary

_LONGEST_SHEET_NAME = 31
_READ_AT_ONE_ROW = ("ks", "median_error")  # so they hold no more digits than they show
_FOLLOWS = "The costs are formulas on the Summary's yellow cells."


def measures_sheet(view: V, measures: Sequence[Measure[V]], words: Vocabulary) -> Sheet:
    def row(measure: Measure[V]) -> list[Cell]:
        value = measure.compute(view)
        places = 2 if measure.spell.is_share else measure.spell.places(value or 0)
        code = "0.00%" if measure.spell.is_share else "#,##0" + ("." + "0" * places if places else "")

        def cell(figure: float | None) -> Number:
            """A reader who has the scores could search for the outcomes that give all sixteen digits."""
            if figure is not None:
                figure = round(figure, places) if measure.key in _READ_AT_ONE_ROW else float(f"{figure:.7g}")
            return sheet_format(code).cell(figure)

        figures = [value, *(measure.range(view) or (None, None)), None if value is None else measure.by_chance(view)]
        meaning = measure.reading(view) if value is None else measure.meaning_in(words)
        return [measure.name, *map(cell, figures), meaning]

    header = ["Measure", "Model", "Plausibly from", "Plausibly to", "No model", "What it means"]
    note = "For the choices under “What this rests on” in the Summary. The ranges are 95% intervals."
    return Sheet("Measures", "The technical measures", note, ReportTable(header, list(map(row, measures))))


def as_shown(cell: Cell) -> Cell:
    """More digits than the slide shows could give single rows away."""
    if isinstance(cell, str) or cell.value is None:
        return cell
    # The decimals are fixed, since rounding may carry a number into a range that is spelled with fewer or more.
    shown = replace(cell.format, digits=to_places(cell.format.places(cell.value)).digits)
    return shown.cell(cell.format.rounded(cell.value))


def fixed_sheet(name: str, title: str, notes: Iterable[str], table: ReportTable) -> Sheet:
    """Make a sheet with no formulas, whose numbers have only the digits that they show."""
    rows = [list(map(as_shown, row)) for row in table.rows]
    return Sheet(name, title, " ".join(filter(None, notes)), replace(table, rows=rows))


def slide_sheets(slides: Sequence[Slide], money: CostFormulas) -> list[Sheet]:
    """Make a sheet of the table behind each of the meeting's slides, with the digits that it has there."""

    def column(cells: Sequence[Cell]) -> list[Cell]:
        amounts = [money.total(cell) for cell in cells if isinstance(cell, PricedAmount)]
        style = money.format_for(0, *amounts)
        return [money.redo(cell, style) if isinstance(cell, PricedAmount) else as_shown(cell) for cell in cells]

    def sheet(number: int, slide: Slide, table: ReportTable) -> Sheet:
        name = " ".join([str(number), *re.findall(r"\w+", slide.name)])[:_LONGEST_SHEET_NAME]
        rows = list(zip(*map(column, zip(*table.rows, strict=True)), strict=True))
        # A headline about the money would go on saying what the cells no longer do.
        is_priced = any(isinstance(cell, PricedAmount) for row in table.rows for cell in row)
        return Sheet(name, slide.name, _FOLLOWS if is_priced else slide.headline, replace(table, rows=rows))

    pictured = [(slide, slide.picture.table) for slide in slides if slide.picture and not slide.appendix]
    return [sheet(number, *each) for number, each in enumerate(pictured, 1)]
