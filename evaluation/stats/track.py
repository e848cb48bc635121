"""One model's periods, and what is found of each. None of it depends on the cut-off."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Literal

from ..arrays import Floats
from .counts import Counts
from .decline import Declines
from .periods import Calendar
from .ranges import holm
from .score_bands import BandTotals, Drift, shift

Status = Literal["steady", "worse", "waiting", "too_few"]
MOVE_ALARMS = 0.01  # the share of steady files in which scores may be said to have moved
_SETTLED_AFTER = 4  # periods at one level, for a decline no longer to be recent


@dataclass(frozen=True)
class Period:
    code: int  # its place in the calendar
    start: date
    rows: int
    status: Status
    shift: Drift | None  # None for the first, which is the reference
    scores_moved: bool


@dataclass(frozen=True, eq=False)
class Track:
    calendar: Calendar
    periods: tuple[Period, ...]
    declines: Declines
    fewer_cases: Declines = field(default_factory=Declines)  # yes/no: the same scores bring fewer than they did
    is_against_approved: bool = False

    @cached_property
    def by_code(self) -> dict[int, Period]:
        return {period.code: period for period in self.periods}

    @cached_property
    def complete(self) -> list[int]:
        return [period.code for period in self.periods if period.status != "waiting"]

    @property
    def current(self) -> tuple[int, ...]:
        """The periods that still describe the model, if not all do."""
        return min(filter(None, (self.declines.current, self.fewer_cases.current)), key=len, default=())

    @property
    def has_settled(self) -> bool:
        return len(self.declines.current) >= _SETTLED_AFTER and self.declines.is_level

    @cached_property
    def earlier(self) -> list[int]:
        """The sound periods that the latest are set against."""
        since = min([*self.declines.ongoing, *self.fewer_cases.ongoing, *self.complete[-1:]], default=0)
        return [code for code in self.complete if code < since and code not in self.declines.worse]


def add_up(
    calendar: Calendar, edges: Floats, *sources: Mapping[int, Counts]
) -> tuple[dict[int, int], dict[int, BandTotals]]:
    """Give each period's rows and its totals by band, oldest first, over sources that are each counted by period."""
    rows, bands = dict[int, int](), dict[int, BandTotals]()
    for code in range(len(calendar)):  # a further code holds the rows with no date
        if parts := [source[code] for source in sources if code in source]:
            first, *rest = (BandTotals.of(counts, edges) for counts in parts)
            rows[code], bands[code] = sum(counts.row_count for counts in parts), sum(rest, first)
    return rows, bands


def _shifts(scored: Mapping[int, BandTotals], approved: BandTotals | None) -> tuple[dict[int, Drift], set[int]]:
    """Set each period against the approved scores, or else the earlier ones that had not moved."""
    reference, shifts = approved, {}
    for code, totals in scored.items():
        if reference is None:
            reference = totals
            continue
        shifts[code] = shift(reference, totals)
        if approved is None and shifts[code].p_value * len(scored) >= MOVE_ALARMS:
            reference = reference + totals
    adjusted = holm([each.p_value for each in shifts.values()])
    return shifts, {code for code, p_value in zip(shifts, adjusted, strict=True) if p_value < MOVE_ALARMS}


def track_of(
    calendar: Calendar,
    rows: Mapping[int, int],
    scored: Mapping[int, BandTotals],
    can_be_judged: Collection[int],
    declines: Declines,
    fewer_cases: Declines = Declines(),  # noqa: B008
    approved: BandTotals | None = None,
) -> Track:
    """`rows` and `scored` are from `add_up`, over all of each period's rows, with an outcome or without."""
    shifts, moved = _shifts(dict(sorted(scored.items())), approved)

    def status(code: int) -> Status:
        if calendar.waiting[code]:
            return "waiting"
        if code in declines.worse:
            return "worse"
        return "steady" if code in can_be_judged and code not in declines.doubtful else "too_few"

    periods = (
        Period(code, calendar.starts[code].item(), rows[code], status(code), shifts.get(code), code in moved)
        for code in sorted(rows)
    )
    return Track(calendar, tuple(periods), declines, fewer_cases, approved is not None)
