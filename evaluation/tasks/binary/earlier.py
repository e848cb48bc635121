"""How release 0.2.0 would have headed a slide for the same advice, so that an edit saved then still applies."""

import re

from ...text.numbers import capital, estimate
from ..base import advice as shared
from .view import BinaryView
from .wording import advice, chance, money, trust


def _in_any_verb(view: BinaryView, *headlines: str) -> list[str]:
    """It said "acting on nobody", whatever the audience's verb."""
    for whom in ("nobody", "everybody"):
        now, then = view.words.acting_on(whom), f"acting on {whom}"
        headlines = tuple(each.replace(now, then).replace(capital(now), capital(then)) for each in headlines)
    return list(headlines)


def recommendation(view: BinaryView) -> list[str]:
    if view.decision.is_use:
        # An edit also outlives a move of the slider to the starting point, or away from it.
        either = [advice.to_use(view, as_a_start) for as_a_start in (False, True)] if view.worth is None else []
        return [*_in_any_verb(view, f"The model beats chance: {advice.what_to_do(view)}."), *either]
    if "no_list_fits" in view.decision.reasons:
        return ["No list fits within your limits."]
    return _in_any_verb(view, *shared.earlier_refusal(view))


def against_chance(view: BinaryView) -> list[str]:
    return [f"We cannot tell yet: t{chance.headline(view)[1:]}"] if view.is_slight else []


def decision(view: BinaryView) -> list[str]:
    return [shared.HOLD_OFF] * view.is_slight


def value(view: BinaryView) -> list[str]:
    """It spoke of this file even where the amounts were scaled."""
    if view.worth:
        return _in_any_verb(view, money.what_the_list_makes(view, "in this file", ""))
    if not view.cells.found:
        return []
    words, actions = view.words, estimate(view.cells.listed / view.cells.found)
    rows = f"{actions} {words.row if actions == '1' else words.all_rows}"
    return [f"To pay, each {words.case} found must cover the cost to {words.act} {rows}."]


def calibration(view: BinaryView) -> list[str]:
    return [re.sub(r"% of the time\.$", " times in 100.", trust.calibration(view))]


def limits(view: BinaryView) -> list[str]:
    headline = shared.limits(view, view.NO_MODEL)
    return [
        headline,
        headline.replace(trust.WRONGLY_CERTAIN, "it can be certain and wrong"),
        *[chance.CANNOT_TELL] * view.is_slight,
    ]
