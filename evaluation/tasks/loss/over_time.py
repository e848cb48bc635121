"""A model that is judged by a loss, period by period."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ...arrays import Floats, Ints
from ...data import Predictions
from ...data.array_rows import ArrayColumns, members_of
from ...data.screening import drawn
from ...stats.counts import count
from ...stats.decision import Contest
from ...stats.decline import find_declines
from ...stats.loss_changes import LossTotals, change_in_loss
from ...stats.score_bands import frozen_edges
from ...stats.track import Period, add_up, track_of
from ...text import numbers
from ...text.numbers import NumberFormat, capital
from ...text.vocabulary import Vocabulary
from ..base.tracker import Gauge, GaugeReading, History, Tracker
from .approving import LossReference, days_of, predictions_alone, room_to_grow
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
    predictions: Predictions,
    card: LossScorecard,
    costs: Floats | None,
    without: Floats,
    sizes: Floats | None,
    approved: LossReference | None = None,
) -> LossHistory | None:
    """Total the periods, if there are several. They are judged on the `costs`, if any. `without` is for no model."""
    model = card.model
    if (timeline := model.timeline) is None or len(calendar := timeline.calendar) < 2:
        return None
    codes, on_day = timeline.periods_in(ArrayColumns(predictions.table, card.positions)), days_of(predictions, card)
    losses = {"loss": card.plain_loss} | ({} if costs is None else {"cost": costs})
    totals = {key: LossTotals.by_period(codes, on_day, each, card.sampling, sizes) for key, each in losses.items()}
    classes = approved.classes if approved else None
    sources = [
        predictions_alone(predictions, each, classes) for each in (model.judged, model.pending) if each is not None
    ]
    periods = [timeline.periods_in(source.columns) for source in sources]
    sample = model.judged.predicted[drawn(model.judged.predicted)]
    edges = approved.bands.edges if approved else frozen_edges(count(np.zeros(len(sample), np.bool_), sample))
    rows, scored = add_up(
        calendar, edges, *(source.counts_by(own) for source, own in zip(sources, periods, strict=True))
    )
    if len(rows) < 2:
        return None
    units: dict[int, float] = dict(rows)
    for source, own in zip(sources[::-1], periods[::-1], strict=True):  # where a period has both, the judged ones stand
        if (queries := source.selected.with_weight().queries) is not None:
            units |= {code: len(np.unique(queries[places])) for code, places in members_of(own).items()}
    key = approved.judged_on if approved else "loss" if costs is None else "cost"
    complete = {code: each for code, each in totals[key].items() if code < len(calendar) and not calendar.waiting[code]}
    compare = partial(change_in_loss, room=room_to_grow(card, costs if key == "cost" else None, without, sizes))
    declines = find_declines(complete, compare, approved.totals[key] if approved else None)
    large = {code for code, each in complete.items() if each.can_be_judged}
    track = track_of(calendar, rows, scored, large, declines, approved=approved.bands.totals if approved else None)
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
