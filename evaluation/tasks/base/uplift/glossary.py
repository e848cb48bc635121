"""The terms of a trial whose rows have scores."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ....document.measures import Glossary, Idea
from . import advice, wording
from .along import Along


def _here(make: Callable[[Along], str]) -> Callable[[Any], str]:
    return lambda view: make(view.along) or "It does not apply to this list."


_TERMS: list[Idea[Any]] = [
    Idea(
        name="Whom it works on",
        also="Uplift, targeting, heterogeneous treatment effect",
        meaning="Whether acting changes more for the {rows} at the top of the list than for those further down.",
        example="Regulars buy whether or not they are called. The undecided buy only if they are.",
        formula="Q = cov(place on the list, outcome) among the treated − the same among the controls",
        misleads="A score that predicts the outcome well may still pick those who need no persuading.",
        meeting="Yes",
        in_file=_here(wording.whom),
    ),
    Idea(
        name="What a list brings",
        also="Uplift curve, Qini curve, incremental gain",
        meaning="What acting on a list adds to leaving the same {rows} alone.",
        example="On a list of 1,000, 30 in 100 buy if called and 22 if not. Calling brings 80 extra buyers.",
        formula="(Average among its treated − average among its controls) × its length",
        misleads="The curve wobbles by luck, so its peak is higher than what that list will bring next time.",
        meeting="Yes",
        in_file=_here(wording.brings),
    ),
    Idea(
        name="Measured share",
        also="Attributable fraction, prevented fraction",
        meaning="Of the cases on a list, the share that acting changes. It takes the place of a guess.",
        example="If 30 in 100 buy when called and 24 when not, calling brought about 20% of the buyers.",
        formula="(Higher rate − lower rate) ÷ higher rate",
        misleads="It holds for that list and that action. A much shorter or longer list may have another.",
        meeting="Yes",
        in_file=_here(wording.measured),
    ),
]
_IN_THE_TRIAL = {"Break-even": _here(wording.break_even), "Expected gain": _here(advice.expectation)}


def with_the_list(glossary: Glossary) -> dict[str, Any]:
    """Add the terms, and take the figures of those about money from the trial."""

    def measured(term: Any) -> Any:
        return replace(term, in_file=_IN_THE_TRIAL[term.name]) if term.name in _IN_THE_TRIAL else term

    own = {heading: list(map(measured, terms)) for heading, terms in glossary.items()}
    return own | {"Trials": [*own["Trials"], *_TERMS]}
