"""Rows that today's rule turned away, and that so have no outcome. They get bounds, and never a guess."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from ....arrays import Floats
from ....data.array_rows import unjudged_source
from ....data.row_source import RowSource, Values
from ....errors import InputError
from ....stats import disclosure
from ....stats.counts import Counts, running_total
from ....stats.decision import Contest
from ....stats.ranges import Range
from ....stats.value import Costs, Payoff
from ..scorecard import Scorecard
from .expected_worth import in_order_of_worth, picked_by
from .results import Analysis
from .todays_rule import TodaysRule, marked_rows
from .worth import payoffs_of, question_for

UNSEEN, FILLED_IN = "declined_unseen", "declined_filled_in"  # reasons for a hold
_FEWEST_UNMARKED = 0.05  # of all rows: fewer blanks are slips, unless today's rule points at them
_BEYOND_LUCK = 3  # standard errors
_FEWEST_EXPECTED = 5  # cases, for none at all to be no accident


@dataclass(frozen=True, eq=False)
class Unseen:
    """Those rows in the model's order, scaled as its own are."""

    counts: Counts
    is_marked: bool  # by today's rule, and not only by their blank outcomes
    is_ranked: bool  # if not, any list may leave them all off
    # Running totals of the least and the most that leaving each off the list adds. None if amounts are missing.
    money: tuple[Floats, Floats] | None = None
    amounts: disclosure.Rule | None = None  # if those come from a column

    def _listed(self, threshold: float | None) -> int:
        return self.counts.position_of(threshold) if threshold is not None and self.is_ranked else 0

    def let_in(self, threshold: float | None) -> float:
        """How many of them a cut-off leaves off the list."""
        return self.counts.total - float(self.counts.listed[self._listed(threshold)])

    def worth(self, threshold: float | None) -> Range:
        """What those add to today's result, at the worst and at the best."""
        if not self.let_in(threshold):
            return Range(0.0, 0.0)
        if self.money is None:
            return Range(-math.inf, math.inf)
        return Range(*(float(each[-1] - each[self._listed(threshold)]) for each in self.money))

    def gives_away(self, threshold: float | None) -> bool:
        return self.amounts is not None and self.amounts.exposes(slice(self._listed(threshold), None))

    def bounded(self, contest: Contest, threshold: float | None) -> Contest:
        """Let a verdict stand only if it does whatever those rows would have done. The gain is that at the worst."""
        if not self.let_in(threshold):
            return contest
        worst, best = self.worth(threshold)
        if contest.verdict != "better" and (contest.reason or contest.gain is None):
            return replace(contest, gain=None, interval=None)
        unsettled = Contest("today", "unclear", 1.0, False, reason=UNSEEN)
        if contest.gain is None or contest.interval is None or math.isinf(worst):
            return unsettled
        gain, interval = contest.gain + worst, Range(contest.interval.low + worst, contest.interval.high + best)
        stands = {"better": interval.low > 0, "worse": interval.high < 0, "unclear": False}[contest.verdict]
        return replace(contest, gain=gain, interval=interval) if stands else unsettled


def unseen_in(analysis: Analysis, card: Scorecard) -> Unseen | None:
    """Not for a report's analysis."""
    settings = analysis.settings
    if card.model.pending is None or (settings.today is None and not settings.turns_away):
        return None
    inputs = card, settings.today, settings.turns_away, settings.money
    return analysis.memo.get(("unseen", card.name), inputs, lambda: _unseen(analysis, card))


def _unseen(analysis: Analysis, card: Scorecard) -> Unseen | None:
    rows, money, is_ranked = _turned_away(analysis, card), analysis.settings.money, True
    if rows is None:
        return None
    if card.as_scored is not card and money is not None:
        try:
            rows = in_order_of_worth(rows, card.as_scored, money)
        except InputError:  # they lack their amounts too
            is_ranked = False
    scale = card.counts.total / _in_the_file(card)
    unseen = Unseen(rows.by_score.counts.scaled(scale, scale), analysis.settings.today is not None, is_ranked)
    with suppress(InputError):
        return unseen if money is None else _priced(unseen, Scorecard(card.model, rows), money, scale)
    return unseen


def _in_the_file(card: Scorecard) -> float:
    return card.counts.cases.total / card.factors[0] + card.counts.others.total / card.factors[1]


