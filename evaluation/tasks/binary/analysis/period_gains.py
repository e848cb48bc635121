"""What a list adds in each period, at any cut-off."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ....arrays import Floats, Ints
from ....data.array_rows import members_of
from ....data.row_source import Values
from ....stats import disclosure
from ....stats.counts import Counts, running_total
from ....stats.value import Costs, Payoff
from ..scorecard import Scorecard
from .worth import ClassPayoff, payoffs_of, question_for


@dataclass(frozen=True, eq=False)
class _Summed:
    """One class in one period, where amounts come from a column."""

    positions: Ints  # in the whole list, rising
    gain: Floats  # running totals, like the next
    squares: Floats
    amounts: Floats


@dataclass(frozen=True, eq=False)
class PeriodGains:
    flat: Sequence[float]  # for one case and one other row of the file; 0 for a class whose amounts are summed
    summed: Sequence[Mapping[int, _Summed]]

    @classmethod
    def of(cls, card: Scorecard, money: Costs | Payoff, codes: Values) -> Self:
        payoffs = payoffs_of(money)
        flat = [(each.flat_gain or 0.0) * factor for each, factor in zip(payoffs, card.factors, strict=True)]
        return cls(flat, [_by_period(card, each, codes) for each in payoffs if each.flat_gain is None])

    @property
    def is_flat(self) -> bool:
        return not self.summed

    def at(self, code: int, counts: Counts, own: int, whole: int) -> tuple[float, float]:
        """The gain and its squares, for the list at one position in the period's `counts` and another in the card."""
        classes = list(zip((counts.cases, counts.others), self.flat, strict=True))
        gain = sum(side.weight[own] * each for side, each in classes)
        squares = sum(side.squares[own] * each**2 for side, each in classes)
        for part in (each[code] for each in self.summed if code in each):
            end = np.searchsorted(part.positions, whole, side="right")
            gain, squares = gain + part.gain[end], squares + part.squares[end]
        return float(gain), float(squares)

    def rules(self, codes: Sequence[int], position: int) -> list[disclosure.Rule]:
        """What a report must keep to for the amounts on the list, with a part for each period."""

        def rule(by_period: Mapping[int, _Summed]) -> disclosure.Rule:
            parts = (by_period.get(code) for code in codes)
            listed = [each.amounts[each.positions <= position] if each else np.zeros(0) for each in parts]
            places = np.repeat(np.arange(len(codes)), list(map(len, listed)))
            return disclosure.amounts(np.concatenate(listed)).by(places, len(codes))

        return list(map(rule, self.summed))


def _by_period(card: Scorecard, payoff: ClassPayoff, codes: Values) -> dict[int, _Summed]:
    is_case, columns, setting, terms = question_for(card, payoff)

    def with_amounts(weight: Values, amounts: Mapping[str, Values]) -> dict[str, Values]:
        return {**terms(weight, amounts), "amount": weight * amounts[columns[0]]}

    positions, sums = card.rows.sums(is_case, columns, setting, with_amounts, codes)
    order, found = np.lexsort((sums["gain"], positions)), {}
    for code, members in members_of(sums["group"][order].astype(np.int16)).items():
        own = order[members]
        running = running_total(sums["gain"][own]), running_total(sums["squares"][own])
        found[code] = _Summed(positions[own], *running, sums["amount"][own])
    return found
