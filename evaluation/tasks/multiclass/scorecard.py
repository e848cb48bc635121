"""One model's results with several classes."""

from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ...arrays import Floats, Ints
from ...data import Model
from ...stats import classes, roc
from ...stats.classes import Matrix
from ...stats.counts import Counts, count, running_total
from ...stats.losses import Mean, mean_of, total
from ...stats.pairs import row_positions
from ...stats.ranges import Range
from ..loss.scorecard import LossScorecard

T = TypeVar("T", bound=np.generic)


class MulticlassScorecard(LossScorecard):
    def __init__(self, model: Model, names: tuple[str, ...]) -> None:
        super().__init__(model)
        self.names = names
        self.actual, self.predicted = self.rows.actual.astype(np.int64), self.rows.predicted.astype(np.int64)
        self.matrix = Matrix.of(self.actual, self.predicted, self.weights, len(names))
        self.baseline = self.matrix.of_always_guessing(self.matrix.commonest)
        self.rows_per_class = np.bincount(self.actual, self.rows.repeats)
        self._among_top: dict[int, float] = {}

    @cached_property
    def loss(self) -> Floats:
        return np.where(self.actual == self.predicted, 0.0, 1.0)

    @cached_property
    def baseline_loss(self) -> Floats:
        return np.where(self.actual == self.matrix.commonest, 0.0, 1.0)

    @cached_property
    def accuracy_range(self) -> Range | None:
        return self.sampling.share_range(self.loss == 0)

    @cached_property
    def effective_rows_per_class(self) -> Floats:
        classes, squares = self.actual, self.sampling.squares
        if self.sampling.clusters is not None:  # a cluster's rows of one class count as one heavy row
            pairs, places = np.unique(self.sampling.clusters * len(self.names) + classes, return_inverse=True)
            classes, squares = pairs % len(self.names), np.bincount(places, self.weights).astype(np.float64) ** 2
        sums = np.bincount(classes, squares, len(self.names))
        return np.divide(self.matrix.sizes**2, sums, out=np.ones(len(sums)), where=sums > 0)

    @cached_property
    def by_confidence(self) -> Counts | None:
        """The surest rows first, in which the cases are those that the model got right."""
        confidence = self.rows.confidence
        if confidence is None:
            return None
        return count(self.loss == 0, confidence, self.weights, clusters=self.rows.clusters, repeats=self.rows.repeats)

    @cached_property
    def levels(self) -> Ints:
        """Each row's place in `by_confidence`. Without that, they all share one."""
        if self.by_confidence is None:
            return np.zeros(len(self.actual), np.int64)
        assert self.rows.confidence is not None
        return row_positions(self.by_confidence, self.rows.confidence) - 1

    @cached_property
    def usual_stops(self) -> list[int]:
        counts = self.by_confidence
        assert counts is not None
        return np.unique(counts.positions_within(np.arange(101) * counts.total / 100)).tolist()  # type: ignore[no-any-return]

    def for_each_row(self, for_each_kind: NDArray[T]) -> NDArray[T]:
        """Look each row up in a matrix of real against predicted classes."""
        return for_each_kind[self.actual, self.predicted]

    def running(self, each_row: Floats, weight_power: int = 1) -> Floats:
        """The running total of an amount for each row, as ever less sure rows are decided.

        Without confidences, the only positions are none of the rows and all of them.
        """
        factors = (self.rows.repeats, self.weights, self.sampling.squares)[weight_power]
        amounts = each_row * (1 if factors is None else factors)
        if self.by_confidence is None:
            return np.array([0.0, total(amounts)])
        return running_total(np.bincount(self.levels, amounts, self.by_confidence.levels))

    def running_mean(self, decided: Floats, reviewed: Floats) -> Callable[[int], Mean]:
        """At any position, the mean of an amount that depends on the row and on who decides it."""

        def sums(power: int, weight_power: int) -> Floats:
            rest = self.running(reviewed**power, weight_power)
            return self.running(decided**power, weight_power) + float(rest[-1]) - rest

        rows, means = self.unit_count, sums(1, 1) / self.total
        squares = rows if self.sampling.squares is None else total(self.sampling.squares)
        spread = np.maximum(sums(2, 2) - 2 * means * sums(1, 2) + means**2 * squares, 0)
        variances = spread / self.total**2 * rows / max(rows - 1, 1)

        def mean_at(position: int) -> Mean:
            mean = Mean(float(means[position]), float(variances[position]), self.total**2 / squares)
            if self.sampling.clusters is None:
                return mean
            is_decided = self.levels < position if self.by_confidence else bool(position)
            return self.mean(np.where(is_decided, decided, reviewed))

        return mean_at

    @cached_property
    def log_loss(self) -> float | None:
        return None if self.rows.chances is None else classes.log_loss(self.actual, self.rows.chances, self.weights)

    def among_top(self, k: int) -> float | None:
        if self.rows.chances is None:
            return None
        if k not in self._among_top:
            self._among_top[k] = mean_of(classes.among_top(self.actual, self.rows.chances, k), self.weights).value
        return self._among_top[k]

    def against_the_rest(self, code: int) -> Counts:
        assert self.rows.chances is not None
        return count(self.actual == code, self.rows.chances[:, code], self.weights, repeats=self.rows.repeats)

    @cached_property
    def aucs(self) -> list[float | None]:
        if self.rows.chances is None:
            return [None] * len(self.names)
        areas = (roc.auc(self.against_the_rest(code)) for code in range(len(self.names)))
        return [area.value if area else None for area in areas]
