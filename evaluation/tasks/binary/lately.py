"""The list in the periods that still describe the model, for when those alone decide the advice."""

from dataclasses import dataclass

from ...stats.confusion import Confusion
from ...stats.decision import Against
from ..base.advice import when
from .analysis.history import ListHistory, gains_in, history_in, recent_card, recent_rule, recent_worth
from .view import BinaryView, once_per_view


@dataclass(frozen=True)
class ListResult:
    cells: Confusion
    gain: float | None


@dataclass(frozen=True)
class Lately:
    when: str  # as in "since May 2026"
    own: ListResult
    against: Against
    other: ListResult | None  # None where a report may not give it


@once_per_view
def lately(view: BinaryView) -> Lately | None:
    """The list's figures are sums of those by period, so a report gives them only if it gives all of those."""
    tracker = view.tracker
    if not view.decision.contest.is_recent or tracker is None:
        return None
    current = tracker.track.current
    if not all(map(tracker.may_show, current)):
        return None
    history = history_in(view.exact.analysis, view.exact.card)
    assert history is not None
    cells, average = view.cells_in(current), tracker.readings(*current).get("gain")
    against = view.decision.against
    if against not in ("today", "nobody", "everybody"):
        against = "nobody" if view.words.turns_away else "random"
    own = ListResult(cells, average.value * len(current) if average else None)
    return Lately(when(view, current), own, against, _without_the_model(view, history, cells, against))


def _without_the_model(view: BinaryView, history: ListHistory, cells: Confusion, against: Against) -> ListResult | None:
    """A report's rules cover neither today's rule by period, nor the amounts that are off the list."""
    analysis, is_report = view.exact.analysis, view.least_step > 1
    scale = cells.total / recent_card(history, analysis.settings.money).counts.total
    gains = gains_in(analysis, history)
    if against == "nobody":
        return ListResult(cells.with_list(0, 0), 0.0)
    if against == "today":
        if is_report or (rule := recent_rule(history, analysis)) is None:
            return None
        theirs = Confusion(*(round(each * scale, 6) for each in rule.cells.cells))
        return ListResult(theirs, recent_worth(history, analysis)[1][0].gain * scale if gains else None)
    theirs = cells.at_random() if against == "random" else cells.with_list(cells.total, cells.cases)
    if gains is None or (is_report and not gains.is_flat):
        return ListResult(theirs, None)
    return ListResult(theirs, recent_worth(history, analysis)[0].curve.random_gain(theirs.listed / scale) * scale)
