"""Numbers that come as digits, in a type that loses none of them."""

from contextlib import suppress
from decimal import Decimal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .cells import Cells, to_floats

_DIGITS_OF_A_FLOAT = 15


def from_decimals(text: Cells) -> Cells:
    """Type a database's decimals, given as text: as whole numbers, or else floats, or else they stay text."""
    with suppress(pa.ArrowInvalid):
        text.slice(0, 100).cast(pa.int64())  # failing is slow, so it is tried on a few first
        return text.cast(pa.int64())
    floats = text.cast(pa.float64())
    sizes = np.abs(to_floats(floats))
    if not (sizes[np.isfinite(sizes)] > 2**53).any() and fit_floats(text):  # a larger one is shown with an exponent
        return floats
    return pc.replace_substring_regex(text, r"^(-?\d+)\.0+$|^(-?\d+\.\d*[1-9])0+$", r"\1\2")


def fit_floats(text: Cells) -> bool:
    """Whether each of these plain numbers has the same digits after being a float."""
    long = text.filter(pc.greater(pc.utf8_length(text), _DIGITS_OF_A_FLOAT))
    long = long.filter(pc.not_equal(long.cast(pa.float64()).cast(long.type), long))
    digits = pc.utf8_trim(pc.replace_substring_regex(long, r"[eE].*|[-+.]", ""), "0")
    return all(
        _is_a_float(cell.as_py()) for cell in long.filter(pc.greater(pc.utf8_length(digits), _DIGITS_OF_A_FLOAT))
    )


def _is_a_float(cell: str) -> bool:
    """Programs write a float with as few digits as tell it from the next, or with a fixed number."""
    given, number = Decimal(cell), float(cell)
    return given in (Decimal(repr(number)), Decimal(f"{number:.{len(given.as_tuple().digits) - 1}e}"))
