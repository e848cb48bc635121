"""What a list is worth at every cut-off."""

import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints
from ..errors import InputError
from .clusters import Parts
from .counts import Counts, Running
from .ranges import Range

# A fixed amount, or the name of a column that holds one for each row, or a multiple: "-name", "0.2*name".
Amount = float | str
NEARLY_AS_GOOD = 0.05
LARGEST_AMOUNT = 1e15
_ROUNDING = 1e-12


def _require(setting: str, value: Amount | None, low: float = 0, high: float = LARGEST_AMOUNT) -> None:
    if isinstance(value, int | float) and not low <= value <= high:
        fix = f"Give a number from {low:,.0f} to {high:,.0f}."
        raise InputError(f"The {setting.replace('_', ' ')} cannot be {value:g}.", fix, setting=setting)


@dataclass(frozen=True)
class Costs:
    """Money in business terms. Acting gains `case_value` for the share of listed cases whose outcome it changes."""

    action_cost: float
    case_value: Amount
    changed_share: float
    fixed_cost: float = 0.0
    incentive: float = 0.0  # taken by each listed row that ends as wanted, whether or not acting made it so
    share_range: Range | None = None  # if a trial measured the share, which is below 0 where acting did harm
    prevents: bool = False  # whether the cases are unwanted, so that it is the rest who take an incentive

    def __post_init__(self) -> None:
        for name in ("action_cost", "case_value", "fixed_cost", "incentive"):
            _require(name, getattr(self, name))
        _require("changed_share", self.changed_share, low=-1 if self.share_range else 0, high=1)

    @property
    def share_margins(self) -> tuple[float, float]:
        """How far the real share could lie below and above the one given."""
        low, high = self.share_range or (self.changed_share, self.changed_share)
        return self.changed_share - low, high - self.changed_share


@dataclass(frozen=True)
class Payoff:
    """The signed value of each kind of row, and a cost paid once if anyone is listed."""

    tp: Amount = 0.0
    fp: Amount = 0.0
    fn: Amount = 0.0
    tn: Amount = 0.0
    fixed_cost: float = 0.0

    def __post_init__(self) -> None:
        for amount in (self.tp, self.fp, self.fn, self.tn):
            _require("payoff", amount, low=-LARGEST_AMOUNT)
        _require("fixed_cost", self.fixed_cost)


def is_within(length: float, limit: float) -> bool:
    """Whether a list fits. A sum of weights, or a budget over a cost, can miss the limit by its last digit."""
    return bool(length <= limit * (1 + 1e-9))


@dataclass(frozen=True)
class Limits:
    """The most that the team can do in one period."""

    capacity: float | None = None
    budget: float | None = None

    def __post_init__(self) -> None:
        _require("capacity", self.capacity)
        _require("budget", self.budget)

    def longest_list(self, money: Costs | Payoff | None) -> float:
        longest = math.inf if self.capacity is None else self.capacity
        if self.budget is None:
            return longest
        if not isinstance(money, Costs):
            cause = "A budget limits the list through the cost of one action, which was not given."
            raise InputError(cause, "Give that cost, or a capacity instead of the budget.", setting="action_cost")
        left = self.budget - money.fixed_cost
        return 0.0 if left < 0 else min(longest, left / money.action_cost if money.action_cost else math.inf)


@dataclass(frozen=True, eq=False)
class Gains:
    """One class's running total of what listing a row adds, and of the squares of those amounts."""

    total: Floats
    squares: Floats
    parts: Parts | None = None  # by cluster, where there are clusters and the amounts differ between rows
    slope: Floats | None = None  # the rise in `total` for each unit of the changed share, where that is needed

    @classmethod
    def flat(cls, group: Running, each: float) -> "Gains":
        return cls(group.weight * each, group.squares * each**2)


def gains_by_batch(counts: Counts, cases: Gains, others: Gains, position: int) -> Floats:
    """What a list adds, for each class and each batch of clusters."""
    assert counts.clusters is not None
    listed, threshold = counts.cells_by_batch(position)[:2], counts.threshold(position)
    for place, (gains, group) in enumerate(((cases, counts.cases), (others, counts.others))):
        if gains.parts is None:
            listed[place] *= gains.total[-1] / (group.total or 1)
        else:
            listed[place] = gains.parts.split_at(threshold, counts.lower_is_likelier)[0][counts.clusters.batches]
    return listed


