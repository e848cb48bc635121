"""Predicted numbers. An error is predicted minus actual."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..arrays import Bools, Floats, Ints
from . import disclosure
from .confusion import ratio
from .counts import Counts, count, running_total
from .disclosure import FEWEST_ROWS, LARGE_GROUP, Rule
from .losses import Mean, Sampling, total
from .runs import run_edges

_POWERS_OF_TEN = 10.0 ** np.arange(22)


def quantile(counts: Counts, share: float) -> float:
    """A quantile of a table with low scores first: the midpoint, if `share` falls exactly between two values."""
    wanted = share * counts.total
    below = int(np.searchsorted(counts.listed, wanted * (1 - 1e-12))) - 1
    above = min(counts.position_within(wanted), counts.levels - 1)
    return float(counts.scores[max(below, 0)] + counts.scores[above]) / 2


@dataclass(frozen=True)
class Tenth:
    predicted: float
    actual: float


@dataclass(frozen=True, eq=False)
class Errors:
    actual: Floats
    predicted: Floats
    sampling: Sampling
    is_rounded: Bools | bool = False  # such rows have nothing left to give away

    @property
    def weights(self) -> Floats | None:
        return self.sampling.weights

    @cached_property
    def signed(self) -> Floats:
        return self.predicted - self.actual

    @cached_property
    def sizes(self) -> Counts:
        """Rows by the size of their error, smallest first, in which the cases are those that run high."""
        return self._count(self.signed > 0, self.exact_sizes())

    def exact_sizes(self) -> Floats:
        # 0.4 − 0.1 must be within 0.3, so the digits that subtraction makes up are dropped.
        scale = np.maximum(np.abs(self.actual), np.abs(self.predicted)).clip(1e-8, 1e13)
        unit = _POWERS_OF_TEN[13 - np.ceil(np.log10(scale)).astype(np.int64)]
        return np.asarray(np.round(np.abs(self.signed) * unit) / unit)

    def _count(self, is_case: Bools, values: Floats) -> Counts:
        return count(is_case, values, self.weights, lower_is_likelier=True, repeats=self.sampling.repeats)

    @cached_property
    def squared(self) -> Mean:
        return self.sampling.mean(self.signed**2)

    @cached_property
    def absolute(self) -> Mean:
        return self.sampling.mean(np.abs(self.signed))

    @cached_property
    def bias(self) -> Mean:
        return self.sampling.mean(self.signed)

    @cached_property
    def mape(self) -> float | None:
        if (np.abs(self.actual) <= 1e-50 * np.abs(self.signed)).any():  # zero, or as good as
            return None
        return self.sampling.mean(np.abs(self.signed / self.actual)).value

    @cached_property
    def wape(self) -> float | None:
        return ratio(self.absolute.value, self.sampling.mean(np.abs(self.actual)).value)

    @cached_property
    def too_high_and_low(self) -> tuple[float, float]:
        """The total amount by which predictions run over, and under."""
        return total(np.maximum(self.signed, 0), self.weights), total(np.maximum(-self.signed, 0), self.weights)

    def costs(self, over: float, under: float) -> Floats:
        return np.maximum(over * self.signed, -under * self.signed)

    def cheapest_margin(self, over: float, under: float) -> float:
        """What to add to every prediction for the least cost, which is a quantile of the amounts that they lack."""
        lacking = count(np.zeros(len(self.signed), np.bool_), -self.signed, self.weights, lower_is_likelier=True)
        return quantile(lacking, under / (over + under))

    def shifted(self, margin: float) -> "Errors":
        return replace(self, predicted=self.predicted + margin)

    def of_the_cheapest_guess(self, over: float, under: float) -> "Errors":
        nothing = replace(self, predicted=np.zeros(len(self.actual)))
        return nothing.shifted(nothing.cheapest_margin(over, under))

    def of_the_average(self) -> "Errors":
        constant = self.actual.min() == self.actual.max()
        average = self.actual[0] if constant else self.sampling.mean(self.actual).value
        return Errors(self.actual, np.full(len(self.actual), average), self.sampling)

    @cached_property
    def worst_few(self) -> tuple[float, float, float] | None:
        """The worst hundredth of the rows, or the single worst: how many, their share of the squared error, and
        the RMSE without them.
        """
        sizes = self.sizes
        few = max(round(sizes.total / 100), 1)
        if sizes.total <= few or not self.squared.value:
            return None
        squares = running_total(np.diff(sizes.listed) * sizes.scores**2)
        rest = float(sizes.pro_rata(squares, np.array([sizes.total - few]))[0])
        return few, 1 - rest / float(squares[-1]), math.sqrt(rest / (sizes.total - few))

    @cached_property
    def tenths(self) -> list[Tenth]:
        """Ten equal groups by prediction, lowest first, sharing ties."""
        return self._tenths(slice(None))

    @cached_property
    def by_prediction(self) -> Counts:
        """Rows by their prediction, lowest first, in which the cases are those whose real value is not zero."""
        return self._count(self.actual != 0, self.predicted)

    @cached_property
    def _ties(self) -> tuple[Ints, Ints]:
        """The rows in order of prediction, and the edges of the runs that share one."""
        order = np.argsort(self.predicted)
        return order, run_edges(self.predicted[order])

    @cached_property
    def levels(self) -> Ints:
        """Each row's place in `by_prediction`."""
        order, edges = self._ties
        levels = np.empty(len(order), np.int64)
        levels[order] = np.repeat(np.arange(len(edges) - 1), np.diff(edges))
        return levels

    def of_clusters(self, codes: Ints, parts: int = 0) -> list[Rule]:
        return disclosure.of_clusters(codes, parts, self.sampling.clusters, self.sampling.repeats)

    @cached_property
    def shared_edges(self) -> tuple[Ints, bool]:
        """The positions in `by_prediction` at which a report may know the sums, and whether every tenth has one."""
        counts = self.by_prediction
        wanted = disclosure.tenths(counts)
        rows = np.diff(counts.cases.rows + counts.others.rows)
        weights = np.where(self.is_rounded, 0, self.sampling.row_weights)
        rules = [disclosure.amounts(values * weights) for values in (self.actual, self.signed)]
        rules = [rule.times(self.sampling.repeats).by(self.levels) for rule in rules]
        # An average of zero is each row's own value.
        zeros = Rule(lambda rows, others: rows < LARGE_GROUP and not others, [rows, np.diff(counts.cases.rows)])
        rules += [zeros, disclosure.at_least(FEWEST_ROWS, rows), *self.of_clusters(self.levels)]
        marks = np.sort(disclosure.separated(wanted, [*rules, *disclosure.weighted(counts)]))
        return marks, bool(np.isin(wanted[:9], marks).all())

    @cached_property
    def shared_tenths(self) -> list[Tenth]:
        """The tenths that a report may show, in which the rows between two of `shared_edges` count as one tie."""
        return self._tenths(self.shared_edges[0])

    def _tenths(self, known: Ints | slice) -> list[Tenth]:
        order, runs = self._ties
        weights = np.ones(len(order)) if self.weights is None else self.weights[order]
        parts = (weights, weights * self.predicted[order], weights * self.actual[order])
        rows, *sums = (running_total(np.add.reduceat(part, runs[:-1]))[known] for part in parts)
        edges = np.linspace(0, rows[-1], 11)
        predicted, actual = (np.diff(np.interp(edges, rows, running)) * 10 / rows[-1] for running in sums)
        return list(map(Tenth, predicted.tolist(), actual.tolist()))
