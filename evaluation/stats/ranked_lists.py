"""Rankings: many queries at once, with no loop over them. Tied scores count as the average over their orders."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints
from .runs import run_edges


def _runs(*keys: Floats | Ints) -> tuple[Ints, Ints]:
    """For sorted keys, where each run of equal ones starts, and its length."""
    edges = run_edges(*keys)
    return edges[:-1], np.diff(edges)


def _by_query(queries: Ints, descending: Floats) -> Ints:
    # A stable sort of small whole numbers is a radix sort, so two passes beat one lexsort.
    order = np.argsort(-descending)
    low_bits = order[np.argsort((queries[order] & 0xFFFF).astype(np.uint16), kind="stable")]
    return low_bits[np.argsort((queries[low_bits] >> 16).astype(np.uint16), kind="stable")]


def gain_of(relevance: Floats, exponential: bool) -> Floats:
    if not exponential:
        return relevance
    return np.where(relevance < 1, np.expm1(relevance * np.log(2)), np.exp2(relevance) - 1)  # a tiny one is not 0


@dataclass(frozen=True, eq=False)
class Order:
    """Rows sorted by query and then by score. Queries are codes from 0, and each has a row."""

    rows: Ints  # where each came from
    queries: Ints
    relevance: Floats
    places: Ints  # from 1
    tie_starts: Ints
    tie_sizes: Ints
    exponential: bool

    @classmethod
    def of(cls, queries: Ints, relevance: Floats, scores: Floats, exponential: bool) -> "Order":
        rows = _by_query(queries, scores)
        queries = queries[rows]
        starts, lengths = _runs(queries)
        places = np.arange(1, len(rows) + 1) - np.repeat(starts, lengths)
        return cls(rows, queries, relevance[rows], places, *_runs(queries, scores[rows]), exponential)

    def shuffled(self) -> "Order":
        """The same items with no order among them."""
        return Order(self.rows, self.queries, self.relevance, self.places, *_runs(self.queries), self.exponential)

    @cached_property
    def _query_starts(self) -> Ints:
        return np.flatnonzero(self.places == 1)

    def _each_query(self, values: Floats) -> Floats:
        return np.add.reduceat(values, self._query_starts)

    def _each_tie(self, values: Floats) -> Floats:
        """The total of each row's tie."""
        return np.repeat(np.add.reduceat(values, self.tie_starts), self.tie_sizes)

    @cached_property
    def _sizes(self) -> Ints:
        return np.repeat(self.tie_sizes, self.tie_sizes)

    @cached_property
    def chance_relevant(self) -> Floats:
        """The chance that the item at each place is relevant."""
        return self._each_tie((self.relevance > 0).astype(np.float64)) / self._sizes

    @cached_property
    def _discounted(self) -> Floats:
        gains: Floats = self._each_tie(gain_of(self.relevance, self.exponential)) / self._sizes
        return gains / np.log2(self.places + 1)

    def dcg(self, k: int) -> Floats:
        return self._each_query(np.where(self.places <= k, self._discounted, 0.0))

    def dcg_of(self, query: int, k: int) -> float:
        return float(self._discounted[self.span(query)][:k].sum())

    def span(self, query: int) -> slice:
        return slice(*np.searchsorted(self.queries, [query, query + 1]).tolist())

    def relevant_within(self, k: float) -> Floats:
        return self._each_query(np.where(self.places <= k, self.chance_relevant, 0.0))

    @cached_property
    def _in_tie(self) -> tuple[Ints, Floats, Floats]:
        """For each row: its place within its tie from 0, the relevant items in that tie, and those ahead of it."""
        tie_start = np.repeat(self.tie_starts, self.tie_sizes)
        ahead = np.concatenate(([0.0], np.cumsum(self.relevance > 0)))
        index = np.arange(len(self.rows))
        within = ahead[tie_start + self._sizes] - ahead[tie_start]
        return index - tie_start, within, ahead[tie_start] - ahead[index - self.places + 1]

    def precision_sums(self) -> Floats:
        """The sum of the precision at each relevant item (McSherry and Najork's expectation under ties)."""
        offset, within, ahead = self._in_tie
        tied_ahead = offset * (within - 1) / np.maximum(self._sizes - 1, 1)
        return self._each_query(self.chance_relevant * (ahead + tied_ahead + 1) / self.places)

    def reciprocal_ranks(self) -> Floats:
        offset, within, ahead = self._in_tie
        first = np.flatnonzero((ahead == 0) & (within > 0) & (offset <= self._sizes - within))
        size, relevant, skipped = self._sizes[first], within[first].astype(np.int64), offset[first]
        log_factorial = np.concatenate(([0.0], np.log(np.arange(1, self._sizes.max() + 1)).cumsum()))
        # The chance that the places skipped hold nothing relevant, and that the next one does.
        none_before = log_factorial[size - relevant] - log_factorial[size - relevant - skipped]
        none_before += log_factorial[size - skipped] - log_factorial[size]
        chances = np.zeros(len(self.rows))
        chances[first] = np.exp(none_before) * relevant / (size - skipped)
        return self._each_query(chances / self.places)


@dataclass(frozen=True, eq=False)
class Lists:
    """A model's lists beside the ideal ones. Every query has something relevant, returned or not."""

    model: Order
    ideal: Order

    @classmethod
    def of(
        cls, queries: Ints, relevance: Floats, scores: Floats, unreturned: tuple[Ints, Floats], exponential: bool
    ) -> "Lists":
        relevant = relevance > 0
        every_query = np.concatenate((queries[relevant], unreturned[0]))
        grades = np.concatenate((relevance[relevant], unreturned[1]))
        return cls(
            Order.of(queries, relevance, scores, exponential), Order.of(every_query, grades, grades, exponential)
        )

    def shuffled(self) -> "Lists":
        return Lists(self.model.shuffled(), self.ideal)

    @cached_property
    def relevant(self) -> Floats:
        return self.ideal.relevant_within(np.inf)

    def ndcg(self, k: int) -> Floats:
        return np.minimum(self.model.dcg(k) / self.ideal.dcg(k), 1)

    @cached_property
    def average_precision(self) -> Floats:
        return self.model.precision_sums() / self.relevant

    @cached_property
    def reciprocal_rank(self) -> Floats:
        return self.model.reciprocal_ranks()
