"""What a task supplies so that its model can be followed over time."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple

from ...data import Predictions
from ...data.moved_columns import MovedColumn, moved_columns
from ...data.timeline import Timeline
from ...stats.decision import Contest
from ...stats.ranges import Range
from ...stats.track import Period, Track
from ...stats.value import is_within
from ...text.numbers import NumberFormat

PERIODS = ""  # stands for the column, where periods are counted among a report's groups
_NEARLY_ALL = 0.9
_MOST_EXPLAINED = 3  # of the latest periods, for which other columns are looked at


def periods_among(groups: Collection[tuple[str, str]]) -> frozenset[int]:
    return frozenset(int(group) for column, group in groups if column == PERIODS)


@dataclass(frozen=True)
class Gauge:
    """One figure that is charted by period."""

    key: str
    name: str
    spell: NumberFormat
    says: str  # a clause, with {} for the figure
    is_total: bool = False  # over several periods, it is then their average


class GaugeReading(NamedTuple):
    value: float
    range: Range | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class History:
    """What is counted once for a model's periods."""

    predictions: Predictions
    timeline: Timeline
    track: Track
    _made: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    def once(self, key: object, make: Callable[[], Any]) -> Any:
        if key not in self._made:
            self._made[key] = make()
        return self._made[key]

    def moved_columns(self, period: Period) -> list[MovedColumn]:
        """Only for a recent period that gives cause to look."""
        periods = self.track.periods
        if period not in periods[-_MOST_EXPLAINED:] or not (
            period.scores_moved or period.status in ("waiting", "worse")
        ):
            return []
        sound = (each for each in periods if not each.scores_moved and each.status in ("steady", "too_few"))
        earlier = [each.code for each in sound if each.code < period.code]
        found: list[MovedColumn] = self.once(
            ("columns", period.code), lambda: moved_columns(self.predictions, self.timeline, earlier, period.code)
        )
        return found


class Tracker(ABC):
    """A model's periods at one position of the slider. The first gauge is the workload, and the second the result."""

    def __init__(self, history: History, shown: Collection[int] | None) -> None:
        self.history, self.track = history, history.track
        self.shown = shown  # in a report, the periods whose outcomes may be given
        self._readings: dict[tuple[int, ...], Mapping[str, GaugeReading]] = {}

    @property
    @abstractmethod
    def gauges(self) -> Sequence[Gauge]: ...

    @abstractmethod
    def _read(self, codes: Sequence[int]) -> Mapping[str, GaugeReading]:
        """Give the figures over some periods, by the keys of their gauges. Only a single period needs ranges."""

    @abstractmethod
    def recent_contest(self) -> Contest:
        """Judge the model again on the periods that still describe it, with money scaled to the whole."""

    @abstractmethod
    def own_fields(self, period: Period) -> dict[str, Any]: ...

    def as_of_now(self, whole: Contest) -> tuple[Contest, bool]:
        """Give the contest that decides, in place of the whole file's, and whether a decline stands in its way."""
        track, has_got_worse = self.track, bool(self.track.declines.ongoing)
        if not track.current or whole.verdict == "worse":
            return whole, False
        if not has_got_worse and (whole.gain is None or whole.verdict != "better"):
            return whole, False  # fewer cases change only the money
        recent = replace(self.recent_contest(), is_recent=True)
        if recent.verdict == "better" and whole.verdict != "better":
            recent = replace(recent, verdict="unclear", reason=whole.reason)
        return recent, recent.verdict != "better" or (has_got_worse and not track.has_settled)

    def readings(self, *codes: int) -> Mapping[str, GaugeReading]:
        if codes not in self._readings:
            allowed = [code for code in codes if self.may_show(code)]
            rows = [sum(self.track.by_code[code].rows for code in each) for each in (allowed, codes)]
            allowed = allowed if rows[0] >= _NEARLY_ALL * rows[1] else []  # or the rest would not stand for the whole
            found = self._read(allowed or codes) if codes else {}
            workload = self.gauges[0].key
            self._readings[codes] = found if allowed else {key: found[key] for key in found if key == workload}
        return self._readings[codes]

    def may_show(self, code: int) -> bool:
        return self.track.by_code[code].status != "waiting" and (self.shown is None or code in self.shown)

    def capacity(self, code: int) -> float | None:
        """The longest list that the team can act on in a period."""
        return None

    def is_over_capacity(self, code: int, by: float = 1.0) -> bool:
        capacity, workload = self.capacity(code), self.readings(code).get(self.gauges[0].key)
        return capacity is not None and workload is not None and not is_within(workload.value, capacity * by)

    @property
    def basis(self) -> str:
        """A sentence on what is held fixed."""
        return ""

    @property
    def setting(self) -> str:
        """The same in a few words, as in "at a cut-off of 0.3"."""
        return ""

    @property
    def departure(self) -> str:
        """A sentence on where a report's figures are not the dashboard's."""
        return ""

    @property
    def remarks(self) -> list[str]:
        """The task's own sentences."""
        return []

    def data(self) -> list[dict[str, Any]]:
        """Give the periods in the JSON."""
        return [
            {"start": period.start.isoformat(), "rows": period.rows, "status": period.status}
            | {
                "scores_moved": period.scores_moved,
                "psi": period.shift and period.shift.psi,
                "confusion": None,
                "auc": None,
            }
            | {gauge.key: found[gauge.key].value if gauge.key in found else None for gauge in self.gauges}
            | {"intervals": {key: list(each.range) for key, each in found.items() if each.range}}
            | self.own_fields(period)
            | {"moved_columns": list(map(asdict, self.history.moved_columns(period)))}
            for period in self.track.periods
            for found in [self.readings(period.code)]
        ]
