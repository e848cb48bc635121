"""The page of groups, ranges and checks for a yes/no model."""

from collections.abc import Callable

from ....document.blocks import Content, Live, LivePicture, block, columns, paragraph, titled
from ....stats.counts import Counts
from ....stats.groups import Group
from ....text import numbers
from ....text.numbers import count, percent
from ....text.sentences import as_title
from ...base import faults, pages
from ..charts import decision, tables
from ..view import BinaryView
from ..wording import trust
from .parts import over_the_limit


def _group_row(view: BinaryView, group: Group[Counts], widest: float) -> dict[str, object]:
    cells = trust.group_cells(view, group)
    tally = cells.for_display()
    figures = group.figures["slope"], group.value, group.adjusted_p
    spellings: list[Callable[[float], str]] = [numbers.to_places(2), numbers.fixed, numbers.p_value]
    technical = zip(figures, spellings, strict=True)
    expected = group.figures["cases_expected"]
    return {
        "name": view.words.names.group(group.column, group.group),
        "status": group.status,
        "label": faults.label(view, group),
        "cases": [cells.cases / cells.total / widest, count(tally.cases)],
        "expected": None if expected is None else [expected / cells.total / widest, numbers.about(expected)],
        "size": [count(tally.total), percent(cells.listed / cells.total)],
        "found": cells.found / cells.cases if cells.cases else None,
        "rest": [count(tally.found), count(tally.missed)]
        + ["" if value is None else spell(value) for value, spell in technical if view.screen.is_analyst],
    }


def _groups(view: BinaryView) -> Content:
    if not (groups := view.picked_groups):
        return None
    widest = max(
        max(each.summary.cases.total, each.figures["cases_expected"] or 0) / each.summary.total for each in groups
    )
    rows = Live(
        lambda there: block("group_rows", rows=[_group_row(there, group, widest or 1) for group in groups]), "tbody"
    )
    column = view.words.names.column(groups[0].column)
    return titled(
        lambda there: as_title(trust.who_is_missed(there, groups)),
        block("groups", column=column, words=view.words, is_analyst=view.screen.is_analyst, rows=rows),
        how_to_read=trust.how_groups_are_judged(view),
    )


def _blocks(view: BinaryView) -> list[Content]:
    has_chances = view.card.calibration and view.counts.has_both_classes
    ranges = titled(
        f"What to expect with new {view.words.all_rows}",
        LivePicture(tables.plausible_rates),
        paragraph("The ranges allow for luck, but not for a changing world.", "ps-small"),
    )
    return [
        over_the_limit(view),
        _groups(view),
        faults.overview(view),
        columns(decision.calibration(view) if has_chances else None, ranges),
        *pages.checks(view, ["weak_segment", *(["miscalibrated"] if has_chances else [])]),
    ]


TRUST = pages.trust(_blocks, has_slider=True)
