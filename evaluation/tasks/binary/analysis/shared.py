"""A yes/no analysis as a report may see it.

The counts exist only at *marks*, which are lists well apart, and the rows between two marks count as one tie.
Whatever is worked out from such a table can tell no more than the table does, however it is added or subtracted.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np

from ....arrays import Bools, Floats, Ints
from ....errors import InputError
from ....stats import disclosure, slices
from ....stats.chances import Calibration, calibration
from ....stats.counts import Counts, Running
from ....stats.cross_fit import CrossFit
from ....stats.disclosure import FEWEST_ROWS, are_few
from ....stats.groups import Groups
from ....stats.pairs import Overlap, Pair
from ....stats.ranges import Range
from ....stats.value import Costs, Gains, Limits, Payoff, ValueCurve
from ..scorecard import Scorecard
from .comparison import AucComparison
from .results import Analysis
from .todays_rule import TodaysRule
from .worth import Worth, rows_with_an_amount, worth_of

_OVER_ALL_ROWS = ("separation", "average_precision", "ks", "log_loss", "brier")


class SharedCard(Scorecard):
    """A scorecard that knows the counts only at `marks`: its position 1 is `marks[1]` on the `exact` card."""

    def __init__(self, exact: Scorecard, marks: Ints) -> None:
        self.exact, self.marks = exact, marks
        self.model, self.population, self.factors = exact.model, exact.population, exact.factors
        self.lower_is_likelier, self.is_weighted = exact.lower_is_likelier, exact.is_weighted
        self.error_bound = exact.error_bound
        whole = exact.counts
        classes = whole.cases.at(marks), whole.others.at(marks)
        self.counts = Counts(whole.scores[marks[1:] - 1], *classes, whole.lower_is_likelier, whole.clusters)
        self.stops = self.drawing_positions = np.arange(len(marks))

    @classmethod
    def measured(cls, exact: Scorecard, marks: Ints) -> "SharedCard":
        """Make one with the measures over all rows too, unless they would tell where a few cases stand."""
        card = cls(exact, marks)
        kept = "skill", "training_auc", "largest_tie", *(() if card.has_few_of_a_class else _OVER_ALL_ROWS)
        vars(card).update({name: getattr(exact, name) for name in kept})
        return card

    @property
    def has_few_of_a_class(self) -> bool:
        return bool(are_few(min(self.counts.cases.row_count, self.counts.others.row_count)))

    def place_of(self, position: int) -> int | None:
        """Find the place among the marks of a position on the exact card, if it is one."""
        return int(np.searchsorted(self.marks, position)) if position in self.marks else None

    def nearest(self, position: int, longest: float) -> int:
        """The list that stands in for one on the exact card. If that one is no longer than `longest`, nor is this."""
        length, allowed = float(self.exact.counts.listed[position]), self.counts.position_within(longest)
        fits = allowed and position <= self.exact.counts.position_within(longest)
        return disclosure.nearest(self.counts.listed[: allowed + 1 if fits else None], length)

    @cached_property
    def chances(self) -> Floats | None:
        """The mean of each step's."""
        if self.exact.chances is None:
            return None
        sums = np.add.reduceat(self.exact.chances * np.diff(self.exact.counts.listed), self.marks[:-1])
        rows = np.diff(self.counts.listed)
        means: Floats = np.divide(sums, rows, out=self.exact.chances[self.marks[:-1]], where=rows > 0).clip(0, 1)
        return means

    @cached_property
    def calibration(self) -> Calibration | None:
        if self.chances is None or self.exact.calibration is None:
            return None
        return replace(calibration(self.counts, self.chances), status=self.exact.calibration.status)

    @cached_property
    def buckets(self) -> tuple[slices.Bucket, ...]:
        """The score buckets, joined wherever the edge between two is not a mark."""
        if not self.has_scores:
            return ()
        whole = self.exact.counts
        edges = slices.bucket_edges(whole)
        return slices.buckets(whole, edges[np.isin(slices.edge_positions(whole, edges), self.marks)])


