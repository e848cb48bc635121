"""Remove rows that are not data from the body of a sheet or text file: blanks, totals, notes, repeated headings."""

import re
from itertools import islice

import numpy as np
import pyarrow.compute as pc

from ...arrays import Bools, Ints
from ..cells import PLACEHOLDERS, Cells, as_text, is_text, matches, sampled, to_bools, trimmed
from ..lazy import LazyColumn, in_full
from ..numbers import looks_numeric
from .raw_table import RawTable

_PLAIN_TOTAL = re.compile(
    r"(?i)((grand |sub-?)?totals?|sum|gesamt|(gesamt|zwischen)?summe|gesamtergebnis|somme|total général|totale|totaal"
    r"|totalt|suma|razem|итого|合計|合计):?"
)
# These could as well be a rating or the name of a firm.
_POSSIBLE_TOTAL = re.compile(
    r"(?i)(average|mean|avg|median|count|overall|all|mittelwert|moyenne|promedio):?|(grand )?totals?\b.*|.* total"
)
_FOOT_ROWS = 12
_PLAIN_STARTS = (("0", ":"), ("A", "S"), ("T", "["), ("a", "s"), ("t", "{"))  # digits, and every letter but S


def remove_clutter(grid: RawTable, *, only_the_foot: bool = False) -> None:
    if not grid.columns:
        return
    found: dict[str, list[int]] = {}
    if not only_the_foot:
        blank = _blank_rows(grid.columns)
        found = {"empty rows": blank.tolist()} | _interruptions(grid, blank)
    found |= _foot(grid, found)
    for what, positions in found.items():
        grid.skip(what, grid.lines[positions].tolist())
    grid.drop([position for positions in found.values() for position in positions])


def starts_plainly(first_bytes: np.ndarray, heading: str) -> bool:
    """Whether every line starts as ids or scores do, which rules out clutter above the foot."""
    lowest, highest = chr(first_bytes.min()), chr(first_bytes.max())
    return any(low <= lowest and highest < high and not low <= heading < high for low, high in _PLAIN_STARTS)


def _blank_rows(columns: list[Cells]) -> Ints:
    blank = np.flatnonzero(_is_blank(columns[0]))
    for column in columns[1:]:
        if len(blank):
            blank = blank[_is_blank(column.take(blank))]
    return blank


def _is_blank(cells: Cells) -> Bools:
    return to_bools((trimmed(cells) if is_text(cells) else cells).is_null())


def _interruptions(grid: RawTable, blank: Ints) -> dict[str, list[int]]:
    """Headings repeated where files were joined end to end, drawn lines, and subtotals."""
    first = grid.columns[0]
    if not is_text(first):
        return {}
    starts = pc.or_(pc.equal(first, grid.headings[0]), pc.match_substring_regex(first, "^(\ufeff|[-=_:]{3}|(?i:sub))"))
    suspects = np.setdiff1d(np.flatnonzero(to_bools(starts)), blank)
    repeats = rules = np.ones(len(suspects), np.bool_)
    for heading, column in zip(grid.headings, grid.columns, strict=True):
        if not (repeats.any() or rules.any()):
            break
        text = trimmed(column.take(suspects)).fill_null("")
        repeats = repeats & to_bools(pc.equal(text, heading.strip()))
        rules = rules & matches(text, "([-=_:+]{3,})?")
    subtotals = matches(first.take(suspects), r"(?i:sub-? ?total\b.*)") if len(suspects) else rules
    kinds = {"repeated headings": repeats, "drawn lines": rules, "subtotals": subtotals & ~repeats}
    return {what: suspects[mask].tolist() for what, mask in kinds.items()}


def _foot(grid: RawTable, already: dict[str, list[int]]) -> dict[str, list[int]]:
    """Totals and notes under the table, from the bottom up to the last row of data."""
    removed = {position for positions in already.values() for position in positions}
    found: dict[str, list[int]] = {}
    upwards = (position for position in range(len(grid.lines) - 1, 0, -1) if position not in removed)
    for position in islice(upwards, _FOOT_ROWS):
        cells = [(as_text(_cell(column, position))[0].as_py() or "").strip() for column in grid.columns]
        if _is_total(grid, cells, position):
            found.setdefault("totals", []).append(position)
        elif _is_note(grid, cells, position, after_gap=position - 1 in removed):
            found.setdefault("notes", []).append(position)
        else:
            break
    return found


def _cell(column: Cells, position: int) -> Cells:
    return column.take([position]) if isinstance(column, LazyColumn) else column.slice(position, 1)


def _is_total(grid: RawTable, cells: list[str], position: int) -> bool:
    words = [c for c, cell in enumerate(cells) if cell and cell.lower() not in PLACEHOLDERS and not looks_numeric(cell)]
    if not words:
        return False
    label = cells[words[0]]
    if len(words) > 1 and (all(cells) or words[0] > 0 or not _PLAIN_TOTAL.fullmatch(label)):
        return False
    if _PLAIN_TOTAL.fullmatch(label):
        return _is_new(grid.columns[words[0]], label, position)
    if not _POSSIBLE_TOTAL.fullmatch(label) or not _is_new(grid.columns[words[0]], label, position):
        return False
    # Unlike a row of data, it has a gap, or a new value in a column of very few.
    return any(
        not cell or (len(sampled(column).unique()) <= 4 and _is_new(column, cell, position))
        for index, (column, cell) in enumerate(zip(grid.columns, cells, strict=True))
        if index != words[0] and grid.headings[index].strip()
    )


def _is_note(grid: RawTable, cells: list[str], position: int, after_gap: bool) -> bool:
    text = cells[0]
    if len(cells) == 1 or not text or any(cells[1:]):
        return False
    reads_like_one = text[0] in "#(*`\x1a" or " " in text or (after_gap and not text[-1].isdigit())
    return reads_like_one and _is_new(grid.columns[0], text, position)


def _is_new(column: Cells, cell: str, position: int) -> bool:
    """Whether no row above has it. The row just above may be another total."""
    return not pc.any(pc.equal(trimmed(in_full(column).slice(0, position - 1)), cell)).as_py()
