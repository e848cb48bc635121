"""A table as it stood in its file, with the line that each row came from."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from copy import copy
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa

from ..arrays import Floats, Ints
from ..errors import InputError
from .cells import SAMPLE_ROWS, Cells, sample_positions, sampled
from .column import Column
from .labels import label_key
from .layout import FileLayout
from .lazy import expect, in_full
from .numbers import NumberStyle
from .phrases import listed, numbered, quoted

# Left to itself, pandas turns whole numbers into floats when one is blank.
_WITH_BLANKS = {
    pa.type_for_alias(name.lower()): pd.api.types.pandas_dtype(name)
    for bits in (8, 16, 32, 64)
    for name in (f"Int{bits}", f"UInt{bits}")
}


class Table:
    """Named columns of cells, each typed when it is first asked for."""

    repeats: Floats | None = None  # how many rows each of its own stands for, in a CountedTable

    about: Callable[[InputError], InputError] | None = None  # makes an error say which file it is about

    def __init__(
        self, name: str, cells: Mapping[str, Cells], lines: Ints, layout: FileLayout, styles: Mapping[str, NumberStyle]
    ) -> None:
        self.name = name
        self.columns = tuple(cells)
        self.row_count = len(lines)
        self.layout = layout
        self._cells = dict(cells)
        self._lines = lines
        self._styles = dict(styles)
        self._typed: dict[str, Column] = {}
        self._joined: dict[str, tuple[Table, Ints]] = {}  # a second file's columns: that, and each row's there

    @property
    def whole_row_count(self) -> int:
        """The number of rows at the source: more than `row_count` if this is a sample of a table in an engine."""
        return self.row_count

    @property
    def as_written(self) -> "Table":
        """The lines of the file, whatever they stand for."""
        return self

    @property
    def written_out(self) -> "Table":
        """The rows that those lines stand for."""
        return self

    def written_places(self, positions: Ints) -> Ints:
        """Where these rows are in `as_written`."""
        return positions

    @property
    def rows_in_all(self) -> int:
        """The number of rows that the whole table stands for."""
        return self.whole_row_count

    def rows_at(self, positions: Ints) -> int:
        return len(positions) if self.repeats is None else int(self.repeats[positions].sum())

    def find(self, name: str, setting: str | None = None) -> str:
        """The column that `name` means, ignoring case and padding. `setting` is the option that named it."""
        for spelling in (name, name.strip()):
            if spelling in self._cells:
                return spelling
        key = label_key(name)
        found = [column for column in self.columns if label_key(column) == key]
        if len(found) == 1:
            return found[0]
        cause = f"{'More than one' if found else 'No'} column is called {quoted(name)}."
        if setting is None:
            raise InputError(cause, f"Use one of {listed(found or self.columns, 40)}.")
        raise InputError(cause, "Which column did you mean?", setting=setting, choices=found or self.columns)

    def get(self, name: str) -> str | None:
        """The column that `name` means, or None if there is not exactly one."""
        with suppress(InputError):
            return self.find(name)
        return None

    def column(self, name: str) -> Column:
        name = self.find(name)
        if name not in self._typed:
            home = self._joined[name][0] if name in self._joined else self
            order = home.layout.settled.date_order
            self._typed[name] = Column(name, self._cells[name], self._styles[name], order, home.about)
        return self._typed[name]

    def expect(self, names: Sequence[str]) -> None:
        """Parse some columns now, so that a long text file is gone through only once for them."""
        expect(self._cells[name] for name in names)

    def expect_every_column(self) -> None:
        self.expect(self.columns)

    def cells(
        self, positions: Ints | Sequence[int] | None = None, columns: Sequence[str] | None = None
    ) -> pd.DataFrame:
        """Cells as the file spelled them: text from a text file, and typed values from a typed one."""
        names = self.columns if columns is None else [self.find(name) for name in columns]
        at = None if positions is None else np.asarray(positions, dtype=np.int64)
        chosen = pa.table({n: in_full(self._cells[n]) if at is None else self._cells[n].take(at) for n in names})
        frame: pd.DataFrame = chosen.to_pandas(types_mapper=_WITH_BLANKS.get)
        return frame

    def line_numbers(self, positions: Ints | Sequence[int]) -> Ints:
        return self._lines[np.asarray(positions, dtype=np.int64)]

    def where(self, positions: Ints | Sequence[int], column: str = "") -> str:
        """Name the rows for a message, such as "lines 4 and 9": those of the second file, if `column` came from it."""
        home, rows = self._joined.get(column, (self, None))
        if rows is not None and (there := rows[positions]).min(initial=0) >= 0:
            return home.where(there)
        return numbered(self.layout.row_noun, self.line_numbers(positions))

    @property
    def sample(self) -> "Table":
        """A bounded number of rows from all through the table, from which roles are recognised."""
        return self if self.row_count <= SAMPLE_ROWS else self._sample

    @cached_property
    def _sample(self) -> "Table":
        cells = {name: sampled(column) for name, column in self._cells.items()}
        return self._with(cells, sample_positions(self.row_count))

    def part(self, positions: Ints, columns: Sequence[str]) -> "Table":
        return self._with({name: self._cells[name].take(positions) for name in columns}, positions)

    def excerpt(self, positions: Ints, columns: Sequence[str]) -> "Table":
        """Give a part whose columns keep this table's kinds, which are slow to work out."""
        part = self.part(positions, columns)
        for name in columns:
            part.column(name).kind = self.sample.column(name).kind
        return part

    def with_cells(self, cells: Mapping[str, Cells]) -> "Table":
        """Read other rows of the same columns as these are read."""
        rows = max(map(len, cells.values()))
        return Table(self.name, cells, np.arange(1, rows + 1), self.layout, self._styles)

    def _with(self, cells: Mapping[str, Cells], positions: Ints) -> "Table":
        part = Table(self.name, cells, self._lines[positions], self.layout, self._styles)
        part._joined = {name: (home, rows[positions]) for name, (home, rows) in self._joined.items()}
        return part

    def with_only(self, names: Collection[str]) -> "Table":
        kept = {name: cells for name, cells in self._cells.items() if name in names}
        return Table(self.name, kept, self._lines, self.layout, self._styles)

    def restored(self, whole: "Table") -> "Table":
        """Undo `with_only`, on a table that has since had columns joined to it."""
        wide = copy(self)
        vars(wide).pop("_sample", None)
        wide._cells = whole._cells | self._cells
        wide.columns = tuple(wide._cells)
        return wide

    def beside(self, other: "Table", rows: Ints, names: Mapping[str, str]) -> "Table":
        """Add columns of `other` under new `names`. `rows` gives each row's match there, or -1 for none."""
        matched = pa.array(rows, mask=rows < 0)
        cells = self._cells | {new: in_full(other._cells[old]).take(matched) for old, new in names.items()}
        styles = self._styles | {new: other._styles[old] for old, new in names.items()}
        both = Table(self.name, cells, self._lines, self.layout, styles)
        both._joined = dict.fromkeys(names.values(), (other, rows))
        return both
