"""The business summary: the answer, then the ten things a director needs in order to decide."""

from ....text.sentences import split_sentences
from ..view import Scene
from . import chance, money, the_list, trust

NO_CAUSE = "This file does not show that acting changes the outcome."
CAUSE_REMEDY = "To find out, leave a random part of the list alone and compare."


def headline(at: Scene) -> str:
    if not at.counts.has_both_classes:
        return chance.verdict(at)
    if at.worth:
        return money.recommendation(at.exact)
    return {
        "better": chance.verdict(at),
        "worse": "Don't use this model yet: it is worse than chance.",
        "unclear": "Don't use this model yet: we cannot tell whether it is better than chance.",
    }[at.card.verdict]


def what_is_predicted(at: Scene) -> str:
    words, predictions = at.words, at.analysis.predictions
    where = f"“{predictions.actual}” is “{predictions.positive}”"
    does = f"ranks {words.all_rows} to pick out" if at.card.has_scores else f"sorts {words.all_rows} to pick out"
    if words.outcome:
        return f"The model {does} those that {words.happened()}."
    return f"The model {does} the {words.all_cases}: those where {where}."


def decision(at: Scene) -> str:
    words = at.words
    if at.card.has_scores:
        return f"How many {words.all_rows} should we {words.act}?"
    return f"Should we {words.act} the {words.all_rows} that the model picked?"


def worth(at: Scene) -> list[str]:
    if at.worth is None:
        return [money.NO_COSTS, money.needed_worth(at)]
    return [money.after_the_recommendation(at), money.assumptions(at), money.break_even(at)]


def sentences(at: Scene) -> list[str]:
    parts = [
        headline(at),
        chance.verdict(at) if at.worth and at.counts.has_both_classes else "",
        what_is_predicted(at),
        the_list.how_common(at),
        the_list.scaling(at),
        decision(at),
        the_list.workload(at),
        the_list.score_rule(at),
        the_list.over_the_limit(at),
        the_list.holds(at),
        the_list.finds(at),
        the_list.missing_none(at),
        the_list.at_random(at),
        the_list.against_random(at),
        the_list.against_today(at),
        money.this_list(at) if at.worth else "",
        *worth(at),
        the_list.how_sure(at),
        trust.weak_spots(at),
        NO_CAUSE,
        CAUSE_REMEDY,
    ]
    return split_sentences(parts)
