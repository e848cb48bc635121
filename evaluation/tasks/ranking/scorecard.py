"""One model's results on rankings. The unit is the query."""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np

from ...arrays import Floats, Ints
from ...data import Model, UsableRows
from ...errors import InputError
from ...stats.disclosure import FEWEST_ROWS, of_clusters
from ...stats.losses import Mean, Sampling
from ...stats.ranked_lists import Lists, Order
from ..loss.scorecard import LossScorecard

_HIGHEST_GRADE, _HIGHEST_EXPONENTIAL_GRADE = 1e50, 100


@dataclass(frozen=True)
class Depth:
    """Means over queries of the top k places, for the model and then for a random order."""

    ndcg: tuple[Mean, Mean]
    relevant: tuple[Mean, Mean]
    recall: tuple[Mean, Mean]


class Queries:
    """The sorted lists, which every depth shares. Queries with nothing relevant are left out."""

    def __init__(self, model: Model, exponential: bool) -> None:
        rows = model.judged.with_weight()
        assert rows.queries is not None
        missing, grades = model.unreturned or (np.zeros(0, np.int64), np.zeros(0))
        size = int(max(rows.queries.max(), missing.max(initial=0))) + 1
        was_run = np.bincount(rows.queries, minlength=size) > 0
        has_relevant = np.bincount(np.concatenate((rows.queries[rows.actual > 0], missing)), minlength=size) > 0
        kept = was_run & has_relevant
        if not kept.any():
            raise InputError("No query has a relevant item.", "Check the relevance column.", setting="actual")
        highest = max(rows.actual.max(), grades.max(initial=0))
        if highest > _HIGHEST_GRADE:
            raise InputError("A relevance is above 1e50.", "Correct that row, or use a larger unit.", setting="actual")
        if exponential and highest > _HIGHEST_EXPONENTIAL_GRADE:
            raise InputError(
                "A relevance above 100 is too large to be an exponent.", "Use linear gain.", setting="gain"
            )
        code, used = np.cumsum(kept) - 1, kept[rows.queries]
        self.codes = np.flatnonzero(kept)  # places in the file's queries
        self.left_out = int((was_run & ~has_relevant).sum())
        unreturned = code[missing[kept[missing]]], grades[kept[missing]]
        self.lists = Lists.of(
            code[rows.queries[used]], rows.actual[used], rows.predicted[used], unreturned, exponential
        )
        self.baseline = self.lists.shuffled()
        order = self.lists.model
        self.table_rows = rows.positions[used][order.rows]
        self.longest = int(order.places.max())
        weights = None
        if rows.weights is not None:
            weights = np.bincount(order.queries, rows.weights[used][order.rows]) / np.bincount(order.queries)
        clusters = None
        if rows.clusters is not None:
            clusters = np.full(len(self.codes), rows.clusters.max())
            np.minimum.at(clusters, order.queries, rows.clusters[used][order.rows])  # a row's id may be blank
        self.sampling = Sampling(weights, clusters)
        self._depths: dict[int, Depth] = {}

    def reordered(self, rows: UsableRows) -> "Queries":
        """The same queries, with the same ideal and weights, in another method's order. Each must have a row."""
        assert rows.queries is not None
        rows = rows.only(np.isin(rows.queries, self.codes))
        codes = np.searchsorted(self.codes, cast(Ints, rows.queries))
        order = Order.of(codes, rows.actual, rows.predicted, self.lists.model.exponential)
        other = object.__new__(Queries)
        other.codes, other.left_out, other.sampling = self.codes, self.left_out, self.sampling
        other.lists, other.baseline, other._depths = Lists(order, self.lists.ideal), self.baseline, {}
        other.table_rows, other.longest = rows.positions[order.rows], int(order.places.max())
        return other

    def _both(self, model: Floats, baseline: Floats) -> tuple[Mean, Mean]:
        return self.sampling.mean(model), self.sampling.mean(baseline)

    def depth(self, k: int) -> Depth:
        if k not in self._depths:
            ndcg = self.lists.ndcg(k), self.baseline.ndcg(k)
            found = self.lists.model.relevant_within(k), self.baseline.model.relevant_within(k)
            recall = self._both(*(each / self.lists.relevant for each in found))
            self._depths[k] = Depth(self._both(*ndcg), self._both(*found), recall)
        return self._depths[k]

    def most_within(self, k: float) -> float:
        """The mean number of relevant items in the top k of the ideal order."""
        return self.sampling.mean(np.minimum(self.lists.relevant, k)).value

    @cached_property
    def average_precision(self) -> tuple[Mean, Mean]:
        return self._both(self.lists.average_precision, self.baseline.average_precision)

    @cached_property
    def reciprocal_rank(self) -> tuple[Mean, Mean]:
        return self._both(self.lists.reciprocal_rank, self.baseline.reciprocal_rank)

    @cached_property
    def crowded_depth(self) -> int:
        """The last place that many queries' lists reach, and those not just a few users'."""
        order = self.lists.model
        lengths = np.bincount(order.queries)
        depths = range(int(np.count_nonzero(np.bincount(order.places) >= FEWEST_ROWS)), 0, -1)
        rules = of_clusters(lengths, 0, self.sampling.clusters, None)
        return next((depth for depth in depths if not any(rule.exposes(slice(depth, None)) for rule in rules)), 0)

    @cached_property
    def tied_share(self) -> float:
        sizes = self.lists.model.tie_sizes
        return float(sizes[sizes > 1].sum() / sizes.sum())


def shortfall(ndcg: Floats) -> Floats:
    return np.round(1 - ndcg, 12)


class RankingScorecard(LossScorecard):
    def __init__(self, model: Model, queries: Queries, k: int) -> None:
        super().__init__(model)
        self.queries, self.k = queries, k

    @cached_property
    def loss(self) -> Floats:
        return shortfall(self.queries.lists.ndcg(self.k))

    @cached_property
    def baseline_loss(self) -> Floats:
        return shortfall(self.queries.baseline.ndcg(self.k))

    @cached_property
    def sampling(self) -> Sampling:
        return self.queries.sampling

    @property
    def positions(self) -> Ints:
        return np.compress(self.queries.lists.model.places == 1, self.queries.table_rows)

    @property
    def keys(self) -> Ints:
        return self.queries.codes
