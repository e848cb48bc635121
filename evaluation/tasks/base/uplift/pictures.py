"""The charts and tables of a trial along its list."""

from collections.abc import Callable, Sequence

import numpy as np

from ....document.charts import Axis, Cell, Line, LineChart, Marker, ReportTable, straight_line
from ....document.cost_model import PricedAmount
from ....stats.ranges import Range
from ....text.numbers import NumberFormat, capital, count, estimate, percent, spelled_range
from ..trial.pictures import ROUGH, mean_title
from ..trial.targeting import ranked
from . import wording
from .along import Along
from .analysis import Reading, uplift_of
from .cost_model import priced

_ROWS_IN_A_TABLE = 10
_FINDS = {"better": "Yes", "worse": "The reverse", "unclear": "Can't tell yet"}


def _change(along: Along) -> str:
    say = along.say
    if along.trial.sign < 0:
        return f"{capital(say.words.all_cases)} prevented" if say.is_yes_no else f"Less in {say.outcome}"
    return f"Extra {say.words.all_cases}" if say.is_yes_no else f"More in {say.outcome}"


def _good(along: Along, reading: Reading) -> tuple[float, Range]:
    """What acting brought, above 0 where that is as wanted."""
    sign = along.trial.sign
    return sign * reading.extra + 0.0, Range(*sorted(sign * edge + 0.0 for edge in reading.extra_range))


def _gain(reading: Reading) -> tuple[float, Range]:
    assert reading.gain is not None
    assert reading.gain_range is not None
    return reading.gain, reading.gain_range


def _extra_cells(along: Along, reading: Reading | None) -> list[Cell]:
    if reading is None:
        return ["", ""]
    extra, interval = _good(along, reading)
    return [ROUGH.cell(extra), spelled_range(interval, ROUGH) if reading.length else ""]


def _gain_cells(along: Along, reading: Reading | None) -> list[Cell]:
    if reading is None or reading.gain is None:
        return ["", ""] if along.uplift.money else []
    style = NumberFormat(estimate, along.words.currency)
    amount = PricedAmount(reading.gain, style, *priced(along, reading))
    return [amount, spelled_range(reading.gain_range, style) if reading.length else ""]


def by_band(along: Along) -> LineChart | None:
    bands, say, total = along.bands, along.say, along.counts.total
    if len(bands) < 2:
        return None
    middles = np.array([(each.start + each.reading.length / 2) / total for each in bands])

    def line(side: int, name: str, colour: str) -> Line:
        means, low, high = np.array([(each.reading.means[side], *each.mean_ranges[side]) for each in bands]).T
        return Line(name, middles, means, colour, (low, high), points=True)

    edges = [edge for band in bands for side in band.mean_ranges for edge in side]
    names = say.label(along.effect), say.label(None)
    rows = [
        [
            capital(wording.band_name(along, each).removeprefix("the ")),
            count.cell(each.reading.length),
            *map(say.spell_mean.cell, each.reading.means),
            *_extra_cells(along, each.reading),
        ]
        for each in bands
    ]
    return LineChart(
        title=f"The gap between the lines is what {along.doing} changed",
        how_to_read=(
            f"Each dot is a band of {say.words.all_rows} with similar scores. The dashed line is what happens anyway. "
            "The shading is the plausible range of each line."
        ),
        x=Axis(f"Place on the list, with the {wording.scores(along)} on the left", 1, spell=percent),
        y=Axis(
            mean_title(say), max(*edges, 0) * 1.08 or 1, min(*edges, 0), percent if say.is_yes_no else say.spell_mean
        ),
        lines=[line(0, names[0], "found"), line(1, names[1], "chance")],
        table=ReportTable(["Band", capital(say.words.all_rows), *names, _change(along), "Plausibly"], rows, stress=4),
    )


def by_length(along: Along) -> ReportTable:
    curve = along.curve[1:]
    lengths = np.array([each.length for each in curve])
    wanted = np.arange(1, _ROWS_IN_A_TABLE + 1) / _ROWS_IN_A_TABLE * lengths[-1]
    chosen = (curve[at] for at in np.unique(np.abs(lengths - wanted[:, None]).argmin(axis=1)))
    rows = [[count.cell(each.length), *_extra_cells(along, each), *_gain_cells(along, each)] for each in chosen]
    money = ["Gain", "Gain, plausibly"] * bool(along.uplift.money)
    return ReportTable(["On the list", _change(along), "Plausibly", *money], rows)


