"""The figures that an edited headline can quote about what mistakes cost."""

from collections.abc import Callable
from typing import Any

from ...document.headlines import Placeholder
from ...text.numbers import count
from .costs import Bill, rounded
from .view import LossView


def _amount(meaning: str, of: Callable[[Bill], float]) -> Placeholder[Any]:
    def value(view: LossView[Any]) -> str | None:
        return None if view.bill is None else view.words.amount(of(view.bill))

    return Placeholder(meaning, value)


COSTS: dict[str, Placeholder[Any]] = {
    "rows": Placeholder("How many were judged", lambda view: count(view.card.total)),
    "cost": _amount("What using the model costs", lambda bill: rounded(bill.cost, max(bill.cost, bill.without))),
    "saving": _amount("What the model saves; negative if it costs more", lambda bill: bill.shown_saving),
    "extra cost": _amount("What the model adds; negative if it saves", lambda bill: -bill.shown_saving),
}
COSTS_QUOTED = {"cost": [("saving",), ("extra cost",)]}
