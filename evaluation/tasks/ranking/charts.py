"""The pictures for rankings."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from ...arrays import Floats
from ...document.charts import Axis, BarChart, Cell, Line, LineChart, Marker, ReportTable
from ...stats.losses import FEWEST_FOR_VERDICT, Mean
from ...text import numbers
from ...text.numbers import count, fine_percent, percent
from . import wording
from .view import RankingView

_MOST_PLACES = 10
_WHOLE = numbers.to_places(0)


def fact_box(view: RankingView) -> ReportTable:
    def shares(k: int, measure: str) -> list[Cell]:
        pairs = [getattr(view.set_against(k, way), measure) for way in view.shown_ways]
        return [percent.cell(min(round(mean.value, 12), 1)) for mean in (pairs[0][0], *(pair[1] for pair in pairs))]

    rows: list[list[Cell]] = [
        [f"First {view.words.case} is relevant", *shares(1, "relevant")],
        [f"Share of the relevant in {wording.top(view.k)}", *shares(view.k, "recall")],
        ["How near the ideal order", *shares(view.k, "ndcg")],
    ]
    header = [f"Over {view.words.n_rows(len(view.queries.codes))}", "The model", *map(view.heading_of, view.shown_ways)]
    return ReportTable(header, rows if view.counts_tell else rows[-1:], stress=1)


def _other_order(view: RankingView) -> str:
    return view.heading_of("today") if view.today_column else "Random order"


def _depths(view: RankingView, rival: RankingView | None = None) -> list[int]:
    *shallow, last = map(int, view.drawn_stops)
    return [*(k for k in shallow if not (rival and view.offered) or k < rival.queries.crowded_depth), last]


def first_places(view: RankingView) -> list[int]:
    return [place for place, k in enumerate(_depths(view)[:_MOST_PLACES], 1) if k == place <= view.queries.longest]


def places(view: RankingView) -> BarChart:
    shown = first_places(view)
    shares, baseline = [wording.share_at(view, place) for place in shown], view.queries.depth(1).relevant[1].value
    return BarChart(
        title=f"In place {shown[-1]}, {percent(shares[-1])} are relevant",
        how_to_read=(
            "Each bar is one place in the list, "
            f"and shows for how many {view.words.all_rows} it holds something relevant. "
            "A useful model starts well above the dashed line and steps down."
        ),
        x_title="Place in the list",
        y_title="Share that are relevant",
        categories=list(map(str, shown)),
        shares=shares,
        notes=list(map(fine_percent, shares)),
        baseline=baseline,
        baseline_name=f"At random: {percent(baseline)}",
        table=ReportTable(
            ["Place", "Relevant"], list(zip(map(count.cell, shown), map(fine_percent.cell, shares), strict=True))
        ),
    )


def _band(means: Sequence[Mean]) -> tuple[Floats, Floats] | None:
    """With a handful of queries it would fill the chart."""
    if means[0].rows < FEWEST_FOR_VERDICT:
        return None
    edges = np.array([mean.range(0, 1) or [mean.value] * 2 for mean in means])
    return edges[:, 0], edges[:, 1]


def _by_depth(ks: Sequence[int], lines: Sequence[Line], y: Axis, **words: Any) -> LineChart:
    rows = [[count.cell(k), *(y.spell.cell(float(line.y[index])) for line in lines)] for index, k in enumerate(ks)]
    return LineChart(
        x=Axis("How far down the list", ks[-1], spell=_WHOLE, log_from=5 if ks[-1] > 100 else None),
        y=y,
        lines=lines,
        table=ReportTable(["Places", *(line.name for line in lines)], rows),
        **words,
    )


def _line(name: str, ks: Sequence[int], means: Sequence[Mean], *look: Any, **more: Any) -> Line:
    return Line(name, np.array(ks, np.float64), np.array([mean.value for mean in means]), *look, **more)


def found_curve(view: RankingView) -> LineChart:
    ks = _depths(view)
    model, baseline = zip(*(view.set_against(k).relevant for k in ks), strict=True)
    best = np.array([view.queries.most_within(k) for k in ks])
    # When most of the relevant were never returned, the ideal line would flatten the others.
    with_ideal = not 0 < 2 * model[-1].value < best[-1]
    return _by_depth(
        ks,
        [
            _line("The model", ks, model),
            _line(_other_order(view), ks, baseline, "chance"),
            *([Line("Ideal order", np.array(ks, np.float64), best, "ink")] if with_ideal else []),
        ],
        Axis(
            f"Relevant {view.words.all_cases} so far, on average",
            (best[-1] if with_ideal else max(model[-1].value, baseline[-1].value)) * 1.2,
            spell=numbers.NumberFormat(partial(numbers.decimal, places=2)),
        ),
        title=f"On average, each {view.words.row} has {numbers.estimate(view.queries.most_within(np.inf))} to find",
        how_to_read=(
            f"Moving right, people look further down and pass more relevant {view.words.all_cases}. "
            "The gap above the dashed line is what the model adds."
        ),
        markers=lambda other: [
            Marker(other.k, found := other.depth.relevant[0].value, f"{numbers.estimate(found)} relevant")
        ],
    )


def quality_curve(view: RankingView, rival: RankingView | None = None) -> LineChart:
    ks = _depths(view, rival)
    model, baseline = zip(*(view.set_against(k).ndcg for k in ks), strict=True)
    lines = [_line("The model", ks, model, band=_band(model))]
    whole = "the whole list" if ks[-1] >= view.queries.longest else wording.top(ks[-1])
    title = f"{numbers.capital(whole)} is {percent(model[-1].value)} as good as the ideal"
    if rival:
        other = [rival.queries.depth(k).ndcg[0] for k in ks]
        lines = [_line(view.model.name, ks, model), _line(rival.model.name, ks, other, "rival")]
        both = (percent(1 - each.card.mean_plain_loss) for each in (view, rival))
        title = f"In {wording.top(view.card.k)}, they are {' and '.join(both)} as good as the ideal"
    return _by_depth(
        ks,
        [*lines, _line(_other_order(view), ks, baseline, "chance")],
        Axis("As good as the ideal order", 1, spell=percent),
        title=title,
        how_to_read=(
            "100% is the ideal order, and third place counts half as much as first. Moving right, more places count. "
            "The gap above the dashed line is what a model adds, and any shading is the plausible range."
        ),
        markers=lambda there: [Marker(there.k, share := there.depth.ndcg[0].value, percent(share))],
    )
