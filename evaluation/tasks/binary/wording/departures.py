"""Where a report departs from the dashboard, so as to show no single row."""

from ....text.numbers import count
from ..analysis.shared import SharedAnalysis
from ..view import Scene


def of_the_lists(at: Scene) -> str:
    if not isinstance(at.analysis, SharedAnalysis):
        return ""
    own, asked, suggested = at.analysis.own, at.analysis.asked, at.exact.suggested.position

    def instead(which: str, position: int) -> str:
        if own.place_of(position) is not None:
            return ""
        shown, real = (
            count(at.at(own.nearest(position, at.analysis.longest_list)).tally.listed),
            count(at.exact.at(position).tally.listed),
        )
        return f"To keep single rows private, a list of {shown} stands in for the {which} one of {real}."

    best = instead("best", suggested) if at.worth and suggested != asked else ""
    return " ".join(filter(None, [instead("chosen", asked), best, of_today(at)]))


def of_today(at: Scene) -> str:
    if at.rule or not at.exact.rule:
        return ""
    return "Today's rule is left out, because comparing with it would single out a few rows."


def of_the_measures(at: Scene) -> str:
    if not isinstance(at.analysis, SharedAnalysis) or not (at.analysis.own.has_few_of_a_class and at.card.has_scores):
        return ""
    return "With so few rows of one outcome, the appendix counts the rows between two lists as tied."
