import io

import pytest
from PIL import ExifTags, Image

from evaluation.reports.story.presentation import logo_from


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
