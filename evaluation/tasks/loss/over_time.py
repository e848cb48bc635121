"""A model that is judged by a loss, period by period."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from ...arrays import Floats, Ints
from ...data import Predictions, UsableRows
from ...data.array_rows import ArrayColumns, ArrayRows, members_of
from ...data.screening import drawn
from ...stats.counts import count
from ...stats.decision import Contest
from ...stats.decline import find_declines
from ...stats.loss_changes import LossTotals, change_in_loss
from ...stats.score_bands import BandTotals, frozen_edges
from ...stats.track import Period, track_of
from ...text import numbers
from ...text.numbers import NumberFormat, capital
from ...text.vocabulary import Vocabulary
from ..base.tracker import Gauge, GaugeReading, History, Tracker
from .scorecard import LossScorecard

_SAYS = {
    "regression": "it missed by {} on average",
    "multiclass": "{} of its answers were wrong",
    "ranking": "it fell {} short of the ideal",
}


@dataclass(frozen=True, eq=False, kw_only=True)
class LossHistory(History):
    codes: Ints  # each unit's period
    totals: Mapping[str, Mapping[int, LossTotals]]  # by the key of their gauge
    units: Mapping[int, float]  # with an outcome or without
    is_a_count: bool  # whether every loss is 0 or 1

    @property
    def members(self) -> dict[str, Ints]:
        """The units of each complete period."""
        return {str(code): own for code, own in members_of(self.codes).items() if code in self.track.complete}


def history_of(
    predictions: Predictions, card: LossScorecard, costs: Floats | None, without: Floats, sizes: Floats | None
) -> LossHistory | None:
    """Total the periods, if there are several. They are judged on the `costs`, if any. `without` is for no model."""
    model, table = card.model, predictions.table
    if (timeline := model.timeline) is None or len(calendar := timeline.calendar) < 2:
        return None
    codes = timeline.periods_in(ArrayColumns(table, card.positions))
    days, cells = table.column(timeline.column).days
    on_day = np.unique(days, return_inverse=True)[1][cells[card.positions]]
    losses = {"loss": card.plain_loss} | ({} if costs is None else {"cost": costs})
    totals = {key: LossTotals.by_period(codes, on_day, each, card.sampling, sizes) for key, each in losses.items()}
    sources = [_unlabelled(predictions, rows) for rows in (model.judged, model.pending) if rows is not None]
    sample = model.judged.predicted[drawn(model.judged.predicted)]
    edges = frozen_edges(count(np.zeros(len(sample), np.bool_), sample))
    rows, units, scored = dict[int, int](), dict[int, float](), dict[int, BandTotals]()
    for source in sources:
        periods, queries = timeline.periods_in(source.columns), source.selected.with_weight().queries
        for code, counts in source.counts_by(periods).items():
            if code < len(calendar):
                bands = BandTotals.of(counts, edges)
                rows[code] = rows.get(code, 0) + counts.row_count
                scored[code] = scored[code] + bands if code in scored else bands
                if queries is None:
                    units[code] = rows[code]
                elif code not in totals["loss"] or source is sources[0]:
                    units[code] = len(np.unique(queries[periods == code]))
    if len(rows) < 2:
        return None
    judged_on = totals["loss" if costs is None else "cost"]
    complete = {code: each for code, each in judged_on.items() if code < len(calendar) and not calendar.waiting[code]}
    room = math.inf if sizes is not None else max(card.lead(losses.get("cost", card.plain_loss), without).value, 0.0)
    declines = find_declines(complete, partial(change_in_loss, room=room))
    track = track_of(calendar, rows, scored, {code for code, each in complete.items() if each.can_be_judged}, declines)
    is_a_count = sizes is None and card.rows.queries is None
    return LossHistory(
        predictions=predictions,
        timeline=timeline,
        track=track,
        codes=codes,
        totals=totals,
        units=units,
        is_a_count=is_a_count,
    )


def _unlabelled(predictions: Predictions, rows: UsableRows) -> ArrayRows:
    """The rows as a source of predictions alone. Those of one query are not independent."""
    clusters = rows.queries if rows.clusters is None else rows.clusters
    bare = replace(
        rows, actual=np.zeros(len(rows.positions), np.bool_), chances=None, confidence=None, clusters=clusters
    )
    return ArrayRows(bare, table=predictions.table)


def gauges_of(task: str, words: Vocabulary, loss: str, spell: NumberFormat, has_costs: bool) -> list[Gauge]:
    gauges = [
        Gauge("workload", capital(words.all_rows), numbers.count, "there were {}", is_total=True),
        Gauge("loss", loss, spell, _SAYS[task]),
        Gauge("cost", f"Cost for each {words.row}", words.price, f"its mistakes cost {{}} for each {words.row}"),
    ]
    return gauges[: 2 + has_costs]


class LossTracker(Tracker):
    history: LossHistory

    def __init__(
        self, history: LossHistory, shown: Collection[int] | None, gauges: Sequence[Gauge], judge: Callable[[], Contest]
    ) -> None:
        super().__init__(history, shown)
        self._gauges, self._judge = gauges, judge

    @property
    def gauges(self) -> Sequence[Gauge]:
        return self._gauges

    def _read(self, codes: Sequence[int]) -> Mapping[str, GaugeReading]:
        found = {"workload": GaugeReading(sum(self.history.units[code] for code in codes) / len(codes))}
        for gauge in self.gauges[1:]:
            totals = self.history.totals[gauge.key]
            if parts := [totals[code] for code in codes if code in totals]:
                both, is_a_count = sum(parts[1:], parts[0]), self.history.is_a_count and gauge.key == "loss"
                found[gauge.key] = GaugeReading(both.mean, both.range(is_a_count) if len(codes) == 1 else None)
        return found

    def recent_contest(self) -> Contest:
        return self._judge()

    def own_fields(self, period: Period) -> dict[str, Any]:
        return {}
