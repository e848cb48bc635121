"""What the model's mistakes cost, against a way of working with no model."""

import math
from dataclasses import dataclass

from ...stats.ranges import Range
from ...text.numbers import between, to_figures
from ...text.vocabulary import Vocabulary


@dataclass(frozen=True)
class Bill:
    cost: float
    without: float
    alternative: str  # completes "it costs less than …"
    saving_range: Range | None
    cross_fitted: float | None = None  # the saving to expect, where the file's own is flattered by hindsight
    condition: str = ""  # opens the sentence, where that saving is projected from the latest periods

    @property
    def saving(self) -> float:
        if self.cross_fitted is not None:
            return self.cross_fitted
        return 0.0 if math.isclose(self.cost, self.without) else self.without - self.cost

    @property
    def shown_saving(self) -> float:
        """The one figure that every sentence gives."""
        if self.cross_fitted is not None:
            return to_figures(2).rounded(self.cross_fitted)
        larger = max(self.cost, self.without)
        return rounded(self.without, larger) - rounded(self.cost, larger)


def rounded(amount: float, beside: float) -> float:
    """Round to the last digit that the larger amount shows, so that printed figures add up."""
    return round(amount, 0 if beside >= 10 else 2 if beside >= 0.1 else 6)


def gap(bill: Bill, words: Vocabulary) -> str:
    return f"{'about ' * (bill.cross_fitted is not None)}{words.amount(abs(bill.shown_saving))}"


def headline(bill: Bill, words: Vocabulary) -> str:
    how = f"{gap(bill, words)} {'less' if bill.saving > 0 else 'more'} than" if bill.shown_saving else "the same as"
    if bill.cross_fitted is None:
        return f"In this file, using the model costs {how} {bill.alternative}."
    if bill.condition:
        return f"{bill.condition}, expect as many new {words.all_rows} to cost {how} with {bill.alternative}."
    return f"On as many new {words.all_rows}, expect the model to cost {how} {bill.alternative}."


def how_sure(bill: Bill, words: Vocabulary, is_one_of_many: bool = False) -> str:
    if bill.saving_range is None:
        return f"There are too few {words.all_rows} to put a range on that." if bill.saving else ""
    low, high = (words.rough_amount(abs(edge)) for edge in bill.saving_range)
    if not bill.saving_range.excludes(0):
        return f"That could be luck: it is plausibly anything from {low} more to {high} less."
    if is_one_of_many:
        return "With so many models tried, that could be luck."
    side, ends = ("less", (low, high)) if bill.saving > 0 else ("more", (high, low))
    return f"Allowing for luck, it is {'plausibly ' * (low != high)}{between(*ends)} {side}."


def hindsight(bill: Bill | None, words: Vocabulary) -> str:
    if bill is None or bill.cross_fitted is None:
        return ""
    if bill.condition:
        return "The file's own costs flatter it, since it did better in the earlier periods."
    return f"The file's own costs flatter it, since the share to automate was picked on these {words.all_rows}."
