"""What a task supplies so that a file can be set against the one that was approved."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

from ...document.charts import BarChart, LineChart
from ...options.approval import Approval
from ...stats.since_approval import Differences, Direction, directions
from ...stats.track import Status, Track
from .tracker import Gauge, GaugeReading

THEN, NOW = "When approved", "This file"
Acting = Literal["may_explain", "explains"]  # a fall in the results. Only a trial gives the second.


class ThenAndNow(NamedTuple):
    gauge: Gauge
    then: GaugeReading
    now: GaugeReading
    direction: Direction


class Changes(ABC):
    """Where the file has periods, they are each set against the approval, and decide: so the two cannot disagree."""

    def __init__(self, approval: Approval, found: Differences, track: Track | None) -> None:
        self.approval, self.found, self.track = approval, found, track

    @abstractmethod
    def _read(self) -> tuple[Sequence[Gauge], Mapping[str, GaugeReading], Mapping[str, GaugeReading]]:
        """Give the figures, the main result first, and then those of each file that are known, by their keys."""

    @property
    @abstractmethod
    def picture(self) -> LineChart | BarChart: ...

    @property
    def remarks(self) -> list[str]:
        """The task's own sentences."""
        return []

    @property
    def aucs(self) -> tuple[float, float] | None:
        return None

    @property
    def stored_rows(self) -> int:
        """Fewer than the approved file had, if it held a decline."""
        bands = self.approval.bands
        return sum(band.rows for band in bands.bands) if bands else self.approval.rows

    @property
    def approved_rows(self) -> int:
        """Those that this file is set against."""
        return self.stored_rows

    @cached_property
    def acting(self) -> Acting | None:
        """Whether acting on the list, and not the model, is behind a fall. Such a fall is not held against it."""
        return None

    @property
    def status(self) -> Status:
        if self.acting:
            return "steady" if self.acting == "explains" else "too_few"
        if self.track is None:
            return self.found.status
        if self.track.declines.ongoing:
            return "worse"
        if self.found.status == "steady" or self.has_recovered:
            return "steady"
        return "too_few"

    @property
    def has_recovered(self) -> bool:
        return self.track is not None and bool(self.track.declines.worse) and not self.track.declines.ongoing

    @property
    def has_fewer_cases(self) -> bool:
        return self._are_cases_fewer and not self.acting

    @property
    def _are_cases_fewer(self) -> bool:
        return self.found.has_fewer_cases if self.track is None else bool(self.track.fewer_cases.ongoing)

    @cached_property
    def figures(self) -> list[ThenAndNow]:
        gauges, then, now = self._read()
        known = [(each, then[each.key], now[each.key]) for each in gauges if each.key in then.keys() & now.keys()]
        moves = directions([each[1:] for each in known])
        return [ThenAndNow(*each, move) for each, move in zip(known, moves, strict=True)]

    def data(self) -> dict[str, Any]:
        rule, shift = self.approval.rule, self.found.shift
        figures = {
            gauge.key: {"approved": then.value, "now": now.value, "change": direction}
            | {"approved_interval": then.range and list(then.range), "interval": now.range and list(now.range)}
            for gauge, then, now, direction in self.figures
        }
        return {
            "status": self.status,
            "fewer_cases": self.has_fewer_cases,
            "acting": self.acting,
            "scores_moved": shift.has_moved,
            "psi": shift.psi,
            "rule": rule and {"kind": rule.kind, "value": rule.value},
            "approved_rows": self.approved_rows,
            "approved_auc": self.approval.auc,
            "figures": figures,
        }
