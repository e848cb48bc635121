"""The business summary: the answer, then the ten things a director needs in order to decide."""

from ...base.wording import weak_spots
from ..view import BinaryView
from . import chance, money, the_list

NO_CAUSE = "This file does not show that acting changes the outcome."
CAUSE_REMEDY = "To find out, leave a random part of the list alone and compare."


def headline(view: BinaryView) -> str:
    if not view.counts.has_both_classes:
        return chance.verdict(view)
    if view.worth:
        return money.recommendation(view.exact)
    return {
        "better": chance.verdict(view),
        "worse": "Don't use this model yet: it is worse than chance.",
        "unclear": "Don't use this model yet: we cannot tell whether it is better than chance.",
    }[view.verdict]


def what_is_predicted(view: BinaryView) -> str:
    words, predictions = view.words, view.predictions
    where = f"“{predictions.actual}” is “{predictions.positive}”"
    does = f"ranks {words.all_rows} to pick out" if view.card.has_scores else f"sorts {words.all_rows} to pick out"
    if words.outcome:
        return f"The model {does} those that {words.happened()}."
    return f"The model {does} the {words.all_cases}: those where {where}."


def decision(view: BinaryView) -> str:
    words = view.words
    if view.card.has_scores:
        return f"How many {words.all_rows} should we {words.act}?"
    return f"Should we {words.act} the {words.all_rows} that the model picked?"


def worth(view: BinaryView) -> list[str]:
    if view.worth is None:
        return [money.NO_COSTS, money.needed_worth(view)]
    return [money.after_the_recommendation(view), money.assumptions(view), money.break_even(view)]


def in_full(view: BinaryView) -> list[str]:
    """List what follows the headline in the text report."""
    return [
        chance.verdict(view) if view.worth and view.counts.has_both_classes else "",
        what_is_predicted(view),
        the_list.how_common(view),
        the_list.scaling(view),
        decision(view),
        the_list.workload(view),
        the_list.score_rule(view),
        the_list.over_the_limit(view),
        the_list.holds(view),
        the_list.finds(view),
        the_list.missing_none(view),
        the_list.at_random(view),
        the_list.against_random(view),
        the_list.against_today(view),
        money.this_list(view) if view.worth else "",
        *worth(view),
        the_list.how_sure(view),
        weak_spots(view),
        NO_CAUSE,
        CAUSE_REMEDY,
    ]