@dataclass(frozen=True, eq=False)
class ValueCurve:
    counts: Counts
    cases: Gains
    others: Gains
    nobody: float  # the value of acting on nobody
    fixed_cost: float
    longest: float  # the longest list allowed
    share_margins: tuple[float, float] = field(default=(0.0, 0.0), kw_only=True)  # as in Costs

    def slopes(self, positions: Ints | int) -> Floats:
        """How much each list's gain rises for each unit of the changed share, or 0 where that is not needed."""
        return np.zeros(np.shape(positions)) if self.cases.slope is None else np.asarray(self.cases.slope[positions])

    def with_share(self, below: Floats | float, above: Floats | float, slopes: Floats) -> tuple[Floats, Floats]:
        """Widen the margins of a gain by those of a measured share, which comes from other rows than these."""
        moves = np.multiply.outer(np.multiply(self.share_margins, (-1, 1)), slopes)
        return np.hypot(below, moves.min(axis=0)), np.hypot(above, moves.max(axis=0))

    @cached_property
    def added(self) -> Floats:
        """What each list adds to acting on nobody, before the fixed cost."""
        added = self.cases.total + self.others.total
        # A list that exactly breaks even must not gain by rounding error.
        added[np.abs(added) <= _ROUNDING * np.abs(self.cases.total)] = 0.0
        return added

    def gain(self, position: int) -> float:
        return float(self.added[position]) - self.fixed_cost if position else 0.0

    def gains(self, positions: Ints) -> Floats:
        return self.added[positions] - self.fixed_cost * (positions > 0)

    def value(self, position: int) -> float:
        return self.nobody + self.gain(position)

    def added_within(self, length: float) -> float:
        return float(self.counts.pro_rata(self.added, np.array([length]))[0])

    def random_gain(self, length: float) -> float:
        return float(self.added[-1]) * length / self.counts.total - self.fixed_cost if length else 0.0

    @property
    def everybody(self) -> float:
        return self.value(self.counts.levels)

    @property
    def baseline_length(self) -> float:
        """The length of the random list that, besides listing nobody, is the choice with no model."""
        return min(self.longest, self.counts.total)

    @property
    def baseline_gain(self) -> float:
        """The best that can be done with no model."""
        gain = self.random_gain(self.baseline_length)
        return gain if gain > _ROUNDING * self.fixed_cost else 0.0

    @cached_property
    def last_allowed(self) -> int:
        return self.counts.position_within(self.baseline_length)

    @cached_property
    def _allowed_gains(self) -> Floats:
        return self.gains(np.arange(self.last_allowed + 1))

    @cached_property
    def best(self) -> int:
        """The most valuable list allowed; of several, the shortest."""
        gains = self._allowed_gains
        return int(np.argmax(gains >= gains.max() - _ROUNDING * np.abs(gains).max(initial=self.fixed_cost)))

    @cached_property
    def is_held_back(self) -> bool:
        """Whether a list that is too long would gain more than the best one allowed."""
        beyond = float(self.added[self.last_allowed + 1 :].max(initial=-math.inf)) - self.fixed_cost
        return beyond > self.gain(self.best) * (1 + _ROUNDING)

    @cached_property
    def nearly_best(self) -> tuple[int, int]:
        """The unbroken run of positions around the best whose gain is within 5% of it."""
        short = np.flatnonzero(self._allowed_gains < self.gain(self.best) * (1 - NEARLY_AS_GOOD))
        before, after = short[short < self.best], short[short > self.best]
        return int(before[-1]) + 1 if len(before) else 0, int(after[0]) - 1 if len(after) else self.last_allowed

    @cached_property
    def cost_leeway(self) -> tuple[float, float]:
        """How far the cost of one action can fall and rise with the best list still within 5% of any other.

        Each other list gives a linear condition on the change, so the answer is where those conditions meet.
        """
        lengths = self.counts.listed[: self.last_allowed + 1]
        kept = 1 - NEARLY_AS_GOOD
        lead = self.gain(self.best) - kept * self._allowed_gains
        slope = self.counts.listed[self.best] - kept * lengths
        fall = (lead[slope < 0] / slope[slope < 0]).max(initial=-math.inf)
        rise = (lead[slope > 0] / slope[slope > 0]).min(initial=math.inf)
        return float(fall), float(rise)
