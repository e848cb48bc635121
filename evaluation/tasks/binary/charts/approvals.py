"""A lender's pictures: the bad rate against the approval rate, the bands of score, and the swap set."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ....document.charts import Axis, Cell, Line, LineChart, Marker, ReportTable, defined, share_axis, straight_line
from ....stats.confusion import Confusion, ratio
from ....stats.cut_offs import CutOff
from ....stats.round_bands import RoundBand, is_graded
from ....stats.value import is_within
from ....tables.counted import CountedTable
from ....text import numbers
from ....text.numbers import capital, count, fine_percent, percent, spelled_range
from .. import books
from ..books import LoanBook, Swapped
from ..measures import MEASURES
from ..view import BinaryView
from ..wording import approvals, money
from . import curves

_FEWEST_DRAWN = 0.02  # approval rate; the bad rate of fewer is all luck
_ROOM_FOR_A_LABEL = 0.15  # of the axis


def _rate(rate: float | None) -> Cell:
    return "None" if rate is None else fine_percent.cell(rate)


def _bad_rate(book: LoanBook) -> Cell:
    if book.let_in:
        return " to ".join(map(fine_percent, book.bad_rates))
    return _rate(approvals.bad_rate(book.cells))


def outcomes(view: BinaryView, cells: Sequence[Confusion]) -> list[list[Cell]]:
    """The rows of a table that sets cut-offs side by side."""
    words, names, tallies = view.words, approvals.cell_names(view), [each.for_display() for each in cells]
    return [
        [f"{capital(words.all_rows)} {words.approved}", *(count.cell(each.unlisted) for each in tallies)],
        [names["missed"], *(count.cell(each.missed) for each in tallies)],
        ["Bad rate", *(_rate(approvals.bad_rate(each)) for each in cells)],
        [names["false_alarms"], *(count.cell(each.false_alarms) for each in tallies)],
    ]


def amounts(view: BinaryView, gains: Sequence[float]) -> list[Cell]:
    shown = (view.words.amount.cell(approvals.shown_amount(view, gain)) for gain in gains)
    return [f"{approvals.amount_name(view)} {view.scope}", *shown]


def trade_off(view: BinaryView) -> LineChart:
    chart, words, names = curves.trade_off(view), view.words, approvals.cell_names(view)
    half = view.at(CutOff("find", 0.5).position(view.counts)).tally.false_alarms
    return replace(
        chart,
        title=f"To keep out half of the {words.all_cases}, we {words.act} {words.n_good(half)}",
        how_to_read=(
            f"Each point on the line is one cut-off. Going up keeps out more {words.all_cases}; going right turns "
            f"away more good {words.all_rows}. While the line is steep, a stricter cut-off is cheap."
        ),
        x=curves.rows_axis(view, names["false_alarms"], view.counts.others.total),
        lines=[chart.lines[0], replace(chart.lines[1], name="At random")],
        markers=lambda there: [Marker(there.cells.false_alarms, there.cells.found, "Cut-off")],
        table=replace(
            chart.table,
            header=[capital(words.declined), "Cut-off", names["found"], names["false_alarms"], names["missed"]],
        ),
    )


def workloads(view: BinaryView, around: BinaryView | None = None) -> ReportTable:
    options = money.workloads(view, around)[::-1]  # as on the slider
    views = [option.view for option in options]
    rows = outcomes(view, [each.cells for each in views])
    if view.card.has_scores:
        side = "above" if view.counts.lower_is_likelier else "under"
        scores = ("Any" if each.threshold is None else numbers.score.cell(each.threshold) for each in views)
        rows.insert(0, [f"Score {side}", *scores])
    if worth := view.worth:
        rows.append(amounts(view, [worth.curve.gain(each.position) for each in views]))
    if any(are_over := [not is_within(each.cells.listed, view.analysis.longest_list) for each in views]):
        rows.append(["Within your limit", *("No" if is_over else "Yes" for is_over in are_over)])
    stress = next(place for place, option in enumerate(options, 1) if option.is_middle)
    return ReportTable(["Cut-off", *(option.name for option in options)], rows, stress=stress)


def plausible_rates(view: BinaryView) -> ReportTable:
    words = view.words
    rows: list[list[Cell]] = [
        ["Bad rate", defined(approvals.bad_rate(view.cells), percent)],
        [f"Share of {words.all_cases} {words.declined}", defined(MEASURES["recall"].compute(view), percent)],
        [f"Share of good {words.all_rows} {words.declined}", defined(MEASURES["fall_out"].compute(view), percent)],
    ]
    ranges = approvals.bad_rate_range(view), MEASURES["recall"].range(view), MEASURES["fall_out"].range(view)
    rows = [[*row, spelled_range(bounds, percent)] for row, bounds in zip(rows, ranges, strict=True)]
    if (gini := MEASURES["gini"].compute(view)) is not None:
        spell = numbers.to_places(2)
        rows.append(["Gini", spell.cell(gini), spelled_range(MEASURES["gini"].range(view), spell)])
    return ReportTable(["Figure", capital(view.evidence), "Plausibly"], rows, stress=1)


def _by_approvals(view: BinaryView) -> list[BinaryView]:
    """A dozen of the slider's stops, evenly spread, and the strictest first."""
    stops = view.card.stops[:-1]
    wanted = np.searchsorted(view.counts.listed[stops], np.linspace(0, 0.9, 10) * view.counts.total * (1 - 1e-9))
    return [view.at(position) for position in stops[np.unique(wanted.clip(max=len(stops) - 1))][::-1].tolist()]


