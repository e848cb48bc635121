import csv
import io
import re
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image, ImageColor

from evaluation import evaluate
from evaluation.document.charts import BarChart, ReportTable
from evaluation.document.palette import COLOURS
from evaluation.render.fitting import CALIBRI, Box, fit_table
from evaluation.render.png.canvas import Canvas
from tests.files import FILES
from tests.render.exported import COSTS, LOOK_ALIKES, files_in, large_enough, number, report_on, report_showing


def table(files, key):
    (content,) = (part for name, part in files.items() if name.endswith(f"-{key}.csv"))
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def pixels(content, colour):
    return (np.asarray(Image.open(io.BytesIO(content))) == ImageColor.getrgb(colour)).all(axis=2)


def bars(shares, names):
    titles = dict.fromkeys(("title", "how_to_read", "x_title", "y_title", "baseline_name"), " ".join(names))
    grid = ReportTable([names[0], "Share"], [[name, "−5"] for name in names])
    return BarChart(**titles, table=grid, categories=names, shares=shares, notes=names, baseline=0.01)


def test_each_picture_comes_with_a_table_that_holds_the_numbers_of_the_json():
    report = evaluate(FILES["rich"], accent="#AA0044", drop=["method", "measures", "profile", "ranking"], **COSTS)
    files, data = files_in(report.export(".zip")), report.to_dict()
    model, about = data["models"][0], files.pop("what-this-rests-on.txt").decode()
    assert "1,500 judged" in about
    assert f"01-recommendation: {data['summary'][0]}" in about
    assert [number(row[1]) for row in table(files, "hits")[1:]] == [
        model["confusion"][key] for key in ("tp", "fn", "fp", "tn")
    ]
    assert [number(row[2]) for row in table(files, "chance")[1:]] == [each["positives"] for each in model["deciles"]]
    assert number(table(files, "value")[-1][1]) == model["value"]["everybody"]
    assert not any(re.search(rb"C\d{4}", part) for name, part in files.items() if name.endswith(".csv"))
    for name in {name[:-4] for name in files}:
        picture = Image.open(io.BytesIO(files[f"{name}.png"]))
        assert files[f"{name}.csv"]
        assert (picture.width, picture.getpixel((9, 9))) == (1920, (0xAA, 0, 0x44))
        assert f"{name}: {picture.text['Title']}" in about


@pytest.mark.parametrize("name", large_enough(FILES))
def test_every_file_is_laid_out_with_all_its_text_on_the_picture(name, monkeypatch):
    places = []
    # Drawing the pixels is most of the time, and is the same for every file.
    monkeypatch.setattr(Canvas, "text", lambda canvas, x, y, *_, **__: places.append(canvas.points.transform((x, y))))
    monkeypatch.setattr(Canvas, "png", lambda *_: b"")
    report = report_on(name)
    found = next(row[1] for row in table(files_in(report.export(".zip")), "hits") if "found" in row[0])
    assert number(found) == pytest.approx(report.confusion["tp"], abs=1)
    assert np.min(places) > 0
    assert np.max(places) < 1920


def test_bars_start_at_zero():
    (picture, *_) = files_in(report_showing(bars([0.8, 0.4], ["a", "b"])).export(".zip")).values()
    heights = pixels(picture, COLOURS["found"]).sum(axis=0)
    assert heights[:960].max() == pytest.approx(2 * heights[1100:].max(), rel=0.02)


def test_any_text_is_drawn_without_a_warning_and_alike_in_every_thread():
    names = [*LOOK_ALIKES, "\U0010fffd"]
    report = report_showing(bars([0.5] * len(names), names), headline=" ".join(names))
    with warnings.catch_warnings(action="error"), ThreadPoolExecutor(3) as pool:
        first, *others = map(files_in, pool.map(report.export, [".zip"] * 3))
    assert others == [first, first]
    assert table(first, "picture-0")[:2] == [["'=1+1", "Share"], ["'=1+1", "-5"]]


def test_a_long_name_is_broken_before_a_number_is():
    grid, box = ReportTable(["Name", "Gain"], [["n" * 900, "€1,234,567,890,123"]]), Box(0, 0, 500, 150)
    fitted = fit_table(grid, box, CALIBRI, (20, 12))
    assert sum(fitted.widths) == pytest.approx(box.width)
    assert sum(fitted.heights) <= box.height + 1e-6
    assert "…" in fitted.rows[1][0]
    assert fitted.widths[1] > CALIBRI.width(fitted.rows[1][1], fitted.size)
    assert fitted.rows[1][1] == grid.rows[0][1]
