"""The pictures of the next list. They hold totals only, so the dashboard and the reports share them."""

import numpy as np

from ...document.charts import BarChart, Cell, ReportTable
from ...stats.score_bands import wide_bands
from ...text import numbers
from ...text.numbers import between, capital, count, percent, rough_count
from .view import NextListView
from .wording import shows_gain

_LEAST_SHARE = 0.07  # of the approved rows, in one bar
_WHOLE_PERCENT = numbers.NumberFormat(lambda share: count(round(share * 100)), is_share=True)
_ROUGH = numbers.NumberFormat(rough_count)


def the_list(view: NextListView) -> ReportTable:
    words, whole = view.words, view.row_count
    rows: list[list[Cell]] = [[f"{capital(words.all_rows)} scored", count.cell(whole), ""]]
    if view.is_for_people:
        parts = (("To a person", view.listed), ("Decided by the model", whole - view.listed))
        return ReportTable(
            ["", "Number", "Share"], rows + [[name, count.cell(n), percent.cell(n / whole)] for name, n in parts], 1
        )
    rows.append(["On the list", count.cell(view.listed), ""])
    if view.held_back:
        rows += [[f"To {words.act}", count.cell(view.acted_on), ""], ["Held back", count.cell(view.held_back), ""]]
    if view.cases:
        where = " in both groups" if view.held_back else " on it"
        which = ", if the model holds" if view.has_moved else f" to expect{where}"
        rows.append(
            [
                f"{capital(words.all_cases)}{which}",
                _ROUGH.cell(view.cases.value),
                between(*map(rough_count, view.cases.range)),
            ]
        )
    if view.by_chance is not None:
        rows.append(["On a random list of the same length", _ROUGH.cell(view.by_chance), ""])
    if view.gain and shows_gain(view):
        rough = numbers.NumberFormat(numbers.estimate, words.currency)
        rows.append(["Gain to expect", rough.cell(view.gain.value), between(*map(words.rough_amount, view.gain.range))])
    return ReportTable(["", "This list", "Plausibly"], rows, 1)


def _names(view: NextListView, firsts: list[int]) -> list[str]:
    approval = view.approval
    assert approval.score_bands is not None
    if view.is_for_people:
        return [*approval.classes, "Others"]
    if approval.order.labels_only:
        return ["Picked", "Not picked"]
    edges = [
        numbers.estimate(edge, 3) for edge in approval.score_bands.edges[np.array(firsts[1:], np.int64) - 1].tolist()
    ]
    up, rest = ("Up to", "Over") if approval.order.lower_is_likelier else ("From", "Under")
    return [*(f"{up} {edge}" for edge in edges), f"{rest} {edges[-1]}"]


def the_scores(view: NextListView) -> BarChart | None:
    """Each band's share of the new rows, over its share of the approved ones."""
    if (totals := view.plan.new.totals) is None:
        return None
    before, now = (side.rows / side.total for side in totals)
    is_named = view.is_for_people or view.approval.order.labels_only
    firsts = np.arange(len(before)) if is_named else wide_bands(before, _LEAST_SHARE)
    if len(firsts) < 2:
        return None
    shares = zip(
        _names(view, firsts.tolist()), np.add.reduceat(before, firsts), np.add.reduceat(now, firsts), strict=False
    )
    bars = [(name, float(was), float(is_now)) for name, was, is_now in shares if was][:12]
    across, rows = "Predicted class" if view.is_for_people else "Score, likeliest first", view.words.all_rows
    return BarChart(
        title=f"{capital(rows)} in each band, against the approved file",
        how_to_read=f"A bar at 100% holds the same share of the {rows} as it did in the approved file. "
        "Bars go up and down a little by luck.",
        table=ReportTable(
            [across, "Share when approved", "Share now"],
            [[name, numbers.fine_percent.cell(was), numbers.fine_percent.cell(is_now)] for name, was, is_now in bars],
        ),
        x_title=across,
        y_title="Share now, as a percentage of the share then",
        categories=[name for name, _, _ in bars],
        shares=[is_now / was for _, was, is_now in bars],
        notes=[""] * len(bars),
        baseline=1.0,
        baseline_name="As approved",
        spell=_WHOLE_PERCENT,
    )
