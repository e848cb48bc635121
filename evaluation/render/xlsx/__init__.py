"""A story as an Excel workbook, in which the money follows the cost cells."""

import io

from ...tasks.base.story import Story
from ..office import new_workbook, printable
from .summary import add_summary
from .tables import add_sheet
from .writer import Book


def render(story: Story) -> bytes:
    story = story.in_full
    view, contents = story.view, story.view.workbook(story.slides)
    with new_workbook(written := io.BytesIO()) as workbook:
        workbook.set_properties({"title": printable(story.title), "author": story.presentation.author})
        book = Book(workbook, story)
        add_summary(book, contents.summary)
        for sheet in (*contents.sheets, *view.closing_sheets()):
            add_sheet(book, sheet)
    return written.getvalue()
