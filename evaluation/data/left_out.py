"""Why a row cannot be judged: a code for logic, and its words for people."""

from collections.abc import Mapping
from typing import Any, TypeVar

from ..arrays import Bools

M = TypeVar("M", bound=Any)  # a mask of rows, in memory or in an engine
Faults = dict[str, Bools]  # the rows that each code of LEFT_OUT_BECAUSE applies to, in order of precedence

# Each completes "3 rows were left out because …".
LEFT_OUT_BECAUSE = {
    "outcome_unmatched": "the second file has no matching outcome",
    "outcome_stray": "the outcome is not one of the classes",
    "relevance_not_yes_no": "the relevance is blank, or is not a yes or a no",
    "date_blank": "the date is blank or is not a date",
    "query_blank": "the query is blank",
    "weight_unusable": "the weight is blank or is not a number",
    "split_unmarked": "the split is not marked as training or test",
    "label_blank": "the predicted label is blank",
    "label_stray": "the predicted label is not one of the outcomes",
    "score_unusable": "the score is blank or is not a number",
    "score_not_pair": "the score is blank or is not a pair of numbers",
    "probability_unusable": "a probability is blank or is not a number",
    "probability_total": "the probabilities do not add up to 1",
    "outcome_pending": "the outcome is not in yet",
    "outcome_early": "other outcomes of the same days are not in yet",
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
WAITING = ("outcome_pending", "outcome_early")  # such rows are not faulty, and are judged once their period is complete


def with_waiting(faults: Mapping[str, M], is_unknown: M, is_open: M) -> dict[str, M]:
    """Set aside the rows of open days. Cases tend to be reported first, so the outcomes that are in would mislead."""
    settled = {code: rows & ~is_open if code in OUTCOME_UNKNOWN else rows for code, rows in faults.items()}
    return settled | dict(zip(WAITING, (is_open & is_unknown, is_open), strict=True))
