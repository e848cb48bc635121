"""A story as a PowerPoint deck, in which everything can be edited."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from pptx import Presentation
from pptx.oxml import parse_xml
from pptx.util import Pt

from ...document.charts import BarChart, Chart, LineChart, ReportTable
from ...document.dots import Dots
from ...document.section import Slide, Stakes
from ...tasks.base.story import Story
from ...text.sentences import split_sentences
from ..drawing import caption
from ..office import printable
from . import layouts
from .charts import add_bars, add_lines
from .dots import add_dots
from .layouts import Layout
from .markup import xml
from .tables import add_table, pages
from .template import empty_deck
from .text import add_notes, describe, fill, speaker_notes

_BASIS = "What this rests on"


def render(story: Story) -> bytes:
    deck = Presentation(empty_deck(story.presentation.accent))
    _add_cover(deck, story)
    main = [slide for slide in story.slides if not slide.appendix]
    for slide in _paged([*main, _basis(story)]):
        _add_slide(deck, story, slide)
    if appendix := list(_paged([slide for slide in story.slides if slide.appendix])):
        _add_divider(deck, story, appendix)
        for slide in appendix:
            _add_slide(deck, story, slide)
    about = deck.core_properties
    about.title, about.language = printable(story.title), "en-GB"
    about.author = about.last_modified_by = story.presentation.author
    about.created = about.modified = datetime.now(UTC)
    deck.save(written := io.BytesIO())
    return written.getvalue()


def _basis(story: Story) -> Slide:
    grid = ReportTable(["Matter", "Detail"], story.basis(story.view), prose=True)
    say = "Every figure comes from this file and these assumptions. If either changes, make the report again."
    return Slide("basis", "The file and the assumptions", _BASIS, grid, (), say, (), appendix=False)


def _paged(slides: Sequence[Slide]) -> Iterator[Slide]:
    for slide in slides:
        if not isinstance(slide.picture, ReportTable):
            yield slide
            continue
        parts = pages(slide.picture, layouts.NARROW if slide.points else layouts.WIDE)
        for number, part in enumerate(parts, 1):
            yield replace(slide, picture=part, name=slide.name + f" ({number} of {len(parts)})" * (len(parts) > 1))


def _new_slide(deck: Any, story: Story, layout: Layout) -> Any:
    source = deck.slide_layouts[layouts.LAYOUTS.index(layout)]
    slide = deck.slides.add_slide(source)
    # python-pptx copies every placeholder from the layout but these two.
    for slot in layout.slots:
        if slot.kind in ("ftr", "sldNum"):
            slide.shapes.clone_placeholder(source.placeholders.get(idx=slot.index))
        if slot.kind == "ftr":
            fill(slide, slot, story.footer)
        elif slot.kind == "sldNum":
            field = parse_xml(xml("slide_number", number=len(deck.slides)))
            slide.placeholders[slot.index].text_frame.paragraphs[0]._p.append(field)
    return slide


def _add_cover(deck: Any, story: Story) -> None:
    slide, box = _new_slide(deck, story, layouts.COVER), layouts.LOGO
    fill(slide, layouts.TITLE, story.title)
    fill(slide, layouts.BYLINE, story.presentation.author)
    if story.presentation.logo:
        logo = slide.shapes.add_picture(io.BytesIO(story.presentation.logo), Pt(box.left), Pt(box.top))
        scale = min(Pt(box.width) / logo.width, Pt(box.height) / logo.height)
        logo.width, logo.height = round(logo.width * scale), round(logo.height * scale)
        describe(logo, "Logo", "Logo")
    add_notes(slide, {"What to say": [story.title, *(each.headline for each in story.slides[:1])]})


def _add_divider(deck: Any, story: Story, appendix: Sequence[Slide]) -> None:
    slide = _new_slide(deck, story, layouts.DIVIDER)
    fill(slide, layouts.SECTION, "Appendix")
    fill(slide, layouts.CONTENTS, *(each.name for each in appendix))
    # The list is numbered as the slides are.
    for paragraph in slide.placeholders[layouts.CONTENTS.index].text_frame.paragraphs:
        style = paragraph._p.get_or_add_pPr()
        numbering = {"type": "arabicPlain", "startAt": str(len(deck.slides) + 1)}
        style.append(style.makeelement(style.tag.replace("pPr", "buAutoNum"), numbering))
    add_notes(slide, {"What to say": ["The rest is for technical questions. Show a slide only if it is asked for."]})


def _add_slide(deck: Any, story: Story, told: Slide) -> None:
    picture = told.picture
    points = _points(told)
    layout = layouts.WORDS if picture is None else layouts.BESIDE if points else layouts.ALONE
    layout = layouts.WITH_MONEY[len(told.stakes.figures)] if told.stakes else layout
    slide = _new_slide(deck, story, layout)
    fill(slide, layouts.HEADLINE, told.headline)
    fill(slide, layouts.TOPIC, f"Appendix · {told.name}" if told.appendix else told.name)
    box = layouts.WIDE
    if told.stakes:
        _add_stakes(slide, told.stakes)
        fill(slide, layouts.STEPS_BELOW, *points)
    elif layout is layouts.WORDS:
        fill(slide, layouts.STEPS, *points)
    elif layout is layouts.BESIDE:
        fill(slide, layouts.POINTS, *points)
        fill(slide, layouts.CAPTION, caption(told))
        box = layouts.NARROW.inset(top=layouts.CAPTION.box.height + 2 if caption(told) else 0)
    match picture:
        case ReportTable():
            add_table(slide, picture, box)
        case Dots():
            add_dots(slide, picture, box)
        case BarChart():
            add_bars(slide, picture, box)
        case LineChart():
            add_lines(slide, picture, picture.markers(story.view), box)
    add_notes(slide, speaker_notes(told))


def _add_stakes(slide: Any, stakes: Stakes) -> None:
    for (_, *slots), texts in zip(layouts.tiles(len(stakes.figures)), stakes.figures, strict=True):
        for slot, text in zip(slots, texts, strict=True):
            fill(slide, slot, text)
    fill(slide, layouts.ASSUMED, stakes.assumed)


def _points(told: Slide) -> Sequence[str]:
    """Where there is little else to say beside a chart, how to read it."""
    if not isinstance(told.picture, Chart) or len(told.points) > 1:
        return told.points
    guide = split_sentences([told.picture.how_to_read])
    return [*told.points, *guide[:2]] if told.points else guide
