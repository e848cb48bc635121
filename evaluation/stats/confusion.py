"""The four kinds of row at one cut-off."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

# How far a share worked out from rounded counts may be from the real one.
_POINT, _OF_A_SMALL_SHARE = 0.01, 0.05
_DIGITS, _NOISE = 15, 1e-9


class Rounded(float):
    """A count that has been rounded for reading. Every digit of it is shown, and its sums are exact."""

    @property
    def digits(self) -> Decimal:
        return Decimal(repr(self))

    def __add__(self, other: float) -> float:
        if isinstance(other, Rounded | int):
            return Rounded(self.digits + Rounded(other).digits)
        return float(self) + other

    __radd__ = __add__

    def __neg__(self) -> "Rounded":
        return Rounded(-float(self))

    def __abs__(self) -> "Rounded":
        return Rounded(abs(float(self)))

    def __sub__(self, other: float) -> float:
        return self + -other

    def __rsub__(self, other: float) -> float:
        return -self + other


def ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


CELLS = ("found", "false_alarms", "missed", "left_alone")  # the fields of Confusion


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
        total: float = sum(map(vars(self).__getitem__, names))
        return total

    def with_list(self, listed: float, found: float) -> "Confusion":
        """The same rows under another list."""
        false_alarms = max(listed - found, 0)
        return Confusion(found, false_alarms, max(self.cases - found, 0), max(self.others - false_alarms, 0))

    def at_random(self) -> "Confusion":
        """What a random list of the same length holds on average."""
        return self.with_list(self.listed, self.listed * self.cases / self.total)

    def for_display(self) -> "Confusion":
        """The counts for reading, which add up. They are whole wherever whole numbers tell the same story.

        A day's 1.3 frauds keep as many decimals as it takes for the counts to give the shares that stand beside them.
        """
        if all(cell == int(cell) for cell in self.cells):
            return Confusion(*map(int, self.cells))
        classes = (self.cases, self.others) * 2
        exact = Confusion(*(cell * (cell > _NOISE * size) for cell, size in zip(self.cells, classes, strict=True)))
        for places in range(max(_DIGITS - len(str(int(self.total))), 0) + 1):
            # The list's length is an instruction, so it is the last to get decimals.
            for length_places in range(places + 1):
                shown = exact._rounded(places, length_places)
                if shown._stands_for(exact):
                    return shown
        return shown

    def at_random_for_display(self) -> "Confusion":
        """A random list's counts for reading, from these displayed ones. The margins stay as they are."""
        exact = self.at_random()
        for places in range(_DIGITS):
            shown = self.with_list(self.listed, Rounded(round(exact.found, places)))
            if shown.total == self.total and shown._keeps_the_cells_of(exact):
                return shown
        return self  # nobody or everybody is listed, or one outcome is missing

    @property
    def places(self) -> int:
        """The decimals that these counts for reading have."""
        return next(places for places in range(_DIGITS) if all(round(cell, places) == cell for cell in self.cells))

    def _rounded(self, places: int, length_places: int) -> "Confusion":
        scale = 10**places
        units = Confusion(*(cell * scale for cell in self.cells))
        total, listed = (round(round(size, length_places) * scale) for size in (self.total, self.listed))
        cases = _split(units.cases, units.others, total)
        found = _split(units.found, units.missed, cases)
        # False alarms take up the rounding, so that the list keeps its length.
        false_alarms = _split(units.false_alarms, units.left_alone, total - cases, listed - found)
        cells = found, false_alarms, cases - found, total - cases - false_alarms
        return Confusion(*(Rounded(cell / scale) for cell in cells))

    def _keeps_the_cells_of(self, exact: "Confusion") -> bool:
        """No kind of row is lost, made up or more than doubled."""
        pairs = zip(self.cells, exact.cells, strict=True)
        return all(0 < shown <= 2 * real if real else not shown for shown, real in pairs)

    def _stands_for(self, exact: "Confusion") -> bool:
        shares = zip(self._shares(), exact._shares(), strict=True)
        return self._keeps_the_cells_of(exact) and all(
            abs(shown - real) <= min(_POINT, _OF_A_SMALL_SHARE * real) for shown, real in shares
        )

    def _shares(self) -> list[float]:
        """Those that are printed beside the counts."""
        total, found = self.total, self.found
        pairs = (self.cases, total), (self.listed, total), (found, self.cases), (found, self.listed)
        return [ratio(part, whole) or 0 for part, whole in pairs]


def _split(part: float, rest: float, whole: int, wanted: int | None = None) -> int:
    """The number of `whole` that stands for `part`."""
    if not part or not rest:
        return whole if part else 0
    rounded = round(part) if wanted is None else max(wanted, 0)
    return min(max(rounded, 1), whole - 1) if whole > 1 else min(rounded, whole)


def part_of(part: float, whole: float) -> tuple[float, float]:
    """Round a part and its whole for reading, as in "of the 12, 9 were right (75%)"."""
    tally = Confusion(part, 0, 0, max(whole - part, 0)).for_display()
    return tally.found, tally.total
