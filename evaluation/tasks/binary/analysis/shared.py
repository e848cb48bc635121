"""A yes/no analysis as a report may see it.

The counts exist only at *marks*, which are lists well apart, and the rows between two marks count as one tie.
Whatever is worked out from such a table can tell no more than the table does, however it is added or subtracted.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np

from ....arrays import Floats, Ints
from ....stats import disclosure, slices
from ....stats.chances import Calibration, calibration
from ....stats.counts import Counts, Running
from ....stats.cross_fit import CrossFit
from ....stats.disclosure import FEWEST_ROWS, are_few
from ....stats.groups import Groups
from ....stats.pairs import Overlap, Pair
from ....stats.ranges import Range
from ....stats.value import Gains, Limits, Payoff, ValueCurve
from ..scorecard import Scorecard
from .comparison import AucComparison
from .results import Analysis
from .shared_sums import BesideToday, of_amounts
from .todays_rule import TodaysRule
from .worth import Worth, worth_of

_OVER_ALL_ROWS = ("skill", "training_auc", "largest_tie", "separation", "average_precision", "ks", "log_loss", "brier")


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
        """Make one with the measures over all rows too."""
        card = cls(exact, marks)
        vars(card).update({name: getattr(exact, name) for name in _OVER_ALL_ROWS})
        return card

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
        edges = disclosure.round_edges(whole)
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
    shows_today: bool

    @classmethod
    def of(cls, exact: Analysis, card: Scorecard, asked: int, named: Iterable[int]) -> "SharedAnalysis":
        """Choose the marks, with the `named` lists that slides speak of. Raises InputError if none hide the rows."""
        counts, rule, money = card.counts, exact.rule(card), exact.settings.money
        amounts = exact.memo.get(("amounts", card.name), (card, money), lambda: of_amounts(card, money))
        _require_enough(counts, amounts)
        first = [*([rule.position] if rule and rule.card is card else []), exact.suggested_position(card)]
        first += [counts.position_within(exact.longest_list), *named, *disclosure.tenths(counts)]
        if rule and rule.card is not card:
            first += disclosure.at_lengths(counts, np.array([rule.cells.listed]))
        others = [*disclosure.round_lists(counts), *slices.edge_positions(counts, disclosure.round_edges(counts))]
        others += disclosure.in_round_order(counts, card.stops)
        if card.calibration:
            others += [*counts.positions_within(np.cumsum([band.rows for band in card.calibration.bands]))]
        marks = disclosure.lists_apart(counts, [asked], first, others, amounts)
        shows_today = rule is not None and rule.position in marks
        if rule and rule.picked is not None:
            slot, picked = ("beside today", card.name), rule.picked
            today = exact.memo.get(slot, (rule, money), lambda: BesideToday.of(card, money, picked))
            near = today.too_near(marks)
            needed = np.isin(marks, (0, asked, counts.levels))
            shows_today = not near[needed].any() and not today.is_nearly_steps(marks[~near])
            marks = marks[~near] if shows_today else marks
        if not card.has_scores and asked not in marks:
            cause = "The model's list, or the rest, rests on too few rows"
            raise disclosure.refusal(cause, "Test the model on more rows, or export its scores.")
        shared = SharedCard.measured(card, marks)
        return cls(
            exact.predictions, exact.settings, exact.memo, exact=exact, own=shared, asked=asked, shows_today=shows_today
        )

    def card(self, name: str | None = None) -> Scorecard:
        return self.own if name in (None, self.own.name) else _ends_of(self.exact.card(name))

    def position(self, card: Scorecard) -> int:
        return self.own.nearest(self.asked, self.longest_list) if card is self.own else self.suggested_position(card)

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
        if rule is None or not self.shows_today:
            return None
        if rule.card is own.exact:
            return TodaysRule(own, int(np.searchsorted(own.marks, rule.position)))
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
                sides[place], sides[1 - place] = (
                    self.own,
                    self._rival(sides[1 - place].exact, each.pair.count_jointly()),
                )
        pair = _SharedPair(**_fields_of(each.pair, first=sides[0].counts, second=sides[1].counts), exact=each.pair)
        return replace(each, first=sides[0], second=sides[1], pair=pair)

    def _rival(self, exact: Scorecard, joint: Counts) -> SharedCard:
        """Where its list is one of the model's but for a few rows, it is given the model's counts."""
        own = self.own.counts
        wanted = disclosure.at_lengths(exact.counts, np.append(own.listed[self.position(self.own)], own.listed))
        card = SharedCard(exact, disclosure.lists_apart(exact.counts, [], wanted, []))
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
    slope = None if gains.slope is None else gains.slope[card.marks]
    return Gains(gains.total[card.marks], gains.squares[card.marks], slope=slope)


def _shared(card: Scorecard) -> SharedCard:
    assert isinstance(card, SharedCard)
    return card


def _ends_of(card: Scorecard) -> SharedCard:
    return SharedCard(card, np.array([0, card.counts.levels]))


def _rising(group: Running, weight: Floats) -> Running:
    return replace(group, weight=np.maximum.accumulate(weight))


def _weighted(counts: Counts) -> list[bool]:
    return [disclosure.weights_vary(group) for group in (counts.cases, counts.others)]


def _require_enough(counts: Counts, amounts: Sequence[disclosure.Rule]) -> None:
    """The whole file's totals are in every report, so they must hide its rows themselves."""
    if min(counts.cases.row_count, counts.others.row_count) < FEWEST_ROWS:
        cause = f"The file holds fewer than {FEWEST_ROWS} rows of one outcome"
        raise disclosure.refusal(cause, "Test the model on more rows.")
    if disclosure.is_of_a_few(counts):
        cause = f"The rows of one outcome belong to fewer than {FEWEST_ROWS} customers or other clusters"
        raise disclosure.refusal(cause, "Test the model on more of them.")
    disclosure.require_even(disclosure.weighted(counts))
    for rule in filter(disclosure.Rule.exposes, amounts):
        if are_few(rule.sums[0].sum()):
            cause = f"Fewer than {FEWEST_ROWS} rows have an amount"
            raise disclosure.refusal(cause, "Give one amount for all.", "case_value")
        fix = "Correct it, or give one amount for all."
        raise disclosure.refusal("One amount dwarfs the others", fix, "case_value")


def _rows_apart(one: Counts, in_one: Ints, two: Counts, in_two: Ints, joint: Counts) -> Floats:
    """For pairs of lists, at least how many rows are on just one: in all, among the cases, and among the others."""
    in_joint = joint.positions_of(np.maximum(one.listed[in_one], two.listed[in_two]) * (1 + 1e-12))
    first, second, both = (
        np.array([counts.cases.rows[at], counts.others.rows[at]])
        for counts, at in ((one, in_one), (two, in_two), (joint, in_joint))
    )
    apart = first + second - 2 * np.minimum(both, np.minimum(first, second))
    return np.vstack((apart.sum(axis=0), apart))
