"""One model's results that do not depend on the cut-off, each worked out when first asked for."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from ...arrays import Floats, Ints
from ...data import Model
from ...data.array_rows import source_of
from ...data.row_source import RowSource
from ...stats import chances, cut_offs, roc, slices
from ...stats.chances import Calibration
from ...stats.decision import Contest
from ...stats.population import Population
from ...tables import Table


class Scorecard:
    def __init__(self, model: Model[Any], rows: RowSource) -> None:
        self.model = model
        self.rows = rows
        self.population, self.lower_is_likelier = rows.population, rows.lower_is_likelier
        self.is_weighted = rows.is_weighted
        self.counts, self.factors, self.error_bound = rows.by_score

    @property
    def name(self) -> str:
        return self.model.name

    @property
    def as_scored(self) -> "Scorecard":
        """The same rows in order of the model's own scores."""
        return self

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
    def separation(self) -> roc.Auc | None:
        """AUC, also of bare labels, where it serves the verdict but is not reported."""
        return roc.auc(self.counts)

    @property
    def auc(self) -> roc.Auc | None:
        return self.separation if self.has_scores else None

    @cached_property
    def training_auc(self) -> roc.Auc | None:
        if self.model.training is None:
            return None
        rows = replace(source_of(self.rows.table, self.model.training), lower_is_likelier=self.lower_is_likelier)
        return next(map(roc.auc, rows.counts_by(None).values()), None)

    @cached_property
    def skill(self) -> Contest:
        return roc.against_chance(self.counts, self.separation)

    @cached_property
    def average_precision(self) -> float | None:
        return roc.average_precision(self.counts) if self.has_scores else None

    @cached_property
    def ks(self) -> float | None:
        return roc.ks(self.counts) if self.has_scores else None

    @cached_property
    def largest_tie(self) -> float:
        return roc.largest_tie(self.counts)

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
        """The position of the longest list that is still each multiple of chance."""
        return {times: slices.deepest_with_share(self.counts, times * self.counts.base_rate) for times in (2, 3, 4, 5)}

    @cached_property
    def stops(self) -> Ints:
        return cut_offs.stops(self.counts)

    @cached_property
    def drawing_positions(self) -> Ints:
        """Enough points to draw a curve. Nothing is measured on them."""
        return cut_offs.stops(self.counts, 400)


def scorecard_of(
    table: Table, model: Model[Any], lower_is_likelier: bool, population: Population, exact_at: tuple[float, ...] = ()
) -> Scorecard:
    """Count a model's judged rows. `exact_at` are the cut-offs that the user typed."""
    rows = source_of(table, model.judged, model.pair_keys)
    return Scorecard(
        model, replace(rows, lower_is_likelier=lower_is_likelier, population=population, exact_at=exact_at)
    )