@dataclass(frozen=True, eq=False)
class _SharedCurve(ValueCurve):
    exact: ValueCurve
    card: SharedCard

    @cached_property
    def best(self) -> int:
        return self.card.nearest(self.exact.best, self.longest)

    @cached_property
    def nearly_best(self) -> tuple[int, int]:
        shortest, longest = self.exact.nearly_best
        within = np.flatnonzero((self.card.marks >= shortest) & (self.card.marks <= longest))
        return (int(within[0]), int(within[-1])) if len(within) else (self.best, self.best)

    @cached_property
    def is_held_back(self) -> bool:
        return self.exact.is_held_back


@dataclass(frozen=True, eq=False)
class _SharedWorth(Worth):
    card: SharedCard
    exact: Worth

    @cached_property
    def cross_fit(self) -> CrossFit:
        whole, card = self.exact.cross_fit, self.card
        below, above = (np.interp(card.marks, whole.positions, side) for side in (whole.band_below, whole.band_above))
        return replace(whole, positions=card.stops, band_below=below, band_above=above)


@dataclass(frozen=True, eq=False)
class _SharedPair(Pair):
    exact: Pair

    def overlap(self, length: float, *, second_sets_length: bool = False) -> Overlap:
        gap = self.exact.overlap(length, second_sets_length=second_sets_length)
        return _with_lead(gap, self.first.found_within(length) - self.second.found_within(length))


def _with_lead(gap: Overlap, lead: float) -> Overlap:
    """The lead as the marks give it, and nothing of the rows that both lists hold."""
    unknown = math.nan, math.nan
    return Overlap(unknown, lead, Range(*(edge + lead - gap.extra_found for edge in gap.extra_range)))


def _fields_of(item: Any, **changed: Any) -> dict[str, Any]:
    return {field.name: getattr(item, field.name) for field in fields(item)} | changed


