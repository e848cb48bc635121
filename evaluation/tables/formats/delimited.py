"""CSV and other text with separated cells."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

import numpy as np
import pyarrow.compute as pc

from ...errors import InputError
from ..layout import FileOptions
from ..limits import check_shape
from ..names import may_have_role
from ..people_names import trait_named
from ..phrases import counted, numbered
from .aligned import with_tabs
from .clutter import remove_clutter, starts_plainly
from .header import HEAD_ROWS, Header, Row, find_header, is_rule, record_header
from .parsing import Ragged, line_edges, parse_lazily, parse_slowly
from .raw_table import RawTable
from .separators import NAMES, chosen_separator, find_separator, split_rows
from .trec import RUN_HEADINGS, is_trec_run

_HEAD_BYTES = 1024**2
SMALL_BYTES = 4 * 1024**2  # up to here, cutting every column takes less time than choosing among them
_LINE_END = re.compile(rb"\r\n?|\n")


def read_delimited(data: bytes, options: FileOptions, mentions: Sequence[str] = ()) -> RawTable:
    """Read UTF-8 text with separated cells, finding its separator and headings."""
    text = data[:_HEAD_BYTES].decode(errors="ignore")
    declared = re.match(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)', text, re.IGNORECASE)
    text = text[declared.end() :] if declared else text
    is_run = not options.header_row and is_trec_run(text)
    if options.separator is not None:
        separator = chosen_separator(options.separator)
    elif is_run:
        separator = " "
    else:
        separator = chosen_separator(declared[1]) if declared else find_separator(text)
    shown = separator
    if (
        not is_run
        and not declared
        and (separator == " " or not options.separator)
        and (tabbed := with_tabs(data, text))
    ):
        data, text, separator, shown = tabbed, tabbed[:_HEAD_BYTES].decode(errors="ignore"), "\t", " "
    rows = split_rows(text, separator, first_line=2 if declared else 1)
    head = list(islice(rows, HEAD_ROWS + (options.header_row or 0)))
    check_shape(0, max((len(cells) for _, cells in head), default=0))
    header = find_header(head, 0 if is_run else options.header_row, "line")
    header_row = 0 if header.index is None else head[header.index][0]
    # With commas, a cell too many is more often a decimal comma than a row name, unless it is quoted as R does.
    may_have_row_names = separator != "," or '\n"' in text
    headings = _headings(head, header, may_have_row_names)
    grid = RawTable(headings, [], np.arange(0), FileOptions(None, header_row, shown), row_noun="line")
    if is_run and len(grid.headings) == len(RUN_HEADINGS):
        grid.headings = list(RUN_HEADINGS)
        grid.facts.append(("Column names", "Those of a TREC run"))
    grid.facts.append(("Separator", NAMES.get(shown, shown)))
    grid.skip("separator declaration", [1] if declared else [])
    record_header(grid, head, header)
    if header.body < len(head) and grid.headings:
        _read_body(grid, data, separator, head[header.body :], mentions, padded=f'{separator} "' in text)
    return grid


def _headings(head: list[Row], header: Header, may_have_row_names: bool) -> list[str]:
    body = [cells for _, cells in head[header.body :] if "".join(cells).strip()]
    widths = Counter(map(len, body))
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    if header.index is None:
        return [""] * width
    headings = list(head[header.index][1])
    if headings[0] == "#" and len(headings) == width + 1:  # NumPy writes its headings as a comment
        del headings[0]
    headings[0] = headings[0].removeprefix("# ")
    while len(headings) > width and not headings[-1].strip():
        headings.pop()
    regular = [cells for cells in body if len(cells) == width]
    is_weka = headings[-1].strip() == "distribution"  # one heading over a probability for each class
    if (
        is_weka
        or width <= len(headings)
        or not any(cell.strip() for cells in regular for cell in cells[len(headings) :])
    ):
        return headings + [""] * (width - len(headings))
    if (
        may_have_row_names
        and width == len(headings) + 1
        and len({cells[0] for cells in regular}) == len(regular) == len(body)
    ):
        return ["", *headings]  # R writes no heading over its row names
    return headings


def _may_be_judged(heading: str, cells: list[str], mentions: Sequence[str]) -> bool:
    """Whether a column is worth cutting at once. A wrong guess costs time and changes nothing."""
    is_chance = all(re.fullmatch(r"[01]?[.,]\d+(e-\d+)?|[01]?", cell) for cell in cells)
    is_named = any(heading.strip().lower() in text.lower() for text in mentions)
    return is_named or may_have_role(heading) or is_chance or len(set(cells)) <= 2 or bool(trait_named(heading))


def _read_body(
    grid: RawTable, data: bytes, separator: str, first_rows: list[Row], mentions: Sequence[str], padded: bool
) -> None:
    first_line, width = first_rows[0][0], len(grid.headings)
    start = 0 if first_line == 1 else next(islice(_LINE_END.finditer(data), first_line - 2, None)).end()
    edges = line_edges(data, start)
    line_count = len(edges) - 1
    check_shape(line_count, width)
    has_quotes = data.find(b'"', start) >= 0
    is_plain = starts_plainly(np.frombuffer(data, np.uint8)[edges[:-1]], grid.headings[0])
    wanted = [
        number
        for number, heading in enumerate(grid.headings)
        if len(data) <= SMALL_BYTES
        or (number == 0 and not is_plain)
        or _may_be_judged(heading, [cells[number] for _, cells in first_rows if len(cells) == width], mentions)
    ]
    cut = None if padded or separator == " " else parse_lazily(data, edges, separator, width, has_quotes, wanted or [0])
    grid.columns, ragged = cut or parse_slowly(data[start:].decode(), separator, width)
    grid.lines = np.arange(first_line, first_line + len(grid.columns[0]))
    spans_lines = len(grid.lines) != line_count
    if has_quotes:
        if spans_lines:
            breaks = sum(np.asarray(pc.count_substring_regex(column, r"\r\n?|\n")) for column in grid.columns)
            grid.lines += np.cumsum(breaks) - breaks
        _check_quotes(grid, data, separator, spans_lines)
    short = _sort_out_ragged(grid, ragged, separator)
    remove_clutter(grid, only_the_foot=is_plain and not spans_lines)
    if short:
        _report_short_rows(grid, np.intersect1d(short, grid.lines).tolist(), ends_line=data.endswith((b"\n", b"\r")))


def _sort_out_ragged(grid: RawTable, ragged: Ragged, separator: str) -> list[int]:
    """Drop comments, refuse a row with too many cells, and return the lines that have too few."""
    width = len(grid.headings)
    short, dropped = [], []
    for position, cells in ragged.items():
        line = int(grid.lines[position])
        if cells and (is_rule(cells) or re.match(r"#(?![\d/]|N/A)|```", cells[0])):
            grid.skip("drawn lines" if is_rule(cells) else "notes", [line])
            dropped.append(position)
        elif "".join(cells[width:]).strip():
            raise InputError(
                f"Line {line} has {len(cells)} cells, but the table has {counted(width, 'column')}.",
                f'If a value there holds the separator "{separator}", put it in quotation marks. '
                "Otherwise correct that line, or export the table again.",
            )
        elif len(cells) < width:
            short.append(line)
    grid.drop(dropped)
    return short


def _report_short_rows(grid: RawTable, short: list[int], ends_line: bool) -> None:
    if not short:
        return
    if short == [grid.lines[-1]] and not ends_line:
        cause = f"The file stops part-way through line {short[0]}, so it seems to have been cut off."
        raise InputError(cause, "Download or export it again. If nothing is missing, delete that line.")
    grid.cautions.append(
        f"There are fewer cells than columns on {numbered('line', short)}. The missing cells were taken to be the "
        "last ones, and read as blank. Check that no value there has slipped into the wrong column."
    )


def _check_quotes(grid: RawTable, data: bytes, separator: str, spans_lines: bool) -> None:
    """A quotation mark that is never closed swallows the rows after it, which parsers accept without a word."""
    mark = re.escape(separator)
    unclosed = []
    if spans_lines and len(grid.columns) > 1:
        row = rf"[\r\n][^\r\n{mark}]*(?:{mark}[^\r\n{mark}]*){{{min(len(grid.columns) - 1, 999)}}}"
        for column in grid.columns:
            # Prose can hold a line with as many separators as a row, but not figures hard against them.
            swallowed = pc.match_substring_regex(column, rf"{row}(?:[\r\n]|$)")
            swallowed = pc.and_(swallowed, pc.match_substring_regex(column, rf"\d{mark}\S|\S{mark}-?\d"))
            unclosed += grid.lines[np.asarray(swallowed)][:1].tolist()
    tail = data[-_HEAD_BYTES:].rstrip().decode(errors="ignore")
    last_line = tail[max(tail.rfind("\n"), tail.rfind("\r")) + 1 :]
    if last_line.count('"') % 2 and data.count(b'"') % 2 and re.search(rf'(^|{mark})"[^"]*$', last_line):
        unclosed.append(int(grid.lines[-1]))
    if unclosed:
        cause = f"A quotation mark on line {min(unclosed)} is not closed, so the file is damaged or was cut off."
        raise InputError(cause, "Correct that line, or export the table again.")
