"""What the deck and the images draw alike."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from ..document.charts import BarChart, Chart, Line
from ..document.dots import Dots, Part
from ..document.section import Slide
from .fitting import LEADING, Box, Ruler

_LARGEST_CELL, _KEY_HEIGHT, _KEY_GAP, _KEYS_IN_A_ROW = 44.0, 64.0, 14.0, 4
KEY_DOT = 20.0
BAND_OPACITY = 0.16
SLANT = 45  # degrees
_SMALLEST_NAME, _SLANTED_SIZE, _LONGEST_SLANTED = 9, 11, 132.0


def caption(slide: Slide) -> str:
    """Give a chart's own message, unless the headline has just said it."""
    if not isinstance(slide.picture, Chart):
        return ""
    title = slide.picture.title
    return "" if SequenceMatcher(None, title, slide.headline).ratio() > 0.8 else title


@dataclass(frozen=True)
class BarNames:
    """The names under the bars, cut to fit."""

    texts: list[str]
    size: int
    height: float
    is_slanted: bool = False


def bar_names(chart: BarChart, ruler: Ruler, room: float, largest: int) -> BarNames:
    """Wrap each name between words in the `room` under its bar, or slant them all if a word is too wide for that."""
    size = min(int(room / (ruler.widest_word(chart.categories) or 1)), largest)
    if size < _SMALLEST_NAME:
        names = [name.replace("\n", ": ") for name in chart.categories]
        short = [ruler.shorten(name, _LONGEST_SLANTED, _SLANTED_SIZE, among=names) for name in names]
        length = max(ruler.width(name, _SLANTED_SIZE) for name in short) + _SLANTED_SIZE
        return BarNames(short, _SLANTED_SIZE, length * math.sin(math.radians(SLANT)), True)
    parts = [name.split("\n") for name in chart.categories]
    firsts = [first for first, *_ in parts]
    parts = [[ruler.shorten(part, room, size, 6, among=firsts) for part in name] for name in parts]
    lines = max(sum(len(ruler.wrap(part, room, size)) for part in name) for name in parts)
    return BarNames(list(map("\n".join, parts)), size, lines * size * LEADING)


def line_width(line: Line) -> float:
    """Give a line's width, which is thinner for a reference than for a model."""
    return 1.75 if line.colour in ("chance", "ink", "real") else 3


@dataclass(frozen=True)
class DotShape:
    """A dot's outline, in widths of a cell."""

    radius: float = 0.41
    hole: float = 0.0
    is_diamond: bool = False


_SHAPES = {"missed": DotShape(hole=0.22), "false-alarms": DotShape(0.46, is_diamond=True), "left-alone": DotShape(0.25)}


def dot_shape(part: Part) -> DotShape:
    return _SHAPES.get(part.colour, DotShape())


def dots_and_keys(chart: Dots, box: Box) -> tuple[float, list[Box]]:
    """Work out the width of a dot's cell, and the place of each part's key under the grid."""
    across = min(len(chart.parts), _KEYS_IN_A_ROW)
    room = box.height - _KEY_HEIGHT * math.ceil(len(chart.parts) / across) - _KEY_GAP
    cell = min(box.width / chart.grid.width, room / chart.grid.height, _LARGEST_CELL)
    top, width = box.top + cell * chart.grid.height + _KEY_GAP, box.width / max(across, 3)
    places = (divmod(index, across) for index in range(len(chart.parts)))
    return cell, [Box(box.left + column * width, top + row * _KEY_HEIGHT, width, _KEY_HEIGHT) for row, column in places]


def dot_runs(chart: Dots) -> Iterator[tuple[Part, list[tuple[int, int]]]]:
    """Yield each part's cells as columns and rows, running down the columns."""
    start = 0
    for part in chart.parts:
        yield part, [divmod(index, chart.grid.height) for index in range(start, start + part.dots)]
        start += part.dots
