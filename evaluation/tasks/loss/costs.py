"""What the model's mistakes cost, against a way of working with no model."""

import math
from dataclasses import dataclass

from ...stats.losses import Mean
from ...stats.ranges import Range
from ...text.numbers import between
from ...text.vocabulary import Vocabulary

# Below these, Student's range misses the truth too often.
FEWEST_ROWS, FEWEST_MISTAKES = 30, 10


@dataclass(frozen=True)
class Bill:
    cost: float
    without: float
    alternative: str  # completes "it costs less than …"
    saving_range: Range | None

    @property
    def saving(self) -> float:
        return 0.0 if math.isclose(self.cost, self.without) else self.without - self.cost


def range_of_total(saving: Mean, total: float, mistakes: float) -> Range | None:
    """Scale the range of one row's saving to as many rows as the file holds."""
    bounds = saving.range() if saving.rows >= FEWEST_ROWS and mistakes >= FEWEST_MISTAKES else None
    return Range(bounds.low * total, bounds.high * total) if bounds else None


def rounded(amount: float, beside: float) -> float:
    """Round to the last digit that the larger amount shows, so that printed figures add up."""
    return round(amount, 0 if beside >= 10 else 2 if beside >= 0.1 else 6)


def headline(bill: Bill, words: Vocabulary) -> str:
    larger = max(bill.cost, bill.without)
    gap = abs(rounded(bill.without, larger) - rounded(bill.cost, larger))
    how = f"{words.amount(gap)} {'less' if bill.saving > 0 else 'more'} than" if gap else "the same as"
    return f"In this file, using the model costs {how} {bill.alternative}."


def how_sure(bill: Bill, words: Vocabulary) -> str:
    if bill.saving_range is None:
        return "There are too few mistakes to put a range on that." if bill.saving else ""
    low, high = (words.rough_amount(abs(edge)) for edge in bill.saving_range)
    if not bill.saving_range.excludes(0):
        return f"That could be luck: it is plausibly anything from {low} more to {high} less."
    side, ends = ("less", (low, high)) if bill.saving > 0 else ("more", (high, low))
    return f"Allowing for luck, it is {'plausibly ' * (low != high)}{between(*ends)} {side}."
