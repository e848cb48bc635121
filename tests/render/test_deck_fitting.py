"""Headlines and the names under bars, measured in DejaVu Sans, which LibreOffice shows where Calibri is missing."""

import math

import pandas as pd
import pytest

from evaluation import evaluate
from evaluation.document.charts import ReportTable
from tests.render.exported import report_showing, slides
from tests.render.test_deck_tables import width

SENTENCES = [
    "We should call the customers who are most likely to leave, and then measure it. ",
    "МЫ ДОЛЖНЫ ЗВОНИТЬ ЕЩЁ ЧАЩЕ ЖИВЫМ ЛЮДЯМ. ",
    "Call ——— now ——— ",
]
LONG_NAMES = [
    *("Versicherungsnehmerinnen", "Kundenrückgewinnung", "Account management", "Billing complaints", "Miscellaneous"),
    *("Technical troubleshooting", "Subscription cancellation", "International shipping", "Warranty", "Returns"),
]


@pytest.mark.parametrize("sentence", SENTENCES)
def test_the_longest_headline_ends_above_the_table(sentence):
    headline = (sentence * 20)[:300].strip()
    slide = slides(report_showing(ReportTable(["A", "B"], [["1", "2"]]), headline=headline).export(".pptx"))[1]
    title, (table,) = slide.shapes.title, (shape for shape in slide.shapes if shape.has_table)
    size, lines = title.text_frame.paragraphs[0].runs[0].font.size.pt, [""]
    for word in headline.split():
        if width(longer := f"{lines[-1]} {word}".strip(), size, True) <= title.width.pt:
            lines[-1] = longer
        else:
            lines.append(word)
    assert title.text == headline
    assert title.top.pt + len(lines) * size * 1.17 <= table.top.pt


@pytest.mark.parametrize(("names", "is_slanted"), [(LONG_NAMES, True), (LONG_NAMES[2:5], False)])
def test_no_word_under_a_bar_is_broken(names, is_slanted):
    frame = pd.DataFrame({"actual": names * 40, "predicted": names * 30 + (names[1:] + names[:1]) * 10})
    deck = slides(evaluate(frame, slides="all").export(".pptx"))
    shape = next(shape for slide in deck for shape in slide.shapes if shape.has_chart)
    space, shown = shape.chart._chartSpace, list(shape.chart.plots[0].categories)
    size, angle = (int(space.xpath(f".//c:catAx/c:txPr//@{name}")[0]) for name in ("sz", "rot"))
    left, top, across, down = map(float, space.xpath(".//c:plotArea/c:layout//*[string-length(local-name())=1]/@val"))
    assert bool(angle) == is_slanted
    assert len(set(shown)) == len(names)
    assert set(names[2:5]) <= set(shown)
    if is_slanted:  # on one line each, which must stay inside the chart
        reach = max(width(name, size / 100, False) for name in shown) * math.sin(math.pi / 4)
        assert reach <= min((1 - top - down) * shape.height.pt, (left + across / len(names) / 2) * shape.width.pt)
    else:
        widest = max(width(word, size / 100, False) for name in shown for word in name.split())
        assert widest <= across * shape.width.pt / len(names)
