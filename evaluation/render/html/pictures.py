"""Each kind of picture as a block, with its geometry worked out."""

from typing import Any

from ...document import layout
from ...document.blocks import Block, Content, Live, LivePicture, block, table
from ...document.charts import BarChart, LineChart, ReportTable
from ...document.dots import Dots
from ...tasks.base.report_view import ReportView


def line_chart(chart: LineChart, view: ReportView) -> Block:
    def markers(there: ReportView) -> Block:
        return block("markers", markers=[(each, *layout.place(chart, each)) for each in chart.markers(there)])

    y_ticks = layout.ticks(chart.y)
    return block(
        "line_chart",
        title=chart.title,
        titles=(chart.x.title, chart.y.title),
        x_ticks=layout.ticks(chart.x),
        y_ticks=y_ticks,
        zero=chart.y.spell(0),
        gutter=max(len(label) for _, label in y_ticks),
        lines=layout.drawn_lines(chart, chart.markers(view)),
        markers=Live(markers),
        guide=block("how_to_read", text=chart.how_to_read, grid=chart.table),
    )


def bar_chart(chart: BarChart) -> Block:
    def height(share: float | None) -> float:
        return round((share or 0) / chart.ceiling * 100, 2)

    return block(
        "bar_chart",
        title=chart.title,
        titles=(chart.x_title, chart.y_title),
        bars=[
            (str(chart.spell.cell(share)), height(share), note)
            for share, note in zip(chart.shares, chart.notes, strict=True)
        ],
        baseline=(height(chart.baseline), chart.baseline_name),
        names=chart.categories,
        letters=chart.letters_across,
        guide=block("how_to_read", text=chart.how_to_read, grid=chart.table),
    )


def live_picture(picture: LivePicture, view: ReportView) -> Content:
    first, name = picture.make(view), picture.name
    make: Any = picture.make  # gives the same kind at every stop
    if isinstance(first, ReportTable):
        return Live(lambda there: table(make(there)))
    if isinstance(first, BarChart) and first.follows_slider:
        return Live(lambda there: bar_chart(make(there)))
    if isinstance(first, Dots):
        shapes = Live(lambda there: block("dot_shapes", name=name, parts=make(there).parts), "g")
        legend = Live(lambda there: block("dot_legend", parts=make(there).parts), "p", "ps-legend")
        return block("dots", chart=first, name=name, shapes=shapes, legend=legend)
    return first
