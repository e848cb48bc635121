"""The money as sums of products, which a spreadsheet or a browser can redo when the costs are changed."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..arrays import Floats
from ..stats.value import LARGEST_AMOUNT
from ..text.numbers import Number

PAYOFF_CELLS = {"tp": "found", "fp": "false_alarms", "fn": "missed", "tn": "left_alone"}
LIMIT_SLACK = 1 + 1e-12  # a list that just fits must not be pushed out by rounding error


@dataclass(frozen=True)
class Kind:
    """What an input accepts, which is what the dashboard does."""

    low: float
    high: float
    advice: str


_SIZE = f"of at most {math.log10(LARGEST_AMOUNT):.0f} digits"
COST = Kind(0, LARGEST_AMOUNT, f"Give an amount from 0 upwards, {_SIZE}.")
COUNT = Kind(0, LARGEST_AMOUNT, f"Give a number from 0 upwards, {_SIZE}.")
WORTH = Kind(-LARGEST_AMOUNT, LARGEST_AMOUNT, f"Give an amount {_SIZE}.")
SHARE = Kind(0, 1, "Give a share from 0% to 100%.")
SIGNED_SHARE = Kind(-1, 1, "Give a share from −100% to 100%.")


@dataclass(frozen=True)
class Input:
    key: str
    label: str
    value: float | None  # None if no money was entered
    kind: Kind = COST

    @property
    def is_share(self) -> bool:
        return self.kind in (SHARE, SIGNED_SHARE)

    @property
    def as_typed(self) -> tuple[int, float, float, str]:
        """A box's divisor, least, most and value. Shares are typed in percent."""
        times = 100 if self.is_share else 1
        typed = "" if self.value is None else f"{self.value * times:.15g}"
        return times, self.kind.low * times, self.kind.high * times, typed


@dataclass(frozen=True, eq=False)
class MoneyTerm:
    """One term of a sum: sign × the product of its inputs × its quantity, which has an entry for each position."""

    quantity_name: str
    quantity: Floats
    inputs: tuple[str, ...]
    sign: int = 1


@dataclass(frozen=True)
class CostModel:
    """Inputs, and the terms that add up to `total_name`, such as a cost or the gain over acting on nobody."""

    inputs: list[Input]
    terms: list[MoneyTerm]
    total_name: str
    without: Mapping[str, Sequence[MoneyTerm]]  # the same total for each way of doing without the model, by its name
    # By the key of an input, the sum that may not exceed it.
    limits: Mapping[str, Sequence[MoneyTerm]] = field(default_factory=dict)
    choices: Sequence[str] = ()  # a name for each position, if the one with the highest total is to be picked
    own_name: str = "The model"
    scope: str = "in this file"  # what the amounts are for


@dataclass(frozen=True)
class PricedAmount(Number):
    """An amount in a table, with the sum that gives it, so that a workbook can redo it."""

    quantities: Mapping[str, float]  # by the key of the input that prices each
    fixed: float = 0.0
