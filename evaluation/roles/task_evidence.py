"""Whether a table that is not a ranking predicts several classes or numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..tables import Column, names
from ..tables.labels import NOT_KNOWN, label_key
from ..tables.names import words
from ..tables.phrases import quoted
from . import signals
from .binary_outcome import outcome_name, yes_no_columns
from .class_columns import unmatched_probabilities
from .class_models import ClassModel, find_class_models
from .classes import MOST_CLASSES, read_classes
from .conventions import follows
from .declared import Reason
from .finder import RoleFinder
from .number_columns import number_columns, on_one_scale
from .outcome_candidates import OutcomeCandidates, find_targets

_FEW = 20  # more whole numbers than this are more often amounts than codes

# Which yes/no reading of the same predictions gives way: any, one whose outcome is a guess, or only a refusal.
Outranks = Literal["any", "guess", "refusal"]


@dataclass(frozen=True)
class TaskEvidence:
    task: Literal["multiclass", "regression"]
    why: str
    targets: OutcomeCandidates
    outranks: Outranks
    is_sure: bool = True

    @property
    def reason(self) -> Reason:
        return Reason("task", self.task, self.why, "recognised" if self.is_sure else "guessed")


def find_task_evidence(finder: RoleFinder) -> TaskEvidence | None:
    targets = find_targets(finder)
    if not targets.reasons:
        return None
    actual = targets.first
    seen = finder.table.sample.column(actual)
    is_measured = signals.has_fractions(seen) and np.count_nonzero(signals.finite(seen) % 1) > 1
    if is_measured or (len(signals.finite(seen)) and seen.labels().nunique() > MOST_CLASSES):
        return _of_numbers(finder, targets, "The outcome and its predictions are amounts.")
    column = finder.table.column(actual)
    if len(column.categories) > 2 * MOST_CLASSES:
        if column.kind == "category" and any(map(signals.has_predicted_name, finder.unclaimed(actual))):
            return TaskEvidence("multiclass", "The outcome has many labels.", targets, "refusal")
        return _of_numbers(finder, targets, "The outcome and its predictions are amounts.")
    classes = read_classes(column)
    if classes.are_yes_no and not classes.strays:
        return None
    models = find_class_models(finder, actual)
    if len(classes.names) <= 2:
        return _beyond_two_classes(finder, targets, models)
    return _of_several_values(finder, targets, models, len(classes.names))


def could_be_binary(finder: RoleFinder, evidence: TaskEvidence) -> bool:
    """Whether a yes/no reading of the table is worth trying."""
    others = [name for name in finder.could_be_actual if name != evidence.targets.first]
    return evidence.outranks != "any" or (finder.actual is None and bool(yes_no_columns(finder.table, others)))


def binary_wins(finder: RoleFinder, evidence: TaskEvidence, binary: Sequence[Reason]) -> bool:
    """Whether the yes/no reading wins. One with predictions of its own does, whatever else the table predicts."""
    if evidence.outranks == "refusal":
        return True
    outcome = next(reason for reason in binary if reason.role == "actual")
    if outcome.basis == "guessed":
        return False
    actual = evidence.targets.first
    if evidence.outranks == "guess" or outcome.value == actual:
        return evidence.outranks == "guess"
    if evidence.task == "regression":
        ours = {column.name for column in _predicted_numbers(finder, actual)}
    else:
        models = find_class_models(finder, actual)
        # A lone probability is the confidence in a class only if nothing else could own it.
        lone = [model.confidence for model in models if model.confidence]
        doubtful = {name for name in lone if not (follows(name, "confidence") or "confidence" in words(name))}
        ours = {name for model in models for name in model.columns} - doubtful
    theirs = [reason for reason in binary if reason.role in ("score", "predicted")]
    return any(reason.value not in ours and reason.basis != "guessed" for reason in theirs)


def _of_several_values(
    finder: RoleFinder, targets: OutcomeCandidates, models: list[ClassModel], count: int
) -> TaskEvidence | None:
    actual = targets.first
    column = finder.table.column(actual)
    offered = [finder.table.sample.column(model.labels) for model in models if model.labels]
    free = finder.unclaimed(actual)
    has_chances = any(model.chances for model in models) or unmatched_probabilities(finder.table, free)
    # Predictions of only two labels may be about another column, a yes/no one.
    is_firm = bool(has_chances) or any(labels.labels().nunique() > 2 for labels in offered)
    outranks: Outranks = "any" if is_firm else "refusal"
    why = f"{quoted(actual)} has {count} classes, and the predictions choose among them."
    several = TaskEvidence("multiclass", why, targets, outranks)
    if has_chances:
        return several
    if column.kind != "number":
        is_attempted = any(map(signals.has_predicted_name, free)) and targets.by_name
        return several if models or (is_attempted and not _predicted_numbers(finder, actual)) else None
    if not models or any(map(signals.has_fractions, offered)) or _has_other_amounts(finder, actual, models):
        return _of_numbers(finder, targets, "The outcome is in whole numbers, but its predictions are amounts.")
    if words(outcome_name(actual)) & names.CLASS_WORDS or any(model.confidence for model in models):
        return several
    if not is_firm and not targets.by_name:
        return None
    return _of_whole_numbers(column, targets, outranks if targets.by_name else "guess")


def _predicted_numbers(finder: RoleFinder, actual: str) -> list[Column]:
    named = finder.chosen or [reason.value for reason in number_columns(finder, actual)]
    return [column for column in map(finder.table.sample.column, named) if len(signals.finite(column))]


def _has_other_amounts(finder: RoleFinder, actual: str, models: list[ClassModel]) -> bool:
    spare = [c for c in _predicted_numbers(finder, actual) if not any(c.name in model.columns for model in models)]
    return any(signals.has_fractions(column) and not signals.within_0_and_1(column) for column in spare)


def _of_numbers(finder: RoleFinder, targets: OutcomeCandidates, why: str) -> TaskEvidence | None:
    outcome = finder.table.sample.column(targets.first)
    predicted = _predicted_numbers(finder, outcome.name)
    if not len(signals.finite(outcome)):
        return None
    if not predicted:
        is_attempted = targets.by_name and any(map(signals.has_predicted_name, finder.unclaimed(outcome.name)))
        return TaskEvidence("regression", why, targets, "guess") if is_attempted else None
    alike = any(on_one_scale(outcome, column, 1) for column in predicted)
    if all(map(signals.within_0_and_1, predicted)):
        # These could be scores, so they count only if the outcome is as small, or mostly so.
        is_as_small = signals.has_fractions(outcome) and (alike or signals.within_0_and_1(outcome))
        return TaskEvidence("regression", why, targets, "refusal") if is_as_small else None
    return TaskEvidence("regression", why, targets, "refusal" if not alike else "any" if targets.by_name else "guess")


def _of_whole_numbers(column: Column, targets: OutcomeCandidates, outranks: Outranks) -> TaskEvidence:
    values = signals.finite(column)
    distinct = np.unique(values)
    both = "The outcome and its predictions are whole numbers"
    if len(distinct) > _FEW or (np.ptp(distinct) > 2 * len(distinct) and len(distinct) * 2 > len(values)):
        could_be_codes = distinct[0] in (0, 1) and np.ptp(distinct) < len(distinct) <= MOST_CLASSES
        why = f'{both}, and varied enough to be amounts. If they are codes, the task is "multiclass".'
        return TaskEvidence("regression", why, targets, outranks, is_sure=not could_be_codes)
    why = f'{both} with few values, as codes for classes are. If they are amounts, the task is "regression".'
    return TaskEvidence("multiclass", why, targets, outranks, is_sure=False)


def _beyond_two_classes(
    finder: RoleFinder, targets: OutcomeCandidates, models: list[ClassModel]
) -> TaskEvidence | None:
    """A third label is a class, however rare, if the models know of it."""
    column = finder.table.column(targets.first)
    classes = read_classes(column)
    # Beside "mild" and "severe", a "none" that is also predicted is a class. Beside yes and no, it is a gap.
    gaps = NOT_KNOWN if classes.are_yes_no else NOT_KNOWN - {"none"}
    happened = set(map(label_key, column.categories)) - gaps
    labels = [finder.table.column(model.labels).categories for model in models if model.labels]
    with_columns = {label_key(label) for model in models if model.chances for label in model.chances.by_class}
    offered = {label_key(label) for found in labels for label in found[:MOST_CLASSES]} - gaps
    rare = set(map(label_key, classes.strays)) & happened & (offered | with_columns)
    if rare or (len(with_columns) > 2 and not classes.merged):
        why = "The outcome is nearly always one of two classes, but the predictions know of more."
        return TaskEvidence("multiclass", why, targets, "any", is_sure=bool(with_columns))
    if len(happened) == 2 and happened < offered and not classes.are_yes_no:
        why = "The outcome has two classes, but the predictions have more."
        return TaskEvidence("multiclass", why, targets, "refusal", is_sure=False)
    return None
