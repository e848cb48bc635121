"""Split the body of a text file into columns of text, one row for each record, blank ones included."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from ...arrays import Ints
from ...threads import side_by_side
from ..cells import Cells
from ..lazy import LazyColumn, LazyLines
from ..limits import check_rows_so_far
from .separators import split_rows

Ragged = dict[int, list[str]]  # by position, the cells of each row that has too few or too many

_BLOCK_BYTES = 1024**2


def line_edges(data: bytes, start: int) -> Ints:
    """Where each line from `start` on begins, and then where the last one ends."""
    codes, ending = np.frombuffer(data, np.uint8), ord("\n" if data.find(b"\n", start) >= 0 else "\r")
    counts: list[int] = []

    def ends_from(first: int) -> Ints:
        found = np.flatnonzero(codes[first : first + _BLOCK_BYTES] == ending) + (first + 1)
        counts.append(len(found))
        check_rows_so_far(sum(counts))  # the edges of short lines take more room than the file
        return found

    ends = side_by_side(ends_from, range(start, len(codes) - 1, _BLOCK_BYTES))
    edges: Ints = np.concatenate(([start], *ends, [len(data)]))
    return edges[:-1] if edges[-2] == edges[-1] else edges


def parse_lazily(
    data: bytes, edges: Ints, separator: str, width: int, has_quotes: bool, wanted: list[int]
) -> tuple[list[Cells], Ragged] | None:
    """Parse the `wanted` columns now and the rest on demand, provided that each row has a line to itself."""

    def cut(text: Any, numbers: Sequence[int]) -> list[Cells]:
        parsed = parse_quickly(text, separator, width, has_quotes, numbers)
        assert parsed is not None  # Arrow has read these lines before
        return parsed[0]

    body = pa.py_buffer(data).slice(int(edges[0]))
    parsed = parse_quickly(body, separator, width, has_quotes, wanted)
    pa.default_memory_pool().release_unused()  # Arrow's working space can be as large as the file
    if parsed is None or len(wanted) == width:
        return parsed
    ready, ragged = dict(zip(wanted, parsed[0], strict=True)), parsed[1]
    # A line break in a cell makes a row too few, which a bare carriage return could make up for.
    if len(parsed[0][0]) != len(edges) - 1 or (has_quotes and b"\r" in data and re.search(rb"\r(?!\n)", data)):
        return cut(body, range(width)), ragged
    lines = LazyLines(data, edges, cut, width, ready)
    return [ready[number] if number in ready else LazyColumn(lines, number) for number in range(width)], ragged


def parse_quickly(
    text: Any, separator: str, width: int, has_quotes: bool, wanted: Sequence[int]
) -> tuple[list[Cells], Ragged] | None:
    """Parse the `wanted` columns of an Arrow buffer of `text`. None if Arrow cannot cope."""
    names = [str(number) for number in range(width)]
    as_text = arrow_csv.ConvertOptions(
        include_columns=[names[number] for number in wanted],
        column_types=dict.fromkeys(names, pa.string()),
        check_utf8=False,
    )
    rejected: dict[int, str] = {}
    block_bytes = max(_BLOCK_BYTES, 4_096 * width)  # each block makes an array for each column

    def set_aside(row: Any) -> str:
        rejected[row.number - 1] = row.text
        return "skip"

    # Arrow numbers the rows that it rejects only when it reads in one thread.
    for handler in (None, set_aside):
        try:
            table = arrow_csv.read_csv(
                pa.BufferReader(text),
                arrow_csv.ReadOptions(column_names=names, block_size=block_bytes, use_threads=handler is None),
                arrow_csv.ParseOptions(
                    delimiter=separator,
                    newlines_in_values=has_quotes,
                    ignore_empty_lines=False,
                    invalid_row_handler=handler,
                ),
                as_text,
            )
        except pa.ArrowInvalid:
            continue
        ragged = {position: next(split_rows(line + "\n", separator))[1] for position, line in rejected.items()}
        return _with_ragged(table.columns, ragged, wanted), ragged
    return None


def parse_slowly(text: str, separator: str, width: int) -> tuple[list[Cells], Ragged]:
    """Parse what Arrow cannot: runs of spaces as one separator, and spaces before an opening quotation mark."""
    rows = [cells for _, cells in split_rows(text, separator)]
    ragged = {position: cells for position, cells in enumerate(rows) if len(cells) != width}
    return _columns(rows, range(width)), ragged


def _columns(rows: list[list[str]], wanted: Sequence[int]) -> list[Cells]:
    return [
        pa.chunked_array([[cells[column] if column < len(cells) else "" for cells in rows]], pa.string())
        for column in wanted
    ]


def _with_ragged(columns: list[Cells], ragged: Ragged, wanted: Sequence[int]) -> list[Cells]:
    """Put the rejected rows back in their places, padded or cut to the width of the table."""
    if not ragged:
        return columns
    extras = _columns(list(ragged.values()), wanted)
    joined = [pa.chunked_array([*a.chunks, *b.chunks], pa.string()) for a, b in zip(columns, extras, strict=True)]
    if min(ragged) == len(columns[0]):
        return joined
    is_ragged = np.zeros(len(joined[0]), np.bool_)
    is_ragged[list(ragged)] = True
    order = np.where(is_ragged, len(columns[0]) + np.cumsum(is_ragged), np.cumsum(~is_ragged)) - 1
    return [column.take(order) for column in joined]
