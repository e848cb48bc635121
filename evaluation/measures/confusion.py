"""The four kinds of row at one cut-off."""

import math
from collections.abc import Sequence
from dataclasses import dataclass


def ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


@dataclass(frozen=True)
class Confusion:
    found: float
    false_alarms: float
    missed: float
    left_alone: float

    @property
    def listed(self) -> float:
        return self.found + self.false_alarms

    @property
    def unlisted(self) -> float:
        return self.missed + self.left_alone

    @property
    def cases(self) -> float:
        return self.found + self.missed

    @property
    def others(self) -> float:
        return self.false_alarms + self.left_alone

    @property
    def total(self) -> float:
        return self.cases + self.others

    @property
    def right(self) -> float:
        return self.found + self.left_alone

    @property
    def cells(self) -> tuple[float, float, float, float]:
        return self.found, self.false_alarms, self.missed, self.left_alone

    @property
    def lift(self) -> float | None:
        return ratio(self.found * self.total, self.listed * self.cases)

    @property
    def balanced_accuracy(self) -> float | None:
        return (self.found / self.cases + self.left_alone / self.others) / 2 if self.cases and self.others else None

    @property
    def mcc(self) -> float | None:
        spread = math.sqrt(self.listed * self.unlisted) * math.sqrt(self.cases * self.others)
        value = ratio(self.found * self.left_alone - self.false_alarms * self.missed, spread)
        return None if value is None else max(-1.0, min(1.0, value))

    def sum_of(self, names: Sequence[str]) -> float:
        return float(sum(map(vars(self).__getitem__, names)))

    def with_list(self, listed: float, found: float) -> "Confusion":
        """The same rows under another list."""
        false_alarms = max(listed - found, 0.0)
        return Confusion(found, false_alarms, max(self.cases - found, 0.0), max(self.others - false_alarms, 0.0))

    def at_random(self) -> "Confusion":
        """What a random list of the same length holds on average."""
        return self.with_list(self.listed, self.listed * self.cases / self.total)

    def whole(self) -> "Confusion":
        """Whole numbers that still add up, in which a count above zero stays above zero where it can."""
        total, cases = _split(self.cases, self.others, round(self.total))
        cases, found = _split(self.found, self.missed, cases)
        # False alarms take up the rounding, so that the list keeps its length.
        others, false_alarms = _split(self.false_alarms, self.left_alone, total - cases, round(self.listed) - found)
        return Confusion(found, false_alarms, cases - found, others - false_alarms)


def _split(part: float, rest: float, whole: int, wanted: int | None = None) -> tuple[int, int]:
    """`whole`, and the number of it that stands for `part`."""
    if not part or not rest:
        return whole, whole if part else 0
    rounded = round(part) if wanted is None else max(wanted, 0)
    return whole, min(max(rounded, 1), whole - 1) if whole > 1 else min(rounded, whole)