def curve(view: BinaryView) -> LineChart:
    words, today, axis = view.words, books.todays_book(view), share_axis(f"Share {view.words.approved}")
    views = [each for each in curves.along_the_list(view)[::-1] if books.book(each).approval_rate >= _FEWEST_DRAWN]
    x, low, high = np.array([(book.approval_rate, *book.bad_rates) for book in map(books.book, views)]).T
    if view.unseen:
        lines = [Line("At best", x, low), Line("At worst", x, high, "rival")]
        guide = f"Those {words.declined} today have no outcomes, so the lines assume that none, or all, go bad."
    else:
        ranges = np.array([approvals.bad_rate_range(each) or (0, 1) for each in views])
        rate = view.counts.base_rate
        lines = [Line("Model", x, low, band=(ranges[:, 0], ranges[:, 1])), straight_line("At random", axis, rate, rate)]
        guide = "The further it is under the dashed line, the more the model helps. Shading is the plausible range."

    def marker(book: LoanBook | None, name: str, colour: str) -> list[Marker]:
        return [Marker(book.approval_rate, book.bad_rates[1], name, colour)] if book and book.approved else []

    def row(there: BinaryView) -> list[Cell]:
        book, cut_off = books.book(there), "None" if there.threshold is None else numbers.score.cell(there.threshold)
        return [fine_percent.cell(book.approval_rate), cut_off, count.cell(book.approved), _bad_rate(book)]

    todays = marker(today, "Today", "rival")

    def markers(there: BinaryView) -> list[Marker]:
        book = books.book(there)
        is_crowded = any(abs(each.x - book.approval_rate) < _ROOM_FOR_A_LABEL for each in todays)
        return [*todays, *marker(book, "" if is_crowded else "Cut-off", "ink")]

    top = max(float(high.max()), view.counts.base_rate, *(each.y for each in todays))
    return LineChart(
        title=f"The bad rate among those {words.approved}, at each approval rate",
        how_to_read=f"Read up from an approval rate to the share of them that {words.happened()}. {guide}",
        x=axis,
        y=share_axis("Bad rate", min(top * 1.2, 1)),
        lines=lines,
        markers=markers,
        table=ReportTable(
            [f"Share {words.approved}", "Cut-off", capital(words.approved), "Bad rate"],
            list(map(row, _by_approvals(view))),
        ),
    )


