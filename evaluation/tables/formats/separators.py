"""Which character separates the cells of a text file."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from ...errors import InputError
from ..numbers import looks_numeric
from .header import HEAD_ROWS, Row

NAMES = {"\t": "Tab", ";": "Semicolon", "|": "Vertical bar", ",": "Comma", " ": "Spaces"}
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_OTHER_MARK = re.compile(r'[\t;|,"]')
_SPELLED = {name.lower(): mark for mark, name in NAMES.items()} | {"\\t": "\t", "space": " ", "pipe": "|"}


def chosen_separator(spelling: str) -> str:
    separator = _SPELLED.get(spelling.lower(), spelling)
    if len(separator) != 1 or not separator.isascii() or separator in '"\r\n\0':
        cause = f'"{spelling}" cannot separate cells.'
        raise InputError(cause, "What separates them?", setting="separator", choices=(",", ";", "tab", "|", "space"))
    return separator


def split_rows(text: str, separator: str, first_line: int = 1) -> Iterator[Row]:
    lines = (line[0] for line in _LINE.finditer(text))
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = first_line
    try:
        for cells in reader:
            yield line, cells
            line = first_line + reader.line_num
    except csv.Error as error:
        cause = f"A cell that starts on line {line} is far too long, as happens when a quotation mark is never closed."
        raise InputError(cause, "Correct that line, or export the table again.") from error


def find_separator(head: str) -> str:
    if re.fullmatch(r"[^,;\t|\n]*[^\W\d][^,;\t|\n]*(\r?\n-?\d+(,\d+)?%?)+\s*", head):
        return ";"  # one heading over one column, whose commas are decimal marks
    merits = {separator: _merit(head, separator) for separator in NAMES if separator != " " and separator in head}
    best = max(merits, key=lambda separator: merits[separator], default=",")
    if merits.get(best, 0) < 0.8 and _is_spaced(head):
        return " "
    return best


def _first_rows(head: str, separator: str) -> list[list[str]]:
    return [cells for _, cells in islice(split_rows(head, separator), HEAD_ROWS) if "".join(cells).strip()]


def _merit(head: str, separator: str) -> float:
    """Higher when rows split into equal numbers of cells, and those cells hold no other separator."""
    try:
        rows = _first_rows(head, separator)
    except InputError:
        return 0.0  # quotes that pair up under the right separator need not under a wrong one
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0.0
    width, regular = widths.most_common(1)[0]
    cells = [cell.strip() for row in rows if len(row) == width for cell in row[:30]]
    clean = sum(not _OTHER_MARK.search(cell) or looks_numeric(cell) for cell in cells)
    share = regular / len(rows)
    return share + min(share, 0.5) * clean / len(cells)


def _is_spaced(head: str) -> bool:
    rows = _first_rows(head, " ")
    if not rows:
        return False
    width, regular = Counter(map(len, rows)).most_common(1)[0]
    return width > 1 and regular >= 0.7 * len(rows) and any(map(looks_numeric, rows[len(rows) // 2]))
