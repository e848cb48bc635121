"""Sentences on ranking by chance × worth."""

from ....stats.value import Costs
from ....text.numbers import between, listing
from ..analysis.expected_worth import worth_columns
from ..view import BinaryView


def columns(view: BinaryView) -> str:
    return listing(map(view.words.names.quoted, worth_columns(view.exact.card, view.analysis.settings.money)))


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
        blind = view.exact.alternatives[-1]
        return f"Ranking by {how} should gain {gains}.{_alone(view, blind.gain) * (blind.against == 'constant')}"
    known = f"That holds if {columns(view)} is known before we {view.words.act} anyone."
    alone = _alone(view, found.alone) if found.alone > found.by_score else ""
    return f"Ranking by {how} instead should gain {gains}. {known}{alone}"


def _alone(view: BinaryView, gain: float) -> str:
    return f" With no model, {view.name_of('constant')} should gain about {view.words.rough_amount(gain)}."


def the_order(view: BinaryView) -> str:
    """Shown on every page while the list is not in order of score."""
    if not view.is_by_worth:
        return ""
    return f"The ranking is by {measure(view)}, which stands in for the score in every chart of the list."
