"""The grid of dots as one shape for each part, with its key."""

from dataclasses import replace
from typing import Any

from pptx.enum.dml import MSO_THEME_COLOR
from pptx.oxml import parse_xml

from ...document.dots import Dots, Part
from ...text.numbers import count
from ..drawing import KEY_DOT, dot_runs, dot_shape, dots_and_keys
from ..fitting import Box
from .fonts import STAND_IN
from .markup import xml
from .text import alt_text, describe, lengths, write


def add_dots(slide: Any, chart: Dots, box: Box) -> None:
    cell, keys = dots_and_keys(chart, box)
    field = replace(box, height=cell * chart.grid.height)
    group = slide.shapes.add_group_shape()
    for (part, cells), key in zip(dot_runs(chart), keys, strict=True):
        if cells:
            _add_run(group, part, cells, field, cell)
        _add_key(group, part, key)
    describe(group, "Dots", alt_text(chart))


def _add_run(group: Any, part: Part, cells: list[tuple[int, int]], field: Box, cell: float) -> None:
    first, columns = cells[0][0], cells[-1][0] - cells[0][0] + 1
    box = replace(field, left=field.left + first * cell, width=columns * cell)
    shape = group.shapes.add_textbox(*lengths(box))
    describe(shape, "Dots of one kind", f"{part.name}: {count(part.rows)}")
    outline = xml(
        "dots",
        box=box,
        columns=columns,
        rows=round(field.height / cell),
        cells=[(column - first, row) for column, row in cells],
        shape=dot_shape(part),
        colour=part.colour,
    )
    element = shape.element
    element.replace(element.spPr, parse_xml(outline))
    element.remove(element.txBody)
    del element.nvSpPr.cNvSpPr.attrib["txBox"]


def _add_key(group: Any, part: Part, box: Box) -> None:
    _add_run(group, part, [(0, 0)], Box(box.left, box.top + 5, KEY_DOT, KEY_DOT), KEY_DOT)
    room = box.inset(KEY_DOT + 6, right=4)
    frame = group.shapes.add_textbox(*lengths(room)).text_frame
    frame.word_wrap = True
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    figure = count(part.rows)
    write(frame.paragraphs[0], figure, min(24, int(room.width / STAND_IN.width(figure, 1, bold=True))), bold=True)
    size, (name,) = STAND_IN.fit([part.name], room.inset(top=29), (14, 12, 11))
    write(frame.add_paragraph(), name, size).font.color.theme_color = MSO_THEME_COLOR.TEXT_2
