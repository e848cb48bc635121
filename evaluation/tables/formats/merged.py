"""Merged cells, of which a sheet keeps only the first."""

from collections.abc import Sequence
from typing import Any

from .header import HEAD_ROWS
from .sheet_xml import Merge


def unmerge(rows: list[list[Any]], merges: Sequence[Merge]) -> None:
    """Give each row of a merged cell its value. One that spans columns is a heading over several, or else a title."""
    inside = [merge for merge in merges if merge[0][0] < len(rows) and merge[0][1] < len(rows[0])]
    across = [(top, left, right) for (top, left), (bottom, right) in inside if top == bottom < HEAD_ROWS]
    for top in sorted({top for top, _, _ in across if top + 1 < len(rows)}):
        _join_headings(rows[top], rows[top + 1], [(left, right) for row, left, right in across if row == top])
    for (top, left), (bottom, right) in inside:
        for row in rows[top + 1 : bottom + 1] if left == right else ():
            if any(cell != "" for cell in row):
                row[left] = rows[top][left]


def _join_headings(upper: list[Any], lower: list[Any], spans: list[tuple[int, int]]) -> None:
    """Name the columns by both rows, where the lower leaves some unnamed or alike, as under pandas' two levels."""
    over = list(upper)
    for left, right in spans:
        over[left : right + 1] = [upper[left]] * len(over[left : right + 1])
    names = [name for name, group in zip(lower, over, strict=True) if group != ""]
    is_title = sum(cell != "" for cell in upper) < 2
    is_data = not all(isinstance(cell, str) for cell in upper) or any(
        cell == "" for left, right in spans for cell in lower[left : right + 1]
    )
    if is_title or is_data or not all(isinstance(name, str) or name in (0, 1) for name in names):
        return
    if "" in names or len(set(names)) < len(names):
        spelled = (f"{name:g}" if isinstance(name, float) else name for name in lower)
        lower[:] = [f"{group} {name}".strip() for group, name in zip(over, spelled, strict=True)]
