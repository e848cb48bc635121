import io
import re

import numpy as np
import pytest
from lxml import etree
from PIL import Image
from pptx import Presentation
from pptx.enum.shapes import MSO_SHAPE_TYPE, PP_PLACEHOLDER

from evaluation import evaluate
from evaluation.document.charts import Axis, BarChart, Line, LineChart, Marker, ReportTable
from evaluation.render.fitting import CALIBRI, LEADING
from evaluation.render.pptx.chart_data import Scale
from evaluation.render.pptx.layouts import HEADLINE, WIDE
from evaluation.render.pptx.template import contrast
from evaluation.text.vocabulary import Vocabulary
from tests.files import FILES
from tests.render.exported import (
    COSTS,
    files_in,
    large_enough,
    number,
    report_on,
    report_showing,
    slides,
    with_look_alikes,
    workbook,
)

CHART = {"title": "A chart", "how_to_read": "Look at it.", "table": ReportTable(["a"], [["b"]])}


@pytest.fixture(scope="module")
def rich():
    Image.new("RGB", (300, 60), "teal").save(logo := io.BytesIO(), "PNG")
    dress = {"title": "Spring calls", "author": "Ada", "logo": logo.getvalue(), "currency": "€"}
    report = evaluate(FILES["rich"], words="sales-leads", slides="all", **COSTS, **dress)
    return report.to_dict(), report.export(".pptx")


def named(slide, name):
    return next((shape for shape in slide.shapes if shape.name == name), None)


def about(content, topic):
    return next(each for each in slides(content) if (shape := named(each, "Topic")) and topic in shape.text)


def rows_of(slide):
    rows = [[cell.text for cell in row.cells] for row in named(slide, "Table").table.rows]
    return {row[0]: row[1:] for row in rows}


def points_of(slide):
    """Each series' name, x and y."""
    return [
        (series.name, [float(x) for x in series._element.xpath("c:xVal//c:v/text()")], list(series.values))
        for series in named(slide, "Chart").chart.series
    ]


def test_its_tables_and_charts_hold_the_numbers_of_the_json(rich):
    data, content = rich
    model = data["models"][0]
    cells, facts = model["confusion"], rows_of(about(content, "The recommendation"))
    shown = [number(facts[name][0]) for name in ("Buyers found", "False alarms", "Buyers missed", "Gain in this file")]
    assert shown == [cells["tp"], cells["fp"], cells["fn"], model["value"]["at_cut_off"]]
    bars, baseline = (plot.series[0] for plot in named(about(content, "Against a random"), "Chart").chart.plots)
    assert bars.values == pytest.approx([each["positives"] / each["rows"] for each in model["deciles"]])
    assert baseline.values == pytest.approx([(cells["tp"] + cells["fn"]) / data["rows"]["used"]] * 10)
    profit = points_of(about(content, "Value and break-even"))
    assert ("Marked point", [cells["tp"] + cells["fp"]], [model["value"]["at_cut_off"]]) in profit
    assert max(next(y for name, _, y in profit if name == "Model")) == model["value"]["best_in_file"]
    auc = rows_of(about(content, "Measures over all"))["AUC"][0]
    assert number(auc) == pytest.approx(model["metrics"]["auc"], abs=5e-4)


def test_each_part_of_the_dots_is_one_shape_with_its_share_of_them(rich):
    data, content = rich
    runs = [shape for shape in named(about(content, "Found, missed"), "Dots").shapes if not shape.text_frame.text]
    dots = [len(shape.element.xpath(".//a:moveTo")) for shape in runs[::2]]
    dots[1] /= 2  # a ring has two outlines
    cells = data["models"][0]["confusion"]
    assert dots == pytest.approx([cells[key] / 2 for key in ("tp", "fn", "fp", "tn")], abs=1)


def test_every_slide_has_a_title_notes_and_alt_text_and_no_empty_placeholder(rich):
    data, content = rich
    cover, *rest = slides(content)
    assert [cover.shapes.title.text, named(cover, "Author").text] == ["Spring calls", "Ada"]
    assert named(cover, "Logo").width == pytest.approx(5 * named(cover, "Logo").height, rel=1e-3)
    assert rest[0].shapes.title.text == data["summary"][0]
    assert "Q: How sure are we?\nA: " in rest[0].notes_slide.notes_text_frame.text
    assert "How to read the chart" in rest[1].notes_slide.notes_text_frame.text
    assert rows_of(about(content, "The file and the assumptions"))["Rows"] == ["1,500 judged"]
    for place, slide in enumerate(rest, 2):
        kinds = {shape.placeholder_format.type: shape.text for shape in slide.placeholders}
        assert kinds[PP_PLACEHOLDER.TITLE]
        assert kinds[PP_PLACEHOLDER.SLIDE_NUMBER] == str(place)
        assert kinds[PP_PLACEHOLDER.TITLE] == "Appendix" or "1,500" in kinds[PP_PLACEHOLDER.FOOTER]
        assert all(shape.text for shape in slide.placeholders)
        assert slide.notes_slide.notes_text_frame.text.startswith("What to say")
        for shape in slide.shapes:
            assert shape.shape_type != MSO_SHAPE_TYPE.PICTURE
            assert shape.is_placeholder or shape.element.xpath(".//p:cNvPr/@descr")[0]


def test_the_package_is_wide_whole_and_nobody_elses(rich):
    opened, files = Presentation(io.BytesIO(rich[1])), files_in(rich[1])
    assert opened.slide_width * 9 == opened.slide_height * 16
    assert [opened.core_properties.author, opened.core_properties.last_modified_by] == ["Ada", "Ada"]
    assert {"ppt/viewProps.xml", "ppt/presProps.xml", "ppt/tableStyles.xml"} <= files.keys()
    assert not any(
        re.search(rb"python-pptx|Canny|>C\d{4}<", part) for name, part in files.items() if name[-4:] == ".xml"
    )
    for slide in opened.slides:
        ids = slide.element.xpath("//p:cNvPr/@id")
        assert len(ids) == len(set(ids))


