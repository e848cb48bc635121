"""The business summary: the answer, then the ten things a director needs in order to decide."""

from ....tables.counted import CountedTable
from ...base.advice import because_of_acting, better_model, on_the_slider
from ...base.wording import weak_spots
from .. import books
from ..view import BinaryView
from . import advice, approvals, asides, chance, declined, expected_worth, facts, money, the_list, today, trial
from .approvals import if_turned_away


def which_are_cases(view: BinaryView) -> str:
    predictions, table, names = view.predictions, view.predictions.table, view.words.names
    if isinstance(table, CountedTable) and table.cases and predictions.positive == "1":
        return f"counted in {names.quoted(predictions.actual)}"
    return f"where {names.quoted(predictions.actual)} is “{names.group(predictions.actual, predictions.positive)}”"


def what_is_predicted(view: BinaryView) -> str:
    words = view.words
    does = f"ranks {words.all_rows} to pick out" if view.card.has_scores else f"sorts {words.all_rows} to pick out"
    if words.outcome:
        return f"The model {does} those that {words.happened()}."
    return f"The model {does} the {words.all_cases}: those {which_are_cases(view)}."


def subject(view: BinaryView) -> str:
    """Leave the number of cases to the sentence that says why the list is as long."""
    return f"{what_is_predicted(view)} {the_list.how_common(view, not facts.as_long_as_the_cases(view))}"


def decision(view: BinaryView) -> str:
    return on_the_slider(view, _how_many(view))


@if_turned_away(approvals.decision)
def _how_many(view: BinaryView) -> str:
    words = view.words
    if view.card.has_scores:
        return f"How many {words.all_rows} should we {words.act}?"
    return f"Should we {words.act} the {words.all_rows} that the model picked?"


def worth(view: BinaryView) -> list[str]:
    if view.worth is None:
        return [facts.without_costs(view)] if view.is_no_gain else [money.NO_COSTS, money.needed_worth(view)]
    if view.is_blurred_by_acting:
        why = f"That depends on how many {view.words.all_cases} acting prevented, which only a trial can show."
        return ["This file can't say.", why if view.acting == "may_explain" else because_of_acting(view)]
    assumed = money.assumptions(view), today.held_to_the_limit(view)
    return [
        money.expectation(view),
        money.own_share(view),
        *assumed,
        facts.break_even(view),
        expected_worth.what_it_adds(view),
    ]


def what_next(view: BinaryView) -> str:
    """What the headline leaves to be said: a better model, or what to do when this one is not advised."""
    if view.decision.is_use or view.is_about_the_cut_off:
        return better_model(view)
    return better_model(view) or " ".join(filter(None, advice.next_steps(view)))


def _for_lenders(view: BinaryView) -> list[str]:
    swap = approvals.swap_set(view) if any(books.swaps(view)) else ""
    return [approvals.gini(view), swap, *declined.in_full(view)]


# The parts of the text report


def opening(view: BinaryView) -> list[str]:
    is_outdated = view.decision.contest.is_recent and not view.decision.is_use  # the verdict is the whole file's
    return [what_next(view), "" if is_outdated else chance.verdict(view)]


def the_subject(view: BinaryView) -> list[str]:
    return [what_is_predicted(view), the_list.how_common(view), the_list.scaling(view), expected_worth.the_order(view)]


def the_workload(view: BinaryView) -> list[str]:
    return [
        decision(view),
        the_list.workload(view),
        the_list.score_rule(view),
        the_list.as_approved(view),
        the_list.over_the_limit(view),
        advice.off_the_recommendation(view) if view.proposed.position == view.position else "",
        *facts.lead(view),
        facts.which_rows(view),
        facts.equal_figures(view) if view.words.turns_away else "",
        the_list.missing_none(view),
    ]


def the_alternative(view: BinaryView) -> list[str]:
    if view.decision.contest.is_recent or view.is_blurred_by_acting:
        return [facts.against_the_alternative(view)]
    return [the_list.at_random(view), the_list.against_random(view), today.against_today(view), facts.invitation(view)]


def the_money(view: BinaryView) -> list[str]:
    if view.worth and view.is_blurred_by_acting:
        return [facts.what_it_makes(view), *worth(view)[1:]]
    return [facts.what_it_makes(view) if view.worth else "", asides.expected_and_measured(view), *worth(view)]


def the_doubts(view: BinaryView) -> list[str]:
    return [
        the_list.how_sure(view),
        weak_spots(view),
        *(_for_lenders(view) if view.words.turns_away else (advice.NO_CAUSE, trial.cause_remedy(view))),
    ]
