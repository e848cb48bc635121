"""Sentences about figures that would look like a mistake if nothing were said."""

from ...base.advice import because_of_acting
from ..view import BinaryView


def equal_mistakes(view: BinaryView) -> str:
    """The list on which the slider starts has this by construction."""
    tally, words = view.tally, view.words
    if not tally.missed or tally.missed != tally.false_alarms:
        return ""
    if words.turns_away:
        return f"The two mistakes are equal only because as many are {words.declined} as there are {words.all_cases}."
    return f"Misses equal false alarms only because the list is as long as the number of {words.all_cases}."


def expected_and_measured(view: BinaryView) -> str:
    """Say why the headline's gain is not the exact one, where rounding does not explain it."""
    contest, words = view.decision.contest, view.words
    if view.worth is None or contest.gain is None or not view.decision.is_use or not view.shows_gain:
        return ""
    if not view.is_proposed or view.is_fixed or contest.is_recent:
        return ""
    gain = view.worth.curve.gain(view.position)
    lead = gain - view.exact.alternatives[0].gain
    expected = words.rough_amount(contest.gain)
    if expected == words.rough_amount(lead) or contest.gain > lead:
        return ""
    if contest.against == "nobody" and not words.turns_away:
        both = f"Expect about {expected}, not the {words.amount(gain)} {view.evidence}"
    else:
        both = f"The {expected} to expect is less than the lead {view.evidence}"
    if view.unseen and view.unseen.let_in(view.threshold):
        return f"{both}: it allows for outcomes that were never seen."
    return f"{both}: a {view.choice} chosen with hindsight looks better than it is."


def averages(view: BinaryView) -> str:
    """Explain a fraction of a row in the random list's column. Scaled counts have a footnote for theirs."""
    is_shown = view.rule is None and view.decision.against != "everybody" and not view.words.turns_away
    is_shown &= not view.holds_only_the_list
    return "A random list's counts are averages." if is_shown and view.random_tally.places else ""


def before_the_decline(view: BinaryView) -> str:
    if view.acting:
        return because_of_acting(view)
    if not (view.tracker and view.tracker.track.current):
        return ""
    return "These figures are for the whole file, and overstate what the model does now."
