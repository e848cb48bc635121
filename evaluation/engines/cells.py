"""A column of the whole table, read as the reader would: it is shown each spelling, and SQL applies its answers."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import ibis
import numpy as np
import pyarrow as pa

from ..arrays import Bools, Floats, Ints
from ..data.left_out import Faults
from ..data.row_source import Codes
from ..errors import InputError
from ..tables import Column, Table, read_table
from ..tables.cells import matches, to_floats
from ..tables.dates import TIME_OF_DAY
from ..tables.phrases import quoted
from .columns import Expr, per_line, repeats_in, row_total
from .engine import Arrow, TableSample, as_frame

MOST_DISTINCT = 5_000
_MOST_ODD_NUMBERS = 200
_STAND_IN_ROWS = 100_000


def exact(number: float) -> Expr:
    """Write a double in SQL. Bare, a number is a decimal there, and may not become the same double."""
    return ibis.literal(repr(float(number)).replace("inf", "Infinity")).cast("float64")


def _literal(value: Any) -> Expr:
    if isinstance(value, str) and "${" in value:  # Spark would put a variable in its place
        before, _, after = value.partition("${")
        return ibis.literal(f"{before}$").concat(_literal(f"{{{after}"))
    return exact(value) if isinstance(value, float) else ibis.literal(value)


def among(cells: Expr, values: Iterable[Any]) -> Expr:
    """Test whether each cell is one of `values`, which may include None. Never null."""
    values = list(values)
    known = [_literal(value) for value in values if value is not None]
    found = cells.notnull() & cells.isin(known) if known else ibis.literal(False)
    return found | cells.isnull() if None in values else found


@dataclass(frozen=True, eq=False)
class DistinctCells:
    """Each different cell of a column. Arrays have an entry for each row of `stand_in`."""

    cells: Expr
    values: list[Any]
    stand_in: Table  # the same cells in the same proportions, in few enough rows for the reader
    places: Ints  # in `values`
    rows: Floats  # what each stands for
    weights: Floats

    @property
    def column(self) -> Column:
        return self.stand_in.column(self.stand_in.columns[0])

    def where(self, mask: Bools) -> Expr:
        return among(self.cells, (self.values[place] for place in np.unique(self.places[mask])))

    def where_each(self, faults: Faults) -> dict[str, Expr]:
        return {code: self.where(mask) for code, mask in faults.items()}

    def coded(self, codes: Codes, default: int) -> Expr:
        """Give each row of the engine the code of its cell."""
        others = [(self.where(codes == code), code) for code in np.unique(codes).tolist() if code != default]
        return ibis.cases(*others, else_=default) if others else ibis.literal(default)


def labels_in(sample: TableSample, name: str, rows: Expr) -> Expr:
    """A column's cells, without any time of day."""
    cells = rows[sample.key(name)]
    if cells.type().is_string() and sample.column(name).kind == "date":
        return cells.re_replace(TIME_OF_DAY, "")
    return cells.date() if cells.type().is_timestamp() else cells


def distinct_cells(
    sample: TableSample, name: str, rows: Expr, setting: str, weight: Expr | None = None
) -> DistinctCells:
    cells = labels_in(sample, name, rows)
    tallied = rows.select(*repeats_in(rows), value=cells, weight=per_line(exact(1) if weight is None else weight, rows))
    query = tallied.group_by("value").aggregate(rows=row_total(tallied), weight=ibis._.weight.sum())
    found = sample.engine.fetch(query.limit(MOST_DISTINCT + 1)).sort_by("value")
    if len(found) > MOST_DISTINCT:
        cause = f"{quoted(name)} has more than {MOST_DISTINCT:,} different values, too many to read from an engine."
        raise InputError(cause, "Choose another column, or give this one its proper type there.", setting=setting)
    sizes = to_floats(found["rows"])
    copies = np.ceil(sizes * min(1, _STAND_IN_ROWS / sizes.sum())).astype(np.int64)
    places = np.repeat(np.arange(len(found)), copies)
    is_first = np.diff(places, prepend=-1) > 0
    stand_in = _as_table(sample, name, found["value"].take(places))
    weights = np.nan_to_num(to_floats(found["weight"]))
    return DistinctCells(
        cells, found["value"].to_pylist(), stand_in, places, sizes[places] * is_first, weights[places] * is_first
    )


def _as_table(sample: TableSample, name: str, cells: Arrow) -> Table:
    typed = sample.engine.typed(pa.table({sample.key(name): cells})).rename_columns([name])
    return read_table(as_frame(typed), options=sample.layout.settled)


def numbers_of(sample: TableSample, name: str, rows: Expr, setting: str) -> tuple[Expr, Expr]:
    """Each cell as a number or null, and whether it is neither blank nor a number."""
    key = sample.key(name)
    cells = rows[key]
    if key in sample.engine.decimals or (cells.type().is_numeric() and not cells.type().is_boolean()):
        return cells.cast("float64"), ibis.literal(False)
    if not cells.type().is_string():
        raise InputError(f"{quoted(name)} does not hold numbers.", "Choose a column that does.", setting=setting)
    seen, whole = sample.engine.drawn[key].combine_chunks().cast(pa.string()), sample.engine.rows
    for mark in sorted(".,", key=lambda mark: mark != (sample.layout.settled.decimal or ".")):
        plain = f" *-?[0-9]{{1,40}}([{mark}][0-9]+)?([eE][-+]?[0-9]{{1,2}})? *"
        # Some engines let a line break follow "$".
        is_odd = ~whole[key].re_search(f"^{plain}$") | whole[key].contains("\n")
        odd = sample.engine.fetch(whole.filter(is_odd).select(key).distinct().limit(_MOST_ODD_NUMBERS + 1))[key]
        bare = seen.filter(pa.array(matches(seen, plain)))
        if len(odd) > _MOST_ODD_NUMBERS:
            continue
        odd = odd.combine_chunks().cast(pa.string()).sort()
        column = _as_table(sample, name, pa.concat_arrays([odd, bare])).column(name)
        values, as_written = column.numbers(), [float(cell.replace(",", ".")) for cell in bare.to_pylist()]
        if values[len(odd) :].tolist() == as_written and not column.has_percent_signs:
            read = dict(zip(odd.to_pylist(), values.tolist(), strict=False))
            number = (cells if mark == "." else cells.replace(",", ".")).cast("float64")
            blank = among(cells, (cell for cell, value in read.items() if np.isnan(value)))
            spelled = [(among(cells, [cell]), exact(value)) for cell, value in read.items() if not np.isnan(value)]
            unreadable = among(cells, (cell for cell, is_bad in zip(read, column.unreadable, strict=False) if is_bad))
            return ibis.cases((blank, ibis.null("float64")), *spelled, else_=number), unreadable
    cause = f"{quoted(name)} is text that an engine cannot read as numbers, as with percent signs or grouped thousands."
    raise InputError(cause, "Store it as plain numbers, or read a smaller file into memory.", setting=setting)


def finite(numbers: Expr) -> Expr:
    """Test for finite numbers, never giving null. NaN sorts highest, and Ibis's test misses Spark's infinities."""
    return numbers.notnull() & (numbers.abs() <= exact(sys.float_info.max))
