"""One model's results that do not depend on the cut-off, each worked out when first asked for.

Whatever needs a model's rows, and not just its counts, is a `singledispatch` function of the model or its card.
This package has the version for rows in memory, and `engines` registers the one for rows in an engine.
"""

from functools import cached_property, singledispatch

import numpy as np

from ..arrays import Floats, Ints
from ..measures import chances, cut_offs, ranking, slices
from ..measures.chances import Calibration
from ..measures.counts import Counts, count
from ..measures.pairs import row_positions
from ..measures.population import Population
from ..reading.predictions import Model, UsableRows


class Scorecard:
    error_bound = 0.0  # the most by which pooled scores can have moved AUC, average precision, KS, log loss or Brier

    def __init__(self, model: Model, lower_is_likelier: bool, population: Population) -> None:
        self.model = model
        self.population = population
        self.lower_is_likelier = lower_is_likelier
        self.rows = model.judged.with_weight()
        self.is_weighted = self.rows.weights is not None
        self._scale(self.count(self.rows))

    def _scale(self, file_counts: Counts) -> None:
        self.factors = self.population.factors(file_counts)
        self.counts = file_counts.scaled(*self.factors)

    def count(self, rows: UsableRows) -> Counts:
        return count(rows.is_case, rows.scores, rows.weights, lower_is_likelier=self.lower_is_likelier)

    @property
    def name(self) -> str:
        return self.model.name

    @property
    def has_scores(self) -> bool:
        return not self.model.labels_only

    @property
    def can_rank(self) -> bool:
        return self.has_scores and self.counts.has_both_classes

    @property
    def is_scaled(self) -> bool:
        return self.factors != (1, 1)

    @property
    def knows_base_rate(self) -> bool:
        return self.population.base_rate is not None

    @cached_property
    def row_positions(self) -> Ints:
        return row_positions(self.counts, self.rows.scores)

    @property
    def row_weights(self) -> Floats | None:
        """What each row stands for in `counts`."""
        if not self.is_scaled:
            return self.rows.weights
        return np.where(self.rows.is_case, *self.factors) * (1 if self.rows.weights is None else self.rows.weights)

    @cached_property
    def separation(self) -> ranking.Auc | None:
        """AUC, also of bare labels, where it serves the verdict but is not reported."""
        return ranking.auc(self.counts)

    @property
    def auc(self) -> ranking.Auc | None:
        return self.separation if self.has_scores else None

    @cached_property
    def training_auc(self) -> ranking.Auc | None:
        training = self.model.training and self.model.training.with_weight()
        return ranking.auc(self.count(training)) if training and len(training.scores) else None

    @cached_property
    def verdict(self) -> ranking.Verdict:
        return ranking.verdict(self.counts, self.separation)

    @cached_property
    def average_precision(self) -> float | None:
        return ranking.average_precision(self.counts) if self.has_scores else None

    @cached_property
    def ks(self) -> float | None:
        return ranking.ks(self.counts) if self.has_scores else None

    @cached_property
    def largest_tie(self) -> float:
        return ranking.largest_tie(self.counts)

    @cached_property
    def chances(self) -> Floats | None:
        return chances.as_chances(self.counts, self.population.trained_rate) if self.has_scores else None

    @cached_property
    def log_loss(self) -> float | None:
        return None if self.chances is None else chances.log_loss(self.counts, self.chances)

    @cached_property
    def brier(self) -> float | None:
        return None if self.chances is None else chances.brier(self.counts, self.chances)

    @cached_property
    def calibration(self) -> Calibration | None:
        return None if self.chances is None else chances.calibration(self.counts, self.chances)

    @cached_property
    def deciles(self) -> tuple[slices.Decile, ...]:
        return slices.deciles(self.counts) if self.has_scores else ()

    @cached_property
    def buckets(self) -> tuple[slices.Bucket, ...]:
        return slices.buckets(self.counts) if self.has_scores else ()

    @cached_property
    def lift_depths(self) -> dict[int, int]:
        """For each multiple of chance, the position of the longest list that is still that good."""
        return {times: slices.deepest_with_share(self.counts, times * self.counts.base_rate) for times in (2, 3, 4, 5)}

    @cached_property
    def stops(self) -> Ints:
        return cut_offs.stops(self.counts)

    @cached_property
    def drawing_positions(self) -> Ints:
        """Enough points to draw a curve. Nothing is measured on them."""
        return cut_offs.stops(self.counts, 400)


@singledispatch
def scorecard_of(
    model: Model, lower_is_likelier: bool, population: Population, exact_at: tuple[float, ...]
) -> Scorecard:
    """`exact_at` are the cut-offs that the user typed, which no pool of scores may straddle."""
    return Scorecard(model, lower_is_likelier, population)
