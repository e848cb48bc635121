"""Sentences about figures that would look like a mistake if nothing were said."""

from ..view import BinaryView

_SMALL_GAP = 0.05  # of the gain: too small to set the two figures against each other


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
    is_bounded = view.unseen and view.unseen.let_in(view.threshold)
    if not is_bounded and lead - contest.gain <= _SMALL_GAP * lead:
        return "The headline's gain is a little lower, to allow for hindsight."
    if contest.against == "nobody" and not words.turns_away:
        both = f"Expect about {expected}, not the {words.amount(gain)} {view.evidence}"
    else:
        both = f"The {expected} to expect is less than the lead {view.evidence}"
    if is_bounded:
        return f"{both}: it allows for outcomes that were never seen."
    return f"{both}: a {view.choice} chosen with hindsight looks better than it is."
