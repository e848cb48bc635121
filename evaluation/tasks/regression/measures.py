"""Each measure for predicted numbers, declared once."""

import math
from collections.abc import Callable
from typing import Any

from ...document.measures import Idea, Measure
from ...stats.ranges import Range
from ...stats.regression_errors import Errors, quantile
from ...text import numbers
from . import wording
from .view import RegressionView


def _of_errors(read: Callable[[Errors], float | None], **declared: Any) -> Measure[RegressionView]:
    """A size of error: lower is better, and no model means guessing the average, or on a series the naive forecast."""
    derived: dict[str, Any] = {
        "compute": lambda view: read(view.card.errors),
        "by_chance": lambda view: read(view.card.baseline),
        "spell": numbers.to_figures(4),
        "higher_is_better": False,
        "bounds": (0, math.inf),
    }
    return Measure(**(derived | declared))


def _root(bounds: Range | None) -> Range | None:
    return Range(*map(math.sqrt, bounds)) if bounds else None


MEASURES: tuple[Measure[RegressionView], ...] = (
    _of_errors(
        lambda errors: quantile(errors.sizes, 0.5),
        key="median_error",
        in_units=True,
        name="Median error",
        also="the typical miss",
        meaning="Half of the predictions are closer than this, and half are further off.",
        example="Buses are 1, 2 and 30 minutes off the timetable. The typical miss is 2.",
        formula="the middle value of |predicted − actual|",
        misleads="It says nothing about how bad the worst misses are.",
        meeting="Yes",
    ),
    _of_errors(
        lambda errors: errors.absolute.value,
        key="mae",
        in_units=True,
        name="MAE",
        also="mean absolute error, the average miss",
        meaning="How far off a prediction is on average, whether high or low.",
        example="For the same buses, the average miss is 11 minutes.",
        formula="the mean of |predicted − actual|",
        misleads="A miss of 10 counts the same on a small order as on a huge one.",
        meeting="Yes",
        range=lambda view: view.card.errors.absolute.range(low=0),
    ),
    _of_errors(
        lambda errors: math.sqrt(errors.squared.value),
        key="rmse",
        in_units=True,
        name="RMSE",
        also="root mean squared error",
        meaning="An average miss in which large misses count for much more.",
        example="For the same buses it is 17 minutes, nearly all from the one late bus.",
        formula="√MSE",
        misleads="A few rows can make most of it. With very uneven errors, its range is too narrow.",
        meeting="With care",
        range=lambda view: _root(view.card.errors.squared.range(low=0)),
    ),
    _of_errors(
        lambda errors: errors.squared.value,
        key="mse",
        name="MSE",
        also="mean squared error",
        meaning="The average of the squared misses, which is what many models are trained to shrink.",
        example="For the same buses: (1 + 4 + 900) ÷ 3 = 302.",
        formula="the mean of (predicted − actual)²",
        misleads="Its unit is the outcome's, squared, which nobody can picture.",
        meeting="No",
        range=lambda view: view.card.errors.squared.range(low=0),
    ),
    Measure(
        key="r2",
        name="R²",
        also="coefficient of determination",
        meaning="The share of the squared error of always guessing the average that the model removes.",
        example="Guessing house prices by their size removes 60% of the squared error of one price for all: 0.6.",
        formula="1 − the model's squared error ÷ the average's",
        misleads="It can be negative, and it is not the share of predictions that are right.",
        meeting="With care",
        compute=lambda view: view.card.r2.value,
        by_chance=lambda view: (
            1 - view.card.baseline.squared.value / view.card.average.squared.value
            if view.card.r2.value is not None
            else 0.0
        ),
        range=lambda view: view.card.r2.range,
        bounds=(-math.inf, 1),
        undefined_when="the outcome is the same in every row",
    ),
    _of_errors(
        lambda errors: errors.bias.value,
        key="bias",
        in_units=True,
        name="Bias",
        also="mean error",
        meaning="How much the model runs high on average. Below zero, it runs low.",
        example="Bathroom scales that always add a kilo.",
        formula="the mean of (predicted − actual)",
        misleads="High and low misses cancel, so no bias does not mean small errors.",
        meeting="Yes",
        by_chance=lambda view: 0.0 if view.card.baseline is view.card.average else None,
        range=lambda view: view.card.errors.bias.range(),
        higher_is_better=None,
        bounds=(-math.inf, math.inf),
    ),
    _of_errors(
        lambda errors: errors.mape,
        key="mape",
        name="MAPE",
        also="mean absolute percentage error",
        meaning="Each miss as a share of the real value, averaged.",
        example="Forecasting 3 when 1 is sold is 200% off; forecasting 102 for 100 is 2% off. The mean is 101%.",
        formula="the mean of |predicted − actual| ÷ |actual|",
        misleads="Small real values dominate it, and it rewards forecasts that are too low.",
        meeting="With care",
        spell=numbers.fine_percent,
        undefined_when="a real value is zero",
    ),
    _of_errors(
        lambda errors: errors.wape,
        key="wape",
        name="WAPE",
        also="weighted absolute percentage error",
        meaning="All the misses together, as a share of all the real values together.",
        example="The same two forecasts miss by 4 in all, of 101 sold: 4%.",
        formula="Σ |predicted − actual| ÷ Σ |actual|",
        misleads="The largest rows dominate it.",
        meeting="Yes",
        spell=numbers.fine_percent,
        undefined_when="every real value is zero",
    ),
)

IDEAS = (
    Idea(
        name="Tolerance",
        meaning="How far off a prediction may be and still be good enough.",
        example="A delivery counts as on time within 15 minutes either way.",
        formula="within when |predicted − actual| ≤ tolerance",
        misleads="A wide tolerance flatters any model. Compare with always guessing the average.",
        meeting="Yes",
        in_file=wording.within,
    ),
    Idea(
        name="Residual",
        also="error",
        meaning="The miss on one row, with its sign: above zero when the prediction is too high.",
        example="The forecast said 20 degrees and it was 17: a residual of 3.",
        formula="predicted − actual",
        misleads="Some tools subtract the other way round.",
        meeting="No",
        in_file=wording.lean,
    ),
)