def test_a_chart_and_its_embedded_workbook_agree(rich):
    chart = named(about(rich[1], "ROC"), "Chart").chart
    sheet = workbook(chart.part.chart_workbook.xlsx_part.blob)["Data"]
    for series in chart.series:
        cells = sheet[series._element.xpath("c:yVal//c:f/text()")[0].removeprefix("Data!").replace("$", "")]
        assert [row[0].value for row in cells] == pytest.approx(list(series.values))


@pytest.mark.parametrize("name", large_enough(FILES))
def test_every_file_makes_a_deck_that_stays_on_its_slides(name):
    report = report_on(name)
    content = report.export(".pptx")
    found = next(cells[0] for label, cells in rows_of(about(content, "The recommendation")).items() if "found" in label)
    assert number(found) == pytest.approx(report.confusion["tp"], abs=1)
    for shape in (shape for slide in slides(content) for shape in slide.shapes if not shape.is_placeholder):
        assert (shape.left + shape.width) / 12700 <= WIDE.right + 0.1
        assert (shape.top + shape.height) / 12700 <= WIDE.bottom + 0.1
    charts = [part for path, part in files_in(content).items() if re.fullmatch(r"ppt/charts/chart\d+.xml", path)]
    assert not any(re.search(rb'[>"]-?(nan|inf|None|np\.)', part) for part in charts)


def test_names_that_look_like_formulas_links_or_markup_stay_text():
    content = with_look_alikes().export(".pptx")
    for name, part in files_in(content).items():
        if name.endswith((".xml", ".rels")):
            assert not etree.fromstring(part).xpath("//*[@TargetMode='External']"), name
            assert b"<f>" not in part, name
    assert "=1+1" in [name for name, _, _ in points_of(about(content, "The models compared"))]
    assert "<b>$x^{2$ found" in rows_of(about(content, "The recommendation"))


def test_a_long_headline_shrinks_and_a_long_table_continues_with_nothing_lost():
    headline, rows = ("W" * 39 + " ") * 5, [[f"Row {index}", "1,234,567,890,123"] for index in range(40)]
    made = slides(report_showing(ReportTable(["Name", "Amount"], rows), headline=headline).export(".pptx"))[1:-1]
    assert [name for slide in made for name in list(rows_of(slide))[1:]] == [row[0] for row in rows]
    for slide in made:
        size = slide.shapes.title.text_frame.paragraphs[0].runs[0].font.size.pt
        assert slide.shapes.title.text == headline
        assert len(CALIBRI.wrap(headline, HEADLINE.box.width, size, bold=True)) * size * LEADING <= HEADLINE.box.height
        assert named(slide, "Table").height / 12700 <= WIDE.height + 0.1


def test_a_multiplying_axis_is_logarithmic_and_is_given_no_zero():
    x = np.array([0, 5, 50, 5000.0])
    lines = [Line("Model", x, x / 5000, band=(x / 6000, x / 4000))]
    axes = {"x": Axis("Listed", 5000, log_from=4), "y": Axis("Found", 1)}
    chart = LineChart(**CHART, **axes, lines=lines, markers=lambda _: [Marker(0, 0, "Nobody")])
    slide = slides(report_showing(chart).export(".pptx"))[1]
    assert named(slide, "Chart").chart._chartSpace.xpath("//c:logBase/@val") == ["10"]
    assert min(min(x) for _, x, _ in points_of(slide)) == 1


def test_bars_start_at_zero_and_their_labels_round_as_the_sentences_do():
    parts = {"categories": ["a", "b", "c"], "shares": [0.225, None, 0.9], "notes": [""] * 3, "baseline": 0.5}
    bars = BarChart(**CHART, **parts, x_title="x", y_title="y", baseline_name="At random")
    chart = named(slides(report_showing(bars).export(".pptx"))[1], "Chart").chart
    assert chart.value_axis.minimum_scale == 0
    assert chart._chartSpace.xpath("//c:dLbl/c:numFmt/@formatCode") == ['[=0.225]"22%";#,##0%', "#,##0%"]


def test_a_figure_that_would_stand_on_the_baseline_is_lifted_over_it():
    parts = {"categories": ["a", "b", "c"], "shares": [0.2, 0.48, 0.9], "notes": [""] * 3, "baseline": 0.5}
    bars = BarChart(**CHART, **parts, x_title="x", y_title="y", baseline_name="At random")
    chart = named(slides(report_showing(bars).export(".pptx"))[1], "Chart").chart
    assert chart._chartSpace.xpath("//c:barChart//c:dLbl[c:layout//c:y/@val < 0]/c:idx/@val") == ["1"]


def test_ticks_fall_on_round_numbers_and_large_ones_are_shortened():
    scale = Scale.of(Axis("Gain", 31e6, -13e6, Vocabulary(currency="€").amount), "Gain")
    assert (scale.low, scale.step) == (-20e6, 10e6)
    assert scale.number_format.startswith('"€"#,##0,,"m";')


@pytest.mark.parametrize("accent", ["#FFFFFF", "#FFE600", "#7A7A7A", "#000000"])
def test_the_title_is_legible_on_any_accent(accent):
    layout = slides(report_showing(None, accent=accent).export(".pptx"))[0].slide_layout
    (colour,) = layout.placeholders[0].element.xpath(".//a:defRPr//a:srgbClr/@val")
    assert contrast(f"#{colour}", accent) >= 4.5
