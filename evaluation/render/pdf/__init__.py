"""A story as a PDF of one page. Typst sets `page.typ`, which takes every text as data and never as markup."""

import base64
import io
import json
from pathlib import Path
from typing import Any

import typst
from PIL import Image

from ...document.charts import ReportTable
from ...document.palette import COLOURS
from ...tasks.base.one_page import OnePage, Passage, one_page
from ...tasks.base.story import Story
from ...text.numbers import count
from .chart import traced
from .lettering import Lettering

_TEMPLATE = Path(__file__).with_name("page.typ")
_PAPERS = {"a4": "a4", "letter": "us-letter"}
_MOST_ROWS, _LONGEST_CELL = 12, 90


def render(story: Story) -> bytes:
    page, letter = one_page(story), Lettering()
    data = _content(story, page, letter)

    def compiler() -> typst.Compiler:
        given = data | {"fonts": letter.families, "missing": letter.note}
        return typst.Compiler(_TEMPLATE.read_bytes(), font_paths=letter.fonts, sys_inputs={"page": json.dumps(given)})

    if page.chart:
        # The words are set first, and the chart is drawn to fill the room that they leave.
        width, height = json.loads(compiler().query("<room>", field="value", one=True))
        shapes, labels = traced(page.chart, story.view, width, height)
        data["chart"] |= {"shapes": shapes, "labels": [each | {"text": letter(each["text"])} for each in labels]}
    content = compiler().compile(format="pdf")
    assert isinstance(content, bytes)
    return content


def _content(story: Story, page: OnePage, letter: Lettering) -> dict[str, Any]:
    def part(given: Passage | None) -> dict[str, Any] | None:
        if given is None:
            return None
        return {"name": letter(given.name), "headline": letter(given.headline), "points": [*map(letter, given.points)]}

    dress, chart, stakes = story.presentation, page.chart, page.stakes
    return {
        "paper": _PAPERS[dress.paper],
        "colours": COLOURS | {"accent": dress.accent},
        "logo": dress.logo and _as_svg(dress.logo),
        "title": letter(story.title),
        "author": letter(dress.author),
        "answer": part(page.answer),
        "decision": part(page.decision),
        "stakes": stakes
        and {"figures": [[*map(letter, each)] for each in stakes.figures], "assumed": letter(stakes.assumed)},
        "money": part(page.money),
        "risks": part(page.risks),
        "facts": page.facts and _table(page.facts, page.assumed, letter),
        "chart": chart and {"title": letter(chart.title), "guide": letter(chart.how_to_read), "labels": []},
        "basis": [(label, letter(text)) for label, text in page.basis.items()],
    }


def _table(grid: ReportTable, assumed: str, letter: Lettering) -> dict[str, Any]:
    cells = grid.spelled
    filled = [place for place in range(len(grid.header)) if not place or any(row[place] for row in cells[1:])]
    header, *rows = ([letter(row[place], _LONGEST_CELL) for place in filled] for row in cells)
    stress = filled.index(grid.stress) if grid.stress in filled else None
    cut = f"These are the first {_MOST_ROWS} rows of {count(len(rows))}. " * (len(rows) > _MOST_ROWS)
    note = letter(cut + assumed)
    return {"header": header, "rows": rows[:_MOST_ROWS], "stress": stress, "prose": grid.prose, "note": note}


def _as_svg(logo: bytes) -> str:
    """Typst's inputs are text."""
    width, height = Image.open(io.BytesIO(logo)).size
    size, source = f'width="{width}" height="{height}"', f"data:image/png;base64,{base64.b64encode(logo).decode()}"
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}><image {size} href="{source}"/></svg>'
