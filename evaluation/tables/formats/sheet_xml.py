"""What calamine does not tell of a sheet: hidden rows, formulas with no result, and OpenDocument's merged cells."""

import io
import re
import zipfile
from dataclasses import dataclass, field
from xml.etree import ElementTree

import numpy as np

Place = tuple[int, int]  # a row and a column, from 0
Merge = tuple[Place, Place]  # the first cell and the last

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
_HIDDEN_ROW = re.compile(rb'[<:]row (?=[^>]*\bhidden="(?:1|true)")[^>]*?\br="(\d+)"')
_FILLED = re.compile(rb'[<:]c [^<>]*?\br="([A-Z]{1,3})(\d{1,7})"[^<>]*(?<!/)>\s*<(?!/)')
# A cell's attributes, and the result that was saved after its formula.
_FORMULA = re.compile(rb"[<:]c ([^<>]*)>\s*<(?:\w+:)?f\b[^<>]*>(?:[^<]*</(?:\w+:)?f>)?\s*(?:<(?:\w+:)?v>([^<]*))?")


@dataclass(frozen=True)
class SheetMarks:
    hidden: list[range] = field(default_factory=list)  # rows
    uncalculated: list[Place] = field(default_factory=list)
    merges: list[Merge] = field(default_factory=list)


def is_open_document(data: bytes) -> bool:
    return data.startswith(b"PK") and "content.xml" in zipfile.ZipFile(io.BytesIO(data)).namelist()


def marks_of(data: bytes, sheet: str) -> SheetMarks:
    """Excel's binary formats have none that can be read here."""
    if not data.startswith(b"PK"):
        return SheetMarks()
    archive = zipfile.ZipFile(io.BytesIO(data))
    if is_open_document(data):
        return _of_open_document(archive.read("content.xml"), sheet)
    return _of_excel(archive, sheet) if "xl/workbook.xml" in archive.namelist() else SheetMarks()


def furthest_cell(data: bytes, sheet: str) -> str | None:
    """Name the filled cell that lies furthest out from the rest, such as "XFD9", if the format tells."""
    if not data.startswith(b"PK") or "xl/workbook.xml" not in (archive := zipfile.ZipFile(io.BytesIO(data))).namelist():
        return None
    cells = _FILLED.findall(_excel_parts(archive, sheet)[1])
    if not cells:
        return None
    places = np.array([(_column_number(letters) + 1, int(row)) for letters, row in cells])
    return b"".join(cells[int((places / np.median(places, axis=0)).prod(axis=1).argmax())]).decode()


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * int(26**power) for power, letter in enumerate(reversed(letters))) - 1


def _excel_parts(archive: zipfile.ZipFile, sheet: str) -> tuple[ElementTree.Element, bytes]:
    """The workbook's own part, and the XML of one sheet."""
    book, links = (
        ElementTree.fromstring(archive.read(f"xl/{part}")) for part in ("workbook.xml", "_rels/workbook.xml.rels")
    )
    ids = [
        id
        for each in book.iterfind("*/{*}sheet")
        if each.get("name") == sheet
        for key, id in each.items()
        if key.endswith("}id")
    ]
    targets = [re.sub(r"^/?(xl/)?", "xl/", each.get("Target", "")).lower() for each in links if each.get("Id") in ids]
    return book, b"".join(archive.read(part) for part in archive.namelist() if part.lower() in targets)


def _of_excel(archive: zipfile.ZipFile, sheet: str) -> SheetMarks:
    book, xml = _excel_parts(archive, sheet)
    hidden = (
        [range(int(row) - 1, int(row)) for row in _HIDDEN_ROW.findall(xml)] if re.search(rb'hidden="[1t]', xml) else []
    )
    is_stale = any(each.get("fullCalcOnLoad") in ("1", "true") for each in book)
    return SheetMarks(hidden, _without_results(xml, is_stale) if re.search(rb"[<:]f[ >/]", xml) else [])


def _without_results(xml: bytes, is_stale: bool) -> list[Place]:
    """XlsxWriter saves 0 for every formula, and asks whoever opens the workbook to calculate them."""
    columns: dict[bytes, dict[int, bytes]] = {}
    for attributes, result in _FORMULA.findall(xml):
        place = re.search(rb'\br="([A-Z]{1,3})(\d{1,7})"', attributes)
        if place:
            is_text = b't="str"' in attributes  # whose result may be ""
            columns.setdefault(place[1], {})[int(place[2]) - 1] = result or b"text" * is_text
    found = []
    for letters, results in columns.items():
        column = _column_number(letters)
        has_none = is_stale and set(results.values()) <= {b"0", b""}
        found += [(row, column) for row, result in results.items() if has_none or not result]
    return found


def _of_open_document(xml: bytes, sheet: str) -> SheetMarks:
    marks, row, is_ours = SheetMarks(), 0, False
    if not re.search(rb'-spanned=|:visibility="[fc]|:formula=', xml):
        return marks
    for event, element in ElementTree.iterparse(io.BytesIO(xml), ("start", "end")):
        if (event, element.tag) == ("start", f"{_TABLE}table"):
            row, is_ours = 0, element.get(f"{_TABLE}name") == sheet
        elif (event, element.tag) == ("end", f"{_TABLE}table-row"):
            rows = range(row, row := row + _count(element, "rows-repeated"))
            if is_ours:
                _mark_row(marks, element, rows)
            element.clear()
    return marks


def _mark_row(marks: SheetMarks, element: ElementTree.Element, rows: range) -> None:
    if element.get(f"{_TABLE}visibility", "visible") != "visible":
        marks.hidden.append(rows)
    column = 0
    for cell in element:
        last = rows.start + _count(cell, "rows-spanned") - 1, column + _count(cell, "columns-spanned") - 1
        if last != (rows.start, column):
            marks.merges.append(((rows.start, column), last))
        if cell.get(f"{_TABLE}formula") and cell.get(_VALUE_TYPE) is None and not len(cell):
            marks.uncalculated.append((rows.start, column))
        column += _count(cell, "columns-repeated")


def _count(element: ElementTree.Element, what: str) -> int:
    number = element.get(f"{_TABLE}number-{what}", "")
    return int(number) if number.isdecimal() else 1
