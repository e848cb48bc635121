"""Deciles and fixed buckets."""

from typing import Any

import numpy as np

from ....document.charts import BarChart, ReportTable
from ....stats.confusion import part_of, ratio
from ....text import numbers
from ....text.numbers import capital, count, fine_percent, percent, shared_count
from ..view import BinaryView
from ..wording import the_list

_TENTHS = ("Top", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th", "9th", "Last")
_ENOUGH_FOR_A_TITLE = 50


def _bar_chart(view: BinaryView, **parts: Any) -> BarChart:
    rate = view.counts.base_rate
    shared: dict[str, Any] = {
        "y_title": f"Share that {view.words.happened()}",
        "baseline": rate,
        "baseline_name": f"At random: {percent(rate)}",
    }
    return BarChart(**(shared | parts))


def deciles(view: BinaryView) -> BarChart:
    words, tenths = view.words, view.card.deciles
    shares = [min(each.positives / each.rows, 1) for each in tenths]
    header = ["Tenth", capital(words.all_rows), capital(words.all_cases), "Share", "Times chance"]
    return _bar_chart(
        view,
        title=f"In the top tenth, {percent(shares[0])} {words.happened()}; in the last, {percent(shares[-1])}",
        how_to_read=(
            f"The {words.all_rows} are put in order of score and cut into ten equal groups. Each bar shows how much of "
            f"a group {words.happened()}. A useful model makes a staircase that starts well above the dashed line. "
            "Equal scores on a boundary are shared between groups, so the table may hold fractions."
        ),
        x_title=f"{capital(words.all_rows)} in ten equal groups, likeliest first",
        categories=_TENTHS,
        shares=shares,
        notes=[f"{shared_count(each.positives)} of {shared_count(each.rows)}" for each in tenths],
        table=ReportTable(
            [*header, "Times chance so far", "Found so far"],
            [
                [
                    *(name, shared_count(each.rows), shared_count(each.positives), fine_percent(share)),
                    *(numbers.fixed(lift or 0, 2) for lift in (each.lift, each.cumulative_lift)),
                    fine_percent(each.gain or 0),
                ]
                for name, each, share in zip(_TENTHS, tenths, shares, strict=True)
            ],
        ),
    )


def buckets(view: BinaryView) -> BarChart:
    words, spans = view.words, view.card.buckets
    figures = next((n for n in range(3, 15) if len({numbers.estimate(each.low, n) for each in spans}) == 10), 3)
    names = [f"{numbers.estimate(each.low, figures)} to {numbers.estimate(each.high, figures)}" for each in spans]
    shares = [min(each.positives / each.rows, 1) if each.rows else None for each in spans]
    # The title takes in enough of the top buckets not to rest on a handful of rows.
    rows, cases = np.cumsum([(each.rows, each.positives) for each in spans], axis=0).T
    last = int(np.argmax(rows >= min(view.counts.total / 20, _ENOUGH_FOR_A_TITLE)))
    low_first = view.counts.lower_is_likelier
    edge = numbers.estimate(spans[last].high if low_first else spans[last].low, figures)
    scoring = "any score" if last == 9 else f"a score under {edge}" if low_first else f"a score of {edge} or more"
    real, among = part_of(cases[last], rows[last])
    return _bar_chart(
        view,
        title=f"Of the {words.n_rows(among)} with {scoring}, {count(real)} {words.happened(real)}",
        how_to_read=(
            f"Here the groups are equal spans of score, so they differ in size. The number of {words.all_rows} is "
            "under each bar. A tall bar over a small group can be luck. An empty span has no bar."
        ),
        x_title=f"Score, and the number of {words.all_rows} with it",
        categories=[f"{name}\n{count(each.rows)}" for name, each in zip(names, spans, strict=True)],
        shares=shares,
        notes=[f"{shared_count(each.positives)} of {shared_count(each.rows)}" for each in spans],
        table=ReportTable(
            ["Score", capital(words.all_rows), capital(words.all_cases), "Share", "Times chance"],
            [
                [name, shared_count(each.rows), shared_count(each.positives)]
                + (
                    ["Empty"] * 2
                    if share is None
                    else [fine_percent(share), numbers.fixed(share / view.counts.base_rate, 2)]
                )
                for name, each, share in zip(names, spans, shares, strict=True)
            ],
        ),
    )


def on_and_off_the_list(view: BinaryView) -> BarChart:
    """What stands in for deciles when there are only predicted labels."""
    cells, words = view.cells, view.words
    groups = {"On the list": (cells.found, cells.listed), "Not on it": (cells.missed, cells.unlisted)}
    shares = [ratio(cases, rows) for cases, rows in groups.values()]
    return _bar_chart(
        view,
        title=the_list.holds(view).removesuffix("."),
        how_to_read="A useful model has its first bar well above the dashed line, and its second below it.",
        x_title=capital(words.all_rows),
        categories=list(groups),
        shares=shares,
        notes=[f"{shared_count(cases)} of {shared_count(rows)}" for cases, rows in groups.values()],
        table=ReportTable(
            ["Group", capital(words.all_rows), capital(words.all_cases)],
            [[name, shared_count(rows), shared_count(cases)] for name, (cases, rows) in groups.items()],
        ),
    )