@dataclass(frozen=True, eq=False, kw_only=True)
class SharedAnalysis(Analysis):
    exact: Analysis
    own: SharedCard
    asked: int  # the list that the user chose, on the exact card

    @classmethod
    def of(cls, exact: Analysis, card: Scorecard, asked: int, named: Iterable[int]) -> "SharedAnalysis":
        """Choose the marks, with the `named` lists that slides speak of. Raises InputError if none hide the rows."""
        counts, rule, amounts = card.counts, exact.rule(card), _amounts(exact, card)
        if any(are_few(tally[-1]) for tally in amounts):
            cause = f"Fewer than {FEWEST_ROWS} rows have an amount, so a report would give theirs away."
            raise InputError(cause, "Give one amount for all.", setting="case_value")
        wanted = [asked, *([rule.position] if rule and rule.card is card else []), exact.suggested_position(card)]
        wanted += [counts.position_within(exact.longest_list), *named, *disclosure.round_lists(counts)]
        wanted += [*slices.edge_positions(counts, slices.bucket_edges(counts))]
        if rule and rule.card is not card:
            wanted += disclosure.at_lengths(counts, np.array([rule.cells.listed]))
        wanted += disclosure.in_round_order(counts, card.stops)
        if card.calibration:
            wanted += [*counts.positions_within(np.cumsum([band.rows for band in card.calibration.bands]))]
        marks = disclosure.marks(counts, wanted, amounts)
        if rule and rule.card is not card and _can_show(exact, card, rule, asked):
            marks = marks[~_is_near_rule(exact, card, rule, marks)]
        if not card.has_scores and asked not in marks:
            cause = "The model's list, or the rest, holds so few rows that a report would give their outcomes away."
            raise InputError(cause, "Test the model on more rows, or export its scores.")
        shared = SharedCard.measured(card, marks)
        return cls(exact.predictions, exact.settings, exact.memo, exact=exact, own=shared, asked=asked)

    def card(self, name: str | None = None) -> Scorecard:
        return self.own if name in (None, self.own.name) else _ends_of(self.exact.card(name))

    def position(self, card: Scorecard) -> int:
        return _shared(card).nearest(self.asked, self.longest_list)

    def suggested_position(self, card: Scorecard) -> int:
        return _shared(card).nearest(self.exact.suggested_position(_shared(card).exact), self.longest_list)

    def own_cut_off(self, card: Scorecard) -> int | None:
        position = self.exact.own_cut_off(_shared(card).exact)
        return None if position is None else _shared(card).place_of(position)

    def segments(self, card: Scorecard) -> Groups[Counts]:
        return self.exact.segments(_shared(card).exact)

    def worth(self, card: Scorecard) -> Worth | None:
        return self._own_worth if card is self.own else self._worth_of(_shared(card))

    @cached_property
    def _own_worth(self) -> Worth | None:
        return self._worth_of(self.own)

    def _worth_of(self, card: SharedCard) -> Worth | None:
        worth = self.exact.worth(card.exact)
        if worth is None:
            return None
        whole = worth.curve
        coarse = {"counts": card.counts, "cases": _at(whole.cases, card), "others": _at(whole.others, card)}
        curve = _SharedCurve(**_fields_of(whole, **coarse), exact=whole, card=card)
        return _SharedWorth(worth.money, curve, card, worth)

    def rule(self, card: Scorecard) -> TodaysRule | None:
        """Give today's rule, unless its list is too like the chosen one to be shown beside it."""
        return self._rule if card is self.own else None

    @cached_property
    def _rule(self) -> TodaysRule | None:
        own, rule = self.own, self.exact.rule(self.own.exact)
        if rule is None:
            return None
        if rule.card is own.exact:
            place = own.place_of(rule.position)
            return None if place is None else TodaysRule(own, place)
        if not _can_show(self.exact, own.exact, rule, self.asked):
            return None
        lead = own.counts.found_within(rule.cells.listed) - rule.cells.found
        card = SharedCard(rule.card, np.arange(rule.card.counts.levels + 1))
        return replace(rule, card=card, against_model=rule.against_model and _with_lead(rule.against_model, lead))

    @cached_property
    def comparisons(self) -> tuple[AucComparison, ...]:
        return tuple(map(self._compared, self.exact.comparisons))

    def _compared(self, each: AucComparison) -> AucComparison:
        """The model on only some of its rows, less the model on all of them, would leave the other rows."""
        sides: list[SharedCard] = [_ends_of(each.first), _ends_of(each.second)]
        for place, side in enumerate((each.first, each.second)):
            if side.name == self.own.name and side.counts.row_count == self.own.counts.row_count:
                sides[place], sides[1 - place] = self.own, self._rival(sides[1 - place].exact, each.pair.joint)
        pair = _SharedPair(**_fields_of(each.pair, first=sides[0].counts, second=sides[1].counts), exact=each.pair)
        return replace(each, first=sides[0], second=sides[1], pair=pair)

    def _rival(self, exact: Scorecard, joint: Counts) -> SharedCard:
        """Where its list is one of the model's but for a few rows, it is given the model's counts."""
        own = self.own.counts
        card = SharedCard(exact, disclosure.marks(exact.counts, disclosure.at_lengths(exact.counts, own.listed)))
        theirs, weighted = card.counts, _weighted(exact.counts)
        cases, others = theirs.cases.weight.copy(), theirs.others.weight.copy()
        shorter = own.positions_within(theirs.listed)
        for beside in (shorter, np.minimum(shorter + 1, own.levels)):
            near = are_few(_rows_apart(own, beside, theirs, card.stops, joint))
            for place, (totals, group) in enumerate(((cases, own.cases), (others, own.others))):
                same = near[0] | (near[1 + place] & weighted[place])
                totals[same] = group.weight[beside[same]]
        card.counts = replace(theirs, cases=_rising(theirs.cases, cases), others=_rising(theirs.others, others))
        return card


