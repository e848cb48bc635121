"""Curves over every cut-off. They are thinned for drawing, and no figure is read back from them."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from ....arrays import Floats
from ....document.charts import (
    Axis,
    Cell,
    Line,
    LineChart,
    Marker,
    ReportTable,
    measure_cell,
    share_axis,
    straight_line,
)
from ....stats.cut_offs import CutOff
from ....text import numbers
from ....text.numbers import capital, count, fine_percent, percent
from ..measures import MEASURES
from ..view import BinaryView
from ..wording.the_list import cell_names, false_alarms, lead_could_be_luck

_RARE = 0.03
Reading = Callable[[BinaryView], float]


def along_the_list(view: BinaryView) -> list[BinaryView]:
    return [view.at(position) for position in view.card.drawing_positions.tolist()]


def by_length(view: BinaryView, header: Sequence[str], row: Callable[[BinaryView], Iterable[Cell]]) -> ReportTable:
    """Make the table behind a curve, with a `row` for each of a dozen of the slider's stops."""
    stops = view.card.stops[1:]
    chosen = np.unique(np.linspace(0, len(stops) - 1, 13).round().astype(int))
    views = map(view.at, stops[chosen].tolist())
    return ReportTable(
        [capital(view.words.listed), *header], [[count.cell(there.tally.listed), *row(there)] for there in views]
    )


def rows_axis(view: BinaryView, title: str, high: float) -> Axis:
    if view.counts.base_rate >= _RARE or high < 1000:
        return Axis(title, high, spell=count)
    return Axis(
        f"{title} (each step is ten times more)", high, spell=count, log_from=max(view.counts.cases.total / 10, 1)
    )


def length_axis(view: BinaryView) -> Axis:
    return rows_axis(view, f"{capital(view.words.all_rows)} {view.words.listed}", view.counts.total)


def values(views: Sequence[BinaryView], read: Reading) -> Floats:
    return np.array([read(view) for view in views], np.float64)


def _measure(key: str) -> Reading:
    return lambda view: MEASURES[key].compute(view) or 0.0


def _band(views: Sequence[BinaryView], key: str, times: Reading = lambda _: 1.0) -> tuple[Floats, Floats]:
    edges = np.array([MEASURES[key].range(view) or [_measure(key)(view)] * 2 for view in views])
    return edges[:, 0] * values(views, times), edges[:, 1] * values(views, times)


def _measures_table(view: BinaryView, names: dict[str, str], ranged: str) -> ReportTable:
    def row(there: BinaryView) -> list[Cell]:
        return [*(measure_cell(MEASURES[key], there) for key in names), MEASURES[ranged].range_reading(there)]

    return by_length(view, [*names.values(), "Plausible range"], row)


def listed(view: BinaryView) -> float:
    return view.cells.listed


def _finding(view: BinaryView, share: float) -> BinaryView:
    return view.at(CutOff("find", share).position(view.counts))


def trade_off(view: BinaryView) -> LineChart:
    words, counts, views = view.words, view.counts, along_the_list(view)
    x_axis = rows_axis(view, "False alarms", counts.others.total)
    half, every = (_finding(view, share).tally.false_alarms for share in (0.5, 1))
    model = Line("Model", values(views, lambda s: s.cells.false_alarms), values(views, lambda s: s.cells.found))
    return LineChart(
        title=f"Finding half costs {false_alarms(half)}; finding all costs {count(every)}",
        how_to_read=(
            f"Each point on the line is one cut-off. Going up finds more {words.all_cases}; going right adds false "
            "alarms. While the line is steep, a longer list is cheap. Where it flattens, each further find takes "
            "many false alarms."
        ),
        x=x_axis,
        y=Axis(cell_names(view)["found"], counts.cases.total, spell=count),
        lines=[model, straight_line("Random list", x_axis, 0, counts.cases.total)],
        markers=lambda s: [Marker(s.cells.false_alarms, s.cells.found, f"{count(s.tally.found)} found")],
        table=by_length(
            view,
            ["Cut-off", "Found", "False alarms", "Missed"],
            lambda s: [numbers.score.cell(s.threshold or 0), *map(count.cell, s.tally.cells[:3])],
        ),
    )


