"""The grid of dots: cases first, then the rest, so that a dot keeps its place and only changes its look."""

import math
from dataclasses import dataclass

from ..stats.confusion import Confusion, Rounded
from .charts import Chart

_MOST_DOTS = 1000


def _least_dots(rows: float) -> int:
    """A class keeps two dots, so that both of its kinds can show, unless it is a single real row."""
    return 1 if rows == 1 and not isinstance(rows, Rounded) else 2


@dataclass(frozen=True)
class DotGrid:
    rows_per_dot: float
    dots: int
    height: int

    @classmethod
    def of(cls, total: float, whole_rows: bool = True) -> "DotGrid":
        """Size a grid. A handful of scaled or weighted rows is drawn in tenths, so that every kind has a dot."""
        least = 0 if whole_rows or total >= 10 else -1
        sizes = (size * 10**power for power in range(least, 30) for size in (1, 2, 5))
        rows_per_dot = next(size for size in sizes if total / size <= _MOST_DOTS)
        dots = max(round(total / rows_per_dot), 1)
        return cls(rows_per_dot, dots, next(height for height in (2, 5, 10, 20) if dots <= 4 * height**2))

    @property
    def width(self) -> int:
        return math.ceil(self.dots / self.height)

    def share_out(self, tally: Confusion) -> dict[str, int]:
        """Count the dots for each kind of row. They add up, and a count above zero always gets one."""

        def split(part: float, rest: float, dots: int, least: tuple[int, int] = (1, 1)) -> int:
            fair = round(dots * part / (part + rest)) if part else 0
            return min(max(fair, least[0] if part else 0), dots - (least[1] if rest else 0))

        cases = split(tally.cases, tally.others, self.dots, (_least_dots(tally.cases), _least_dots(tally.others)))
        found = split(tally.found, tally.missed, cases)
        false_alarms = split(tally.false_alarms, tally.left_alone, self.dots - cases)
        return {
            "found": found,
            "missed": cases - found,
            "false-alarms": false_alarms,
            "left-alone": self.dots - cases - false_alarms,
        }

    def outlines(self, tally: Confusion) -> dict[str, str]:
        """Outline each kind's run of cells, down the columns, as one shape to fill with its dot."""
        outlines, start = {}, 0
        for kind, dots in self.share_out(tally).items():
            (left, top), (right, bottom) = divmod(start, self.height), divmod(start + dots, self.height)
            outlines[kind] = f"M{left} {top}V{self.height}H{right}V{bottom}H{right + 1}V0H{left + 1}V{top}Z"
            start += dots
        return outlines


@dataclass(frozen=True)
class Part:
    name: str
    rows: float
    colour: str  # a name in the palette, which also picks the dot's shape
    dots: int
    outline: str


@dataclass(frozen=True, kw_only=True)
class Dots(Chart):
    """Parts of a whole."""

    grid: DotGrid
    parts: tuple[Part, ...]
