"""The checks on several classes."""

from ...document.checklist import Check, Outcome
from ...stats.ranges import wilson
from ...text import numbers
from ..loss import checks
from . import wording
from .view import MulticlassView


def _all_named(view: MulticlassView) -> Outcome:
    matrix = view.card.matrix
    never = [
        wording.name(view, code) for code, share in enumerate(matrix.precision) if share is None and matrix.sizes[code]
    ]
    if not never:
        return "passed", "It names every class at least once."
    return (
        "failed",
        (
            f"The model never names {numbers.listing(never)}. "
            f"Do not use it to find {'that class' if len(never) == 1 else 'them'}."
        ),
    )


def _none_mostly_wrong(view: MulticlassView) -> Outcome:
    """A good overall figure can hide a class that fails. One that is never named has its own check."""
    if view.verdict != "better":
        return "not_applicable", "That matters once the model beats guessing."
    matrix, rows = view.card.matrix, view.card.effective_rows_per_class
    failing = [
        wording.name(view, code)
        for code, share in wording.ranked_classes(view)[::-1]
        if matrix.precision[code] is not None and wilson(share, float(rows[code])).high < 0.5
    ]
    if not failing:
        return "passed", "No class that it names is clearly wrong more often than right."
    seen = f"The model misses most {view.words.all_rows} in {numbers.listing(failing)}."
    return "failed", seen, "Rely on it less there." if view.decision.is_use else ""


def _classes_large_enough(view: MulticlassView) -> Outcome:
    small = [wording.name(view, code) for code, rows in enumerate(view.card.rows_per_class) if 0 < rows < 20]
    if not small:
        return "passed", f"Each class has at least 20 {view.words.all_rows}."
    return (
        "failed",
        f"There are fewer than 20 {view.words.all_rows} of {numbers.listing(small)}, so those figures are rough.",
    )


def _several(view: MulticlassView) -> Outcome:
    if len(wording.ranked_classes(view)) > 1:
        return "passed", f"It holds {len(wording.ranked_classes(view))}."
    return "failed", "Every row is of one class, so the model cannot be judged. Check the outcome column."


CHECKS = (
    Check("one_class", "Does the file hold several classes?", "problem", _several, "the file holds one class"),
    Check("never_predicted", "Does it name every class?", "warning", _all_named, "it never names some classes"),
    Check(
        "weak_class", "Does it find most of every class?", "warning", _none_mostly_wrong, "it misses most of a class"
    ),
    Check("small_classes", "Is every class large enough?", "note", _classes_large_enough, ""),
    *checks.CHECKS,
)
