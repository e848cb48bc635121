"""Where the next list ends, and what it should bring."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...options.approval import ListRule, StoredBands
from ...options.values import multiples
from ...stats.counts import Counts
from ...stats.cut_offs import CutOff, shortest_threshold
from ...stats.projection import Projection, Prospect, RowGain, widened_by, without_hindsight
from ...stats.score_bands import BandTotals
from ...stats.value import Amount, Costs, Limits, Payoff
from ..binary.analysis.worth import ClassPayoff, payoffs_of
from .scores import NewRows

_NOT_TO_GO_BY = {"recent_decline", "suspiciously_perfect", "only_training_rows"}  # reasons for a decision
_FAR_DEEPER = 2  # times the approved share of the rows


@dataclass(frozen=True, eq=False)
class ListPlan:
    new: NewRows
    cut_off: CutOff | None  # the user's own, in place of the approved rule
    money: Costs | Payoff | None
    limits: Limits
    periods: float  # that the new rows span. A length, a limit and a fixed cost hold for each.

    @property
    def counts(self) -> Counts:
        return self.new.counts

    @property
    def rule(self) -> ListRule:
        assert self.new.approval.rule is not None
        return self.new.approval.rule

    @cached_property
    def asked(self) -> int:
        """The position that the rule gives, before any limit."""
        counts, rule = self.counts, self.rule
        cut_off = self.cut_off or replace(
            rule.cut_off, value=rule.value * (self.periods if rule.kind == "length" else 1)
        )
        if self.new.approval.order.task != "multiclass":
            return cut_off.position(counts)
        # There a cut-off says which rows the model decides alone, and the list is the rest.
        if cut_off.kind == "score":
            return counts.position_of(math.nextafter(cut_off.value, -math.inf))
        decided = cut_off.value * (counts.total if cut_off.kind == "share" else 1)
        return min(int(np.searchsorted(counts.listed, counts.total - decided * (1 + 1e-12))), counts.levels)

    @property
    def longest(self) -> float:
        return self.limits.longest_list(self.money) * self.periods

    @cached_property
    def allowed(self) -> int:
        return min(self.asked, self.counts.position_within(min(self.longest, self.counts.total)))

    @cached_property
    def position(self) -> int:
        """A length stands for a capacity, which a much smaller file must not fill with rows that lose money."""
        length, gains = self.counts.rows_listed(self.allowed), self._row_gains(self.money)
        projection, share = self._projection(length), self.approved_share
        if self.cut_off or self.rule.kind != "length" or not (projection and gains and share):
            return self.allowed
        if length <= _FAR_DEEPER * share * self.counts.total:
            return self.allowed
        return self.counts.position_within(projection.most_valuable_length(*gains))

    @property
    def listed(self) -> int:
        return self.counts.rows_listed(self.position)

    @property
    def over_the_limit(self) -> int:
        return self.counts.rows_listed(self.asked) - self.counts.rows_listed(self.allowed)

    @property
    def too_unlikely(self) -> int:
        return self.counts.rows_listed(self.allowed) - self.listed

    @property
    def tied(self) -> int:
        """The rows that share the next score, if there was room for some of them but not for all."""
        counts, room = self.counts, self.longest if self.over_the_limit else 0
        if self.cut_off is None and self.rule.kind == "length":
            room = min(self.rule.value * self.periods, self.longest)
        has_room = self.position < counts.levels and not self.too_unlikely and self.listed + 1 <= room
        rows = counts.rows_listed(self.position + 1) - self.listed if has_room else 0
        return rows if self.new.rows.IS_FREE_TO_SCAN or rows > 0.01 * self.listed + 1 else 0  # or it may be a pool

    @property
    def threshold(self) -> float | None:
        """A score that gives this list."""
        cut_off = self.cut_off or self.rule.cut_off
        if cut_off.kind == "score" and self.position == self.asked:
            return cut_off.value
        if self.new.approval.order.task == "multiclass":
            return float(self.counts.scores[self.position]) if self.position < self.counts.levels else None
        return shortest_threshold(self.counts, self.position)

    # What to expect

    @property
    def _bands(self) -> StoredBands | None:
        approval = self.new.approval
        return approval.bands if approval.order.task == "binary" else None

    @property
    def approved_share(self) -> float | None:
        """Of the rows, on the approved list."""
        if (bands := self._bands) is None or bands.listed is None or self.new.approval.is_of_a_list:
            return None
        rows = bands.totals.scaled(self.new.approval.factors).rows
        return float(rows[: bands.listed].sum() / rows.sum())

    def _projection(self, length: int) -> Projection | None:
        if (bands := self._bands) is None or not length or _NOT_TO_GO_BY & set(self.new.approval.reasons):
            return None
        rows = np.diff(self.counts.others.rows[self.counts.band_ends(bands.edges)])
        seen = bands.totals.scaled(self.new.approval.factors)
        is_fitted = self.money is not None and self.rule.kind == "score" and not self.rule.is_typed
        if is_fitted and bands.listed and not self.new.approval.order.labels_only:
            seen = without_hindsight(seen, bands.listed)
        if factor := self.new.approval.trial_factor:
            cases = np.minimum(seen.weight[0] * factor, seen.rows)
            weight = np.array([cases, seen.rows - cases])
            seen = BandTotals(weight, weight * seen.squares.sum() / seen.total)
        return Projection(seen, rows, length, self.new.widening)

    @cached_property
    def projection(self) -> Projection | None:
        return self._projection(self.listed)

    def _row_gains(self, money: Costs | Payoff | None) -> tuple[RowGain, RowGain] | None:
        if money is None or (bands := self._bands) is None:
            return None
        case, other = (_row_gain(bands, payoff) for payoff in payoffs_of(money))
        return (case, other) if case is not None and other is not None else None

    def gain(self, share: float = 1.0) -> Prospect | None:
        """What acting on a random share of the list adds to acting on nobody."""

        def with_money(money: Costs | Payoff) -> Prospect | None:
            if not (self.projection and (gains := self._row_gains(money))):
                return None
            (value, (low, high)), fixed = (
                (found := self.projection.gain(*gains, share)),
                money.fixed_cost * self.periods,
            )
            return Prospect(value - fixed, found.range._replace(low=low - fixed, high=high - fixed))

        if self.money is None or (own := with_money(self.money)) is None:
            return None
        if not isinstance(self.money, Costs) or not self.money.share_range:
            return own
        low, high = (with_money(replace(self.money, changed_share=end)) or own for end in self.money.share_range)
        return widened_by(own, (low.value, high.value))


def _row_gain(bands: StoredBands, payoff: ClassPayoff) -> RowGain | None:
    """An amount from a column is taken to be as it was in each band, since it may be known only afterwards."""
    listed, unlisted = (_amounts(bands, each, payoff.is_case) for each in (payoff.listed, payoff.unlisted))
    if listed is None or unlisted is None:
        return None
    spread = np.sqrt(listed.variance) * abs(payoff.share) + np.sqrt(unlisted.variance)
    return RowGain(listed.mean * payoff.share - payoff.cost - unlisted.mean, spread**2)


def _amounts(bands: StoredBands, amount: Amount, is_case: bool) -> RowGain | None:
    if not isinstance(amount, str):
        return RowGain(amount)
    stored = {name.casefold(): name for name, _ in bands.summed}
    name, factor = next((way for way in multiples(amount) if way[0].casefold() in stored), ("", 1.0))
    if (sums := bands.sums_of(stored.get(name.casefold(), ""), is_case)) is None:
        return None
    totals = bands.totals
    weight, squares = totals.weight[int(not is_case)], totals.squares[int(not is_case)] / bands.widening
    if not len(seen := np.flatnonzero(weight)):
        return RowGain(0.0)
    mean = sums[0, seen] / weight[seen]
    # A band with few rows of the class shows too little of their spread, so none varies less than they all do.
    own = np.maximum(sums[1, seen] / squares[seen] - mean**2, 0)
    variance = np.maximum(own, np.average(own, weights=weight[seen]) * (weight[seen] ** 2 / squares[seen] < 30))
    places = np.arange(len(weight))
    return RowGain(np.interp(places, seen, mean) * factor, np.interp(places, seen, variance) * factor**2)
