"""Amounts from a column, summed in the engine."""

import numpy as np

from ..analysis.worth import BREAK_EVEN, Stake, amount_column, no_amount, summed_gains
from ..measures.counts import running_total
from ..measures.value import LARGEST_AMOUNT, Amount, Gains
from ..reading import Table
from ..reading.phrases import counted
from .cells import exact, numbers_of
from .columns import Expr
from .scorecard import EngineCard


@summed_gains.register
def _summed_gains(card: EngineCard, table: Table, stake: Stake) -> tuple[Gains, float]:
    rows, zero = card.levels.rows, exact(0)
    is_member = rows.is_case == stake.is_case
    unusable: dict[str, Expr] = {}

    def amounts(amount: Amount) -> Expr:
        if not isinstance(amount, str):
            return exact(amount)
        name, sign = amount_column(table, amount, stake.setting)
        values = numbers_of(card.model.sample, name, rows, stake.setting)[0]
        is_usable = values.notnull() & (values.abs() <= exact(LARGEST_AMOUNT))
        unusable[name] = (is_member & ~is_usable).ifelse(exact(1), zero)
        return is_usable.ifelse(values * sign, zero)

    net, unlisted = amounts(stake.listed) * exact(stake.share) - exact(stake.cost), amounts(stake.unlisted)
    net = (net.abs() <= exact(BREAK_EVEN * stake.cost)).ifelse(zero, net)
    weight = is_member.ifelse(rows.weight if card.is_weighted else exact(1), zero)
    gain = weight * (net - unlisted)
    sums = {"gain": gain, "squares": gain * gain, "unlisted": weight * unlisted}
    answer = card.levels.fetch(sums | {f"unusable{place}": each for place, each in enumerate(unusable.values())})
    for place, name in enumerate(unusable):
        if missing := int(answer[f"unusable{place}"].sum()):
            raise no_amount(name, counted(missing, "row"), stake.setting)
    factor, levels = card.factors[not stake.is_case], card.counts.positions_of(answer["low"]) - 1
    total, squares = (
        running_total(np.bincount(levels, answer[part], card.counts.levels)) for part in ("gain", "squares")
    )
    return Gains(total * factor, squares * factor**2), float(np.sort(answer["unlisted"]).sum()) * factor
