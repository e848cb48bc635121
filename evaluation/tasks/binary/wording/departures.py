"""Where a report departs from the dashboard, so as to show no single row."""

from ....text.numbers import count
from ..analysis.shared import SharedAnalysis
from ..view import BinaryView


def of_the_lists(view: BinaryView) -> str:
    if not isinstance(view.analysis, SharedAnalysis):
        return ""
    own, asked, suggested = view.analysis.own, view.analysis.asked, view.exact.suggested.position

    def instead(which: str, position: int) -> str:
        if own.place_of(position) is not None:
            return ""
        shown, real = (
            count(view.at(own.nearest(position, view.analysis.longest_list)).tally.listed),
            count(view.exact.at(position).tally.listed),
        )
        if view.words.turns_away:
            there = view.at(own.nearest(position, view.analysis.longest_list)), view.exact.at(position)
            shown, real = (count(each.tally.unlisted) for each in there)
            return f"To keep single rows private, {view.words.approving} {shown} stands in for the {which} {real}."
        return f"To keep single rows private, a list of {shown} stands in for the {which} one of {real}."

    name = "approved" if view.is_fixed else "best" if view.worth else "suggested"
    best = instead(name, suggested) if suggested != asked else ""
    return " ".join(filter(None, [instead("chosen", asked), best, of_today(view)]))


def of_today(view: BinaryView) -> str:
    if view.rule or not view.exact.rule:
        return ""
    return "Today's rule is left out, because comparing with it would single out a few rows."


def of_the_tenths(view: BinaryView) -> str:
    """Said once a tenth is a whole case, and a point of its share, away from the dashboard's."""
    pairs = zip(view.card.deciles, view.exact.card.deciles, strict=True)
    least = max(view.counts.cases.row_weight, view.counts.total / 1000)
    if all(abs(shown.positives - real.positives) < least for shown, real in pairs):
        return ""
    return f"Some neighbouring tenths share their {view.words.all_cases}, so they differ from the dashboard's."
