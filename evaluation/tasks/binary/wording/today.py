"""Sentences that set the model against today's rule."""

from ....text import numbers
from ....text.numbers import about, capital, count
from ..view import BinaryView
from . import approvals
from .approvals import if_turned_away
from .the_list import against_random, false_alarms


@if_turned_away(approvals.what_today_does)
def what_it_finds(view: BinaryView) -> str:
    if view.rule is None:
        return ""
    tally, words = view.rule.cells.for_display(), view.words
    return (
        f"{capital(view.name_of('today'))} lists {words.n_rows(tally.listed)} and finds {words.n_cases(tally.found)}."
    )


def _at_its_workload(view: BinaryView) -> str:
    assert view.rule is not None
    gap, contest = view.rule.against_model, view.exact.analysis.found_against_today(view.exact.card)
    if gap is None or contest is None or not view.card.has_scores:
        return ""
    if contest.verdict == "unclear":
        model = about(view.rule.cells.found + gap.extra_found)
        return f"With a list of that length the model finds {model}: too close to call."
    low, high = sorted(abs(edge) for edge in gap.extra_range)
    difference = f"{about(abs(gap.extra_found))} {'more' if gap.extra_found > 0 else 'fewer'}"
    plausibly = numbers.plausibly(numbers.estimate(low), numbers.estimate(high))
    return f"With a list of that length the model finds {difference}, {plausibly}."


def _moving_the_cut_off(view: BinaryView) -> str:
    assert view.rule is not None
    today, own, words = view.rule.cells.for_display(), view.tally, view.words
    if view.position == view.rule.position:
        return "That is this list." if view.worth else "Only costs can show whether another length would do better."
    side = "more" if own.listed > today.listed else "fewer"
    found, alarms = abs(own.found - today.found), false_alarms(abs(own.false_alarms - today.false_alarms))
    alarms_count, noun = alarms.split(" ", 1)
    cases = words.case if numbers.is_one(found) else words.all_cases
    return f"This list finds {count(found)} {side} {cases}, with {alarms_count} {side} {noun}."


@if_turned_away(approvals.against_today)
def against_today(view: BinaryView) -> str:
    if view.rule is None:
        return ""
    comparison = _moving_the_cut_off(view) if view.rule.card.has_scores else _at_its_workload(view)
    return f"{what_it_finds(view)} {comparison}".strip()


def against_the_alternative(view: BinaryView) -> str:
    """Compare the list with the one that stands beside it in the fact box."""
    if view.rule is None and view.decision.against == "everybody" and not view.words.turns_away:
        return f"{capital(view.name_of('everybody'))} finds all of them, with {false_alarms(view.tally.others)}."
    return against_today(view) or against_random(view)


def held_to_the_limit(view: BinaryView) -> str:
    longest = view.analysis.longest_list
    if view.rule is None or view.worth is None or view.rule.cells.listed <= longest:
        return ""
    fitting = view.words.n_rows(int(longest))
    return f"{capital(view.name_of('today'))} is over your limit, so the advice counts only {fitting} of its list."
