"""A table in which each line stands for several identical rows."""

from collections.abc import Mapping
from functools import cached_property
from types import MappingProxyType

import numpy as np
import pyarrow as pa

from ..arrays import Floats, Ints
from .lazy import in_full
from .limits import MOST_ROWS_READ_WHOLE
from .spans import Span, scores_of
from .table import Table


class CountedTable(Table):
    """Entries that each stand for `repeats` rows, at least one. `places` gives each one's row in `as_written`."""

    repeats: Floats
    band_column: str | None = None  # one of bands written as text, which holds a score for each here
    band_names: Mapping[float, str] = MappingProxyType({})  # as written, by that score

    def __init__(self, entries: Table, count: str, cases: str | None, as_written: Table, places: Ints) -> None:
        vars(self).update(vars(entries))
        self.count, self.cases, self._as_written, self._places = count, cases, as_written, places
        self.repeats = self.column(count).numbers()
        self.total = float(self.repeats.sum())  # of the whole table, if these are only a sample of an engine's

    @classmethod
    def of_labels(cls, table: Table, count: str) -> "CountedTable":
        kept = np.flatnonzero(table.column(count).numbers())
        return cls(
            table if len(kept) == table.row_count else _taken(table, kept, table.columns), count, None, table, kept
        )

    @classmethod
    def of_bands(cls, table: Table, count: str, cases: str, dropped: frozenset[str]) -> "CountedTable":
        """Split each line in two: its cases, whose outcome becomes 1, and the rest, whose outcome becomes 0."""
        rows, of_cases = (table.column(name).numbers().astype(np.int64) for name in (count, cases))
        sizes = np.column_stack((of_cases, rows - of_cases)).ravel()
        kept = np.flatnonzero(sizes)
        entries = _taken(table, kept // 2, tuple(name for name in table.columns if name not in dropped))
        entries._cells |= {count: pa.array(sizes[kept]), cases: pa.array(1 - kept % 2)}
        return cls(entries, count, cases, table, kept // 2)

    def score_bands(self, name: str, spans: dict[str, Span]) -> None:
        """Put a score in place of each band that is written as text, before anything has read that column."""
        assert self.cases is not None
        labels = self._as_written.column(name).labels().iloc[self._places].tolist()
        places = {label: place for place, label in enumerate(sorted(spans, key=spans.__getitem__))}
        at = np.array([places.get(label, np.nan) for label in labels])
        is_case, rows = self.column(self.cases).numbers(), self.repeats * ~np.isnan(at)
        lean = np.nansum(at * rows * (is_case * rows.sum() - is_case @ rows))
        scores = scores_of(spans, low_is_likelier=bool(lean < 0))
        self._cells[name] = pa.array([scores.get(label) for label in labels], pa.float64())
        self.band_column, self.band_names = name, {score: label for label, score in scores.items()}

    @property
    def as_written(self) -> Table:
        return self._as_written

    @property
    def rows_in_all(self) -> int:
        return int(self.total)

    def written_places(self, positions: Ints) -> Ints:
        return self._places[positions]

    @cached_property
    def written_out(self) -> Table:
        """The rows one by one, for describing the columns. Where they are too many, a random sample of them."""
        repeats, total = self.repeats.astype(np.int64), float(self.repeats.sum())
        if total > MOST_ROWS_READ_WHOLE:
            repeats = np.random.default_rng(0).multinomial(MOST_ROWS_READ_WHOLE, self.repeats / total)
        columns = tuple(name for name in self.columns if name != self.count)
        return _Drawn(_taken(self, np.repeat(np.arange(self.row_count), repeats), columns), int(self.total))


class _Drawn(Table):
    def __init__(self, drawn: Table, out_of: int) -> None:
        vars(self).update(vars(drawn))
        self._out_of = out_of

    @property
    def whole_row_count(self) -> int:
        return self._out_of


def _taken(table: Table, rows: Ints, columns: tuple[str, ...]) -> Table:
    cells = {name: in_full(table._cells[name]).take(rows) for name in columns}
    return Table(table.name, cells, table.line_numbers(rows), table.layout, table._styles)
