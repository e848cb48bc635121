"""A native chart's series and axes, and the workbook behind it.

python-pptx cannot put a line across bars, and its workbook turns a name such as =1+1 into a formula.
"""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from xlsxwriter.utility import xl_col_to_name

from ...document.charts import Axis
from ...document.layout import round_steps
from ..office import LARGE_UNITS, cell_text, new_workbook, number_format
from .markup import xml


@dataclass(frozen=True)
class Scale:
    title: str
    low: float = 0.0
    high: float = 1.0
    step: float = 1.0
    number_format: str = "General"
    is_log: bool = False
    divisor: float = 1.0  # of the figures on its ticks

    @classmethod
    def of(cls, axis: Axis, title: str) -> "Scale":
        """Scale an axis. Office counts its ticks from the lower end, so that is moved down to a round number."""
        if axis.log_from:
            low = 10.0 ** math.floor(math.log10(axis.log_from))
            return cls(title, low, max(axis.high, low * 10), number_format=number_format(axis.spell), is_log=True)
        if axis.step:
            return cls(title, axis.low, axis.high, axis.step, axis.spell.sheet_code)
        high = axis.high if axis.high > axis.low else axis.low + 1
        first, second = round_steps(axis.low, high)[:2]
        step = float(f"{second - first:.1g}")
        if step < 1 and axis.spell(1) == axis.spell(1.4):  # counts, which have no halves
            step = 1.0
        places = max(0, -math.floor(math.log10(step * (100 if axis.spell.is_share else 1)) + 1e-9))
        thousands = max((groups for groups in LARGE_UNITS if step >= 1000**groups), default=0)
        low, code = math.floor(axis.low / step + 1e-9) * step, number_format(axis.spell, places, thousands)
        return cls(title, low, high, step, code, divisor=1000**thousands)

    def value_at(self, share: float) -> float:
        """Give the value that lies this share of the way along."""
        if self.is_log:
            return float(self.low * (self.high / self.low) ** share)
        return self.low + share * (self.high - self.low)


@dataclass(frozen=True)
class Label:
    """A label on a point: its value if there is a format, and otherwise the name of its series."""

    point: int
    position: str
    colour: str = "ink"
    size: int = 14
    number_format: str = ""
    shift: float = 0.0  # to the right, as a share of the chart's width
    rise: float = 0.0  # upward, as a share of its height


@dataclass(frozen=True)
class ChartColumn:
    heading: str
    cells: str
    values: Sequence[float | str | None]


@dataclass(frozen=True)
class Series:
    name: str
    x: Sequence[float | str]
    y: Sequence[float | None]
    colour: str = "ink"
    width: float = 0.0
    stroke: str = "solid"
    dot: int = 0
    opacity: float = 1.0
    labels: Sequence[Label] = ()
    columns: list[ChartColumn] = field(default_factory=list)  # where x and y are in the workbook


class ChartData:
    """A chart's XML and workbook, under the two members that python-pptx asks of its own chart data."""

    def __init__(self, series: Sequence[Series], x: Scale, *, bars: bool, **look: Any) -> None:
        written = io.BytesIO()
        with new_workbook(written) as book:
            sheet, place = book.add_worksheet("Data"), 0
            longest = max(len(each.x) for each in series)
            for each in series:
                # LibreOffice loses the first series if a later one is longer.
                padding = [None] * (longest - len(each.x)) if each is series[0] else []
                # Bars and their baseline share one column of categories.
                shared = series[0].columns[:1] if bars else []
                each.columns.extend(shared)
                for heading, values in ((x.title, each.x), (each.name, each.y))[len(shared) :]:
                    each.columns.append(_write_column(sheet, place, heading, [*values, *padding]))
                    place += 1
            sheet.set_column(0, place, 18)
        self.xlsx_blob = written.getvalue()
        self._xml = xml("chart", series=series, x=x, bars=bars, **look)

    def xml_bytes(self, _chart_type: object) -> bytes:
        return self._xml


def _write_column(sheet: Any, place: int, heading: str, values: Sequence[float | str | None]) -> ChartColumn:
    for row, value in enumerate((heading, *values)):
        if isinstance(value, str):
            sheet.write_string(row, place, cell_text(value))
        elif value is not None:
            sheet.write_number(row, place, value)
    letter = xl_col_to_name(place)
    return ChartColumn(f"Data!${letter}$1", f"Data!${letter}$2:${letter}${len(values) + 1}", values)
