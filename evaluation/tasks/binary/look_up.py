"""What the dashboard and the API say of one id. None of it reaches a report."""

import math
from typing import Any, NamedTuple

import pandas as pd

from ...roles.explanations import Explanations, explanations_in
from .analysis.look_up import FoundRow, look_up
from .view import BinaryView

_FIELDS = ("id", "line", "status", "score", "rank", "tied", "listed", "is_case")
_FIELDS_OF_THOSE_ALIKE = ("alike_rows", "alike_rate", "alike_low", "alike_high")


class GivenReason(NamedTuple):
    """One entry of the file's own explanation of a score."""

    name: str
    value: str | None = None
    strength: float | None = None


def rows_of(view: BinaryView, typed: str) -> list[FoundRow]:
    return view.memo.get("looked up", (view.card, typed), lambda: look_up(view.analysis, view.card, typed))


def is_listed(view: BinaryView, row: FoundRow) -> bool | None:
    """A row that was not judged is on the list if it reaches the cut-off, as a new one would be."""
    if row.order is None:
        return None
    threshold = view.counts.threshold(view.position) if row.status == "judged" else view.threshold
    if threshold is None or view.position == view.counts.levels:
        return threshold is not None
    return row.order <= threshold if view.card.lower_is_likelier else row.order >= threshold


def explanations(view: BinaryView) -> Explanations:
    return view.memo.get("explanations", None, lambda: explanations_in(view.predictions.table))


def cell(row: FoundRow, column: str) -> str | None:
    text: str | None = row.cells.column(column).text[row.place].as_py()
    return text


def _number(row: FoundRow, column: str) -> float | None:
    number = float(row.cells.column(column).rough_numbers()[row.place])
    return number if math.isfinite(number) else None


def reasons(view: BinaryView, row: FoundRow) -> list[GivenReason]:
    """Give the file's reason codes in its order, or else its contributions, largest first."""
    found, table = explanations(view), view.predictions.table
    slots: dict[str, dict[str, list[str]]] = {}
    for column, (slot, part) in found.reasons.items():
        slots.setdefault(slot, {}).setdefault(part, []).append(column)

    def own_value(feature: str, besides: str = "") -> str | None:
        column = table.get(feature)
        return cell(row, column) if column and column != besides else None

    coded = []
    for parts in slots.values():
        if name := ": ".join(filter(None, (cell(row, column) for column in parts["name"]))):
            value = cell(row, parts["value"][0]) if "value" in parts else own_value(name)
            coded.append(GivenReason(name, value, _number(row, parts["strength"][0]) if "strength" in parts else None))
    pushes = [
        GivenReason(feature, own_value(feature, column), strength)
        for column, feature in found.contributions.items()
        if (strength := _number(row, column))
    ]
    if not coded:
        return sorted(pushes, key=lambda each: -abs(each.strength or 0))
    strengths = {each.name: each.strength for each in pushes}
    return [each._replace(strength=strengths.get(each.name)) if each.strength is None else each for each in coded]


def as_frame(view: BinaryView, typed: str) -> pd.DataFrame:
    def record(row: FoundRow) -> list[Any]:
        line = int(row.cells.line_numbers([row.place])[0]) if view.card.rows.IS_FREE_TO_SCAN else None
        tied = row.tied if row.rank else None
        own = [row.id, line, row.status, row.score, row.rank, tied, is_listed(view, row), row.is_case]
        alike = [row.alike.rows, row.alike.rate, *(row.alike.range or (None, None))] if row.alike else [None] * 4
        return [*own, *alike, [each._asdict() for each in reasons(view, row)]]

    frame = pd.DataFrame(map(record, rows_of(view, typed)), columns=[*_FIELDS, *_FIELDS_OF_THOSE_ALIKE, "reasons"])
    whole = dict.fromkeys(("line", "rank", "tied", "alike_rows"), "Int64")
    return frame.astype(whole | {"listed": "boolean", "is_case": "boolean"})
