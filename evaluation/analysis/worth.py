"""The user's money applied to one model's rows."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..errors import InputError
from ..measures.counts import running_total
from ..measures.outlook import Outlook, outlook
from ..measures.value import Amount, Costs, Gains, Limits, Payoff, ValueCurve
from ..reading import Table
from .row_source import Values
from .scorecard import Scorecard

_BREAK_EVEN = 1e-12  # income within this share of the cost equals it: 3 × 0.1 is a little over 0.3


@dataclass(frozen=True, eq=False)
class Worth:
    money: Costs | Payoff
    curve: ValueCurve
    card: Scorecard

    @cached_property
    def outlook(self) -> Outlook:
        return outlook(self.curve, base_rate_known=self.card.knows_base_rate)

    def spend(self, position: int) -> float | None:
        """What acting on a list costs. None with a payoff table, which does not say how much of each cell is cost."""
        if not isinstance(self.money, Costs):
            return None
        listed = float(self.curve.counts.listed[position])
        return listed * self.money.action_cost + self.money.fixed_cost if position else 0.0


@dataclass(frozen=True)
class Stake:
    """What one row of a class is worth: `listed` × `share` − `cost` on the list, and `unlisted` off it."""

    is_case: bool
    listed: Amount
    unlisted: Amount = 0.0
    share: float = 1.0
    cost: float = 0.0
    setting: str = "payoff"


def worth_of(card: Scorecard, money: Costs | Payoff, limits: Limits) -> Worth:
    """Value every list that the model can make."""
    if isinstance(money, Costs):
        found = Stake(True, money.case_value, 0.0, money.changed_share, money.action_cost, "case_value")
        stakes = found, Stake(False, -money.action_cost)
    else:
        stakes = Stake(True, money.tp, money.fn), Stake(False, money.fp, money.tn)
    for_cases, for_others = (_class_gains(card, stake) for stake in stakes)
    nobody = for_cases[1] + for_others[1]
    curve = ValueCurve(card.counts, for_cases[0], for_others[0], nobody, money.fixed_cost, limits.longest_list(money))
    return Worth(money, curve, card)


def _class_gains(card: Scorecard, stake: Stake) -> tuple[Gains, float]:
    """What listing each row of a class adds, and what the class is worth when none of it is listed."""
    if isinstance(stake.listed, str) or isinstance(stake.unlisted, str):
        return _summed_gains(card, stake)
    group = card.counts.cases if stake.is_case else card.counts.others
    net = stake.listed * stake.share - stake.cost
    net = 0.0 if abs(net) <= _BREAK_EVEN * stake.cost else net
    return Gains.flat(group, net - stake.unlisted), stake.unlisted * group.total


def _summed_gains(card: Scorecard, stake: Stake) -> tuple[Gains, float]:
    """As `_class_gains`, when an amount comes from a column."""
    rows, amounts = card.rows, (stake.listed, stake.unlisted)
    named = {each: _amount_column(rows.table, each, stake.setting) for each in amounts if isinstance(each, str)}

    def terms(weight: Values, columns: Mapping[str, Values]) -> dict[str, Values]:
        listed, unlisted = (
            columns[named[each][0]] * named[each][1] if isinstance(each, str) else rows.constant(each)
            for each in amounts
        )
        net = listed * rows.constant(stake.share) - rows.constant(stake.cost)
        gain = weight * (rows.zero_within(net, _BREAK_EVEN * stake.cost) - unlisted)
        return {"gain": gain, "squares": gain * gain, "unlisted": weight * unlisted}

    positions, sums = rows.sums(stake.is_case, [name for name, _ in named.values()], stake.setting, terms)
    order = np.argsort(sums["gain"])  # a fixed order of summing, whatever the order of the rows
    levels = positions[order] - 1
    running = (
        running_total(np.bincount(levels, sums[part][order], card.counts.levels)) for part in ("gain", "squares")
    )
    return Gains(*running), float(np.sort(sums["unlisted"]).sum())


def _amount_column(table: Table, amount: str, setting: str) -> tuple[str, int]:
    """The column that `amount` names, and its sign."""
    negated = amount.startswith("-") and amount not in table.columns
    column = table.column(table.find(amount[1:] if negated else amount, setting))
    if column.kind != "number":
        raise InputError(f"“{column.name}” does not hold amounts.", "Choose a column of numbers.", setting=setting)
    return column.name, -1 if negated else 1
