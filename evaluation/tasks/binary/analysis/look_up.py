"""One id's rows: where each stands in the ranking, and how rows scored like it turned out."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ....arrays import Floats
from ....data import Predictions, UsableRows
from ....data.array_rows import source_of, unjudged_source
from ....data.row_source import RowSource
from ....errors import InputError
from ....roles.groups import id_columns
from ....stats.confusion import Confusion
from ....stats.counts import Counts
from ....stats.ranges import Range, rate_range
from ....tables import Table, typed_ids
from ....tables.cells import matches
from ..scorecard import Scorecard
from .expected_worth import worth_of_rows
from .results import Analysis

MOST_FOUND = 1_000  # rows of one id
_MOST_FETCHED = 10_000
_FEWEST_ALIKE = 50

RowStatus = Literal["judged", "pending", "training", "left_out"]


@dataclass(frozen=True)
class ScoredAlike:
    """The rows nearest to one score, on both sides of it."""

    rows: int
    scores: tuple[float, float]
    rate: float
    range: Range | None


@dataclass(frozen=True, eq=False)
class FoundRow:
    id: str
    status: RowStatus
    cells: Table
    place: int  # in `cells`
    score: float | None = None
    order: float | None = None  # what the list is ranked by: the score, or the expected worth
    is_case: bool | None = None
    rank: int | None = None  # as in the action list
    tied: int = 0  # judged rows of that rank
    alike: ScoredAlike | None = None
    why_left_out: str = ""


def id_column(predictions: Predictions) -> str | None:
    """Find the column in which to look for an id, unless the user said that there is none."""
    roles = predictions.roles
    if getattr(predictions.table, "cases", None):
        return None  # a line is a band of rows
    if found := roles.id or next(iter(predictions.key), None):
        return found
    return None if roles.id == "" else next(iter(id_columns(predictions.table)), roles.cluster or None)


def scored_alike(card: Scorecard, score: float) -> ScoredAlike:
    """Take more rows from a longer file, but never so many that they are much less alike. A tie stays whole."""
    counts = card.counts
    rows = counts.cases.rows + counts.others.rows
    wanted = min(max(2 * math.sqrt(counts.row_count), _FEWEST_ALIKE), counts.row_count / 4)
    before, through = _around(counts, score)
    centre = min(max((rows[before] + rows[through]) / 2, wanted / 2), counts.row_count - wanted / 2)
    start, end = before, through
    if rows[through] - rows[before] < wanted:
        start, end = (_nearest(rows, centre + side * wanted / 2) for side in (-1, 1))
        start = min(start, before, counts.levels - 1)
        end = max(end, through, start + 1)
    found, wrong = (float(each.weight[end] - each.weight[start]) for each in (counts.cases, counts.others))
    cells = Confusion(found, wrong, counts.cases.total - found, counts.others.total - wrong)
    squares = counts.squared_weights(end, start)
    bounds = rate_range(cells, squares, ["found"], ["false_alarms"], base_rate_known=card.knows_base_rate)
    low, high = sorted(counts.scores[[start, end - 1]].tolist())
    return ScoredAlike(int(rows[end] - rows[start]), (low, high), found / (found + wrong), bounds)


def _nearest(rising: Floats, wanted: float) -> int:
    after = min(int(np.searchsorted(rising, wanted)), len(rising) - 1)
    return after - 1 if after and wanted - rising[after - 1] < rising[after] - wanted else after


def _around(counts: Counts, score: float) -> tuple[int, int]:
    """The list of the rows that are likelier, and that of those that are at least as likely."""
    through = counts.position_of(score)
    is_among = through and (counts.scores[through - 1] - score) * (1 if counts.lower_is_likelier else -1) >= 0
    return through - bool(is_among), through


def look_up(analysis: Analysis, card: Scorecard, typed: str) -> list[FoundRow]:
    """Find the rows whose id is most like `typed`, likeliest first. Raises InputError if the file has no ids."""
    column = id_column(analysis.predictions)
    if column is None:
        raise InputError("No column of this file holds ids.", "Choose the one that names each row.", setting="id")
    pattern = typed_ids.pattern_for(typed[:200])
    found = [*_scored_rows(analysis, card, column, pattern)] if pattern else []
    found += _rows_left_out(analysis.predictions.table, card, column, pattern, found) if pattern else []
    found = [
        row for row, is_it in zip(found, typed_ids.closest(typed, [each.id for each in found]), strict=True) if is_it
    ]
    way = 1 if card.lower_is_likelier else -1
    found.sort(key=lambda row: (row.order is None, way * (row.order or 0)))
    found = found[:MOST_FOUND]
    orders = tuple({row.order for row in found if row.order is not None})
    # An engine may have pooled a row with its neighbours.
    counts = card.counts if card.rows.IS_FREE_TO_SCAN or not orders else _exact_at(card.rows, orders)
    rows = counts.cases.rows + counts.others.rows

    def placed(row: FoundRow) -> FoundRow:
        if row.score is None or row.status == "training":
            return row
        row = replace(row, alike=scored_alike(card.as_scored, row.score))
        if row.order is None or not card.has_scores:
            return row
        before, through = _around(counts, row.order)
        return replace(row, rank=int(rows[before]) + 1, tied=int(rows[through] - rows[before]))

    return list(map(placed, found))


def _exact_at(rows: RowSource, scores: tuple[float, ...]) -> Counts:
    return replace(rows, exact_at=(*rows.exact_at, *scores)).by_score.counts


def _ids(cells: Table, column: str) -> list[str]:
    return list(cells.column(column).text.to_pylist())


def _scored_rows(analysis: Analysis, card: Scorecard, column: str, pattern: str) -> Iterator[FoundRow]:
    table, scored, money = analysis.predictions.table, card.as_scored, analysis.settings.money
    sources: dict[RowStatus, RowSource | None] = {
        "judged": scored.rows,
        "pending": unjudged_source(table, card.model),
        "training": card.model.training and source_of(table, card.model.training),
    }
    for status, rows in sources.items():
        if rows is None:
            continue
        worth = None
        if card is not scored and money and status != "training":
            with suppress(InputError):  # some rows that are not judged have no amount
                worth = worth_of_rows(rows, scored, money)
        found = rows.matching(column, pattern, _MOST_FETCHED, worth)
        orders = found.scores if card is scored and status != "training" else found.values
        for place, id_ in enumerate(_ids(found.cells, column)):
            order = None if orders is None else float(orders[place])
            is_case = None if status == "pending" else bool(found.is_case[place])
            yield FoundRow(id_, status, found.cells, place, float(found.scores[place]), order, is_case)


def _rows_left_out(table: Table, card: Scorecard, column: str, pattern: str, found: list[FoundRow]) -> list[FoundRow]:
    """An engine only counts those. A row that lacks only its outcome has been found already."""
    lines = [row.cells.line_numbers([row.place])[0] for row in found if row.status == "pending"]
    left_out = [(each.positions, each.reason) for each in card.model.left_out if each.positions is not None]
    if isinstance(judged := card.model.judged, UsableRows) and judged.weights is not None:
        left_out.append((judged.positions[judged.weights == 0], "its weight is 0"))
    rows: list[FoundRow] = []
    for positions, why in left_out:
        at = positions[~np.isin(table.line_numbers(positions), lines)]
        at = at[matches(table.column(column).text.take(at), f"(?i:{pattern})")][:_MOST_FETCHED]
        cells = table.part(at, table.columns)
        rows += [FoundRow(each, "left_out", cells, n, why_left_out=why) for n, each in enumerate(_ids(cells, column))]
    return rows
