import io

import numpy as np
import pytest
from PIL import ExifTags, Image

from evaluation.document.charts import ReportTable
from evaluation.document.presentation import logo_from
from tests.render.exported import files_in, report_showing, workbook


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_logo_is_turned_as_its_rotation_tag_says(kind):
    stored = Image.new("RGB", (40, 120), "white")
    stored.paste("black", (0, 0, 40, 60))
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = 6  # a quarter turn clockwise, which takes the top to the right
    stored.save(photo := io.BytesIO(), kind, exif=tags)
    logo = Image.open(io.BytesIO(logo_from(logo_from(photo.getvalue()))))
    assert logo.size == (120, 40)
    assert logo.getpixel((110, 20))[0] < 20 < 235 < logo.getpixel((10, 20))[0]


@pytest.mark.parametrize("size", [(300, 60), (50, 150)])
def test_the_logo_is_in_the_workbook_and_on_each_picture_whole_and_in_proportion(size):
    Image.new("RGB", size, (200, 0, 200)).save(logo := io.BytesIO(), "PNG")
    report = report_showing(
        ReportTable(["A", "B"], [["1", "2"]]), headline="A long headline. " * 9, logo=logo.getvalue()
    )
    (placed,) = workbook(report.export(".xlsx"))["Summary"]._images
    assert (placed.width, placed.height) == size
    (png,) = (part for name, part in files_in(report.export(".zip")).items() if name.endswith(".png"))
    rows, columns = np.nonzero((np.asarray(Image.open(io.BytesIO(png))) == (200, 0, 200)).all(axis=2))
    width, height = np.ptp(columns) + 1, np.ptp(rows) + 1
    assert len(rows) == width * height  # no letter lies on it
    assert width / height == pytest.approx(size[0] / size[1], rel=0.05)
