"""Find the headings among the first rows of a sheet or text file, under any titles."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ...errors import InputError
from ..cells import PLACEHOLDERS
from ..labels import means_yes
from ..names import is_role_name
from ..numbers import looks_numeric
from .raw_table import RawTable

HEAD_ROWS = 200
_MOST_TITLES = 40
_TELLING_COLUMNS = 100  # more add nothing to the shape of a table

Row = tuple[int, list[str]]  # a line number and its cells

_RULE = re.compile(r"[-=_:+|*\s]*(---|===|___)[-=_:+|*\s]*")
_TYPES = frozenset({"continuous", "discrete", "string", "time", "c", "d", "s", "t"})
_FLAGS = frozenset({"class", "meta", "weight", "ignore", "c", "m", "w", "i"})
_UNIT = re.compile(r"[(\[].*[)\]]|%|.{1,3}")


@dataclass(frozen=True)
class Header:
    index: int | None  # among the first rows; None if the table has no headings
    body: int  # the index of the first row after the headings and any row of units
    outcome: str | None = None  # the heading that is marked as the class


def is_rule(cells: Sequence[str]) -> bool:
    """Whether the row is a line drawn with dashes or the like."""
    return _RULE.fullmatch("".join(cells)) is not None


def find_header(head: Sequence[Row], header_row: int | None, noun: str) -> Header:
    rows = [[cell.strip().lstrip("\ufeff") for cell in cells] for _, cells in head]
    rows = [[] if is_rule(row) else row for row in rows]
    shape = _Shape(rows)
    if header_row == 0:
        return Header(None, 0)
    if header_row in (None, 1) and len(rows) > 3 and _are_types_and_flags(rows[1], rows[2]):
        marked = [name for name, flag in zip(rows[0], rows[2], strict=False) if {"class", "c"} & set(flag.split())]
        return Header(0, 3, marked[0] if len(marked) == 1 else None)
    if header_row is not None:
        index = next((i for i, (line, _) in enumerate(head) if line == header_row and any(rows[i])), None)
        if index is None:
            fix = f"Give the {noun} that holds the column names, counting from 1, or 0 if there is none."
            raise InputError(f"There are no headings on {noun} {header_row}.", fix, setting="header_row")
    else:
        wide = [i for i, row in enumerate(rows) if shape.is_wide(row)] or [i for i, row in enumerate(rows) if any(row)]
        if not wide:
            return Header(None, 0)
        # One row that looks like data may be a title such as "Rows, 500", so the table starts at a run of them.
        start = next((n for n in range(len(wide)) if all(shape.is_data(rows[i]) for i in wide[n : n + 3])), 1)
        candidates = [i for i in wide[: min(start, _MOST_TITLES)] if shape.could_be_headings(rows[i])]
        if not candidates:
            return Header(None, wide[0])
        index = rows.index(rows[max(candidates, key=lambda i: (shape.heading_merit(rows[i]), i))])
    has_units = index + 2 < len(rows) and (is_rule(head[index + 1][1]) or shape.is_units(rows[index + 1]))
    return Header(index, index + 1 + has_units)


def record_header(grid: RawTable, head: Sequence[Row], header: Header) -> None:
    """Note where the headings were, and what was passed over to reach the first row."""
    for index, (line, cells) in enumerate(head[: header.body]):
        if not "".join(cells).strip():
            grid.skip("empty rows", [line])
        elif header.index is None or index < header.index:
            grid.skip("titles", [line])
        elif index > header.index:
            grid.skip("units or a line under the headings", [line])
    grid.outcome = header.outcome
    found = "None: the columns are numbered"
    if header.index is not None:
        found = f"{grid.row_noun.capitalize()} {head[header.index][0]}"
    grid.facts.append(("Header row", found))


class _Shape:
    """What the body of the table looks like, column by column, judged from the later of its first rows."""

    def __init__(self, rows: list[list[str]]) -> None:
        filled = [row for row in rows if any(row)]
        widths = Counter(sum(map(bool, row)) for row in filled)
        self.width = max(widths, key=lambda width: (widths[width] * width, width), default=0)
        wide = [row for row in filled if self.is_wide(row)]
        body = wide[max(1, len(wide) // 4) :]
        self.numeric: set[int] = set()
        self.labels: dict[int, set[str]] = {}
        for column in range(min(max(map(len, body), default=0), _TELLING_COLUMNS)):
            cells = [row[column].lower() for row in body if column < len(row) and _holds_value(row[column])]
            if sum(map(_is_figure, cells)) * 2 > len(cells):
                self.numeric.add(column)
            elif cells and (len(set(cells)) * 2 <= len(cells) or all(means_yes(c) is not None for c in cells[:5])):
                self.labels[column] = set(cells)

    def is_wide(self, row: list[str]) -> bool:
        filled = sum(map(bool, row))
        if row and row[0].startswith("#") and len(row) < self.width:
            return False
        return filled * 2 >= self.width and (filled > 1 or (filled == 1 and (self.width == 1 or not row[0])))

    def is_data(self, row: list[str]) -> bool:
        fits = self._fits(row)
        return bool(fits) and all(fits.values()) and not _counts_columns(row) and not _is_metadata(row)

    def could_be_headings(self, row: list[str]) -> bool:
        fits = self._fits(row)
        telling = [fit for column, fit in fits.items() if column in self.numeric] or list(fits.values())
        return not telling or not all(telling) or _counts_columns(row) or any(map(self._names_role, row))

    def heading_merit(self, row: list[str]) -> tuple[bool, bool, int, int, bool]:
        names = {cell for cell in row if cell}
        text = {name for name in names if not _is_figure(name)}
        units = all(_UNIT.fullmatch(name) for name in names)
        fits = [fit for column, fit in self._fits(row).items() if row[column] not in ("0", "1")]
        like_data = any(fits) and sum(fits) * 2 >= len(fits)
        return not _is_metadata(row), not like_data, len(text), sum(map(is_role_name, names)), not units

    def is_units(self, row: list[str]) -> bool:
        if set(row) - {""} in ({"-"}, {"–"}):
            return True
        fits = self._fits(row)
        return bool(self.numeric & fits.keys()) and not any(fits.values()) and not any(map(_is_figure, row))

    def _names_role(self, cell: str) -> bool:
        return (
            means_yes(cell) is None and is_role_name(cell) and not any(cell.lower() in s for s in self.labels.values())
        )

    def _fits(self, row: list[str]) -> dict[int, bool]:
        """For each cell of which something is expected, whether it is like those below it."""
        cells = {column: cell.lower() for column, cell in enumerate(row) if _holds_value(cell)}
        numbers = {column: _is_figure(cells[column]) for column in self.numeric & cells.keys()}
        return numbers | {
            column: cells[column] in seen or (not numbers and means_yes(cells[column]) is not None and len(seen) < 2)
            for column, seen in self.labels.items()
            if column in cells
        }


def _are_types_and_flags(types: list[str], flags: list[str]) -> bool:
    """Orange writes each column's type, or its labels, under its name, and then what the column is for."""
    are_types = all(cell in _TYPES or " " in cell for cell in types if cell) and bool(types)
    are_flags = all(flag in _FLAGS or "=" in flag for cell in flags for flag in re.split(r"(?<!\\) ", cell) if flag)
    return are_types and are_flags and any(len(cell) > 1 for cell in (_TYPES | _FLAGS) & {*types, *flags})


def _holds_value(cell: str) -> bool:
    return bool(cell) and cell.lower() not in PLACEHOLDERS


def _is_figure(cell: str) -> bool:
    """A number, a date in digits or a vector of numbers."""
    return looks_numeric(cell) or re.fullmatch(r"(?i)[-+]?inf(inity)?|\[?-?\d[-+\d.,/: etz]*\]?", cell) is not None


def _is_metadata(row: list[str]) -> bool:
    return row[0].endswith(":")


def _counts_columns(row: list[str]) -> bool:
    """The headings that pandas gives to an array: 0, 1, 2, perhaps after an unnamed index."""
    names = row[1:] if not row[0] else row
    return len(row) > 2 and names == [str(number) for number in range(len(names))]
