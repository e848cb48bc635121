"""A payoff as lenders give it: a margin on each good loan, and a loss on each bad one."""

from dataclasses import dataclass

from ....stats.value import Amount, Costs, Payoff
from ....tables import Table
from .worth import amount_column


@dataclass(frozen=True)
class Margins:
    margin: float
    loss: float
    column: str | None  # of which both are shares, unless they are the same amounts for all

    @property
    def payoff(self) -> dict[str, Amount]:
        cells = {"tn": self.margin, "fn": -self.loss}
        return {cell: f"{value:.15g}*{self.column}" if self.column else value for cell, value in cells.items()}

    @property
    def break_even(self) -> float:
        """The chance of going bad at which a loan of any size neither gains nor loses."""
        return self.margin / (self.margin + self.loss)


def margins_in(table: Table, money: Costs | Payoff | None) -> Margins | None:
    if not isinstance(money, Payoff) or money.tp or money.fp:
        return None
    (column, margin), (other, loss) = (
        amount_column(table, each, "payoff") if isinstance(each, str) else (None, each) for each in (money.tn, money.fn)
    )
    return Margins(margin, -loss, column) if column == other and margin > 0 > loss else None
