"""The first sheet: the answer, the inputs and what follows from them, the story, and what it rests on."""

from collections.abc import Sequence
from typing import Any

from ...document.palette import COLOURS
from ...document.sheets import Formula, SummaryLine, SummaryPart
from .writer import MUTED, RULED, Book, format_code, height_of, shown_width

_NAME = "Summary"
# Blue on yellow is how finance marks a cell to type in.
_INPUT = {
    "font_color": "#0000C0",
    "bg_color": "#FFF6D6",
    "border": 1,
    "border_color": COLOURS["muted"],
    "locked": False,
}


class _SummarySheet:
    """Writes down the sheet, a row at a time."""

    def __init__(self, book: Book, figure_width: float) -> None:
        self.book, self.widths, self.row = book, [38.0, figure_width, 74.0], 1
        self.sheet = book.sheet(_NAME, book.story.title, self.widths, book.story.presentation.logo)

    def text(self, text: str, **style: Any) -> None:
        self.book.paragraph(self.sheet, self.row, 0, self.widths, text, **style)
        self.row += 1

    def heading(self, title: str, note: str = "") -> None:
        self.row += 1
        self.text(title, bold=True, font_size=13, bottom=2, bottom_color=self.book.story.presentation.accent)
        if note:
            self.text(note, italic=True, **MUTED)

    def entry(self, label: str, lines: Sequence[str], stressed: bool = False) -> None:
        for index, line in enumerate(lines):
            style = RULED if index == len(lines) - 1 else {}
            self.book.write(self.sheet, self.row, 0, "" if index else label, **style, **MUTED)
            self.book.paragraph(self.sheet, self.row, 1, self.widths, line, bold=stressed and not index, **style)
            self.row += 1

    def figure(self, figure: SummaryLine) -> None:
        book, sheet, row = self.book, self.sheet, self.row
        style = RULED | ({"bold": True, "bg_color": COLOURS["wash"]} if figure.is_total else {})
        book.write(sheet, row, 0, figure.label, text_wrap=True, **style)
        look = _INPUT if figure.accepts else style
        book.write(sheet, row, 1, figure.cell, num_format=format_code(figure.cell), align="right", **look)
        book.write(sheet, row, 2, figure.note, text_wrap=True, indent=1, **style | MUTED | {"bold": False})
        label = height_of(figure.label, self.widths[0], bold=figure.is_total)
        note = figure.note.wording if isinstance(figure.note, Formula) else figure.note
        sheet.set_row(row, max(label, height_of(note, self.widths[2] - 1)))
        if figure.name:
            book.workbook.define_name(figure.name, f"={_NAME}!$B${row + 1}")
        if kind := figure.accepts:
            rule = {"validate": "decimal", "criteria": "between", "minimum": kind.low, "maximum": kind.high}
            sheet.data_validation(row, 1, row, 1, rule | {"error_message": kind.advice})
        self.row += 1


def add_summary(book: Book, parts: Sequence[SummaryPart]) -> None:
    story = book.story
    widths = [shown_width(line.cell) for part in parts for line in part.lines]
    page = _SummarySheet(book, max([18.0, *widths]))
    page.text(" · ".join(filter(None, [story.presentation.author, story.footer])), **MUTED)
    slides = [slide for slide in story.slides if not slide.appendix]
    if slides:
        page.heading("In short")
        page.text(slides[0].headline, bold=True, font_size=14)
        page.text("This sentence does not follow the cells below.", italic=True, **MUTED)
    for part in parts:
        page.heading(part.title, part.note)
        for line in part.lines:
            page.figure(line)
    if slides:
        page.sheet.set_h_pagebreaks([page.row] if parts else [])
        page.heading("The findings", "These sentences rest on the report's own inputs, and do not follow the cells.")
        for slide in slides:
            page.entry(slide.name, [slide.headline, *slide.points], stressed=True)
    page.heading("What this rests on")
    for label, text in story.basis(story.view):
        page.entry(label, [text])
