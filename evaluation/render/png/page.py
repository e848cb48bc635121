"""One picture with its message above it and its source below."""

from dataclasses import replace

import numpy as np

from ...document.charts import ReportTable
from ...document.section import Slide
from ...tasks.base.story import Story
from ..drawing import caption
from ..fitting import CELL_MARGIN, LEADING, Box, FittedTable, fit_table, is_bold
from ..office import printable
from .canvas import Canvas
from .charts import draw_chart
from .fonts import RULER

_PAGE = Box(0, 0, 960, 540)
_HEADLINE = Box(48, 30, 864, 66)
_LOGO = Box(792, 28, 120, 40)
_FOOT = 52.0
_TABLE_SIZES = (20, 18, 16, 14, 13, 12)


def png(story: Story, slide: Slide) -> bytes:
    logo = story.presentation.logo
    room = _HEADLINE.inset(right=_LOGO.width + 20) if logo else _HEADLINE
    size, (headline,) = RULER.fit([slide.headline], room, range(26, 13, -1), bold=True)
    lines = RULER.wrap(headline, room.width, size, bold=True)
    box = _PAGE.inset(48, _HEADLINE.top + len(lines) * size * LEADING + 12, 48, _FOOT)
    picture = slide.picture
    if isinstance(picture, ReportTable):
        # A table's picture is as tall as the table.
        table = fit_table(picture, box, RULER, _TABLE_SIZES)
        box = replace(box, height=sum(table.heights) + 8)
    canvas = Canvas(_PAGE.width, round(box.bottom + _FOOT))
    canvas.block(replace(_PAGE, height=8), story.presentation.accent)
    if logo:
        canvas.picture(logo, _LOGO)
    canvas.lines(_HEADLINE.left, _HEADLINE.top, lines, size, "ink", True)
    canvas.paragraph(Box(box.left, box.bottom + 22, box.width, 15), story.footer, (11, 10, 9), "muted")
    # A picture is passed on alone, without the file that says what it rests on.
    canvas.paragraph(Box(box.left, box.bottom + 37, box.width, 13), story.view.departures, (10, 9, 8), "muted")
    if title := caption(slide):
        canvas.paragraph(replace(box, top=box.top - 4, height=24), title, range(17, 9, -1), "muted", bold=True)
        box = box.inset(top=28)
    if isinstance(picture, ReportTable):
        _draw_table(canvas, picture, table, box)
    elif picture:
        draw_chart(canvas, picture, story.view, box)
    return canvas.png(printable(slide.headline))


def _draw_table(canvas: Canvas, grid: ReportTable, table: FittedTable, box: Box) -> None:
    lefts, top = (box.left + np.cumsum([0, *table.widths])).tolist(), box.top
    if grid.stress is not None:
        canvas.block(Box(lefts[grid.stress], top, table.widths[grid.stress], sum(table.heights)), "wash")
    for r, (row, height) in enumerate(zip(table.rows, table.heights, strict=True)):
        for c, text in enumerate(row):
            bold, flush_right = is_bold(grid, r, c), c and not grid.prose
            lines = RULER.wrap(text, table.widths[c] - 2 * CELL_MARGIN, table.size, bold)
            x = lefts[c + 1] - CELL_MARGIN if flush_right else lefts[c] + CELL_MARGIN
            y = top + (height - len(lines) * table.size * LEADING) / 2
            canvas.lines(x, y, lines, table.size, "ink" if r else "muted", bold, ha="right" if flush_right else "left")
        top += height
        canvas.line([box.left, box.right], [top, top], *(("rule", 0.75) if r else ("ink", 1.5)))
