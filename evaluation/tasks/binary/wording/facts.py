"""The sentences around the fact box. They count the same rows as it does: after a decline, only the latest."""

from ....text.numbers import about, capital, count, percent
from ...base.advice import because_of_acting
from ..lately import lately
from ..view import BinaryView
from . import asides, money, the_list, today


def as_long_as_the_cases(view: BinaryView) -> str:
    """The list on which the slider starts has this by construction, and its equal figures look like slips."""
    tally, words = view.tally, view.words
    if not tally.missed or tally.missed != tally.false_alarms or words.turns_away or view.decision.contest.is_recent:
        return ""
    is_start = view.position == view.suggested.position and view.worth is None and view.card.has_scores
    is_start &= not view.is_fixed and view.rule is None
    return (
        f"The list {'starts' if is_start else 'is'} as long as the number of {words.all_cases}: {count(tally.cases)}."
    )


def lead(view: BinaryView) -> list[str]:
    """Say what the list holds, finds and misses."""
    if recent := lately(view):
        holds = the_list.holds(view, recent.own.cells)
        return [f"{capital(recent.when)}, {holds[0].lower()}{holds[1:]}", the_list.finds(view, recent.own.cells)]
    if view.acting == "may_explain":  # what the list would have found is not known
        return [the_list.holds(view)]
    if as_long := as_long_as_the_cases(view):
        tally, share = view.tally, percent(view.cells.found / view.cells.cases)
        alarms = "a false alarm takes its place" if tally.missed == 1 else "as many false alarms take their place"
        found = f"It finds {view.roughly}{count(tally.found)} of them ({share})."
        return [as_long, found, f"It misses {'the other ' * bool(tally.found)}{count(tally.missed)}, and {alarms}."]
    return [the_list.holds(view), the_list.finds(view)]


def equal_figures(view: BinaryView) -> str:
    """For a slide, whose table has no lead."""
    if view.words.turns_away and not view.decision.contest.is_recent:
        return asides.equal_mistakes(view)
    return " ".join(lead(view)) if as_long_as_the_cases(view) else ""


def which_rows(view: BinaryView) -> str:
    """Account for a table that has fewer rows than the slider, or that does not follow it."""
    if view.acting:
        return because_of_acting(view)
    if not (recent := lately(view)):
        has_changed = view.tracker and view.tracker.track.current
        return "These figures are for the whole file, and overstate what the model does now." if has_changed else ""
    assert view.tracker is not None
    rows = f"the {view.words.n_rows(recent.own.cells.for_display().total)} {recent.when}"
    stays = f" Its counts stay {view.tracker.setting}." * (view.frozen.position != view.exact.position)
    return f"The {view.choice} is judged only on {rows}: earlier ones no longer describe the model.{stays}"


def invitation(view: BinaryView) -> str:
    """Few teams pick at random, so to beat that is not yet to beat them."""
    if view.exact.rule or view.words.turns_away or view.holds_only_the_list or not view.decision.is_use:
        return ""
    return "If you don't pick at random today, compare with today's rule too."


def against_the_alternative(view: BinaryView) -> str:
    if view.is_blurred_by_acting:
        return ""
    if not view.decision.contest.is_recent:
        return f"{today.against_the_alternative(view)} {invitation(view)}".strip()
    recent = lately(view)  # the whole file's lead is one that the model no longer has
    if recent is None or not recent.own.cells.listed or not recent.own.cells.unlisted or view.words.turns_away:
        return ""
    cases = view.words.about_cases(recent.own.cells.at_random().found)
    return f"{capital(recent.when)}, a random list of the same length would have held {cases}."


def break_even(view: BinaryView) -> str:
    """It is for the whole file, and against doing nothing, so it must not speak for a model that fails otherwise."""
    return "" if view.is_no_gain or view.decision.contest.is_recent else money.break_even(view)


def what_it_makes(view: BinaryView) -> str:
    """Give the list's gain. The whole file's never stands alone where the latest periods decide."""
    if view.is_blurred_by_acting:
        return "This file can't say what the list is worth."
    if not view.decision.contest.is_recent:
        return money.this_list(view)
    recent, words = lately(view), view.words
    if recent is None or recent.own.gain is None or view.frozen.position != view.exact.position:
        return f"The whole file overstates what the {view.choice} now makes."
    over = f" over {view.name_of('nobody')}" * words.turns_away
    return f"{capital(recent.when)}, the {view.choice} made {money.gain_or_loss(view, recent.own.gain)}{over}."


def without_costs(view: BinaryView) -> str:
    """Give a break-even, unless that would suggest that a model which is not ahead could be worth using."""
    if not view.is_no_gain:
        return money.needed_worth(view)
    words, rule = view.words, view.rule
    if view.decision.contest.is_recent:
        return f"It is no longer shown to be worth more than {view.alternative}."
    if view.decision.against == "today":
        gap = rule.against_model.extra_found if rule and rule.against_model else None
        other = view.alternative
    else:
        gap = view.cells.found - view.cells.at_random().found if view.cells.listed and view.cells.unlisted else None
        other = f"{words.declining} at random" if words.turns_away else "a random list"
    if view.decision.advice != "reject" or gap is None or gap > -0.95:
        return f"It is not shown to be worth more than {other}."
    fewer = f"{about(-gap)} fewer {words.case if gap > -1.5 else words.all_cases}"
    return f"For the same effort, it {words.finds} {fewer} than {other}."
