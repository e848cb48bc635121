"""The row source for a table in an engine."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Self, TypeVar

import ibis
import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..data.row_source import ColumnValues, Formula, MatchingRows, RowSource, ScaledCounts, Terms, no_amount
from ..roles.people import birth_years
from ..stats.clusters import Parts
from ..stats.counts import Counts
from ..stats.pairs import Pair
from ..stats.value import LARGEST_AMOUNT
from ..tables.cells import matches, to_bools, to_floats
from ..tables.phrases import counted
from . import levels as pools
from .cells import distinct_cells, exact, finite, labels_in, numbers_of
from .clusters import EngineClusters
from .columns import Expr, per_line, per_row, repeats_in, row_total
from .engine import TableSample, as_frame
from .levels import Levels, PooledCounts, as_floats
from .pairs import have_one_row_for_each_id, joint_counts
from .pooling import auc_bounds, error_bounds, inside_pools, knots_for, long_steps, refined, widest

C = TypeVar("C", bound=Counts)


@dataclass(frozen=True, eq=False)
class EngineColumns:
    table: TableSample
    rows: Expr

    def values(self, name: str, setting: str, *, whole_table: bool = False, weight: str | None = None) -> ColumnValues:
        rows = self.table.engine.rows if whole_table else self.rows
        weights = numbers_of(self.table, weight, rows, "weight")[0] if weight else None
        found = distinct_cells(self.table, name, rows, setting, weights)
        own = replace(found, cells=labels_in(self.table, name, self.rows)) if whole_table else found
        return ColumnValues(found.column, slice(None), found.weights, own.coded)

    def bands(self, name: str, setting: str, ends: Callable[[Floats], Ints]) -> tuple[Floats, Floats, Expr]:
        """Find exact ends without a sort: the pools that hold them are split until each holds one value."""
        values = numbers_of(self.table, name, self.rows, setting)[0]
        known = self.rows.filter(finite(values)).select(
            *repeats_in(self.rows), amount=values, is_case=self.rows.is_case
        )
        span = as_floats(self.table.engine, known.aggregate(low=known.amount.min(), high=known.amount.max()))
        if np.isnan(span["low"][0]):
            return np.zeros(0), np.zeros(0), ibis.literal(0)

        def find_ends(levels: Levels) -> tuple[tuple[Floats, Floats], list[Floats]]:
            pools = levels.counts(lower_is_likelier=True)
            at = ends(pools.listed[1:])
            mixed = at[pools.is_mixed[at]]
            bottoms = pools.peaks[np.append(0, at[:-1] + 1)]
            return (bottoms, pools.scores[at]), [pools.peaks[mixed], pools.scores[mixed]]

        start = Levels(self.table.engine, known, "amount").split_at(np.append(span["low"], span["high"]))
        bottoms, tops = refined(start, find_ends)[1]
        bands = [(values.between(exact(bottoms[band]), exact(tops[band])), band) for band in range(len(tops))]
        return bottoms, tops, ibis.cases(*bands, else_=len(tops))

    def cut(self, name: str, setting: str, edges: Sequence[float], *, by_year: bool = False) -> Expr:
        values = self._years(name) if by_year else numbers_of(self.table, name, self.rows, setting)[0]
        if values is None:
            found = distinct_cells(self.table, name, self.rows, setting)
            return found.coded(np.searchsorted(edges, birth_years(found.column), side="right") % len(edges), 0)
        reached = [(values >= exact(edge), place % len(edges)) for place, edge in enumerate(edges, 1)]
        return ibis.cases(*reversed(reached), else_=0)

    def _years(self, name: str) -> Expr | None:
        """Birth dates are too many to send, so a year is picked out of the text, if it stands there in four digits."""
        cells, before, year = self.rows[self.table.key(name)], "([0-9]{0,3}[^0-9])*", "[12][0-9]{3}"
        if not cells.type().is_string():
            return cells.year()
        seen = self.table.column(name)
        if not (matches(seen.text, f"{before}{year}([^0-9].*)?") | (birth_years(seen) == 0)).all():
            return None
        digits = cells.re_replace(f"^{before}", "").substr(0, 4)  # on PostgreSQL, `re_extract` takes the wrong group
        return digits.re_search(year).ifelse(digits, None).cast("int32")


@dataclass(frozen=True, eq=False)
class EngineRows(RowSource):
    """A model's rows as a query, with the table's columns, `is_case`, any `weight`, and every score and fault."""

    table: TableSample = field(kw_only=True)
    start: Levels  # before any pool is split for these settings
    row_count: int  # with those that have no weight, which the query leaves out
    stack: int  # models in the same stack are side by side
    id: str | None
    clusters: EngineClusters | None = None
    has_weights: bool = False  # of its own: counted lines have a `weight` either way
    derive: Callable[[Expr], Expr] | None = None  # after `rescored`: its scores, from any rows of the same stack

    IS_FREE_TO_SCAN = False
    MOST_LISTED = 1_000_000

    @property
    def unit_count(self) -> int:
        return self.clusters.unit_count(self.start) if self.clusters else self.row_count

    @property
    def is_weighted(self) -> bool:
        return self.has_weights

    @property
    def columns(self) -> EngineColumns:
        return EngineColumns(self.table, self.start.rows)

    @property
    def by_score(self) -> ScaledCounts:
        return self._refined[1]

    @cached_property
    def _refined(self) -> tuple[Levels, ScaledCounts]:
        def count(levels: Levels) -> tuple[ScaledCounts, list[Floats]]:
            file_counts = levels.counts(self.lower_is_likelier)
            scaled = self._scaled(file_counts)
            if not file_counts.is_mixed.any():
                return scaled, []
            counts = file_counts.scaled(*scaled.factors)
            bounds = error_bounds(counts, self.population.trained_rate)
            knots = knots_for(counts, [*bounds, *long_steps(counts)])
            # Typed cut-offs come last, so that the rounds before are the same for all, and are remembered.
            knots = knots if len(knots) else inside_pools(counts, np.array(self.exact_at))
            return scaled._replace(error_bound=widest(bounds)), [knots]

        levels, scaled = refined(self.start, count)
        return levels, scaled._replace(counts=self._with_clusters({0: scaled.counts}, scaled.counts, None)[0])

    def _with_clusters(self, tables: Mapping[int, C], whole: Counts, codes: Expr | None) -> dict[int, C]:
        found = self.clusters.attached(self.start, tables, whole, codes) if self.clusters else {}
        return {code: replace(counts, clusters=found[code]) if found else counts for code, counts in tables.items()}

    def counts_by(self, codes: Expr | None, *, for_auc: bool = True) -> dict[int, PooledCounts]:
        def count(levels: Levels) -> tuple[dict[int, PooledCounts], list[Floats]]:
            found = levels.counts_by(codes, self.lower_is_likelier)
            return found, [knots_for(counts, auc_bounds(counts)) for counts in found.values() if for_auc]

        # Groups split the pools of `by_score` further, so that they too are exact at each of its cut-offs.
        tables = refined(self.start if codes is None else self._refined[0], count)[1]
        return tables and self._with_clusters(tables, tables[0] if codes is None else self.by_score.counts, codes)

    def _terms(
        self, is_case: bool, amounts: Sequence[str], setting: str, terms: Terms
    ) -> tuple[Mapping[str, Expr], dict[str, Expr]]:
        """The terms, and for each of the `amounts`, 1 where it is unusable."""
        rows, factors = self.start.rows, self.by_score.factors
        is_member = rows.is_case == is_case
        columns, unusable = {}, {}
        for place, name in enumerate(amounts):
            values = numbers_of(self.table, name, rows, setting)[0]
            is_usable = values.notnull() & (values.abs() <= exact(LARGEST_AMOUNT))
            columns[name] = is_usable.ifelse(values, exact(0))
            unusable[f"unusable{place}"] = (is_member & ~is_usable).ifelse(exact(1), exact(0))
        weight = exact(factors[not is_case]) * (per_row(rows.weight, rows) if self.is_weighted else exact(1))
        parts = terms(is_member.ifelse(weight, exact(0)), columns)
        return {name: per_line(part, rows) for name, part in parts.items()}, unusable

    def parts(self, is_case: bool, amounts: Sequence[str], setting: str, terms: Terms, name: str) -> Parts:
        assert self.clusters is not None
        amount = self._terms(is_case, amounts, setting, terms)[0][name]
        return self.clusters.parts(self.start, self.by_score.counts, amount, is_case)

    def only(self, codes: Expr, chosen: Sequence[int]) -> Self:
        rows = self.start.rows.filter(codes.isin(list(chosen)))
        count = int(as_floats(self.table.engine, rows.aggregate(rows=row_total(rows)))["rows"][0])
        return replace(self, start=replace(self._refined[0], rows=rows, row_count=count), row_count=count)

    def sums(
        self, is_case: bool, amounts: Sequence[str], setting: str, terms: Terms, codes: Expr | None = None
    ) -> tuple[Ints, dict[str, Floats]]:
        levels, (counts, _, _) = self._refined
        parts, unusable = self._terms(is_case, amounts, setting, terms)
        group = {} if codes is None else {"group": codes.cast("int32")}
        answer = levels.fetch({**parts, **unusable}, **group)
        for name, key in zip(amounts, unusable, strict=True):
            if missing := int(answer[key].sum()):
                raise no_amount(name, counted(missing, "row"), setting)
        return counts.positions_of(answer["low"]), {name: answer[name] for name in (*parts, *group)}

    def listed(self, position: int, columns: Sequence[str]) -> tuple[Floats, None, pd.DataFrame]:
        counts, rows, score = self.by_score.counts, self.start.rows, self.start.score
        length, threshold = counts.rows_listed(position), exact(counts.scores[max(position, 1) - 1])
        listed = rows.filter(rows[score] <= threshold if self.lower_is_likelier else rows[score] >= threshold)
        written = self.table.as_written
        assert isinstance(written, TableSample)
        keys = list(map(written.key, columns))
        if "is_first" in rows.columns:  # a band is listed once, as it was written
            keys, listed = [f"written_{key}" for key in keys], listed.filter(listed.is_first)
        found = self.table.engine.fetch_once(listed.select(*keys, score).limit(length and length + 1))
        if len(found) != length and self.table.repeats is None:
            raise self.table.engine.changed()
        order = [(score, "ascending" if self.lower_is_likelier else "descending")]
        found = self.table.engine.typed(found).sort_by(
            order + [(key, "ascending") for key in keys[:1] if not rows[key].type().is_array()]
        )
        return to_floats(found[score]), None, as_frame(found.select(keys)).set_axis(list(columns), axis="columns")

    def matching(self, column: str, pattern: str, most: int, values: Expr | None = None) -> MatchingRows:
        rows, table = self.start.rows, self.table
        keys = {name: table.key(name) for name in table.columns}
        score, ids = rows[self.start.score], rows[table.key(column)]
        if ids.type().is_floating():  # or a long one would be spelled with an exponent
            ids = ids.cast("decimal(38, 0)")
        own = {"own_score": score, "own_value": score if values is None else values}
        picked = rows.select(*keys.values(), "is_case", **own, is_it=ids.cast("string").lower().re_search(pattern))
        found = table.engine.typed(table.engine.fetch_once(picked.filter(picked.is_it).limit(most)))
        cells = table.with_cells({name: found[key] for name, key in keys.items()})
        beside = None if values is None else to_floats(found["own_value"])
        return MatchingRows(cells, to_floats(found["own_score"]), to_bools(found["is_case"]), beside)

    def with_scores(self, scores: Expr) -> Self:
        rows = self.start.rows.mutate(rescored=scores.cast("float64"))
        return replace(self, start=replace(self.start, rows=rows, score="rescored", layers=()), derive=None)

    def _formula_on(self, rows: Expr, formula: Formula, amounts: Sequence[str], setting: str) -> Expr:
        columns = {name: numbers_of(self.table, name, rows, setting)[0] for name in amounts}
        return formula(rows[self.start.score], columns)

    def computed(self, formula: Formula, amounts: Sequence[str], setting: str) -> Expr:
        rows = self.start.rows
        for name in amounts:
            values = numbers_of(self.table, name, rows, setting)[0]
            query = rows.aggregate(missing=row_total(rows, values.isnull() | (values.abs() > exact(LARGEST_AMOUNT))))
            if missing := int(as_floats(self.table.engine, query)["missing"][0]):
                raise no_amount(name, counted(missing, "row"), setting)
        return self._formula_on(rows, formula, amounts, setting)

    def rescored(self, formula: Formula, amounts: Sequence[str], setting: str) -> Self:
        name, engine = f"{self.start.score}_derived", self.table.engine
        rows = self.start.rows.mutate(**{name: self.computed(formula, amounts, setting)})
        query = rows.aggregate(low=rows[name].min(), high=rows[name].max(), different=rows[name].approx_nunique())
        low, high, different = (float(each[0]) for each in as_floats(engine, query).values())
        span = (low, high) if different > pools.MOST_LEVELS else None
        start = Levels.over(engine, rows, name, span, self.start.row_count)
        derive = partial(self._formula_on, formula=formula, amounts=amounts, setting=setting)
        return replace(self, start=start, derive=derive, lower_is_likelier=False)

    def shared_with(self, other: Self) -> tuple[Self, Self] | None:
        if self.stack != other.stack and not (self.id and have_one_row_for_each_id(self.start, other.start, self.id)):
            return None
        both = self._beside(other)
        sizes = as_floats(self.table.engine, both.aggregate(rows=row_total(both), cases=row_total(both, both.is_case)))
        rows, cases = int(sizes["rows"][0]), sizes["cases"][0]
        if rows == self.start.row_count == other.start.row_count:
            return self, other

        def narrowed(one: Self, two: Self) -> Self:
            start = replace(one.start, rows=one._beside(two).drop("theirs"), row_count=rows)
            return replace(one, start=start, row_count=rows, exact_at=())

        return (narrowed(self, other), narrowed(other, self)) if 0 < cases < rows else None

    def pair_with(self, other: Self) -> Pair:
        return joint_counts(self._beside(other), self._refined, other._refined)

    def _beside(self, other: Self) -> Expr:
        """These rows where the other has scored them too, with its score as `theirs`."""
        one, two, score = self.start.rows, other.start.rows, other.start.score
        if score == "rescored" and score not in one.columns:  # from `with_scores`
            return two.mutate(theirs=two[score])
        if self.stack == other.stack:
            both = one.filter(one[score.removesuffix("_derived").replace("score", "fault")] == -1)
            return both.mutate(theirs=other.derive(both) if other.derive else both[score])
        two = two.select(their_id=two[self.id], theirs=two[score])
        return one.join(two, one[self.id] == two.their_id).drop("their_id")

    constant = staticmethod(exact)

    @staticmethod
    def recoded(codes: Expr, chosen: Expr, code: int) -> Expr:
        return chosen.ifelse(code, codes)

    @staticmethod
    def flags(condition: Expr) -> Expr:
        return condition.ifelse(1, 0)

    @staticmethod
    def zero_within(values: Expr, tolerance: float) -> Expr:
        return (values.abs() <= exact(tolerance)).ifelse(exact(0), values)
