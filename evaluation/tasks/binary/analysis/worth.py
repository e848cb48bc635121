"""The user's money applied to one model's rows."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ....data.row_source import Terms, Values
from ....errors import InputError
from ....options.values import multiples
from ....stats.counts import running_total
from ....stats.cross_fit import CrossFit, cross_fit
from ....stats.value import Amount, Costs, Gains, Limits, Payoff, ValueCurve
from ....tables import Table
from ..scorecard import Scorecard

_LARGEST_FACTOR = 1e6
_BREAK_EVEN = 1e-12  # income within this share of the cost equals it: 3 × 0.1 is a little over 0.3


@dataclass(frozen=True, eq=False)
class Worth:
    money: Costs | Payoff
    curve: ValueCurve
    card: Scorecard

    @cached_property
    def cross_fit(self) -> CrossFit:
        return cross_fit(self.curve, base_rate_known=self.card.knows_base_rate)

    def spend(self, position: int) -> float | None:
        """What acting on a list costs. None with a payoff table, which does not say how much of each cell is cost."""
        if not isinstance(self.money, Costs):
            return None
        listed = float(self.curve.counts.listed_at(position))
        return listed * self.money.action_cost + self.money.fixed_cost if position else 0.0


@dataclass(frozen=True)
class ClassPayoff:
    """What one row of a class is worth: `listed` × `share` − `cost` on the list, and `unlisted` off it."""

    is_case: bool
    listed: Amount
    unlisted: Amount = 0.0
    share: float = 1.0
    cost: float = 0.0
    setting: str = "payoff"

    @property
    def flat_gain(self) -> float | None:
        """What listing one row adds, if that is the same for all."""
        if isinstance(self.listed, str) or isinstance(self.unlisted, str):
            return None
        net = self.listed * self.share - self.cost
        return (0.0 if abs(net) <= _BREAK_EVEN * self.cost else net) - self.unlisted


def payoffs_of(money: Costs | Payoff) -> tuple[ClassPayoff, ClassPayoff]:
    if isinstance(money, Costs):
        # Where cases are to be prevented, the incentive goes to the rest, and to those cases that acting turns round.
        cost = money.action_cost + money.incentive * (money.changed_share if money.prevents else 1)
        found = ClassPayoff(True, money.case_value, 0.0, money.changed_share, cost, "case_value")
        return found, ClassPayoff(False, -money.action_cost - money.incentive * money.prevents)
    return ClassPayoff(True, money.tp, money.fn), ClassPayoff(False, money.fp, money.tn)


def worth_of(card: Scorecard, money: Costs | Payoff, limits: Limits) -> Worth:
    """Value every list that the model can make."""
    for_cases, for_others = (_class_gains(card, payoff) for payoff in payoffs_of(money))
    nobody = for_cases[1] + for_others[1]
    gains, longest = (_with_slope(for_cases[0], card, money), for_others[0]), limits.longest_list(money)
    margins = money.share_margins if isinstance(money, Costs) else (0.0, 0.0)
    return Worth(money, ValueCurve(card.counts, *gains, nobody, money.fixed_cost, longest, share_margins=margins), card)


def gains_among(card: Scorecard, money: Costs | Payoff, picked: Values) -> list[Gains]:
    """What the cases and the others add along the model's list, counting only rows for which `picked` is 1."""
    cases, others = (_summed_gains(card, payoff, picked)[0] for payoff in payoffs_of(money))
    return [_with_slope(cases, card, money, picked), others]


def _with_slope(cases: Gains, card: Scorecard, money: Costs | Payoff, picked: Values | None = None) -> Gains:
    if not isinstance(money, Costs) or not (money.share_range or money.incentive):
        return cases
    payoff = ClassPayoff(True, money.case_value, cost=money.incentive * money.prevents, setting="case_value")
    at_full_share = _class_gains(card, payoff) if picked is None else _summed_gains(card, payoff, picked)
    return replace(cases, slope=at_full_share[0].total)


def _class_gains(card: Scorecard, payoff: ClassPayoff) -> tuple[Gains, float]:
    """What listing each row of a class adds, and what the class is worth when none of it is listed."""
    if payoff.flat_gain is None:
        return _summed_gains(card, payoff)
    group = card.counts.cases if payoff.is_case else card.counts.others
    return Gains.flat(group, payoff.flat_gain), float(payoff.unlisted) * group.total


def question_for(
    card: Scorecard, payoff: ClassPayoff, picked: Values | None = None
) -> tuple[bool, list[str], str, Terms]:
    """What to ask of `RowSource.sums`, for one class's gains."""
    rows, amounts = card.rows, (payoff.listed, payoff.unlisted)
    named = {each: amount_column(rows.table, each, payoff.setting) for each in amounts if isinstance(each, str)}

    def terms(weight: Values, columns: Mapping[str, Values]) -> dict[str, Values]:
        listed, unlisted = (
            columns[named[each][0]] * rows.constant(named[each][1]) if isinstance(each, str) else rows.constant(each)
            for each in amounts
        )
        net = listed * rows.constant(payoff.share) - rows.constant(payoff.cost)
        weight = weight if picked is None else weight * rows.of_class(picked, payoff.is_case)
        gain = weight * (rows.zero_within(net, _BREAK_EVEN * payoff.cost) - unlisted)
        return {"gain": gain, "squares": gain * gain, "unlisted": weight * unlisted}

    return payoff.is_case, [name for name, _ in named.values()], payoff.setting, terms


def _summed_gains(card: Scorecard, payoff: ClassPayoff, picked: Values | None = None) -> tuple[Gains, float]:
    """As `_class_gains`, when an amount comes from a column or only some rows count."""
    rows, question = card.rows, question_for(card, payoff, picked)
    positions, sums = rows.sums(*question)
    order = np.argsort(sums["gain"])  # a fixed order of summing, whatever the order of the rows
    levels = positions[order] - 1
    total, squares = (
        running_total(np.bincount(levels, sums[part][order], card.counts.levels)) for part in ("gain", "squares")
    )
    parts = rows.parts(*question, "gain") if card.counts.clusters else None
    return Gains(total, squares, parts), float(np.sort(sums["unlisted"]).sum())


def amount_column(table: Table, amount: str, setting: str) -> tuple[str, float]:
    """The column that `amount` names, and its factor."""
    ways = multiples(amount)
    name, factor = next((way for way in ways if table.get(way[0])), ways[-1])
    if re.fullmatch(r"[-+\d. ]+%", name) and not table.get(name):
        raise InputError(
            f"{name} is not a share of anything.", f"Add the column, as in {amount}*amount.", setting=setting
        )
    column = table.column(table.find(name, setting))
    if column.kind != "number":
        raise InputError(f"“{column.name}” does not hold amounts.", "Choose a column of numbers.", setting=setting)
    if not abs(factor) <= _LARGEST_FACTOR:
        raise InputError(f"“{amount}” is too large a multiple.", "Give a million at most.", setting=setting)
    return column.name, factor
