"""Fits text and tables into boxes, in points. Neither a slide nor an image does that for itself."""

import io
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PIL import Image

from ..arrays import Floats
from ..document.charts import ReportTable
from ..text.labels import short_name
from .office import printable

LEADING = 1.22
CELL_MARGIN = 9.0
_WIDEST_WHOLE_WORD = 34.0  # in ems; a longer one is broken rather than shrink the table
_ROW_MARGIN, _ROOMIEST_ROW, _MOST_CELL_LINES = 0.5, 3.3, 5


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        return Box(self.left + left, self.top + top, self.width - left - right, self.height - top - bottom)


def scale_to_fit(picture: bytes, box: Box) -> float:
    """Give the points for each pixel at which a picture just fits a box."""
    width, height = Image.open(io.BytesIO(picture)).size
    return min(box.width / width, box.height / height)


@dataclass(frozen=True)
class Ruler:
    em: Callable[[str, bool], float]  # the width of a letter, bold or not, at size 1

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return size * sum(self.em(letter, bold) for letter in text)

    def widest_word(self, texts: Iterable[str], bold: bool = False) -> float:
        """Measure, at size 1, the most that must stay on one line. Chinese and Japanese may break after any letter."""
        parted = "".join(letter + " " * _is_wide(letter) for letter in printable(" ".join(texts)))
        return max(self.width(word, 1, bold) for word in parted.split(" "))

    def wrap(self, text: str, width: float, size: float, bold: bool = False) -> list[str]:
        """Split text into lines. A word wider than a line is broken, as Office breaks it."""
        lines, line, used = [], "", 0.0
        for letter in printable(text):
            step = size * self.em(letter, bold)
            if line and letter != " " and used + step > width + 1e-6:
                full, _, line = line.rpartition(" ") if " " in line else (line, "", "")
                lines.append(full)
                used = self.width(line, size, bold)
            line, used = line + letter, used + step
        return [*lines, line]

    def shorten(
        self, text: str, width: float, size: float, lines: int = 1, bold: bool = False, among: Iterable[str] = ()
    ) -> str:
        """Cut text to as much as fits, keeping it unlike the other names `among`."""

        def fits(label: str) -> bool:
            return len(self.wrap(label, width, size, bold)) <= lines

        return short_name(printable(text), fits, map(printable, among))

    def fit(
        self, paragraphs: Sequence[str], box: Box, sizes: Sequence[int], bold: bool = False, gap: float = 0
    ) -> tuple[int, list[str]]:
        """Choose the first of the falling `sizes` that fits, with every word whole if any size allows that.

        Only at the last is anything cut. `gap` is in lines.
        """
        widest = self.widest_word(paragraphs, bold)
        for size in [size for size in sizes if size * widest <= box.width] or sizes:
            room = box.height / (size * LEADING) - gap * (len(paragraphs) - 1)
            lines = [len(self.wrap(text, box.width, size, bold)) for text in paragraphs]
            if sum(lines) <= room:
                break
        most = next((n for n in range(max(lines), 1, -1) if sum(min(each, n) for each in lines) <= room), 1)
        return size, [self.shorten(text, box.width, size, most, bold) for text in paragraphs]


# Calibri's widths, rounded up. The font need not be on the machine that makes the file.
_WIDTHS = {" iljI.,:;'’‘": 0.25, "aeg": 0.5, "ftr()[]-!J": 0.35, "cszxkvy“”": 0.46, "mw%&": 0.8, "MW@…": 0.9}


def _is_wide(letter: str) -> bool:
    return unicodedata.east_asian_width(letter) in "WF"


@lru_cache(maxsize=4096)
def _em(letter: str, bold: bool) -> float:
    if _is_wide(letter):
        return 1.05
    usual = 0.66 if letter.isupper() else 0.53 if ord(letter) < 0x250 else 0.62
    return next((width for letters, width in _WIDTHS.items() if letter in letters), usual) * (1.03 if bold else 1)


CALIBRI = Ruler(_em)


@dataclass(frozen=True)
class FittedTable:
    size: int
    widths: list[float]
    rows: list[list[str]]  # the header first
    heights: list[float]
    breaks_words: bool


def is_bold(grid: ReportTable, row: int, column: int) -> bool:
    return row == 0 or column == grid.stress or (grid.prose and column == 0)


def fit_table(grid: ReportTable, box: Box, ruler: Ruler, sizes: Sequence[int]) -> FittedTable:
    """Set a table as large as fits with no word broken. At the last size it may break some, or be too tall."""
    rows = [[printable(cell) for cell in row] for row in grid.spelled]

    def widest(measure: Callable[[str, bool], float]) -> Floats:
        widths = [[measure(cell, is_bold(grid, r, c)) for c, cell in enumerate(row)] for r, row in enumerate(rows)]
        return np.asarray(np.max(widths, axis=0))

    words = widest(lambda cell, bold: ruler.widest_word([cell], bold))
    cells, margins = widest(lambda cell, bold: ruler.width(cell, 1, bold)), 2 * CELL_MARGIN
    columns = [list(column) for column in zip(*rows, strict=True)]
    for size in sizes:
        least = np.minimum(words, _WIDEST_WHOLE_WORD) * size + margins
        if least.sum() > box.width and size != sizes[-1]:
            continue
        widths = _share_out(least, cells * size + margins, box.width)
        shown, lines = [], []
        for r, row in enumerate(rows):
            slots = [(cell, widths[c] - margins, is_bold(grid, r, c)) for c, cell in enumerate(row)]
            lines.append(max(len(ruler.wrap(cell, room, size, bold)) for cell, room, bold in slots))
            if size == sizes[-1]:
                lines[-1] = min(lines[-1], _MOST_CELL_LINES * (2 if grid.prose else 1))
            cut = zip(slots, columns if r else [row] * len(row), strict=True)
            shown.append([ruler.shorten(cell, room, size, lines[-1], bold, among) for (cell, room, bold), among in cut])
        heights = (np.array(lines) * LEADING + _ROW_MARGIN) * size
        if heights.sum() <= box.height:
            break
    spare = np.clip((box.height - heights.sum()) / len(rows), 0, (_ROOMIEST_ROW - LEADING - _ROW_MARGIN) * size)
    # The shortest rows take the spare room first, so that rows are level wherever they can be.
    total = heights.sum() + spare * len(rows)
    levels = np.unique([*heights, max(heights.max(), total / len(rows))])
    level = np.interp(total, [np.maximum(heights, each).sum() for each in levels], levels)
    return FittedTable(size, widths.tolist(), shown, np.maximum(heights, level).tolist(), least.sum() > box.width)


def _share_out(least: Floats, wanted: Floats, total: float) -> Floats:
    """Narrow columns get all they want, and the wide ones share what is left."""
    if wanted.sum() <= total:
        return np.asarray(wanted + (total - wanted.sum()) / len(wanted))
    if least.sum() > total:
        least, wanted = np.zeros(len(least)), least
    levels = np.unique([least, wanted])
    level = np.interp(total, [np.clip(each, least, wanted).sum() for each in levels], levels)
    return np.asarray(np.clip(level, least, wanted))
