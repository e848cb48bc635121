"""The pictures and slides for predicted numbers."""

from typing import TYPE_CHECKING, Any

import numpy as np

from ...arrays import Floats
from ...document.charts import Axis, Grid, Line, LineChart, Marker, share_axis
from ...document.cost_model import Priced
from ...stats.disclosure import separated
from ...stats.regression_errors import Errors
from ...text import numbers
from ...text.numbers import fine_percent, percent
from ..base.story import Beat
from ..loss import slides
from ..loss.costs import rounded
from . import wording

if TYPE_CHECKING:
    from .view import Amounts

SLIDES = (*slides.SLIDES, "tolerance", "tenths", "cost")
_METHOD = (
    ("Verdict", "A paired test, at the 5% level, of squared errors against those of always guessing the average."),
    ("Ranges", "95%: Student's for means and costs, and Fieller's for R². Very uneven errors make them too narrow."),
    ("Errors", "Predicted minus actual. “Typically” is the median size of the error."),
    ("Weak groups", "The average miss in a group against the rest, with Holm's correction."),
)


def _plain(value: float) -> str:
    return numbers.estimate(value, 6)


def fact_box(at: "Amounts") -> Grid:
    both = at.card.errors, at.card.baseline
    rows = [
        ["Typical miss", *(at.in_units(at.typical(errors)) for errors in both)],
        ["Average miss", *(at.in_units(errors.absolute.value) for errors in both)],
        ["Nine in ten within", *(at.in_units(at.covering(0.9, errors)) for errors in both)],
    ]
    if at.has_costs:
        rows.append(["Cost in this file", *(_costs(at, errors)[-1] for errors in both)])
    return Grid([f"Over {at.words.n_rows(at.card.total)}", "The model", "Guessing the average"], rows, stress=1)


def tolerance_curve(at: "Amounts", rival: "Amounts | None" = None) -> LineChart:
    stops, models = at.drawn_stops, [at, rival] if rival else [at]
    if rival and at.offered:
        stops = [stops[place] for place in sorted(separated(range(len(stops)), at.tallies(stops, rival.card.errors)))]
    views = [at.at(stop) for stop in stops if stop <= at.reach][
        :: 10 if len(at.card.loss) < 20 and not at.offered else 1
    ]
    x = np.array([view.position for view in views])
    names = [each.model.name for each in models] if rival else ["The model"]

    def shares(errors: Errors) -> Floats:
        return np.array([view.within(errors) for view in views])

    lines = [
        Line(names[0], x, shares(at.card.errors)),
        *([Line(names[1], x, shares(rival.card.errors), "rival", "dotted")] if rival else []),
        Line("Guessing the average", x, shares(at.card.baseline), "chance", "dashed"),
    ]
    return LineChart(
        title="Their average misses are {} and {}".format(
            *(at.spell_loss(each.card.mean_plain_loss) for each in models)
        )
        if rival
        else f"Its typical miss is {at.in_units(at.typical())}",
        how_to_read=(
            "Read up from a size of miss to the share of predictions that are at least that close. "
            "The further a line is above the dashed one, the more the model helps."
        ),
        x=Axis(at.titled("Size of the miss"), at.reach, spell=_plain),
        y=share_axis(f"Share of {at.words.all_rows} at least this close"),
        lines=lines,
        markers=lambda view: [Marker(view.position, view.within(), f"{percent(view.within())} within")],
        table=Grid(
            [at.titled("Within"), *(line.name for line in lines)],
            [
                [_plain(x[index]), *(fine_percent(line.y[index]) for line in lines)]
                for index in range(0, len(x), max(len(x) // 10, 1))
            ],
        ),
    )


def tenths(at: "Amounts") -> LineChart:
    predicted, actual = np.array([(tenth.predicted, tenth.actual) for tenth in at.tenths]).T
    low, high = min(predicted.min(), actual.min()), max(predicted.max(), actual.max())
    margin = (high - low) / 12 or abs(high) / 2 or 1
    ends = np.array([low - margin, high + margin])
    return LineChart(
        title=f"Ten equal groups of {at.words.all_rows}, by prediction",
        how_to_read=(
            "Each dot is a tenth of the file. On the dashed line, a group's real average is what the model predicted. "
            "A useless model's dots lie level."
        ),
        x=Axis(at.titled("Predicted average"), ends[1], ends[0], _plain),
        y=Axis(at.titled("Real average"), ends[1], ends[0], _plain),
        lines=[
            Line("The model", predicted, actual, points=True),
            Line("Exactly right", ends, ends, "chance", "dashed"),
        ],
        table=Grid(
            ["Tenth, lowest first", "Predicted", "Real"],
            [
                [str(place), at.in_units(a, 4), at.in_units(b, 4)]
                for place, (a, b) in enumerate(zip(predicted, actual, strict=True), 1)
            ],
        ),
    )


def _costs(at: "Amounts", errors: Errors) -> list[Priced]:
    """Of the misses that are too high, of those too low, and of both."""
    total, (over, under) = at.cost(errors), errors.too_high_and_low
    whole, high = rounded(total, total), rounded(over * at.prices[0], total)
    return [
        Priced.of(at.words.amount(high), over_cost=over),
        Priced.of(at.words.amount(whole - high), under_cost=under),
        Priced.of(at.words.amount(whole), over_cost=over, under_cost=under),
    ]


def cost_table(at: "Amounts") -> Grid:
    rows = zip(("Too high", "Too low", "In all"), _costs(at, at.card.errors), _costs(at, at.card.baseline), strict=True)
    return Grid(["Cost of misses", "The model", "Guessing the average"], list(rows), stress=1)


_BEATS: "tuple[Beat[Amounts], ...]" = (
    Beat(
        "tolerance",
        "How close it gets",
        wording.within,
        tolerance_curve,
        lambda at: [wording.beyond(at), wording.lean(at)],
        say="Ask the room how close is close enough, and read the share off the line.",
    ),
    Beat(
        "tenths",
        "Predicted against real",
        wording.by_tenth,
        tenths,
        lambda at: [wording.lowest_tenth(at), "Dots above the dashed line were underestimated."],
        say="Single predictions scatter. This shows whether groups come out as predicted.",
    ),
    slides.cost_beat(cost_table, lambda at: [wording.assumptions(at)]),
)


def beats(at: "Amounts") -> list[Beat[Any]]:
    wanted = {"cost": at.has_costs, "tenths": at.has_tenths}
    own = [beat for beat in _BEATS if wanted.get(beat.key, True)]
    return slides.around(at, fact_box, lambda at: [wording.how_sure(at)], own, _METHOD)
