"""A yes/no list, period by period, at one frozen cut-off."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ...arrays import Floats
from ...stats.band_changes import change_in_chances, expected_cases
from ...stats.confusion import Confusion
from ...stats.counts import Counts
from ...stats.decision import Contest
from ...stats.disclosure import LARGE_GROUP
from ...stats.ranges import around, share_range
from ...stats.track import Period
from ...stats.value import is_within
from ...text import periods
from ...text.numbers import capital, count, fine_percent, score
from ..base.tracker import Gauge, GaugeReading, Tracker, periods_among
from .analysis.history import ListHistory, gains_in, history_in, recent_contest
from .analysis.period_gains import PeriodGains
from .analysis.volume import unit_of
from .gauges import rate_gauges, workload
from .json_fields import confusion
from .view import BinaryView
from .wording import the_list

_CLEAR_Z = 3.0


class _AtCutOff(NamedTuple):
    """One period."""

    position: int  # in its own counts
    cells: list[float]  # in Confusion's order, like the next
    squares: list[float]
    unjudged: list[float]  # the rows with no outcome, on the list and off it

    @property
    def listed(self) -> float:
        return self.cells[0] + self.cells[1] + self.unjudged[0]


def _sums(rows: Iterable[Sequence[float]]) -> list[float]:
    return list(map(sum, zip(*rows, strict=True)))


class ListTracker(Tracker):
    history: ListHistory

    def __init__(self, view: BinaryView, history: ListHistory, shown: Collection[int] | None) -> None:
        """`view` is at the frozen list, and knows every count."""
        super().__init__(history, shown)
        self.view, self.threshold = view, view.counts.threshold(view.position)

    @cached_property
    def gauges(self) -> list[Gauge]:
        words = self.view.words
        name, clause = workload(words)
        gauges = [Gauge("listed", name, count, clause, True), *rate_gauges(words)]
        gain = Gauge("gain", "Gain", words.amount, "its gain was {}", True)
        return [*gauges, gain] if self.view.worth else gauges

    @cached_property
    def _lengths(self) -> Floats | None:
        """How many times the volume, and so the capacity, each period stands for."""
        unit = unit_of(self.view.words.period) if self.view.card.population.volume else None
        return None if unit is None else self.history.once(unit, lambda: self.track.calendar.lengths_in(unit))

    @cached_property
    def _scale(self) -> float:
        """What the card's counts are multiplied by, to stand for all of the periods."""
        card, history = self.view.card, self.history
        judged, unjudged = (
            sum(each.total for each in (tables or {}).values()) for tables in (history.judged, history.unjudged)
        )
        if card.population.volume is None:
            return 1.0
        own = judged / card.counts.total
        if self._lengths is None:
            return own
        given = float(self._lengths.sum()) * judged / (judged + unjudged)
        return own if abs(given / own - 1) < 0.01 else given  # otherwise the file is a sample of the volume

    @cached_property
    def _counted(self) -> dict[int, _AtCutOff]:
        """In plain numbers, since a page asks for every period at each of some 200 stops."""
        history, scale = self.history, self._scale
        factors = [1.0 if abs(each * scale - 1) < 1e-9 else each * scale for each in self.view.card.factors]
        of_unjudged = round(scale * self.view.counts.total / sum(each.total for each in history.judged.values()), 12)

        def position(counts: Counts) -> int:
            return counts.position_of(self.threshold)

        def cells(sums: Sequence[Floats], at: int, by: Sequence[float]) -> list[float]:
            listed = [each.item(at) for each in sums]
            unlisted = (each.item(-1) - part for each, part in zip(sums, listed, strict=True))
            return [part * factor for part, factor in zip((*listed, *unlisted), (*by, *by), strict=True)]

        def of(code: int) -> _AtCutOff:
            unjudged = [0.0, 0.0]
            if rest := (history.unjudged or {}).get(code):
                unjudged = cells([rest.listed], position(rest), [of_unjudged])
            if (counts := history.judged.get(code)) is None:
                return _AtCutOff(0, [0.0] * 4, [0.0] * 4, unjudged)
            at, squared = position(counts), [each**2 * history.widening[code] for each in factors]
            weights = cells([counts.cases.weight, counts.others.weight], at, factors)
            return _AtCutOff(at, weights, cells([counts.cases.squares, counts.others.squares], at, squared), unjudged)

        return {code: of(code) for code in self.track.by_code}

    def cells_in(self, codes: Sequence[int]) -> Confusion:
        return Confusion(*_sums(self._counted[code].cells for code in codes))

    def capacity(self, code: int) -> float | None:
        longest = self.view.analysis.longest_list
        return None if self._lengths is None or longest == np.inf else float(longest * self._lengths[code])

    def _share_that_fits(self, code: int) -> float:
        capacity, listed = self.capacity(code), self._counted[code].listed
        return capacity / listed if capacity is not None and not is_within(listed, capacity) else 1.0

    @cached_property
    def _gains(self) -> PeriodGains | None:
        return gains_in(self.view.analysis, self.history)

    @cached_property
    def _earned(self) -> dict[int, tuple[float, float]]:
        return {code: self._gain(code) for code in self.track.complete if code in self.history.judged}

    def _is_in_proportion(self, code: int) -> bool:
        """A report must not tell the rows just beyond the capacity, so it may take the same share of all the list."""
        gains, share = self._gains, self._share_that_fits(code)
        if self.shown is None or code not in self.shown or gains is None or share == 1:
            return False
        counts = self.history.judged[code]
        return (
            not gains.is_flat or counts.rows_listed(self._counted[code].position) * min(share, 1 - share) < LARGE_GROUP
        )

    @property
    def departure(self) -> str:
        is_so = any(map(self._is_in_proportion, self.track.complete))
        return "Where a list is over the capacity, its gain may be cut in proportion." * is_so

    def _gain(self, code: int) -> tuple[float, float]:
        """What a period's list adds to acting on nobody, and its variance. Only what fits the capacity is acted on."""
        gains, whole, counts = self._gains, self.view.counts, self.history.judged[code]
        assert gains is not None
        assert self.view.worth is not None
        (at, cells, _, _), share = self._counted[code], self._share_that_fits(code)
        if share < 1 and not self._is_in_proportion(code):
            scaled = self.history.once(("scaled", code), lambda: counts.scaled(*self._relative_factors))
            at, share = scaled.position_within(float(scaled.listed[at]) * share), 1.0
        threshold = None if gains.is_flat else counts.threshold(at)
        gain, squares = gains.at(code, counts, at, whole.position_of(threshold))
        variance = max(squares - gain**2 / counts.row_count, 0.0) * self.history.widening[code]
        fixed = self.view.worth.curve.fixed_cost * sum(cells) / whole.total * (at > 0)
        return gain * self._scale * share - float(fixed), variance * (self._scale * share) ** 2

    @property
    def _relative_factors(self) -> tuple[float, float]:
        of_case, of_other = self.view.card.factors
        return of_case / of_other, 1.0

    def _read(self, codes: Sequence[int]) -> Mapping[str, GaugeReading]:
        counted = [self._counted[code] for code in codes]
        cells, squares = _sums(each.cells for each in counted), _sums(each.squares for each in counted)
        on, off = _sums(each.unjudged for each in counted)
        known, found = Confusion(*cells), {}
        if self.history.unjudged is not None or self.may_show(codes[0]):
            found["listed"] = GaugeReading((known.listed + on) / len(codes))

        def share(rest: int) -> GaugeReading:
            bounds = share_range(cells[0], cells[rest], squares[0], squares[rest]) if len(codes) == 1 else None
            return GaugeReading(cells[0] / (cells[0] + cells[rest]), bounds)

        # Where most outcomes on one side of the cut-off are unknown, so is what rests on that side.
        knows_list, knows_rest = known.listed >= on, known.unlisted >= off
        if known.listed and knows_list:
            found["hit_rate"] = share(1)
        if known.cases and knows_list and knows_rest:
            found["share_found"] = share(2)
        if self.view.worth and knows_list and (earned := [self._earned[c] for c in codes if c in self._earned]):
            gain, variance = _sums(earned)
            found["gain"] = GaugeReading(
                gain / len(codes), around(gain, variance) if len(codes) == 1 and variance else None
            )
        return found

    def recent_contest(self) -> Contest:
        return recent_contest(self.history, self.view.analysis, self.view.suggested.position)

    def own_fields(self, period: Period) -> dict[str, Any]:
        code = period.code
        fields = {"capacity": self.capacity(code), "over_capacity": self.is_over_capacity(code)}
        fields |= {"fewer_cases": code in self.track.fewer_cases.worse}
        if not self.may_show(code) or code not in self.history.judged:
            return fields
        return fields | {
            "confusion": confusion(Confusion(*self._counted[code].cells)),
            "auc": self.history.auc(code),
        }

    @property
    def basis(self) -> str:
        rule = the_list.score_rule(self.view)
        every = self.track.calendar.every
        is_open = any(any(each.unjudged) for each in self._counted.values())
        waiting = f" Here the list also counts {self.view.words.all_rows} with no outcome yet."
        return rule and f"The cut-off is the same in each {every}. {rule}{waiting * is_open}"

    @property
    def setting(self) -> str:
        threshold = self.view.threshold if self.view.card.has_scores else None
        return "" if threshold is None else f"at a cut-off of {score(threshold)}"

    @property
    def remarks(self) -> list[str]:
        return [
            self.history.once(("rates", self.view.words, self.shown and frozenset(self.shown)), self._change_in_rate),
            self._withheld(),
        ]

    def _withheld(self) -> str:
        latest = self.track.complete[-1:]
        if not latest or not self.may_show(latest[0]) or "share_found" in (found := self.readings(*latest)):
            return ""
        if not any(self._counted[latest[0]].unjudged):
            return ""
        words, knows_list = self.view.words, "hit_rate" in found
        side = f"{'off' if knows_list else 'on'} the list"
        if words.turns_away:
            side = f"of those it would {words.approve if knows_list else words.act}"
        return f"Most outcomes {side} are unknown, so the figures that rest on those are left blank."

    def _change_in_rate(self) -> str:
        """Split a clear change in how common the cases are into one of mix, and one in what a score means."""
        track, bands, words = self.track, self.history.bands, self.view.words
        latest = [code for code in track.fewer_cases.current or track.complete[-1:] if code in bands]
        earlier = [bands[code] for code in track.earlier if code in bands and self.may_show(code)]
        if not earlier or not latest or not all(map(self.may_show, latest)) or self.view.card.knows_base_rate:
            return ""
        before, now = sum(earlier[1:], earlier[0]), sum((bands[code] for code in latest[1:]), bands[latest[0]])
        was, seen = (float(side.weight[0].sum() / side.total) for side in (before, now))
        overall = change_in_chances(*(side.joined(np.array([0])) for side in (before, now)))
        if not track.fewer_cases.current and (abs(overall.z) < _CLEAR_Z or abs(overall.size) < 1):
            return ""
        by_mix, start = float(expected_cases(before, now.rows).sum() / now.total), track.by_code[latest[0]].start
        when = periods.when(start, track.calendar.every, len(latest))
        return (
            f"{capital(when)}, {fine_percent(seen)} of all {words.all_rows} {words.happened()}, against "
            f"{fine_percent(was)} before. {the_list.by_the_scores(was, by_mix)}"
        )


def list_tracker(view: BinaryView) -> ListTracker | None:
    if (history := history_in(view.exact.analysis, view.exact.card)) is None:
        return None
    if (counted := view.counted_groups) is None:
        return ListTracker(view, history, None)
    made_from = view.analysis, view.words
    return view.memo.get(
        ("tracker", view.card.name), made_from, lambda: ListTracker(view.frozen, history, periods_among(counted))
    )
