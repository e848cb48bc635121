"""How finely a column's numbers must be shown for them to be true and to be told apart."""

import math
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats

USUAL_FIGURES = 4
_MOST_FIGURES, _MOST_PLACES, _MOST_SEEN = 15, 6, 10_000
_FIRST_YEAR, _LAST_YEAR = 1800, 2100


@dataclass(frozen=True)
class Precision:
    places: int | None = None  # the decimals that the cells were written with; None if they run on
    figures: int = USUAL_FIGURES  # enough to tell each decile from the next
    is_years: bool = False


def precision_of(values: Floats) -> Precision:
    filled = values[~np.isnan(values)]
    if not len(filled):
        return Precision()
    seen = filled[:: len(filled) // _MOST_SEEN + 1]
    fits = (p for p in range(_MOST_PLACES + 1) if all((each.round(p) == each).all() for each in (seen, filled)))
    places = next(fits, None)
    marks = np.unique([filled.min(), *np.quantile(seen, np.linspace(0, 1, 11), method="nearest"), filled.max()])
    crowding = float((np.maximum(np.abs(marks[1:]), np.abs(marks[:-1])) / np.diff(marks)).max(initial=1))
    figures = min(max(math.ceil(math.log10(crowding)) + 1, USUAL_FIGURES), _MOST_FIGURES)
    return Precision(places, figures, places == 0 and _are_years(seen))


def _are_years(whole: Floats) -> bool:
    """Allowing for a few slips, and for any number of one or two codes, such as 0 for never."""
    is_year = (whole >= _FIRST_YEAR) & (whole <= _LAST_YEAR)
    others = whole[~is_year]
    return bool(is_year.any() and (is_year.mean() >= 0.9 or np.isin(others, (0, -1, 9999)).all()))
