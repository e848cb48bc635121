"""Deciles and fixed buckets."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ....document.charts import BarChart, Cell, ReportTable
from ....stats.confusion import part_of
from ....text import numbers
from ....text.numbers import capital, count, fine_percent, percent, shared_count
from ..view import BinaryView
from ..wording import the_list

TENTHS = ("Top", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th", "9th", "Last")
_ENOUGH_FOR_A_TITLE = 50
_TIMES = numbers.to_places(2)


def _bar_chart(view: BinaryView, groups: Sequence[tuple[float, float]], **parts: Any) -> BarChart:
    """Draw the share of cases in each of `groups`, which are their rows and their cases."""
    rate = view.counts.base_rate
    return BarChart(
        y_title=f"Share that {view.words.happened()}",
        shares=[_share(*group) for group in groups],
        notes=[f"{shared_count(cases)} of {shared_count(rows)}" for rows, cases in groups],
        baseline=rate,
        baseline_name=f"At random: {percent(rate)}",
        **parts,
    )


def _share(rows: float, cases: float) -> float | None:
    return min(cases / rows, 1) if rows else None


def deciles(view: BinaryView) -> BarChart:
    words, tenths = view.words, view.card.deciles
    groups = [(each.rows, each.positives) for each in tenths]
    shares = [_share(*group) or 0 for group in groups]
    most, least = percent(shares[0]), percent(shares[-1])
    header = ["Tenth", capital(words.all_rows), capital(words.all_cases), "Share", "Times chance"]
    return _bar_chart(
        view,
        groups,
        title=f"In the {words.first} tenth, {most} {words.happened()}; in the last, {least}",
        how_to_read=(
            f"The {words.all_rows} are put in order of score and cut into ten equal groups. Each bar shows how much of "
            f"a group {words.happened()}. A useful model makes a staircase that starts well above the dashed line. "
            "Equal scores on a boundary are shared between groups, so the table may hold fractions."
        ),
        x_title=f"{capital(words.all_rows)} in ten equal groups, likeliest first",
        categories=(capital(words.first), *TENTHS[1:]),
        table=ReportTable(
            [*header, "Times chance so far", "Found so far"],
            [
                [
                    *(name, shared_count.cell(each.rows), shared_count.cell(each.positives), fine_percent.cell(share)),
                    *(_TIMES.cell(lift or 0) for lift in (each.lift, each.cumulative_lift)),
                    fine_percent.cell(each.gain or 0),
                ]
                for name, each, share in zip(TENTHS, tenths, shares, strict=True)
            ],
        ),
    )


def buckets(view: BinaryView) -> BarChart:
    words, spans = view.words, view.card.buckets
    figures = next((n for n in range(3, 15) if len({numbers.estimate(each.low, n) for each in spans}) == 10), 3)
    names = [f"{numbers.estimate(each.low, figures)} to {numbers.estimate(each.high, figures)}" for each in spans]
    groups = [(each.rows, each.positives) for each in spans]
    # The title takes in enough of the top buckets not to rest on a handful of rows.
    rows, cases = np.cumsum(groups, axis=0).T
    last = int(np.argmax(rows >= min(view.counts.total / 20, _ENOUGH_FOR_A_TITLE)))
    low_first = view.counts.lower_is_likelier
    edge = numbers.estimate(spans[last].high if low_first else spans[last].low, figures)
    scoring = "any score" if last == 9 else f"a score under {edge}" if low_first else f"a score of {edge} or more"
    real, among = part_of(cases[last], rows[last])

    def row(name: str, group: tuple[float, float]) -> list[Cell]:
        share, rate = _share(*group), view.counts.base_rate
        rates: list[Cell] = ["Empty"] * 2 if share is None else [fine_percent.cell(share), _TIMES.cell(share / rate)]
        return [name, *map(shared_count.cell, group), *rates]

    return _bar_chart(
        view,
        groups,
        title=f"Of the {words.n_rows(among)} with {scoring}, {count(real)} {words.happened(real)}",
        how_to_read=(
            f"Here the groups are equal spans of score, so they differ in size. The number of {words.all_rows} is "
            "under each bar. A tall bar over a small group can be luck. An empty span has no bar."
        ),
        x_title=f"Score, and the number of {words.all_rows} with it",
        categories=[f"{name}\n{count(each.rows)}" for name, each in zip(names, spans, strict=True)],
        table=ReportTable(
            ["Score", capital(words.all_rows), capital(words.all_cases), "Share", "Times chance"],
            list(map(row, names, groups)),
        ),
    )


def on_and_off_the_list(view: BinaryView) -> BarChart:
    """Stand in for deciles when there are only predicted labels."""
    cells, words = view.cells, view.words
    groups = {"On the list": (cells.listed, cells.found), "Not on it": (cells.unlisted, cells.missed)}
    return _bar_chart(
        view,
        list(groups.values()),
        title=the_list.holds(view).removesuffix("."),
        how_to_read="A useful model has its first bar well above the dashed line, and its second below it.",
        x_title=capital(words.all_rows),
        categories=list(groups),
        table=ReportTable(
            ["Group", capital(words.all_rows), capital(words.all_cases)],
            [[name, *map(shared_count.cell, group)] for name, group in groups.items()],
        ),
    )
