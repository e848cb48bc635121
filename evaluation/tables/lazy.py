"""Columns of a long text file that are cut into cells only when something needs them whole."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from threading import Lock
from typing import Any

import numpy as np
import pyarrow as pa

from ..arrays import Bools, Ints

# From whole lines, and the numbers of some columns, to their cells.
LineParser = Callable[[Any, Sequence[int]], list[Any]]

# A pass for one column costs over half as much as a pass for all, so after this many the rest are cut together.
_MOST_SINGLE_PASSES = 2


class LazyLines:
    """The body of a file that has one row on each line. `edges` are where each line starts, and where the last ends."""

    def __init__(self, data: bytes, edges: Ints, cut: LineParser, width: int, ready: dict[int, Any]) -> None:
        self.count = len(edges) - 1
        self._text = pa.Array.from_buffers(pa.large_binary(), self.count, [None, *map(pa.py_buffer, (edges, data))])
        self._body = pa.py_buffer(data).slice(int(edges[0]))
        self._cut, self._width, self._ready = cut, width, ready
        self._passes = 0
        self._last_taken: tuple[Ints, Ints, list[Any]] | None = None
        self._lock = Lock()  # a visitor's tabs share one table

    def column(self, number: int) -> Any:
        self.expect([number])
        return self._ready[number]

    def expect(self, numbers: Sequence[int]) -> None:
        """Cut some columns in one pass."""
        with self._lock:
            if wanted := [number for number in numbers if number not in self._ready]:
                rest = [other for other in range(self._width) if other not in self._ready]
                if self._passes >= _MOST_SINGLE_PASSES:
                    wanted = rest
                self._ready |= dict(zip(wanted, self._cut(self._body, wanted), strict=True))
                self._passes += 1
                if len(wanted) == len(rest):
                    self._text = self._body = None

    def cells(self, number: int, positions: Ints) -> Any:
        """Parse one column's cells at `positions`. Callers ask every column for the same, so those lines are kept."""
        with self._lock:
            if self._text is None or not len(positions):
                return self._ready.get(number, pa.array([], pa.string())).take(positions)
            if self._last_taken is None or not np.array_equal(positions, self._last_taken[0]):
                # Only the first line may lose a byte-order mark to Arrow, and only the last may lack an ending.
                rising, places = np.unique(np.append(0, positions), return_inverse=True)
                taken = self._text.take(rising)
                columns = self._cut(taken.buffers()[2].slice(0, taken.total_values_length), range(self._width))
                self._last_taken = positions, places[1:], columns
            _, places, columns = self._last_taken
            return columns[number].combine_chunks().take(places)


@dataclass(frozen=True, eq=False)
class LazyColumn:
    """An unparsed column, with an Arrow array's type, length and `take`. For anything else, see `in_full`."""

    lines: LazyLines
    number: int
    kept: Ints | None = None  # the lines that hold data, if not all do

    type = pa.string()

    def __len__(self) -> int:
        return self.lines.count if self.kept is None else len(self.kept)

    def take(self, positions: Ints | Sequence[int]) -> Any:
        at = np.asarray(positions, dtype=np.int64)
        return self.lines.cells(self.number, at if self.kept is None else self.kept[at])


def expect(columns: Iterable[Any]) -> None:
    """Cut those that are lazy together, so that their file is gone through only once more."""
    lazy = [each for each in columns if isinstance(each, LazyColumn)]
    for lines in {each.lines for each in lazy}:
        lines.expect(list(dict.fromkeys(each.number for each in lazy if each.lines is lines)))


def in_full(cells: Any) -> Any:
    """Give any column as an Arrow array, parsing it if it is lazy."""
    if not isinstance(cells, LazyColumn):
        return cells
    column = cells.lines.column(cells.number)
    if cells.kept is None:
        return column
    keep = np.zeros(len(column), np.bool_)
    keep[cells.kept] = True
    return filtered([column], keep)[0]


def filtered(columns: list[Any], keep: Bools) -> list[Any]:
    """The same columns without some rows. Dropping only the last rows copies nothing."""
    kept = np.flatnonzero(keep)
    only_the_end = keep[: len(kept)].all()

    def shortened(column: Any) -> Any:
        if isinstance(column, LazyColumn):
            return replace(column, kept=kept if column.kept is None else column.kept[kept])
        return column.slice(0, len(kept)) if only_the_end else column.filter(pa.array(keep))

    return list(map(shortened, columns))
