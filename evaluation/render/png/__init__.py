"""A story's pictures as a zip: each as a PNG, with its table as CSV."""

import io
import re
import zipfile

import pandas as pd

from ...document.charts import ReportTable
from ...tasks.base.story import Story
from ..office import printable
from ..spreadsheet import to_csv
from .page import png


def render(story: Story) -> bytes:
    pictured = [(slide, slide.picture) for slide in story.in_full.slides if slide.picture is not None]
    contents = []
    with zipfile.ZipFile(written := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for number, (slide, picture) in enumerate(pictured, 1):
            name = f"{number:02d}-{re.sub(r'[^a-z0-9]+', '-', slide.key.lower())}"
            archive.writestr(f"{name}.png", png(story, slide))
            archive.writestr(f"{name}.csv", _csv(picture.table))
            contents.append(f"{name}: {slide.headline}")
        archive.writestr("what-this-rests-on.txt", _about(story, contents))
    return written.getvalue()


def _csv(grid: ReportTable) -> bytes:
    # A spreadsheet reads a hyphen before a number as its sign, and a typeset minus as text.
    rows = [[re.sub(r"^−(?=[$€£]?[\d,.]+%?$)", "-", printable(cell)) for cell in row] for row in grid.spelled[1:]]
    return to_csv(pd.DataFrame(rows, columns=list(map(printable, grid.header))))


def _about(story: Story, contents: list[str]) -> bytes:
    basis = [f"{label}: {text}" for label, text in story.basis(story.view)]
    heading = filter(None, [story.title, story.presentation.author])
    lines = [*heading, "", "What this rests on", *basis, "", "Each picture, and its table", *contents, ""]
    return "\n".join(map(printable, lines)).encode()
