"""What one model costs as it decides ever more rows alone, and people the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...arrays import Floats
from ...stats import automation
from ...stats.losses import Mean
from .prices import Prices
from .scorecard import MulticlassScorecard


def quantities_at(
    card: MulticlassScorecard, prices: Prices, positions: Sequence[float], weights: Floats | None
) -> dict[str, Floats]:
    """The mix-ups that each of the prices applies to, at rising positions."""
    width = len(positions) + 1
    cells = card.for_each_row(prices.places) * width + np.searchsorted(positions, card.levels + 1)
    amounts = card.for_each_row(prices.quantities) * (1 if weights is None else weights)
    sums = np.bincount(cells, amounts, (len(prices.keys) + 1) * width).reshape(-1, width)
    return dict(zip(prices.keys, sums.cumsum(axis=1)[1:, :-1], strict=True))


@dataclass(frozen=True, eq=False)
class Spending:
    card: MulticlassScorecard
    prices: Prices  # complete

    @cached_property
    def alone(self) -> Floats:
        """Each row's cost if the model decides it."""
        return self.card.for_each_row(self.prices.matrix)

    @property
    def review(self) -> float | None:
        """The price of a review, if the model can pass rows on."""
        return self.prices.review if self.card.by_confidence else None

    @cached_property
    def cheapest_class(self) -> int:
        costs, commonest = self.card.matrix.sizes @ self.prices.matrix, self.card.matrix.commonest
        return commonest if np.isclose(costs[commonest], costs.min(), rtol=1e-12, atol=0) else int(costs.argmin())

    @cached_property
    def costs(self) -> Floats:
        """The total at each position. With no `review`, only the last is a cost."""
        mix_ups, counts = self.card.running(self.alone), self.card.by_confidence
        return (
            mix_ups if counts is None or self.review is None else mix_ups + (counts.total - counts.listed) * self.review
        )

    def each_row(self, decided: Floats) -> Floats:
        return self.alone if self.review is None else decided * self.alone + (1 - decided) * self.review

    @cached_property
    def cheapest(self) -> int:
        stops = np.array(self.card.usual_stops)
        return int(stops[automation.cheapest(-np.diff(self.costs[stops]))])

    @cached_property
    def held_out(self) -> Floats:
        """Each row's cost at the share that is cheapest on other rows."""
        assert self.review is not None
        stops = self.card.usual_stops
        steps = np.repeat(np.arange(len(stops) - 1), np.diff(stops))[self.card.levels]
        return self.each_row(automation.decided_when_held_out(steps, self.review - self.alone, self.card.sampling))

    @cached_property
    def _dearest(self) -> float:
        matrix = self.card.matrix
        return float(self.prices.matrix[np.ix_(matrix.sizes > 0, matrix.guesses > 0)].max())

    def widened(self, saving: Mean, hindsight: float = 0.0) -> Mean:
        """Allow for dear mix-ups that the file happens to lack, and count half of what `hindsight` added as error."""
        return self.card.with_unseen(replace(saving, variance=saving.variance + (hindsight / 2) ** 2), self._dearest)