def column_sums(analysis: Analysis, card: Scorecard, column: str, is_case: bool) -> Gains:
    """The running total of a column over one class, at each of the card's positions."""
    if isinstance(card, SharedCard):
        return _at(column_sums(analysis, card.exact, column, is_case), card)

    def make() -> Gains:
        only = Payoff(tp=column) if is_case else Payoff(fp=column)
        curve = worth_of(card, only, Limits()).curve
        return curve.cases if is_case else curve.others

    return analysis.memo.get(("sums", card.name, column, is_case), card, make)


def _at(gains: Gains, card: SharedCard) -> Gains:
    return Gains(gains.total[card.marks], gains.squares[card.marks])


def _shared(card: Scorecard) -> SharedCard:
    assert isinstance(card, SharedCard)
    return card


def _ends_of(card: Scorecard) -> SharedCard:
    return SharedCard(card, np.array([0, card.counts.levels]))


def _rising(group: Running, weight: Floats) -> Running:
    return replace(group, weight=np.maximum.accumulate(weight))


def _weighted(counts: Counts) -> list[bool]:
    return [disclosure.weights_vary(group) for group in (counts.cases, counts.others)]


def _amount_columns(analysis: Analysis) -> list[tuple[str, bool]]:
    """Each column that is summed, and whether over the cases or the others."""
    money = analysis.settings.money
    if money is None:
        return []
    named = (
        [(money.case_value, True)]
        if isinstance(money, Costs)
        else [(money.tp, True), (money.fn, True), (money.fp, False), (money.tn, False)]
    )
    return [(amount, is_case) for amount, is_case in named if isinstance(amount, str)]


def _amounts(analysis: Analysis, card: Scorecard) -> list[Floats]:
    """The tally behind each sum of amounts."""
    columns = _amount_columns(analysis)
    slot = "rows with an amount", card.name
    return analysis.memo.get(slot, (card, columns), lambda: [rows_with_an_amount(card, *each) for each in columns])


def _rows_apart(one: Counts, in_one: Ints, two: Counts, in_two: Ints, joint: Counts) -> Floats:
    """For pairs of lists, at least how many rows are on just one: in all, among the cases, and among the others."""
    in_joint = joint.positions_of(np.maximum(one.listed[in_one], two.listed[in_two]) * (1 + 1e-12))
    first, second, both = (
        np.array([counts.cases.rows[at], counts.others.rows[at]])
        for counts, at in ((one, in_one), (two, in_two), (joint, in_joint))
    )
    apart = first + second - 2 * np.minimum(both, np.minimum(first, second))
    return np.vstack((apart.sum(axis=0), apart))


def _is_near_rule(analysis: Analysis, card: Scorecard, rule: TodaysRule, positions: Ints) -> Bools:
    """Whether each of the model's lists is today's but for a few rows, or a few that carry an amount."""
    joint = analysis.memo.get(("rule pair", card.name), (card, rule), lambda: card.rows.pair_with(rule.card.rows)).joint
    apart = _rows_apart(card.counts, positions, rule.card.counts, np.full(len(positions), rule.position), joint)
    summed = {is_case for _, is_case in _amount_columns(analysis)}
    matters = [
        True,
        *(varies or is_case in summed for is_case, varies in zip((True, False), _weighted(card.counts), strict=True)),
    ]
    return np.asarray(are_few(apart[matters]).any(axis=0))


def _can_show(analysis: Analysis, card: Scorecard, rule: TodaysRule, asked: int) -> bool:
    alone = rule.position in disclosure.marks(rule.card.counts, [rule.position], _amounts(analysis, rule.card))
    return alone and not _is_near_rule(analysis, card, rule, np.array([0, asked, card.counts.levels])).any()
