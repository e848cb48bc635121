"""The gaps at one view: which leads, which error hurts, and which figures a report may give."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from ....data.people_groups import People
from ....stats.gaps import MEASURES, ColumnGaps, GroupRates, Measure
from ....text.vocabulary import PRESETS
from ..analysis.people import PeopleCounts
from ..analysis.shared_groups import people_key
from ..view import BinaryView, once_per_view

Effect = Literal["helps", "harms"]
Column: TypeAlias = ColumnGaps[People]
Group: TypeAlias = GroupRates[People]

_OF_PRESETS: dict[str, Effect] = {"Sales leads": "helps", "Churn": "helps", "Fraud": "harms"}
_HURTS: dict[Effect, Measure] = {"helps": "missed", "harms": "wrongly_listed"}
_HIDDEN_BY_ROUNDING = 1000  # rows, of which a figure's last digit is then ten or more
_LARGE_ENOUGH_TO_NAME = 20


@dataclass(frozen=True, eq=False)
class Gap:
    view: BinaryView  # at the list that has it
    column: Column
    group: Group

    def has(self, measure: Measure) -> bool:
        return self.group.rates[measure].is_gap

    def is_more_listed(self, measure: Measure) -> bool:
        return ((self.group.rates[measure].z or 0) > 0) != (measure == "missed")

    @property
    def measure(self) -> Measure:
        """The plainest rate that shows it."""
        return next(filter(self.has, measures(self.view)))

    @property
    def leading_measure(self) -> Measure:
        """The error that hurts, if it is known which does, and that shows the gap."""
        hurts = error_that_hurts(self.view)
        return hurts if hurts and self.has(hurts) else self.measure


def counts(view: BinaryView) -> PeopleCounts:
    return view.exact.analysis.people(view.exact.card)


def columns(view: BinaryView) -> list[Column]:
    return counts(view).at(view.exact.position)


def effect(view: BinaryView) -> Effect | None:
    """What being on the list does to a person: as the user says, or else as the audience's words imply."""
    if (said := view.analysis.settings.being_listed) is not None:
        return "helps" if said == "helps" else "harms"
    if view.words.turns_away:
        return "harms"
    spoken = view.words.outcome, view.words.action
    return next(
        (each for name, each in _OF_PRESETS.items() if spoken == (PRESETS[name].outcome, PRESETS[name].action)), None
    )


def error_that_hurts(view: BinaryView) -> Measure | None:
    known = effect(view)
    return _HURTS[known] if known else None


def measures(view: BinaryView) -> list[Measure]:
    """The share listed, and then the two errors, with the one that hurts first."""
    return sorted(MEASURES, key=lambda measure: (measure != "listed", measure != error_that_hurts(view)))


@once_per_view
def on_this_list(view: BinaryView) -> list[Gap]:
    """Groups that come off worse than the largest are first, and among those the plainest evidence."""

    def rank(gap: Gap) -> tuple[bool, float]:
        shown, known = list(filter(gap.has, MEASURES)), effect(view)
        is_worse_off = known is not None and any(gap.is_more_listed(each) == (known == "harms") for each in shown)
        return not is_worse_off, -round(max(abs(gap.group.rates[each].z or 0) for each in shown), 6)

    found = [Gap(view, column, group) for column in columns(view) for group in column.groups if group.has_gap]
    return sorted(found, key=rank)


def gaps(view: BinaryView) -> list[Gap]:
    """Those of the list on the slider. If that is not the one advised, and has none, then those of the advised one."""
    if not counts(view).groupings:
        return []
    return on_this_list(view) or (on_this_list(view.proposed) if view.decision.is_use else [])


def reported(view: BinaryView) -> BinaryView:
    """The list that figures are given for. In a report there is only one, as two could be subtracted."""
    if view.least_step == 1:
        return view
    return view.at(view.analysis.position(view.card))


def is_counted(view: BinaryView, column: Column, group: Group) -> bool:
    """Whether the group's four counts may be known."""
    if view.least_step == 1:
        return True
    key = people_key(column.column), str(counts(view).groupings[column.column][0].index(group.group))
    return view.position == view.analysis.position(view.card) and key in (view.counted_groups or ())


def may_give(view: BinaryView, column: Column, group: Group, measure: Measure | None) -> bool:
    """Whether a rate may be given, to two figures. None stands for the base rate."""
    if is_counted(view, column, group):
        return True
    if view.position != view.analysis.position(view.card):
        return False
    squares, cells = group.counted.squares, group.counted.cells
    sides = MEASURES[measure] if measure else (("found", "missed"), ("false_alarms", "left_alone"))
    rows = [cells.sum_of(side) ** 2 / squares.sum_of(side) if squares.sum_of(side) else 0.0 for side in sides]
    share = min(map(cells.sum_of, sides)) / (sum(map(cells.sum_of, sides)) or 1)
    # Under a tenth, two figures go finer than whole points.
    return min(rows) >= _HIDDEN_BY_ROUNDING * (share if share >= 0.1 else 1)


def named_groups(view: BinaryView, column: Column) -> list[Group]:
    """In a report, the name of a small group may be somebody's own."""
    return [
        each
        for each in column.groups
        if is_counted(view, column, each) or each.has_gap or each.counted.rows.total >= _LARGE_ENOUGH_TO_NAME
    ]
