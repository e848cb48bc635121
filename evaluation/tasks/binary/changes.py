"""A yes/no list at the approved rule, set against the file that it was approved on."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...arrays import Floats
from ...document.charts import Cell, Line, LineChart, Marker, ReportTable, share_axis, straight_line
from ...options.approval import StoredBands
from ...stats import acted_on
from ...stats.band_changes import can_be_judged, change_in_chances, change_in_ranking, expected_cases
from ...stats.confusion import CELLS, Confusion
from ...stats.ranges import around, rate_range
from ...stats.score_bands import BandTotals, shift
from ...stats.since_approval import Differences
from ...text.numbers import capital, count, fine_percent, percent
from ..base.changes import NOW, THEN, Acting, Changes
from ..base.tracker import Gauge, GaugeReading
from .acting import acting_behind
from .analysis.approved import ApprovedList, gain_of, reference_for, unscaled
from .analysis.shared import SharedCard
from .gauges import rate_gauges, workload
from .scorecard import Scorecard
from .view import BinaryView
from .wording.the_list import by_the_scores

_PER_ROWS = 1000  # gains are compared for this many, as the files differ in size
_OTHER_SIZE = 1.2  # times as many rows
_CHARTED_SHARES = (0.05, 0.1, 0.2, 0.3, 0.5)
_SHARES = {  # each is these cells' share of themselves and those
    "hit_rate": (["found"], ["false_alarms"]),
    "share_found": (["found"], ["missed"]),
    "share_listed": (CELLS[:2], CELLS[2:]),
    "base_rate": (CELLS[::2], CELLS[1::2]),
}


class _Tested(NamedTuple):
    found: Differences
    widening: float  # of variances, by clusters
    rate_by_mix: float | None  # of cases, that the scores alone would have meant; None if the rate was given, not seen


def _shares(cells: Confusion, squares: Confusion, base_rate_known: bool) -> dict[str, GaugeReading]:
    return {
        key: GaugeReading(
            cells.sum_of(part) / whole,
            None
            if base_rate_known and key == "base_rate"
            else rate_range(cells, squares, part, rest, base_rate_known=base_rate_known),
        )
        for key, (part, rest) in _SHARES.items()
        if (whole := cells.sum_of([*part, *rest]))
    }


class ListChanges(Changes):
    def __init__(self, view: BinaryView, approved: ApprovedList, bands: StoredBands) -> None:
        card, approval, self.is_of_the_list = view.exact.card.as_scored, approved.approval, approved.is_alone
        self.view, self.bands, self.scaled = view, bands, bands.totals.scaled(approval.factors)
        if approved.is_alone and bands.listed:
            self.scaled = acted_on.part(self.scaled, slice(bands.listed))
        self._tested = view.memo.get(("changes", card.name), (card, approved), lambda: _test(card, approved))
        super().__init__(approval, self._tested.found, view.tracker.track if view.tracker else None)

    @cached_property
    def acting(self) -> Acting | None:
        if self.approval.advice != "use" or self.found.shift.has_moved:
            return None
        return acting_behind(self.view, self.approval, self._are_cases_fewer)

    @property
    def approved_rows(self) -> int:
        bands = self.bands.bands[: self.bands.listed if self.is_of_the_list else None]
        return sum(band.rows for band in bands)

    @property
    def _position(self) -> int | None:
        """Of the approved list, if it may be shown."""
        approved, card = self.view.approved_list, self.view.card
        assert approved is not None
        return card.place_of(approved.position) if isinstance(card, SharedCard) else approved.position

    @property
    def _is_a_length(self) -> bool:
        return self.approval.rule is not None and self.approval.rule.kind == "length"

    @property
    def _sizes(self) -> tuple[float, float]:
        """The rows that each file's gain is given for. A list of a fixed length does not grow with its file."""
        if self.is_of_the_list:  # the approved gain is for each row of the whole file
            return _PER_ROWS * self.bands.totals.scaled(self.approval.factors).total / self.scaled.total, _PER_ROWS
        if not self._is_a_length:
            return _PER_ROWS, _PER_ROWS
        return self.scaled.total * self.approval.rows / self.approved_rows, self.view.counts.total

    @property
    def _gauges(self) -> list[Gauge]:
        words = self.view.words
        each = self.view.per_period if self._is_a_length else f" for each {words.n_rows(_PER_ROWS)}"
        each = f" for each {count(_PER_ROWS)} {words.listed}" if self.is_of_the_list else each
        return [
            *rate_gauges(words),
            Gauge(
                "share_listed",
                f"Share of {words.all_rows} {words.listed}",
                fine_percent,
                f"{workload(words)[1]} of all",
            ),
            Gauge("gain", f"Gain{each}", words.amount, f"its gain was {{}}{each}"),
            Gauge(
                "base_rate",
                f"{capital(words.all_cases)} among all {words.all_rows}",
                fine_percent,
                f"{{}} of all {words.all_rows} {words.happened()}",
            ),
        ]

    def _read(self) -> tuple[Sequence[Gauge], Mapping[str, GaugeReading], Mapping[str, GaugeReading]]:
        view, position, listed = self.view, self._position, self.bands.listed

        def cells(sums: Floats) -> Confusion:
            return Confusion(*(float(cell.sum()) for side in np.hsplit(sums, [listed or 0]) for cell in side))

        was_known = self.approval.factors[0] != self.approval.factors[1]
        then = _shares(cells(self.scaled.weight), cells(self.scaled.squares), was_known)
        there = view.at(position or 0)
        now = _shares(there.cells, there.squares, view.card.knows_base_rate)
        if position is None or listed is None:
            return self._gauges, then, {"base_rate": now["base_rate"]}
        if self.is_of_the_list:
            then = {"hit_rate": then["hit_rate"]}
        was, gain = self.approval.gain, view.worth and gain_of(view.worth, position, self._tested.widening)
        if was and gain and was.prices == gain.prices and not self.acting:  # what acting prevented is not in it
            for readings, each, rows in zip((then, now), (was, gain), self._sizes, strict=True):
                total, error = each.mean * rows, each.error * rows
                readings["gain"] = GaugeReading(total, around(total, error**2))
        return self._gauges, then, now

    @property
    def aucs(self) -> tuple[float, float] | None:
        was, now = self.approval.auc, self.view.exact.card.as_scored.auc
        return None if was is None or now is None or self.is_of_the_list else (was, now.value)

    @property
    def remarks(self) -> list[str]:
        if self.is_of_the_list:
            return ["This file holds only the list, so it is set against the approved list alone."]
        then, now = self._sizes
        size = (
            f"This file is {'larger' if now > then else 'smaller'}, but the list is as long, which moves its figures."
        )
        return [size * (max(then, now) > _OTHER_SIZE * min(then, now)), *self._change_in_rate()]

    def _change_in_rate(self) -> list[str]:
        """Split a clear change in how common the cases are into one of mix, and one in what a score means."""
        rate = next(each for each in self.figures if each.gauge.key == "base_rate")
        if self._tested.rate_by_mix is None or (rate.direction == "unclear" and not self.found.has_fewer_cases):
            return []
        words, then, now = self.view.words, rate.then.value, rate.now.value
        on_the_list = [each.gauge.spell(each.now.value) for each in self.figures if each.gauge.key == "hit_rate"]
        also = "the same " * (fine_percent(now) in on_the_list)
        return [
            f"Of all {words.all_rows}, on the list or not, {also}{fine_percent(now)} {words.happened()}, "
            f"against {fine_percent(then)} then. {by_the_scores(then, self._tested.rate_by_mix)}"
        ]

    @property
    def picture(self) -> LineChart:
        counts, words, position = self.view.counts, self.view.words, self._position
        then_x, then_y = (
            np.append(0, each.cumsum()) / (each.sum() or 1) for each in (self.scaled.rows, self.scaled.weight[0])
        )
        at = np.union1d(counts.positions_within(then_x * counts.total), [0, position or 0, counts.levels])
        now_x, now_y = counts.listed[at] / counts.total, counts.cases.weight[at] / (counts.cases.total or 1)
        markers = [
            Marker(now_x[place], now_y[place], f"The {self.view.choice}")
            for place in np.flatnonzero(at == (position or -1))
        ]
        rows: list[list[Cell]] = [
            [f"Top {percent(share)}", *(percent.cell(np.interp(share, *e)) for e in ((then_x, then_y), (now_x, now_y)))]
            for share in _CHARTED_SHARES
        ]
        across = share_axis(f"Share of {words.all_rows} {words.listed}")
        return LineChart(
            title=f"{capital(words.all_cases)} found, then and now",
            how_to_read="The higher a line, the better the model ranks. The dot is the approved rule.",
            table=ReportTable(["List", THEN, NOW], rows),
            x=across,
            y=share_axis(f"Share of {words.all_cases} found"),
            lines=[
                straight_line("At random", across, 0, 1),
                Line(THEN, then_x, then_y, "missed"),
                *([Line(NOW, now_x, now_y)] if counts.cases.total else []),
            ],
            markers=lambda _: markers,
        )


def _test(card: Scorecard, approved: ApprovedList) -> _Tested:
    reference = reference_for(card, approved)
    assert reference is not None
    before, now = reference.totals, BandTotals.of(unscaled(card), reference.edges)
    is_enough = can_be_judged(before) and can_be_judged(now) and len(reference.edges) > 0
    ranking, moved = change_in_ranking(before, now) if is_enough else None, shift(before, now)
    if card.knows_base_rate:
        return _Tested(Differences(ranking, moved), now.widening, None)
    by_mix = float(expected_cases(before, now.rows).sum() / now.total)
    return _Tested(Differences(ranking, moved, change_in_chances(before, now)), now.widening, by_mix)


def list_changes(view: BinaryView) -> ListChanges | None:
    approval, approved = view.earlier_approval, view.approved_list
    if approval is None or approved is None or approval.bands is None or approval.score_bands is None:
        return None
    return ListChanges(view, approved, approval.bands)
