"""The row source for a table in memory."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats, Ints
from ..roles.people import birth_years
from ..stats.clusters import Parts
from ..stats.counts import Counts, count
from ..stats.pairs import Pair, pair, row_positions
from ..stats.runs import run_edges
from ..stats.value import LARGEST_AMOUNT
from ..tables import Table
from ..tables.cells import matches
from ..threads import LONG, side_by_side
from .predictions import Model, UsableRows
from .row_source import Codes, ColumnValues, Formula, MatchingRows, RowSource, ScaledCounts, Terms, no_amount


def source_of(table: Table, rows: UsableRows | RowSource, pair_keys: Ints | None = None) -> RowSource:
    """Give a model's rows as a source. An engine's are one already."""
    return rows if isinstance(rows, RowSource) else ArrayRows(rows, pair_keys, table=table)


def unjudged_source(table: Table, model: Model[Any]) -> RowSource | None:
    """Give the rows that have a score but no outcome to judge it by, as if none were a case."""
    rows = model.pending
    if isinstance(rows, UsableRows):
        rows = replace(rows, actual=np.zeros(len(rows.positions), np.bool_)).with_weight()
    return source_of(table, rows) if rows is not None and rows.row_count else None


def members_of(codes: Ints) -> dict[int, Ints]:
    """Find the places that hold each code."""
    if (count := int(codes.max(initial=0)) + 1) <= 3:  # so few passes are quicker than a sort
        members = [np.flatnonzero(codes == code) for code in range(count)]
    else:
        members = np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes))[:-1])
    return {code: places for code, places in enumerate(members) if len(places)}


@dataclass(frozen=True, eq=False)
class ArrayColumns:
    table: Table
    positions: Ints

    def values(self, name: str, setting: str, *, whole_table: bool = False, weight: str | None = None) -> ColumnValues:
        entries, own = (slice(None), self.positions) if whole_table else (self.positions, slice(None))
        repeats = None if self.table.repeats is None else self.table.repeats[entries]
        if weight:
            repeats = self.table.column(weight).numbers()[entries] * (1 if repeats is None else repeats)
        return ColumnValues(self.table.column(name), entries, repeats, lambda codes, _: codes[own])

    def bands(self, name: str, setting: str, ends: Callable[[Floats], Ints]) -> tuple[Floats, Floats, Ints]:
        numbers = self.table.column(name).numbers()[self.positions] + 0.0  # turns -0.0 into 0.0
        known = np.isfinite(numbers)
        ordered = np.sort(numbers[known])
        so_far = run_edges(ordered)[1:] if len(ordered) else np.arange(0)
        rows_so_far = so_far.astype(np.float64)
        if self.table.repeats is not None:
            rows_so_far = self.table.repeats[self.positions][known][np.argsort(numbers[known])].cumsum()[so_far - 1]
        edges = np.append(0, so_far[ends(rows_so_far)])
        bottoms, tops = ordered[edges[:-1]], ordered[edges[1:] - 1]
        codes = np.where(known, np.searchsorted(tops, numbers), len(tops))
        return bottoms, tops, codes.astype(np.min_scalar_type(len(tops)))  # small codes are quick to sort

    def cut(self, name: str, setting: str, edges: Sequence[float], *, by_year: bool = False) -> Codes:
        column = self.table.column(name)
        numbers = birth_years(column) if by_year else column.numbers()
        reached = np.zeros(len(numbers), np.uint8)
        for edge in edges[:-1]:  # several times quicker than a search, for so few
            reached += (numbers >= edge).view(np.uint8)
        reached *= (numbers < edges[-1]).view(np.uint8)
        return reached[self.positions]


@dataclass(frozen=True, eq=False)
class ArrayRows(RowSource):
    selected: UsableRows
    pair_keys: Ints | None = None  # as in Model

    @property
    def row_count(self) -> int:
        return self.selected.row_count

    @property
    def unit_count(self) -> int:
        return self.selected.unit_count

    @property
    def is_weighted(self) -> bool:
        return self.selected.row_weights is not None

    @property
    def columns(self) -> ArrayColumns:
        return ArrayColumns(self.table, self._rows.positions)

    @cached_property
    def by_score(self) -> ScaledCounts:
        return self._scaled(self._count(self._rows))

    def counts_by(self, codes: Ints | None, *, for_auc: bool = True) -> dict[int, Counts]:
        if codes is None:
            return {0: self._count(self._rows)} if self._rows.row_count else {}
        rows, members = self._rows, members_of(codes)
        tables = side_by_side(lambda own: self._count(rows.only(own)), [*members.values()], at_once=len(codes) > LONG)
        return dict(zip(members, tables, strict=True))

    def only(self, codes: Ints, chosen: Sequence[int]) -> Self:
        return replace(self, selected=self._rows.only(np.flatnonzero(np.isin(codes, chosen))), pair_keys=None)

    def sums(
        self, is_case: bool, amounts: Sequence[str], setting: str, terms: Terms, codes: Ints | None = None
    ) -> tuple[Ints, dict[str, Floats]]:
        members, parts = self._terms(is_case, amounts, setting, terms)
        if not (adds := np.logical_or.reduce([part != 0 for part in parts.values()])).all():
            members, parts = members[adds], {name: part[adds] for name, part in parts.items()}
        # Placing every row is slow, and often only the cases, or the rows on some list, have an amount.
        is_few = 2 * len(members) < len(self._rows.positions)
        at = (
            row_positions(self.by_score.counts, self._rows.scores[members]) if is_few else self._list_positions[members]
        )
        return at, parts if codes is None else parts | {"group": codes[members].astype(np.float64)}

    def _terms(
        self, is_case: bool, amounts: Sequence[str], setting: str, terms: Terms
    ) -> tuple[Ints, dict[str, Floats]]:
        members, weights = np.flatnonzero(self._rows.is_case == is_case), self._scaled_weights
        columns = self._amounts(self._rows.positions[members], amounts, setting)
        own = np.ones(len(members)) if weights is None else weights[members]
        if self._rows.repeats is None:
            return members, dict(terms(own, columns))
        repeats = self._rows.repeats[members]
        return members, {name: part * repeats for name, part in terms(own / repeats, columns).items()}

    def _amounts(self, positions: Ints, amounts: Sequence[str], setting: str) -> dict[str, Floats]:
        columns = {name: self.table.column(name).numbers()[positions] for name in amounts}
        for name, values in columns.items():
            if len(unusable := positions[~(np.abs(values) <= LARGEST_AMOUNT)]):
                raise no_amount(name, self.table.where(unusable), setting)
        return columns

    def computed(self, formula: Formula, amounts: Sequence[str], setting: str) -> Floats:
        return np.asarray(formula(self._rows.scores, self._amounts(self._rows.positions, amounts, setting)))

    def rescored(self, formula: Formula, amounts: Sequence[str], setting: str) -> Self:
        scores, weights = np.zeros(len(self.selected.positions)), self.selected.weights
        scores[slice(None) if weights is None else weights > 0] = self.computed(formula, amounts, setting)
        return replace(self, selected=replace(self.selected, predicted=scores), lower_is_likelier=False)

    def parts(self, is_case: bool, amounts: Sequence[str], setting: str, terms: Terms, name: str) -> Parts:
        clusters = self.by_score.counts.clusters
        assert clusters is not None
        return replace(
            clusters.cases if is_case else clusters.others,
            amounts=self._terms(is_case, amounts, setting, terms)[1][name],
        )

    def listed(self, position: int, columns: Sequence[str]) -> tuple[Floats, Ints, pd.DataFrame]:
        listed = np.flatnonzero(self._list_positions <= position)
        rows = self._rows.only(listed[np.argsort(self._list_positions[listed], kind="stable")])
        places, written = self.table.written_places(rows.positions), self.table.as_written
        once = ~pd.Index(places).duplicated()  # a band has an entry for its cases, and one for the rest
        return rows.scores[once], written.line_numbers(places[once]), written.cells(places[once], columns)

    def matching(self, column: str, pattern: str, most: int, values: Floats | None = None) -> MatchingRows:
        rows = self._rows
        at = np.flatnonzero(matches(self.table.column(column).text, f"(?i:{pattern})")[rows.positions])[:most]
        cells = self.table.part(rows.positions[at], self.table.columns)
        return MatchingRows(cells, rows.scores[at], rows.is_case[at], None if values is None else values[at])

    def with_scores(self, scores: Codes) -> Self:
        return replace(self, selected=replace(self._rows, predicted=scores.astype(np.float64)), pair_keys=None)

    def shared_with(self, other: Self) -> tuple[Self, Self] | None:
        if self.pair_keys is None or other.pair_keys is None:
            return None
        one, two = self, other
        if not np.array_equal(self.pair_keys, other.pair_keys):
            keys, *at = np.intersect1d(self.pair_keys, other.pair_keys, assume_unique=True, return_indices=True)
            one = replace(self, selected=self.selected.only(at[0]), pair_keys=keys)
            two = replace(other, selected=other.selected.only(at[1]), pair_keys=keys)
            if len(np.unique(one._rows.is_case)) < 2:
                return None
        if not np.array_equal(one.selected.clusters, two.selected.clusters):  # type: ignore[arg-type]
            two = replace(two, selected=replace(two.selected, clusters=one.selected.clusters))
        same_outcomes = np.array_equal(one._rows.is_case, two._rows.is_case)
        same_weights = np.array_equal(one._rows.weights, two._rows.weights)  # type: ignore[arg-type]
        return (one, two) if same_outcomes and same_weights else None

    def pair_with(self, other: Self) -> Pair:
        sides = ((each.by_score.counts, each._list_positions) for each in (self, other))
        return pair(self._rows.is_case, self._scaled_weights, *sides, repeats=self._rows.repeats)

    def of_class(self, values: Codes, is_case: bool) -> Codes:
        return np.compress(self._rows.is_case == is_case, values)

    @staticmethod
    def constant(number: float) -> float:
        return number

    @staticmethod
    def flags(condition: Bools) -> Codes:
        return condition.astype(np.int8)

    @staticmethod
    def zero_within(values: Floats, tolerance: float) -> Floats:
        return np.where(np.abs(values) <= tolerance, 0.0, values)

    @staticmethod
    def recoded(codes: Ints, chosen: Codes, code: int) -> Ints:
        return np.where(chosen, code, codes)

    @cached_property
    def _rows(self) -> UsableRows:
        return self.selected.with_weight()

    @cached_property
    def _list_positions(self) -> Ints:
        return row_positions(self.by_score.counts, self._rows.scores)

    @property
    def _scaled_weights(self) -> Floats | None:
        weights, factors = self._rows.weights, self.by_score.factors
        if factors == (1, 1):
            return weights
        return np.where(self._rows.is_case, *factors) * (1 if weights is None else weights)

    def _count(self, rows: UsableRows) -> Counts:
        lower, clusters = self.lower_is_likelier, rows.clusters
        return count(
            rows.is_case, rows.scores, rows.weights, lower_is_likelier=lower, clusters=clusters, repeats=rows.repeats
        )
