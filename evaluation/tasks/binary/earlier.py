"""How release 0.2.0 would have headed a slide for the same advice, so that an edit saved then still applies."""

from ..base import advice as shared
from .view import BinaryView
from .wording import advice, money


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
    return [money.what_the_list_makes(view, "in this file", "")] if view.worth else []


def limits(view: BinaryView) -> list[str]:
    return [shared.limits(view, view.NO_MODEL)]
