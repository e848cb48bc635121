"""What the page about the cut-off shows where the list is of those turned away."""

from ....document.blocks import Content, Live, block, columns, paragraph, stack, table, titled, words
from ....document.section import Section, page_section
from .. import lending
from ..charts import approvals as charts
from ..charts import curves, fact_box
from ..view import BinaryView
from ..wording import approvals, declined, the_list


def _the_curve(view: BinaryView) -> list[Content]:
    beside = titled(
        "",
        Live(lambda there: table(fact_box.table(there))),
        paragraph(lambda there: words(*declined.in_full(there)) if view.unseen else approvals.how_sure(there)),
    )
    goal = block("bad_rate_goal", start=f"{view.counts.base_rate * 50:.2g}")
    technical = columns(curves.roc(view), curves.precision_recall(view)) if view.screen.is_analyst else None
    return [goal, columns(charts.curve(view), beside), technical]


def _the_swap(_: BinaryView) -> list[Content]:
    points = Live(lambda there: stack(*map(paragraph, filter(None, lending.swap_points(there)))))
    return [columns(titled("", Live(lambda there: table(charts.swap_set(there)))), titled("", points))]


SECTIONS: list[Section[BinaryView]] = [
    Section(
        "approvals",
        "Approvals",
        approvals.the_curve,
        detail=lambda view: f"{approvals.score_rule(view)} {the_list.over_the_limit(view)}",
        blocks=_the_curve,
        applies=lending.ranks,
        has_slider=True,
    ),
    Section(
        "swap",
        "The swap set",
        approvals.swap_set,
        blocks=_the_swap,
        applies=lambda view: lending.ranks(view) and lending.has_swaps(view),
    ),
    page_section(
        "bands",
        approvals.band_range,
        lambda view: [block("scrolling", content=table(charts.bands(view), ""))],
        approvals.gini,
        applies=lending.ranks,
    ),
]
