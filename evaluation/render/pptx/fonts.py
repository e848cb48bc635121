"""Measures text in DejaVu Sans, the widest of the fonts that stand in for Calibri where it is not installed."""

from functools import lru_cache
from pathlib import Path

from matplotlib import get_data_path
from PIL import ImageFont

from ..fitting import CALIBRI, Ruler

_MEASURED_AT = 1000


@lru_cache(maxsize=4096)
def _em(letter: str, bold: bool) -> float:
    """Never less than Calibri's, which also allows for the wide scripts that DejaVu Sans lacks."""
    path = Path(get_data_path(), "fonts", "ttf", "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")
    return max(ImageFont.truetype(path, _MEASURED_AT).getlength(letter) / _MEASURED_AT, CALIBRI.em(letter, bold))


STAND_IN = Ruler(_em)
