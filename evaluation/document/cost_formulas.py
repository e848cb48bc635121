"""A cost model as a spreadsheet's input cells, and as formulas on them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Bools, Floats
from ..text.numbers import NumberFormat, to_places
from ..text.vocabulary import Vocabulary
from .cost_model import COUNT, LIMIT_SLACK, PAYOFF_CELLS, Input, MoneyTerm, PricedAmount
from .sheets import GENERAL, WHOLE, Formula, SummaryLine, SummaryPart, sheet_format

_PENCE_BELOW = 1000
_FAULTS = "inputs_to_correct"


def cell_name(key: str) -> str:
    """Name an input's cell, though never "tp" or "fn", which are also columns of a sheet."""
    return f"worth_{PAYOFF_CELLS[key]}" if key in PAYOFF_CELLS else key


@dataclass(frozen=True)
class CostFormulas:
    inputs: Sequence[Input]
    words: Vocabulary

    @property
    def blanks(self) -> int:
        return sum(each.value is None for each in self.inputs)

    @property
    def values(self) -> dict[str, float]:
        return {each.key: each.value or 0.0 for each in self.inputs}

    def formula(self, expression: str, value: float | str, style: NumberFormat) -> Formula:
        """Make a cell that stays empty while any input is missing, or holds what the dashboard would refuse."""
        text, result = f'=IF({_FAULTS}>0,"",{expression})', "" if self.blanks else value
        return Formula(None, style, text, result) if isinstance(result, str) else Formula(result, style, text)

    def total(self, amount: PricedAmount) -> float:
        return amount.fixed + sum(quantity * self.values[key] for key, quantity in amount.quantities.items())

    def redo(self, amount: PricedAmount, style: NumberFormat) -> Formula:
        parts = [f"{quantity:.15G}*{cell_name(key)}" for key, quantity in amount.quantities.items() if quantity]
        return self.formula("+".join([*parts, f"{amount.fixed:.15G}"]).removesuffix("+0"), self.total(amount), style)

    def within(self, key: str, terms: Sequence[MoneyTerm], quantities: Sequence[str]) -> tuple[str, Bools]:
        """Say whether a sum keeps to the limit in the input `key`: as a condition, and at each position."""
        condition = f"{self.expression(terms, quantities)}<={cell_name(key)}*{LIMIT_SLACK}"
        return condition, self.amounts(terms) <= self.values[key] * LIMIT_SLACK

    def expression(self, terms: Sequence[MoneyTerm], quantities: Sequence[str]) -> str:
        """Write the sum of the terms. `quantities` are the cells that hold each term's quantity."""
        products = (
            "+-"[term.sign < 0] + "*".join([quantity, *map(cell_name, term.inputs)])
            for term, quantity in zip(terms, quantities, strict=True)
        )
        return "".join(products).removeprefix("+")

    def amounts(self, terms: Sequence[MoneyTerm]) -> Floats:
        parts = [term.sign * term.quantity * math.prod(self.values[key] for key in term.inputs) for term in terms]
        return np.asarray(np.sum(parts, axis=0))

    def format_for(self, *amounts: float) -> NumberFormat:
        """Choose a format for amounts, which shows small change while they are small."""
        return self._to_places(0 if max(map(abs, amounts)) >= _PENCE_BELOW else 2)

    def _to_places(self, places: int) -> NumberFormat:
        return replace(to_places(places), unit=self.words.currency)

    def _input_format(self, each: Input) -> NumberFormat:
        """Shows every digit that was typed."""
        if each.is_share:
            return sheet_format("0.0#%")
        if each.kind is COUNT:
            return GENERAL
        return self._to_places(max(2, len(f"{each.value or 0:.6f}".rstrip("0").partition(".")[2])))

    def _input_line(self, each: Input) -> SummaryLine:
        used = f"{(each.value or 0) * 100:g}%" if each.is_share else f"{each.value or 0:,.15g}"
        then = "Input. None was given." if each.value is None else f"Input. The report used {used}."
        text = f'=IF({_is_usable(each)},"{then}","{each.kind.advice}")'
        note = Formula(None, GENERAL, text, each.kind.advice if each.value is None else then)
        return SummaryLine(each.label, self._input_format(each).cell(each.value), note, cell_name(each.key), each.kind)

    def inputs_part(self) -> SummaryPart:
        """Lay out the cells to type in, and the count of those that cannot be used."""
        faults = Formula(self.blanks, WHOLE, "=" + "+".join(f"IF({_is_usable(each)},0,1)" for each in self.inputs))
        check = SummaryLine("Inputs to fill in or correct", faults, "The amounts stay empty until this is 0.", _FAULTS)
        note = (
            "No costs were entered. Fill in all the yellow cells, and the amounts appear."
            if self.blanks
            else "Change the yellow cells. Every amount that is a formula follows them, here and on the other sheets."
        )
        return SummaryPart("Costs: the inputs", note, [*map(self._input_line, self.inputs), check])


def _is_usable(each: Input) -> str:
    """A cell's own rule stops what is typed, but not what is pasted."""
    name = cell_name(each.key)
    return f"AND(ISNUMBER({name}),{name}>={each.kind.low:.0f},{name}<={each.kind.high:.0f})"
