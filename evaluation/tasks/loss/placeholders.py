"""The figures that an edited headline can quote about what mistakes cost."""

from collections.abc import Callable
from typing import Any

from ...document.headlines import Placeholder
from .costs import rounded
from .view import LossView


def _amount(meaning: str, of: Callable[[float, float], float]) -> Placeholder[Any]:
    def value(view: LossView[Any]) -> str | None:
        if (bill := view.bill) is None:
            return None
        larger = max(bill.cost, bill.without)
        return view.words.amount(of(rounded(bill.cost, larger), rounded(bill.without, larger)))

    return Placeholder(meaning, value)


COSTS = {
    "cost": _amount("What using the model costs", lambda cost, _: cost),
    "saving": _amount("What the model saves; negative if it costs more", lambda cost, without: without - cost),
    "extra cost": _amount("What the model adds; negative if it saves", lambda cost, without: cost - without),
}
COSTS_QUOTED = {"cost": [("saving",), ("extra cost",)]}
