"""How release 0.2.0 would have headed a slide for the same advice, so that an edit saved then still applies."""

import re

from ...text.numbers import estimate
from ..base import advice as shared
from .view import BinaryView
from .wording import advice, money, trust


def recommendation(view: BinaryView) -> list[str]:
    if view.decision.is_use:
        return [f"The model beats chance: {advice.what_to_do(view)}."]
    return (
        ["No list fits within your limits."]
        if "no_list_fits" in view.decision.reasons
        else shared.earlier_refusal(view)
    )


def value(view: BinaryView) -> list[str]:
    """It spoke of this file even where the amounts were scaled."""
    if view.worth:
        return [money.what_the_list_makes(view, "in this file", "")]
    if not view.cells.found:
        return []
    words, actions = view.words, estimate(view.cells.listed / view.cells.found)
    rows = f"{actions} {words.row if actions == '1' else words.all_rows}"
    return [f"To pay, each {words.case} found must cover the cost to {words.act} {rows}."]


def calibration(view: BinaryView) -> list[str]:
    return [re.sub(r"% of the time\.$", " times in 100.", trust.calibration(view))]


def limits(view: BinaryView) -> list[str]:
    headline = shared.limits(view, view.NO_MODEL)
    return [headline, headline.replace(trust.WRONGLY_CERTAIN, "it can be certain and wrong")]
