"""Who changes sides between today's rule and the model."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ....arrays import Floats
from ....stats.confusion import Confusion
from ....stats.value import Payoff
from ..scorecard import Scorecard
from .results import Analysis
from .todays_rule import TodaysRule
from .worth import gains_among


class Side(NamedTuple):
    rows: float
    cases: float


@dataclass(frozen=True)
class Swap:
    """The model's list and today's, on the rows that have outcomes."""

    model: Confusion
    today: Confusion
    both: Side

    @property
    def model_only(self) -> Side:
        return self._without_both(self.model)

    @property
    def today_only(self) -> Side:
        return self._without_both(self.today)

    def _without_both(self, cells: Confusion) -> Side:
        rest = cells.listed - self.both.rows, cells.found - self.both.cases
        return Side(*(each if each > 1e-12 * cells.total else 0.0 for each in rest))


def _on_todays_list(card: Scorecard, rule: TodaysRule) -> list[Floats]:
    """The running totals of its cases and its others, along the model's list."""
    if rule.picked is not None:
        return [each.total for each in gains_among(card, Payoff(tp=1.0, fp=1.0), rule.picked)]
    return [np.minimum(each.weight, each.weight[rule.position]) for each in (card.counts.cases, card.counts.others)]


def swap_at(analysis: Analysis, card: Scorecard, length: float) -> Swap | None:
    """Set a list of this length against today's rule, sharing any tie that it ends in. Not for a report's analysis."""
    rule, counts = analysis.rule(card), card.counts
    if rule is None:
        return None
    shared = analysis.memo.get(("on today's list", card.name), rule, lambda: _on_todays_list(card, rule))
    cases, others = (float(counts.pro_rata(running, np.array([length]))[0]) for running in shared)
    model = counts.confusion(0).with_list(length, counts.found_within(length))
    return Swap(model, rule.cells, Side(cases + others, cases))