def profit(view: BinaryView) -> LineChart:
    """The band of the usual chart is of the gain over approving everybody, which a profit is not."""
    assert view.worth is not None
    words, worth, name = view.words, view.worth.curve, approvals.amount_name(view)
    positions, total = view.worth.cross_fit.positions[::-1], view.counts.total
    base, axis = (
        approvals.shown_amount(view, 0),
        Axis(f"{capital(words.all_rows)} {words.approved}", total, spell=count),
    )
    lines = [Line("Model", total - view.counts.listed[positions], base + worth.gains(positions))]
    lines.append(straight_line("At random", axis, base + worth.random_gain(total), base - worth.fixed_cost))
    if view.rule:
        level = np.full(2, base + money.gains_without(view)["today"])
        lines.append(Line(money.heading_of(view, "today"), np.array([0, total]), level, "rival"))
    low, high = (pick(0.0, *(float(pick(line.y)) for line in lines)) for pick in (min, max))
    high = max(high * 1.15, -low / 8) or 1
    if worth.longest < total:
        lines.append(Line("Your limit", np.full(2, total - worth.longest), np.array([low, high]), "ink"))
        axis = Axis(f"{axis.title}. Dotted upright: the fewest within your limit", total, spell=count)

    def amount(there: BinaryView) -> float:
        return base + worth.gain(there.position)

    over = "" if books.shows_profit(view) else f" over {view.name_of('nobody')}"
    return LineChart(
        title=approvals.peak(view.exact),
        how_to_read=(
            f"The line is the {name.lower()}{over} {view.evidence}, as more are {words.approved}, the safest first. "
            f"The dashed line is {words.approving} as many at random. The peak was found with hindsight."
        ),
        x=axis,
        y=Axis(f"{name}{view.per_volume}{over}", high, low, words.amount),
        lines=lines,
        markers=lambda there: [Marker(there.cells.unlisted, amount(there), words.amount(amount(there)))],
        table=ReportTable(
            [capital(words.approved), f"{name}{view.per_volume}", "At random"],
            [
                [
                    count.cell(each.tally.unlisted),
                    *map(words.amount.cell, (amount(each), base + worth.random_gain(each.cells.listed))),
                ]
                for each in _by_approvals(view)
            ],
        ),
    )


def band_name(view: BinaryView, band: RoundBand) -> str:
    counts, table = view.exact.counts, view.predictions.table
    low, high = band.low, band.high
    if is_graded(counts):
        written = table.band_names if isinstance(table, CountedTable) and not view.is_by_worth else {}
        own = [
            each
            for each in sorted(counts.scores.tolist())
            if (low is None or each >= low) and (high is None or each < high)
        ]
        return " to ".join(dict.fromkeys(written.get(each) or numbers.score(each) for each in (own[0], own[-1])))
    if low is None:
        return "Any" if high is None else f"Under {numbers.score(high)}"
    if high is None:
        return f"{numbers.score(low)} or more"
    is_whole = view.memo.get(("whole scores", view.card.name), counts, lambda: not (counts.scores % 1).any())
    last = numbers.score(high - 1) if is_whole and high % 1 == 0 else f"under {numbers.score(high)}"
    return f"{numbers.score(low)} to {last}"


def bands(view: BinaryView) -> ReportTable:
    words, total, cases = view.words, view.counts.total, view.counts.cases.total
    header = ["Score", capital(words.all_rows), capital(words.all_cases), "Bad rate"]
    so_far = [f"{capital(words.approved)} down to here", "Their bad rate", f"Share of all {words.all_cases}"]
    rows: list[list[Cell]] = [
        [
            band_name(view, each),
            *map(count.cell, (each.rows, each.cases)),
            _rate(ratio(each.cases, each.rows)),
            fine_percent.cell(each.cumulative_rows / total),
            _rate(ratio(each.cumulative_cases, each.cumulative_rows)),
            _rate(ratio(each.cumulative_cases, cases)),
        ]
        for each in books.bands(view)
    ]
    return ReportTable([*header, *so_far], rows, stress=3)


def swap_set(view: BinaryView) -> ReportTable:
    words, today = view.words, books.todays_book(view)
    assert today is not None
    own, same = books.swaps(view)
    name = "At this cut-off" if view.exact is view else "At the chosen cut-off"
    columns = {name: own, approvals.same_rate(view): same}

    def whole(cases: float) -> float:
        return round(cases) if cases >= 1 else cases

    def column(each: Swapped) -> list[Cell]:
        out, added, unseen = each.swap.model_only, each.swap.today_only, each.book.let_in
        bad = count.cell(whole(added.cases))
        return [
            *map(count.cell, (today.approved, whole(out.rows), whole(out.cases), whole(added.rows + unseen))),
            f"{bad} to {count(added.cases + unseen)}" if unseen else bad,
            count.cell(each.book.approved),
            _bad_rate(each.book),
        ]

    names = [f"{capital(words.approved)} today", "Swapped out", f"{capital(words.all_cases)} among those", "Swapped in"]
    names += [names[2], f"{capital(words.approved)} by the model", f"Bad rate (today: {_bad_rate(today)})"]
    shown = {title: column(each) for title, each in columns.items() if each}
    return ReportTable(["Swap set", *shown], list(map(list, zip(names, *shown.values(), strict=True))))
