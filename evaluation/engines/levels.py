"""The engine's GROUP BY as a counts table: a level for each different score, or for each pool of neighbours."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..stats.counts import Counts, Running, running_total
from ..stats.slices import bucket_edges
from ..tables.cells import to_floats
from .cells import exact
from .columns import Expr, per_line, per_row, repeats_in, row_total
from .engine import Engine

MOST_LEVELS = 200_000
_POOLS_BETWEEN_KNOTS = 1024

Answer = Mapping[str, Floats]  # a query's columns


@dataclass(frozen=True, eq=False)
class PooledCounts(Counts):
    """A counts table whose levels each pool the scores from `scores`, the least likely, to `peaks`."""

    peaks: Floats = field(kw_only=True)

    @property
    def is_mixed(self) -> Bools:
        return np.asarray(self.peaks != self.scores)

    @property
    def score_range(self) -> tuple[float, float]:
        first, last = float(self.peaks[0]), float(self.scores[-1])
        return min(first, last), max(first, last)

    def positions_of(self, thresholds: Floats) -> Ints:
        """Find each threshold's list. One inside a pool takes all of it, so that it never gives the list before."""
        sign = 1 if self.lower_is_likelier else -1
        return np.searchsorted(self._rising_peaks, thresholds * sign, side="right")

    @cached_property
    def _rising_peaks(self) -> Floats:
        return self.peaks if self.lower_is_likelier else -self.peaks


@dataclass(frozen=True, eq=False)
class Levels:
    """Rows with a usable score, and how they fall into levels. Each layer of knots splits the pools further."""

    engine: Engine
    rows: Expr
    score: str
    layers: tuple[tuple[float, ...], ...] = ()
    row_count: int | None = None  # if known: every answer must then add up to it

    @classmethod
    def over(
        cls, engine: Engine, rows: Expr, score: str, span: tuple[float, float] | None, count: int | None
    ) -> "Levels":
        """Make levels, pooled if the scores' `span` is given. The buckets' edges, 0 and 1 then have their own."""
        levels = cls(engine, rows, score, (), count)
        if span is None:
            return levels
        none = Running(*[np.zeros(3)] * 3)
        knots = np.array([*span, 0, *bucket_edges(Counts(np.array(span), none, none))])
        return levels.split_at(knots[(span[0] <= knots) & (knots <= span[1])])

    @property
    def is_pooled(self) -> bool:
        return bool(self.layers)

    @property
    def is_weighted(self) -> bool:
        return "weight" in self.rows.columns

    def split_at(self, knots: Floats) -> "Levels":
        return replace(self, layers=(*self.layers, tuple(np.unique(knots).tolist())))

    def keys(self, score: Expr, prefix: str = "key") -> dict[str, Expr]:
        keys = [_pool(score, knots, 0, len(knots)) for knots in self.layers] or [score + exact(0)]  # -0.0 is 0.0
        return {f"{prefix}{place}": key for place, key in enumerate(keys)}

    def query(self, sums: Mapping[str, Expr], **groups: Expr) -> Expr:
        """A row for each level in each group, with its `low` and `high` scores, its `rows` and the `sums`."""
        keys = groups | self.keys(self.rows[self.score])
        picked = self.rows.select(*repeats_in(self.rows), **keys, **sums, value=self.rows[self.score])
        totals = {name: picked[name].sum() for name in sums}
        edges = {"low": picked.value.min(), "high": picked.value.max(), "rows": row_total(picked)}
        return picked.group_by(list(keys)).aggregate(**edges, **totals)

    def fetch(self, sums: Mapping[str, Expr], **groups: Expr) -> Answer:
        query = self.query(sums, **groups).select("low", "high", "rows", *sums, *groups)
        answer = as_floats(self.engine, query, remember=not groups)
        if self.row_count not in (None, answer["rows"].sum()):
            raise self.engine.changed()
        return answer

    def counts(self, lower_is_likelier: bool) -> PooledCounts:
        return counts_from(self.fetch(class_sums(self.rows)), lower_is_likelier)

    def counts_by(self, codes: Expr | None, lower_is_likelier: bool) -> dict[int, PooledCounts]:
        if codes is None:
            return {0: self.counts(lower_is_likelier)} if self.row_count else {}
        answer = self.fetch(class_sums(self.rows), group=codes.cast("int32"))
        members = {int(code): answer["group"] == code for code in np.unique(answer["group"])}
        return {
            code: counts_from({name: column[own] for name, column in answer.items()}, lower_is_likelier)
            for code, own in members.items()
        }


def as_floats(engine: Engine, query: Expr, *, remember: bool = True) -> Answer:
    found = engine.fetch(query) if remember else engine.fetch_once(query)
    return {name: to_floats(found[name]) for name in found.column_names}


def _pool(score: Expr, knots: Sequence[float], first: int, stop: int) -> Expr:
    """A number that never falls as the score rises, found by halving. Each knot has one to itself."""
    if stop - first > 1:
        middle = (first + stop) // 2
        return (score < exact(knots[middle])).ifelse(
            _pool(score, knots, first, middle), _pool(score, knots, middle, stop)
        )
    start, knot = 2 * _POOLS_BETWEEN_KNOTS * first, exact(knots[first])
    if stop == len(knots):
        step = (score > knot).cast("int32").cast("int64")
    else:
        width = max((knots[stop] - knots[first]) / _POOLS_BETWEEN_KNOTS, 1e-307)
        step = ((score - knot) / exact(width)).ceil().cast("int64")
    return step + start if first else (score < knot).ifelse(-1, step)


def class_sums(rows: Expr) -> dict[str, Expr]:
    """What each row adds to a counts table."""
    sums = {"case_rows": rows.is_case.ifelse(per_line(exact(1), rows), exact(0))}
    if "weight" in rows.columns:
        for name, members in (("case", rows.is_case), ("other", ~rows.is_case)):
            weight = members.ifelse(rows.weight, exact(0))
            sums |= {f"{name}_weight": weight, f"{name}_squares": weight * per_row(weight, rows)}
    return sums


def counts_from(answer: Answer, lower_is_likelier: bool) -> PooledCounts:
    """Build a counts table from `class_sums`, in any order. Entries with the same scores are added together."""
    sign = 1.0 if lower_is_likelier else -1.0
    ends, peaks = (answer["high"], answer["low"]) if lower_is_likelier else (answer["low"], answer["high"])
    keys, first, level = np.unique(ends * sign, return_index=True, return_inverse=True)

    def running(name: str, rows: Floats) -> Running:
        row_totals = running_total(np.bincount(level, rows))
        if "case_weight" not in answer:
            return Running(row_totals, row_totals, row_totals)
        weight, squares = (
            running_total(np.bincount(level, answer[f"{name}_{part}"])) for part in ("weight", "squares")
        )
        return Running(weight, row_totals, squares)

    cases, others = running("case", answer["case_rows"]), running("other", answer["rows"] - answer["case_rows"])
    return PooledCounts(keys * sign + 0.0, cases, others, lower_is_likelier, peaks=peaks[first] + 0.0)
