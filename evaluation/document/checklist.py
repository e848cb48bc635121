"""What a check is, and how those that fail become findings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from ..data import Predictions
from ..findings import Finding, Severity, most_severe_first
from ..text.numbers import capital, count

Status = Literal["passed", "failed", "not_applicable"]
Outcome = tuple[Status, str] | tuple[Status, str, str]  # what was seen, and then any advice

_QUOTE_NOTHING = ("scores_pooled", "comparison_unavailable", "series_too_short")
_UNTIDY = "the file needed some tidying"
_IN_BRIEF = {
    code: brief
    for brief, codes in {
        "what one of the columns means was a guess": ("guessed_role", "may_be_confidence", "score_names_other_class"),
        "the model may have been judged on rows that it learned from": ("only_training_rows", "split_not_used"),
        "some rows could not be read": ("stray_labels", "unreadable_scores", "rows_without_model"),
        "some rows had no match in the file of outcomes": ("unmatched_rows", "queries_not_judged", "queries_not_run"),
        "outcomes were matched to predictions by their order alone": ("joined_by_position",),
        "the predictions' classes differ from the outcomes'": ("class_never_actual", "class_without_probability"),
        "some of the model's figures were not used": ("probabilities_not_used", "score_not_used"),
        "some cells hold a spreadsheet's errors": ("spreadsheet_errors",),
        "rows that the sheet hides were judged too": ("hidden_rows",),
        "some predictions may have been matched to the wrong outcomes": ("joined_columns_differ",),
        "several predictions share one outcome": ("repeated_keys",),
        "two labels differ only in their spelling": ("similar_labels",),
        "the outcome was not taken from where the saved settings took it": ("settings_outcome_moved",),
        "a column that the saved settings name is missing": ("settings_column_gone",),
    }.items()
    for code in codes
}


@dataclass(frozen=True)
class Check:
    code: str
    question: str
    severity: Severity
    run: Callable[[Any], Outcome]  # on the view of the task that it belongs to
    brief: str  # for a warning: completes "it beats chance, but …"
    applies: Callable[[Any], object] = lambda _: True  # otherwise it is not listed at all


@dataclass(frozen=True)
class Result:
    check: Check
    status: Status
    seen: str
    advice: str = ""

    @property
    def message(self) -> str:
        return " ".join(filter(None, [self.seen, self.advice]))

    @property
    def grade(self) -> str:
        return self.check.severity if self.status == "failed" else self.status

    @property
    def label(self) -> str:
        return capital(self.grade.replace("_", " "))


def rows_were(number: int) -> str:
    return f"{count(number)} row was" if number == 1 else f"{count(number)} rows were"


def for_a_page(results: Sequence[Result], said: Sequence[str]) -> list[Result]:
    """Merge the checks that share a reason. Those whose codes the page has `said` already keep only their advice."""
    rows: dict[tuple[Status, str], Result] = {}
    for result in results:
        message = result.advice if result.check.code in said else result.message
        key, check = (result.status, message), result.check
        if key in rows:
            check = replace(check, question=f"{rows[key].check.question} {check.question}")
        rows[key] = Result(check, *key)
    return sorted(rows.values(), key=lambda result: result.status == "not_applicable")


def findings_in(predictions: Predictions, results: Sequence[Result]) -> tuple[Finding, ...]:
    failed = [result for result in results if result.status == "failed"]
    from_checks = [Finding(result.check.code, result.check.severity, result.message) for result in failed]
    return most_severe_first([*predictions.findings, *from_checks])


def shareable_warnings(predictions: Predictions, results: Sequence[Result]) -> list[str]:
    """List the warnings for a report. Those about reading the file quote its cells, so only their kind is given."""
    messages = (
        f"A point for the analyst to check: {_IN_BRIEF.get(each.code, _UNTIDY)}."
        if each in predictions.findings and each.code not in _QUOTE_NOTHING
        else each.message
        for each in findings_in(predictions, results)
        if each.severity != "note"
    )
    return list(dict.fromkeys(messages))


def worries_in(predictions: Predictions, results: Sequence[Result]) -> str:
    """Name the two worst warnings in brief, to complete "it beats chance, but …"."""
    briefs = {result.check.code: result.check.brief for result in results}
    serious = [each for each in findings_in(predictions, results) if each.severity != "note"]
    return " and ".join(list(dict.fromkeys(briefs.get(each.code, "the file needs a look") for each in serious))[:2])
