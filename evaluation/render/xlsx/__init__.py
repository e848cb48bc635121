"""A story as an Excel workbook, in which the money follows the cost cells."""

import io

from ...tasks.base.story import Story
from ...tasks.binary.view import BinaryView
from ..office import new_workbook, printable
from . import any_task, yes_no
from .summary import add_summary
from .tables import add_table
from .writer import Book


def render(story: Story) -> bytes:
    view = story.view
    blocks, tables = (
        yes_no.contents(view)
        if isinstance(view, BinaryView)
        else (any_task.costs(view), [*any_task.records(view), *any_task.slide_tables(story)])
    )
    with new_workbook(written := io.BytesIO()) as workbook:
        workbook.set_properties({"title": printable(story.title), "author": story.presentation.author})
        book = Book(workbook, story)
        add_summary(book, blocks)
        for table in (*tables, any_task.measures(view)):
            add_table(book, table)
    return written.getvalue()
