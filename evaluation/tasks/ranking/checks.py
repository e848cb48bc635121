"""The checks on rankings."""

from ...document.checklist import Check, Outcome
from ...text.numbers import percent
from ..loss import checks
from .view import RankingView


def _all_judged(view: RankingView) -> Outcome:
    left_out = view.queries.left_out
    if not left_out:
        return "passed", f"Every {view.words.row} has something relevant."
    was = "was" if left_out == 1 else "were"
    return (
        "failed",
        f"{view.words.n_rows(left_out)} with nothing relevant {was} left out, as no order could help there.",
    )


def _direction(view: RankingView) -> Outcome:
    if view.verdict != "worse":
        return "passed", f"Nothing shows that relevant {view.words.all_cases} are put last."
    return (
        "failed",
        "The order may be reversed. If the column holds ranks or distances, give it as the rank, not the score.",
    )


def _ties(view: RankingView) -> Outcome:
    share = view.queries.tied_share
    if share < 0.2:
        return "passed", "Few scores are equal within a list."
    return (
        "failed",
        f"{percent(share)} of {view.words.all_cases} tie with another in their list. They count as if shuffled.",
    )


CHECKS = (
    Check("reversed_score", "Does the order point the right way?", "problem", _direction, "it may be reversed"),
    Check("queries_excluded", "Could every list be judged?", "note", _all_judged, ""),
    Check("heavy_ties", "Do the scores tell items apart?", "warning", _ties, "many scores are equal"),
    *checks.CHECKS,
)
