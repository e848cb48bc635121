"""What is asked of each group of queries."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ...arrays import Floats, Ints
from ...data.screening import SAMPLE_ROWS, is_long
from ...errors import InputError
from ...stats.group_losses import examine_rankings
from ...stats.groups import Column
from ...stats.hindsight import are_cut_from
from ...tables import Table
from ..loss.groups import GroupTests, Members
from .scorecard import RankingScorecard

_USUAL_DEPTHS = (1, 3, 5, 10, 20, 100)


class RankingTests(GroupTests):
    FAULTS = (
        "A group is weaker when a random order would do better, "
        "or nearly as well though the scores are as far apart as elsewhere."
    )

    def __init__(self, table: Table, card: RankingScorecard) -> None:
        super().__init__(table, card.positions, card.queries.codes.astype(np.float64))
        self.card, self.rows, self.is_first = card, card.queries.table_rows, card.queries.lists.model.places == 1

    def _is_steady(self, table: Table, column: str, rows: Ints) -> bool:
        labels = table.column(column).labels().cat.codes.to_numpy()[rows]
        return bool(((labels[1:] == labels[:-1]) | self.is_first[1 : len(rows)]).all())

    def fits(self, column: str) -> bool:
        return self._is_steady(self.table, column, self.rows)

    def may_fit(self, columns: Sequence[str]) -> list[str]:
        if not columns or not is_long(self.table):
            return list(filter(self.fits, columns))
        rows, places = np.unique(self.rows[: SAMPLE_ROWS // 10], return_inverse=True)
        first = self.table.part(rows, columns)
        return [name for name in columns if self._is_steady(first, name, places)]

    def members(self, column: str) -> Members:
        if not self.fits(column):
            cause = f"“{column}” varies within a query, so it does not sort queries into groups."
            raise InputError(cause, "Choose a column that describes the query.", setting="segment")
        return super().members(column)

    def examine(self, groups: Members) -> Column:
        return examine_rankings(groups, self.card.sampling, self.card.loss, self.card.baseline_loss, self._spread)

    def are_from_outcome(self, groups: Sequence[Ints]) -> bool:
        return are_cut_from(groups, self._hindsight)

    @cached_property
    def _spread(self) -> Floats:
        """The mean distance of each query's scores from their mean."""
        scores, starts = np.zeros(self.table.row_count), np.flatnonzero(self.is_first)
        scores[self.card.rows.positions] = self.card.rows.predicted / (np.abs(self.card.rows.predicted).max() or 1)
        scores, lengths = scores[self.rows], np.diff(starts, append=len(self.rows))
        gaps = scores - np.repeat(np.add.reduceat(scores, starts) / lengths, lengths)
        return np.round(np.add.reduceat(np.abs(gaps), starts) / lengths, 14)

    @cached_property
    def _hindsight(self) -> list[Floats]:
        """Each query's own results, as an analyst might have saved them beside it."""
        lists, longest = self.card.queries.lists, self.card.queries.longest
        depths = sorted({min(k, longest) for k in (*_USUAL_DEPTHS, self.card.k, longest)})
        found = [each for k in depths for each in (lists.ndcg(k), lists.model.relevant_within(k)) if k < longest]
        return [
            np.round(each, 9) for each in (*found, lists.ndcg(longest), lists.average_precision, lists.reciprocal_rank)
        ]