def _turned_away(analysis: Analysis, card: Scorecard) -> RowSource | None:
    """The rows with no outcome on today's list, if it is being there that keeps outcomes unknown."""
    scored, settings, timeline = card.as_scored, analysis.settings, card.model.timeline
    rows = unjudged_source(analysis.predictions.table, card.model)
    if rows is not None and timeline is not None and card.model.waiting:
        settled = [*np.flatnonzero(~timeline.calendar.waiting).tolist(), len(timeline.calendar)]
        periods = timeline.periods_in(rows.columns)
        rows = rows.only(periods, settled) if rows.counts_by(periods).keys() & set(settled) else None
    if rows is None:
        return None
    rows = replace(rows, lower_is_likelier=scored.lower_is_likelier)
    blank, rule = rows.by_score.counts.row_count, analysis.rule(card)
    if rule is None or settings.today is None:
        return rows if blank >= _FEWEST_UNMARKED * (blank + card.counts.row_count) else None
    if isinstance(settings.today, str):
        picked = marked_rows(rows, analysis.predictions, settings.today, settings.turns_away)[1]
    else:
        picked = picked_by(Scorecard(card.model, rows), lambda s, _: s, [], settings.today, rows.lower_is_likelier)
    if (on_list := rows.counts_by(picked).get(1)) is None:
        return None
    known = rule.card.counts.rows_listed(rule.position)
    is_clear = _are_blanker(on_list.row_count, known, blank - on_list.row_count, card.counts.row_count - known)
    return rows.only(picked, [1]) if is_clear else None


def _are_blanker(blank: int, known: int, other_blank: int, other_known: int) -> bool:
    """Whether today's list lacks outcomes more often than the rest does, as opposed to blanks that fall anywhere."""
    listed, rest = blank + known, other_blank + other_known
    if not known or not rest:
        return not known
    usual = (blank + other_blank) / (listed + rest)
    return blank / listed - other_blank / rest > _BEYOND_LUCK * math.sqrt(usual * (1 - usual) * (1 / listed + 1 / rest))


def _priced(unseen: Unseen, card: Scorecard, money: Costs | Payoff, scale: float) -> Unseen:
    """Value each row both as a case and as none. Raises InputError if one lacks its amount."""
    rows, (as_case, as_other) = card.rows, (question_for(card, each) for each in payoffs_of(money))

    def terms(weight: Values, columns: Mapping[str, Values]) -> dict[str, Values]:
        one, two = (question[3](weight, columns)["gain"] for question in (as_case, as_other))
        gap = (one - two) * rows.flags(one > two)
        size = (one - two) * (one - two)
        return {
            "least": -(two + gap),
            "most": gap - one,
            "adding": rows.flags(size > 0),
            "size": size,
            "big": size * size,
        }

    columns = list(dict.fromkeys([*as_case[1], *as_other[1]]))
    positions, sums = rows.sums(False, columns, as_case[2], terms)
    by_score = {
        name: np.bincount(positions - 1, part, card.counts.levels).astype(np.float64) for name, part in sums.items()
    }
    bounds = running_total(by_score["least"]) * scale, running_total(by_score["most"]) * scale
    amounts = disclosure.undominated(by_score["adding"], by_score["size"], by_score["big"]) if columns else None
    return replace(unseen, money=bounds, amounts=amounts)


def unless_filled_in(contest: Contest, rule: TodaysRule | None) -> Contest:
    """To write the declined down as good flatters any rival of today's rule, and as bad flatters that rule."""
    outcome = were_filled_in(rule)
    if outcome is None or (outcome and contest.verdict == "better"):
        return contest
    return Contest("today", "unclear", 1.0, False, reason=FILLED_IN)


def were_filled_in(rule: TodaysRule | None) -> bool | None:
    """The one outcome that all on today's list have, if that is too even to have been seen. False is "not a case"."""
    if rule is None or not rule.cells.listed or not rule.cells.unlisted:
        return None
    cells, rows = rule.cells, rule.card.counts.rows_listed(rule.position)
    if not cells.found and rows * cells.missed / cells.unlisted >= _FEWEST_EXPECTED:
        return False
    return True if not cells.false_alarms and rows >= disclosure.LARGE_GROUP else None
