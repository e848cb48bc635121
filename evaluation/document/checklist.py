"""What a check is, the checks that every task makes, and how those that fail become findings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from ..data import Predictions
from ..findings import Finding, Severity, most_severe_first
from ..text.numbers import count

Status = Literal["passed", "failed", "not_applicable"]
Outcome = tuple[Status, str] | tuple[Status, str, str]  # what was seen, and then any advice

STATUS_LABELS = {"passed": "Passed", "not_applicable": "Not applicable"}
_QUOTE_NOTHING = ("scores_pooled", "comparison_unavailable")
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
        "two labels differ only in their spelling": ("similar_labels",),
        "a column that the saved settings name is missing": ("settings_column_gone",),
    }.items()
    for code in codes
}
_SHARED: dict[str, tuple[str, Severity, str]] = {
    "rows_excluded": ("Could every row be used?", "warning", "some rows were left out"),
    "training_rows": ("Is the file free of training rows?", "note", ""),
    "suspiciously_perfect": ("Is the result believable?", "warning", "it looks too good"),
    "memorising": ("Does it do as well on unseen rows as on training rows?", "warning", "it has partly memorised"),
    "weak_segment": ("Does it work as well in every group?", "warning", "it is weaker in some groups"),
}


@dataclass(frozen=True)
class Check:
    code: str
    question: str
    severity: Severity
    run: Callable[[Any], Outcome]  # on the view of the task that it belongs to
    brief: str  # for a warning: completes "it beats chance, but …"


@dataclass(frozen=True)
class Result:
    check: Check
    status: Status
    seen: str
    advice: str = ""

    @property
    def message(self) -> str:
        return " ".join(filter(None, [self.seen, self.advice]))


def shared(code: str, run: Callable[[Any], Outcome]) -> Check:
    """A question that every task asks, and answers in its own way."""
    question, severity, brief = _SHARED[code]
    return Check(code, question, severity, run, brief)


def rows_were(number: int) -> str:
    return f"{count(number)} row was" if number == 1 else f"{count(number)} rows were"


def all_rows_used(view: Any) -> Outcome:
    left_out = view.card.model.left_out
    if not left_out:
        return "passed", "No row was left out."
    reasons = " ".join(f"{rows_were(each.row_count)} left out because {each.reason}." for each in left_out)
    return "failed", f"{reasons} If such rows differ from the rest, the figures may not hold for them."


def unseen_only(view: Any) -> Outcome:
    training = view.card.model.training
    if training is None or not training.row_count:
        return "not_applicable", "The file marks no training rows. Make sure that the model never saw these."
    return (
        "failed",
        f"{rows_were(training.row_count)} used to train the model and set aside. Only unseen rows are judged.",
    )


def for_a_page(results: Sequence[Result], said: Sequence[str]) -> list[Result]:
    """Says nothing twice: not one reason for several checks, and only the advice of those whose codes are `said`."""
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
    """Findings about reading the file quote its ids and cells, so a report gives only their kind."""
    messages = (
        f"A point for the analyst to check: {_IN_BRIEF.get(each.code, _UNTIDY)}."
        if each in predictions.findings and each.code not in _QUOTE_NOTHING
        else each.message
        for each in findings_in(predictions, results)
        if each.severity != "note"
    )
    return list(dict.fromkeys(messages))


def worries_in(predictions: Predictions, results: Sequence[Result]) -> str:
    """Completes "it beats chance, but …"."""
    briefs = {result.check.code: result.check.brief for result in results}
    serious = [each for each in findings_in(predictions, results) if each.severity != "note"]
    return " and ".join(list(dict.fromkeys(briefs.get(each.code, "the file needs a look") for each in serious))[:2])


def can_we_trust_it(verdict: str, answer: str, worries: str) -> str:
    if verdict != "better":
        return f"Not yet. {answer}"
    if worries:
        return f"With care: it beats having no model, but {worries}."
    return "Yes, as far as this file can show: it beats having no model, with no warnings."