def _curve(
    along: Along, read: Callable[[Reading], tuple[float, Range]], title: str, y_title: str, spell: NumberFormat
) -> LineChart:
    curve, longest, whole = along.curve, along.uplift.study.longest, along.whole
    lengths, (values, low, high) = (
        np.array([each.length for each in curve]),
        np.array([(v, *r) for v, r in map(read, curve)]).T,
    )
    axis = Axis(f"{capital(along.words.all_rows)} on the list", along.counts.total, spell=count)
    top, bottom = float(high.max()) * 1.08, float(low.min()) * 1.04
    top = max(top, -bottom / 8) or 1
    lines = [Line("By the score", lengths, values, band=(low, high))]
    if whole and (start := along.at_random(whole.length / 1e9)):
        lines.append(straight_line("Random list", Axis("", whole.length), read(start)[0], read(whole)[0]))
    if longest < along.counts.total:
        lines.append(Line("Your limit", np.full(2, longest), np.array([bottom, top]), "ink"))
        axis = Axis(f"{axis.title}. Dotted upright: your limit of {count(int(longest))}", axis.high, spell=count)

    def markers(view: object) -> Sequence[Marker]:
        reading = view.along.reading  # type: ignore[attr-defined]
        return [Marker(reading.length, value := read(reading)[0], spell(value))] if reading else []

    return LineChart(
        title=title,
        how_to_read=(
            "The line is what the trial measured for each list, over acting on nobody, which is the zero line. "
            "The dashed line is a random list of the same length. The shading is each list's plausible range."
        ),
        x=axis,
        y=Axis(y_title + along.per_period, top, bottom, spell),
        lines=lines,
        markers=markers,
        table=by_length(along),
    )


def extra_curve(along: Along) -> LineChart | None:
    if len(along.curve) < 2:
        return None
    title = f"What {along.doing} brings, as the list grows"
    return _curve(along, lambda each: _good(along, each), title, _change(along), ROUGH)


def gain_curve(along: Along) -> LineChart | None:
    if len(along.curve) < 2 or not along.uplift.money:
        return None
    spell = NumberFormat(estimate, along.words.currency)
    peak = float(along.uplift.choice.lists.lengths[np.argmax(along.uplift.choice.gains)])
    where = "everybody" if peak == along.counts.total else f"{count(peak)} on the list"
    title = f"In the trial, the gain peaks with {where}" if peak else "In the trial, no list gains anything"
    return _curve(along, _gain, title, "Gain over acting on nobody", spell)


def side_by_side(along: Along) -> ReportTable:
    """The list on the slider, beside what could be done without the model."""
    length, uplift, words = float(along.counts.listed[along.position]), along.uplift, along.words
    whole = float(along.counts.listed[uplift.reach])
    lists = [("This list", length, along.reading)]
    if uplift.study.today is not None and uplift.is_chosen:
        today = uplift.study.today
        lists.append(("Today's cut-off", float(along.counts.listed[today]), along.reading_at(today)))
    elif not uplift.is_of_a_list:
        lists.append(("A random list", length, along.at_random(length) if length else along.reading))
    lists.append(("The whole list" if uplift.is_of_a_list else "Everybody", whole, along.whole))
    columns = [
        [count.cell(size), _extra_cells(along, each)[0], *_gain_cells(along, each)[:1]] for _, size, each in lists
    ]
    names = [f"{capital(words.all_rows)} to {words.act}", _change(along)]
    names += [f"Gain{along.per_period}"] * bool(uplift.money)
    rows = [list(row) for row in zip(names, *columns, strict=True)]
    return ReportTable(["By the trial, about", *(name for name, _, _ in lists)], rows, stress=1)


def scores(along: Along) -> ReportTable:
    has_money, style = bool(along.uplift.money), NumberFormat(estimate, along.words.currency)

    def row(place: int) -> list[Cell]:
        finder, is_behind = ranked(along.trial, along.effect)[place]
        uplift = uplift_of(along.uplift.study, finder.model)
        standing = "Best here" if not place else "Behind" if is_behind else "Too close to call"
        cells: list[Cell] = [along.words.names.column(finder.model.name), _FINDS[finder.verdict]]
        cells.append(standing if finder.found else "Not compared")
        if not has_money or not uplift.reach or (best := uplift.choice.best) is None:
            return [*cells, *["", ""] * has_money]
        choice = uplift.choice
        expected = choice.estimate if along.has_figures else None
        return [*cells, count.cell(float(choice.lists.lengths[best])), style.cell(expected)]

    header = ["Score", "Finds whom it works on?", "Against the best", *["Its best list", "Expected gain"] * has_money]
    return ReportTable(header, list(map(row, range(len(along.trial.models)))), stress=1)