def gains(view: BinaryView) -> LineChart:
    words, counts, views = view.words, view.counts, along_the_list(view)
    axis, recall = length_axis(view), _measure("recall")
    half = _finding(view, 0.5)
    top = percent(half.cells.listed / counts.total)
    start = f"the number {words.declined}" if words.turns_away else "a list length"
    band = _band(views, "lift", lambda s: s.cells.listed / s.cells.total)
    return LineChart(
        title=f"The {words.first} {top} of {words.all_rows} hold {percent(recall(half))} of the {words.all_cases}",
        how_to_read=(
            f"Read up from {start} to the share of all {words.all_cases} that it {words.finds}. "
            "The further the line is above the dashed one, the more the model helps. "
            "The shading is the plausible range."
        ),
        x=axis,
        y=share_axis(f"Share of {words.all_cases} {words.found}"),
        lines=[
            Line("Model", values(views, listed), values(views, recall), band=band),
            straight_line(words.random_line, axis, 0, 1),
        ],
        markers=lambda s: [Marker(listed(s), recall(s), f"{percent(recall(s))} {words.found}")],
        table=by_length(
            view,
            [f"{capital(words.found)} by the model", f"{capital(words.found)} at random"],
            lambda s: map(fine_percent.cell, (recall(s), listed(s) / counts.total)),
        ),
    )


def lift(view: BinaryView) -> LineChart:
    words, views, read = view.words, along_the_list(view)[1:], _measure("lift")
    axis, curve = length_axis(view), values(views, read)
    twice = view.at(view.card.lift_depths[2])
    title = f"The {words.first} {count(twice.tally.listed)} are still twice as good as chance"
    return LineChart(
        title=title if not lead_could_be_luck(twice) else f"No {view.choice} is clearly twice as good as chance",
        how_to_read=(
            f"The line shows how many times as many {words.all_cases} are {words.listed} as among the same number "
            f"picked at random. It always ends at 1, with everybody {words.listed}. Its left end rests on few "
            f"{words.all_rows}, so the shaded range is wide there."
        ),
        x=axis,
        y=Axis("Times as many as at random", max(float(curve.max()) * 1.1, 2)),
        lines=[
            Line("Model", values(views, listed), curve, band=_band(views, "lift")),
            straight_line(words.random_line, axis, 1, 1),
        ],
        markers=lambda s: [Marker(listed(s), read(s), f"{numbers.estimate(read(s))} times")] if s.position else [],
        table=_measures_table(view, {"lift": "Times chance"}, "lift"),
    )


def roc_line(view: BinaryView, name: str = "Model") -> Line:
    views = along_the_list(view)
    return Line(
        name, values(views, _measure("fall_out")), values(views, _measure("recall")), band=_band(views, "recall")
    )


def roc_title(view: BinaryView) -> str:
    interval = MEASURES["auc"].range_reading(view)
    return f"ROC: AUC is {MEASURES['auc'].reading(view)}" + (f", 95% DeLong interval {interval}" if interval else "")


def roc(view: BinaryView) -> LineChart:
    axis = share_axis("Fall-out (false positive rate)")
    return LineChart(
        title=roc_title(view),
        how_to_read=(
            "Each point is one cut-off. A perfect score reaches the top left corner, and a random one follows the "
            "diagonal. AUC is the area under the line. The shading is Wilson's range for sensitivity at each cut-off."
        ),
        x=axis,
        y=share_axis("Sensitivity (recall)"),
        lines=[roc_line(view), straight_line("Random", axis, 0, 1)],
        markers=lambda s: [Marker(_measure("fall_out")(s), _measure("recall")(s), "Cut-off")],
        table=_measures_table(view, {"fall_out": "Fall-out", "recall": "Sensitivity"}, "recall"),
    )


def precision_recall(view: BinaryView) -> LineChart:
    views, recall, precision = along_the_list(view)[1:], _measure("recall"), _measure("precision")
    average, axis, rate = MEASURES["average_precision"], share_axis("Recall (sensitivity)"), view.counts.base_rate
    # Steps, as in the sum: each precision holds over the rise in recall that led to it.
    x = np.concatenate(([0], np.repeat(values(views, recall), 2)[:-1]))
    low, high = (np.repeat(edge, 2) for edge in _band(views, "precision"))
    return LineChart(
        title=f"Average precision is {average.reading(view)}, against {average.chance_reading(view)} at random",
        how_to_read=(
            "Moving right, the list grows and finds more of the cases; the height is the share of it that is real. "
            "A random list stays at the base rate. The shading is Wilson's range for precision at each cut-off."
        ),
        x=axis,
        y=share_axis("Precision"),
        lines=[
            Line("Model", x, np.repeat(values(views, precision), 2), band=(low, high)),
            straight_line("Random", axis, rate, rate),
        ],
        markers=lambda s: [Marker(recall(s), precision(s), "Cut-off")] if s.position else [],
        table=_measures_table(view, {"recall": "Recall", "precision": "Precision"}, "precision"),
    )
