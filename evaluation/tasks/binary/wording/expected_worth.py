"""Sentences on ranking by chance × worth."""

from ....stats.value import Costs
from ....text.numbers import between, listing
from ..analysis.expected_worth import worth_columns
from ..view import BinaryView


def columns(view: BinaryView) -> str:
    return listing(f"“{name}”" for name in worth_columns(view.exact.card, view.analysis.settings.money))


def measure(view: BinaryView) -> str:
    return f"chance × {columns(view)}" if isinstance(view.analysis.settings.money, Costs) else "expected gain"


def what_it_adds(view: BinaryView) -> str:
    """The offer, or what the order adds once it has been taken."""
    found, amount, per = view.worth_addition, view.words.rough_amount, view.per_period
    if found is None:
        return ""
    how = measure(view) if measure(view) != "expected gain" else f"chance and {columns(view)} together"
    if found.contest.verdict != "better":
        return f"Ranking by {how} is not shown to gain more than ranking by score."
    assert found.contest.interval is not None
    more = f"plausibly {between(*map(amount, found.contest.interval))} more"
    gains = f"about {amount(found.by_worth)}{per}, against {amount(found.by_score)} by score: {more}"
    if view.is_by_worth:
        return f"Ranking by {how} should gain {gains}."
    known = f"That holds if {columns(view)} is known before we {view.words.act} anyone."
    alone = f" Even {view.name_of('constant')} should gain about {amount(found.alone)}."
    return f"Ranking by {how} instead should gain {gains}.{alone * (found.alone > found.by_score)} {known}"


def the_order(view: BinaryView) -> str:
    """Shown on every page while the list is not in order of score."""
    if not view.is_by_worth:
        return ""
    return f"The ranking is by {measure(view)}, which stands in for the score in every chart of the list."
