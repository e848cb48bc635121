"""Words on a slide, sized to fit, and the words that go with it unseen."""

from collections.abc import Sequence
from typing import Any

from pptx.util import Length, Pt

from ...document.blocks import Picture
from ...document.charts import Chart
from ...document.section import Slide
from ..fitting import Box
from ..office import printable
from .fonts import STAND_IN
from .layouts import Slot

_MOST_ROWS_DESCRIBED = 15


def lengths(box: Box) -> tuple[Length, Length, Length, Length]:
    return Pt(box.left), Pt(box.top), Pt(box.width), Pt(box.height)


def write(paragraph: Any, text: str, size: int | None = None, bold: bool | None = None) -> Any:
    """Add text. Whatever is not given is left to the layout, so that a change there reaches every slide."""
    run = paragraph.add_run()
    run.text, run.font.bold = printable(text), bold
    if size:
        # An empty table cell takes its height from the paragraph's end, and not from the run.
        run.font.size = Pt(size)
        paragraph._p.get_or_add_endParaRPr().set("sz", str(size * 100))
    return run


def fill(slide: Any, slot: Slot, *paragraphs: str) -> None:
    """Fill a placeholder. One with nothing to say is removed, or it would show its prompt."""
    shape, wanted = slide.placeholders[slot.index], list(filter(None, paragraphs))
    shape.name = slot.name
    if not wanted:
        shape.element.getparent().remove(shape.element)
        return
    sizes = range(slot.largest, slot.smallest - 1, -1)
    size, fitted = STAND_IN.fit(wanted, slot.box.inset(slot.indent), sizes, slot.bold, slot.gap)
    frame = shape.text_frame
    for index, text in enumerate(fitted):
        write(frame.add_paragraph() if index else frame.paragraphs[0], text, None if size == slot.largest else size)


def describe(shape: Any, name: str, alternative: str) -> None:
    shape.name = name
    shape.element.xpath(".//p:cNvPr")[0].set("descr", printable(alternative))


def alt_text(picture: Picture) -> str:
    """Describe a picture for a screen reader: the message, then the figures."""
    grid = picture.table
    rows = [", ".join(filter(None, row)) for row in grid.spelled[: 1 + _MOST_ROWS_DESCRIBED]]
    more = "; and more" if len(grid.rows) > _MOST_ROWS_DESCRIBED else ""
    lead = f"{picture.title}. As a table" if isinstance(picture, Chart) else "A table"
    return f"{lead} of {rows[0]}: {'; '.join(rows[1:])}{more}."


def speaker_notes(slide: Slide) -> dict[str, Sequence[str]]:
    money = [f"{label}: {figure}" for figure, label in slide.stakes.figures] if slide.stakes else []
    return {
        "What to say": [slide.headline, slide.say, *money, *slide.points],
        "How to read the chart": [slide.picture.how_to_read] if isinstance(slide.picture, Chart) else [],
        "Questions to expect": [line for asked, answer in slide.questions for line in (f"Q: {asked}", f"A: {answer}")],
    }


def add_notes(slide: Any, sections: dict[str, Sequence[str]]) -> None:
    frame = slide.notes_slide.notes_text_frame
    for heading, lines in sections.items():
        if any(lines):
            write(frame.add_paragraph() if frame.text else frame.paragraphs[0], heading, bold=True)
            for line in filter(None, lines):
                write(frame.add_paragraph(), line)
            frame.add_paragraph()
