"""The money on a decision slide, in the same form for every task."""

from ...document.section import Stakes
from ...stats.ranges import Range
from ...text.numbers import capital, spelled_range
from .report_view import ReportView

Figure = tuple[str, str]  # with its label


def stakes_of(
    view: ReportView, spend: Figure | None, gain: Figure, interval: Range | None, scope: list[str], assumed: str
) -> Stakes:
    """`scope` holds the clauses that say what the amounts are for."""
    plausibly = interval and (spelled_range(interval, view.words.rough_amount), "The range, allowing for luck")
    figures = tuple(filter(None, [gain, plausibly, spend]))
    scope = [*scope, "on example costs" * view.screen.has_example_costs]
    return Stakes(figures, f"{capital(', '.join(filter(None, scope)))}. {assumed}".strip())
