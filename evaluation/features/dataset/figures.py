"""A column's numbers, with enough figures to be true and distinct."""

import math

from ...stats.profiling.precision import USUAL_FIGURES, Precision
from ...text import numbers


def figure(number: float, figures: int = USUAL_FIGURES) -> str:
    """Spell so many figures, or every digit before the point. 999.96 never passes for 1,000, nor 0.99999 for 1."""
    if not 1e-5 <= abs(number) < 1e15:
        return f"{number + 0.0:.{figures}g}".replace("-", numbers.MINUS)
    power = math.floor(math.log10(abs(float(f"{number:.12g}"))))
    places = max(figures - 1 - power, 0)
    while abs(round(number, places)) >= 10.0 ** (power + 1):
        places += 1
    return numbers.decimal(number, places)


def amount(number: float, precision: Precision) -> str:
    """Spell a number in full if a cell, or a quartile between two, could hold it, and otherwise rounded."""
    if (places := precision.places) is not None and abs(number) < 1e15:
        for decimals, parts in [(places, 1), *([(places + 2, 4)] if places <= 2 else [])]:
            steps = number * 10**places * parts
            if math.isclose(steps, round(steps), rel_tol=1e-12):
                return numbers.decimal(number, decimals)
    return figure(number, precision.figures)


def value(number: float, precision: Precision) -> str:
    """A place on the column's own scale, where an `amount` is a distance along it."""
    return _without_separators_in_years(amount(number, precision), precision)


def mean_and_spread(mean: float, std: float, precision: Precision) -> tuple[str, str]:
    """Spell both for a shared report: to three figures, and to more only where the spread is finer than that."""
    finer = math.floor(math.log10(abs(mean))) - math.floor(math.log10(std)) if mean and std else 0
    centre = figure(mean, min(max(3, finer + 2), 15)) if std else amount(mean, precision)
    return _without_separators_in_years(centre, precision), figure(float(f"{std:.3g}"), 3)


def _without_separators_in_years(text: str, precision: Precision) -> str:
    return text.replace(",", "") if precision.is_years else text
