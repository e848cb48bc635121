"""An approval in words, for a report with outcomes or without."""

from ...options.approval import Approval, ListRule, RankedBy
from ...tables.labels import meaning_of
from ...text import numbers
from ...text.vocabulary import Vocabulary


def rule_in_words(rule: ListRule, order: RankedBy, words: Vocabulary, period: str = "") -> str:
    """Complete "The rule is …". `period` is the word for that which a length holds for, if any."""
    if rule.kind == "length" and not rule.value:
        return "to send everything to a person" if order.task == "multiclass" else f"to {words.act} nobody"
    if rule.kind == "length":
        each = f" each {period}" * bool(period)
        return f"a length: {words.act} the top {words.n_rows(int(rule.value))}{each}, whatever their scores"
    least = numbers.score(rule.value)
    if order.task == "multiclass":
        return f"a score: the model decides alone where its confidence is {least} or more"
    if order.labels_only:
        return f"the model's own label: {words.act} every {words.row} that it picks"
    if order.worth:
        return f"a score: {words.act} every {words.row} whose expected worth is {least} or more"
    side = "less" if order.lower_is_likelier else "more"
    return f"a score: {words.act} every {words.row} with {least} or {side}, however many that is"


def standing_when_approved(approval: Approval) -> str:
    """Say so if the advice was not to use this rule. Saving settings does not make it sound."""
    if approval.advice == "use":
        return "" if approval.is_advised else "When these settings were saved, the advice was to use another list."
    advice = "not to use the model" + " yet" * (approval.advice == "hold")
    return f"When these settings were saved, the advice was {advice}."


def misfit(approved: RankedBy, now: RankedBy) -> str:
    """Say why an approval does not hold for rows in this order, as a clause. Empty if it does."""
    if approved.task != now.task:
        return "it is for another kind of prediction"
    if approved.model.casefold() != now.model.casefold():
        return f"it is for “{approved.model}”, not “{now.model}”"
    if meaning_of(approved.positive) != meaning_of(now.positive):
        return f"it is for the outcome “{approved.positive}”, not “{now.positive}”"
    if approved.lower_is_likelier != now.lower_is_likelier:
        return f"it is for a list that starts with the {'lowest' if approved.lower_is_likelier else 'highest'} scores"
    if approved.labels_only != now.labels_only:
        return f"it is for {'labels, not scores' if approved.labels_only else 'scores, not labels'}"
    if approved.worth != now.worth:
        other = "other amounts" if approved.worth and now.worth else "expected worth" if approved.worth else "score"
        return f"it is for a list that is ranked by {other}"
    if approved.k != now.k:
        return f"it is for the top {approved.k} places"
    return "it is for another way of counting relevance" if approved.gain != now.gain else ""


def what_is_saved(rule: ListRule | None, order: RankedBy, words: Vocabulary, period: str, is_kept: bool) -> str:
    """Say what a settings file will hold."""
    if rule is None:
        return "The settings keep the approved totals." if is_kept else "The settings store totals to compare with."
    how = "keep the approved rule, which is" if is_kept else "store the rule, which is"
    return f"The settings {how} {rule_in_words(rule, order, words, period)}."
