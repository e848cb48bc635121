"""Cells under their headings: what each format's reader produces, and how that becomes a table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa

from ...arrays import Ints
from ...errors import InputError
from ...findings import Finding
from ..cells import Cells, filled_count, is_text, sampled, trimmed
from ..dates import date_orders_shown
from ..layout import Fact, FileLayout, FileOptions
from ..lazy import filtered, in_full
from ..limits import check_shape
from ..names import ROW_NAME
from ..numbers import NumberStyle, decimal_marks_shown
from ..phrases import listed, numbered
from ..table import Table
from .text import about_encoding

_STYLE_CELLS = 4_000  # looked at, over all columns, to find how the file writes numbers and dates


@dataclass(eq=False)
class RawTable:
    headings: list[str]
    columns: list[Cells]
    lines: Ints
    settled: FileOptions = field(default_factory=FileOptions)
    facts: list[Fact] = field(default_factory=list)
    skipped: dict[str, list[int]] = field(default_factory=dict)  # line numbers, by what they held
    cautions: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)  # those with a code of their own
    sheets: tuple[str, ...] = ()
    row_noun: str = "row"
    accented: tuple[str, ...] = ()
    outcome: str | None = None

    def in_format(self, name: str) -> "RawTable":
        return replace(self, facts=[("Format", name), *self.facts])

    def skip(self, what: str, lines: Sequence[int]) -> None:
        if lines:
            self.skipped.setdefault(what, []).extend(lines)

    def drop(self, positions: Sequence[int]) -> None:
        if not positions:
            return
        keep = np.ones(len(self.lines), np.bool_)
        keep[list(positions)] = False
        self.lines = self.lines[keep]
        self.columns = filtered(self.columns, keep)


def to_table(grid: RawTable, name: str, options: FileOptions) -> Table:
    check_shape(len(grid.lines), len(grid.columns))
    if not len(grid.lines) or not grid.columns:
        headings = [heading for heading in grid.headings if heading.strip()]
        found = f", only the headings {listed(headings)}" if headings else ""
        raise InputError(f"The table has no rows{found}.", "Export it again with its rows.")
    cells, naming_facts = _named(grid)
    seen = _text_sample(list(cells.values()))
    marks = decimal_marks_shown(seen)
    decimal = options.decimal or _sole(marks)
    date_order = options.date_order or _sole(date_orders_shown(seen))
    facts = [*grid.facts, *naming_facts]
    if decimal or marks:
        styles = {".": "Decimal point, as in 1,234.5", ",": "Decimal comma, as in 1.234,5"}
        facts.append(("Number style", styles.get(decimal or "", "Both decimal points and decimal commas")))
    if date_order:
        facts.append(("Dates", date_order.replace("-", " ").capitalize()))
    facts += [(f"Skipped: {what}", numbered(grid.row_noun, at).capitalize()) for what, at in grid.skipped.items()]
    settled = replace(grid.settled, decimal=decimal, date_order=date_order)
    findings = [Finding("untidy_file", "warning", caution) for caution in grid.cautions] + grid.findings
    if grid.accented and not options.encoding:
        findings.append(about_encoding(str(settled.encoding), grid.accented))
    layout = FileLayout(settled, grid.sheets, tuple(facts), grid.row_noun, tuple(findings), grid.accented, grid.outcome)
    style = NumberStyle(decimal, point_is_usual=settled.separator not in (";", "\t"))
    return Table(name, cells, grid.lines, layout, dict.fromkeys(cells, style))


def _named(grid: RawTable) -> tuple[dict[str, Cells], list[Fact]]:
    """Give each column a name of its own, and drop those with neither a heading nor a value."""
    headings = [re.sub(r"[\s\ufeff\u200b]+", " ", heading).strip() for heading in grid.headings]
    cells: dict[str, Cells] = {}
    empty, repeated = [], []
    for number, (heading, column) in enumerate(zip(headings, grid.columns, strict=True), start=1):
        if not heading and not filled_count(trimmed(sampled(column))) and not filled_count(trimmed(in_full(column))):
            empty.append(number)
            continue
        name = heading or (ROW_NAME if not cells and any(headings) else f"column {number}")
        stem, copy = name, 1
        while name in cells or (name != heading and name in headings):
            copy += 1
            name = f"{stem} ({copy})"
        if heading and name != heading:
            repeated.append(name)
        cells[name] = column
    facts = [("Skipped: empty columns", numbered("column", empty).capitalize())] if empty else []
    if repeated:
        facts.append(("Repeated headings", f"Renamed {listed(repeated)}"))
    return cells, facts


def _text_sample(columns: list[Cells]) -> Cells:
    size = max(20, _STYLE_CELLS // max(1, len(columns)))
    parts = [trimmed(sampled(column, size)).cast(pa.string()) for column in columns if is_text(column)]
    chunks = [chunk for part in parts for chunk in getattr(part, "chunks", [part])]
    return pa.chunked_array(chunks, pa.string()).combine_chunks().drop_null()


def _sole(found: set[str]) -> str | None:
    return next(iter(found)) if len(found) == 1 else None
