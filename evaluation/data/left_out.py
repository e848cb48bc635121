"""Why a row cannot be judged: a code for logic, and its words for people."""

from ..arrays import Bools

Faults = dict[str, Bools]  # the rows that each code of LEFT_OUT_BECAUSE applies to, in order of precedence

# Each completes "3 rows were left out because …".
LEFT_OUT_BECAUSE = {
    "outcome_unmatched": "the second file has no matching outcome",
    "outcome_stray": "the outcome is not one of the classes",
    "relevance_not_yes_no": "the relevance is blank, or is not a yes or a no",
    "query_blank": "the query is blank",
    "weight_unusable": "the weight is blank or is not a number",
    "split_unmarked": "the split is not marked as training or test",
    "label_blank": "the predicted label is blank",
    "label_stray": "the predicted label is not one of the outcomes",
    "score_unusable": "the score is blank or is not a number",
    "score_not_pair": "the score is blank or is not a pair of numbers",
    "probability_unusable": "a probability is blank or is not a number",
    "probability_total": "the probabilities do not add up to 1",
    "today_blank": "today's method gives no answer there",
    "confidence_range": "the confidence is not between 0 and 1",
} | {
    f"{noun}_{code}": f"the {noun} is {what}"
    for noun in ("outcome", "relevance", "score", "prediction", "confidence", "rank")
    for code, what in (
        ("unreadable", "not a number"),
        ("error", "a spreadsheet error or an uncalculated formula"),
        ("blank", "blank"),
        ("infinite", "infinite"),
    )
}
OUTCOME_UNKNOWN = frozenset({"outcome_unmatched", "outcome_blank", "relevance_blank"})
