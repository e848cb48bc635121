"""Which task a table holds, once its outcome is known and its names do not say that it is a ranking."""

import numpy as np

from ..errors import InputError
from ..tables import Column, names
from ..tables.labels import NOT_KNOWN, label_key
from ..tables.names import words
from ..tables.phrases import quoted
from . import relations, signals
from .class_columns import unmatched_probabilities
from .class_models import ClassModel, find_class_models
from .classes import MOST_CLASSES, read_classes
from .declared import Reason
from .finder import RoleFinder
from .number_columns import number_columns
from .ranking_columns import lists_behind

_FEW = 20  # more whole numbers than this are more often amounts than codes


def find_task(finder: RoleFinder, actual: str) -> Reason:
    seen = finder.table.sample.column(actual)
    is_measured = np.count_nonzero(signals.finite(seen) % 1) > 1  # one fraction may be an average at the foot
    if is_measured or (len(signals.finite(seen)) and len(seen.categories) > MOST_CLASSES):
        return _of_amounts(finder, seen)
    column = finder.table.column(actual)
    if len(column.categories) > 2 * MOST_CLASSES:
        return _task("regression" if column.kind == "number" else "multiclass", "The outcome has many values.")
    classes = read_classes(column, None, finder.table.repeats)
    yes_or_no = _task("binary", f"{quoted(actual)} is one of two things.")
    are_answers = classes.are_yes_no and not classes.strays
    if not classes.names or (are_answers and (column.kind != "number" or len(finder.outputs.named) != 1)):
        return yes_or_no
    models = find_class_models(finder, actual)
    if len(classes.names) <= 2:
        return _beyond_two_classes(finder, column, models) or yes_or_no
    # With only a score, the yes/no reader asks which class it is for.
    return _of_several_values(finder, column, models, len(classes.names)) or yes_or_no


def _task(name: str, why: str, is_sure: bool = True) -> Reason:
    return Reason("task", name, why, "recognised" if is_sure else "guessed")


def _of_amounts(finder: RoleFinder, outcome: Column) -> Reason:
    """Probabilities that are not on the outcome's scale were meant for a yes or a no, and its reader will say so."""
    scores = [score for score in finder.outputs.scores if score.name in (finder.chosen or finder.outputs.named)]
    is_small = abs(np.median(signals.finite(outcome))) <= 1
    are_estimates = is_small and any(signals.is_named_as_estimate(each.name) for each in scores)
    are_chances = all(signals.within_0_and_1(each) and not relations.on_one_scale(outcome, each) for each in scores)
    if scores and are_chances and not are_estimates:
        return _task("binary", "The scores are probabilities.")
    return _task("regression", "The outcome and its predictions are amounts.")


def _of_several_values(finder: RoleFinder, column: Column, models: list[ClassModel], count: int) -> Reason | None:
    sample, actual = finder.table.sample, column.name
    free = [*finder.chosen, *finder.unclaimed(actual)]
    several = _task("multiclass", f"{quoted(actual)} has {count} classes, and the predictions choose among them.")
    if any(model.chances for model in models) or unmatched_probabilities(finder.table, free):
        return several
    named = finder.chosen or [reason.value for reason in number_columns(finder, actual)]
    numbers = [sample.column(name) for name in named if len(signals.finite(sample.column(name)))]
    if column.kind != "number":
        is_scored = bool(numbers or finder.outputs.scores) and not any(
            signals.has_predicted_name(name) and sample.column(name).kind == "category" for name in free
        )
        return several if models or not is_scored else None
    is_unnamed = not models and not set(named) & set(finder.outputs.named) - set(finder.chosen)
    if is_unnamed and (query := lists_behind(finder, actual)):
        why = f"Each {quoted(query)} has a run of rows, and {quoted(actual)} has a few grades."
        if any(relations.on_one_scale(column, each, 0.25) and not signals.within_0_and_1(each) for each in numbers):
            cause = f"{why} But a column is also on the scale of those grades."
            raise InputError(cause, "Which task is it?", setting="task", choices=("ranking", "regression"))
        return _task("ranking", why, is_sure=False)
    spare = [each for each in numbers if not any(each.name in model.columns for model in models)]
    amounts = [each for each in spare if signals.has_fractions(each) and not signals.within_0_and_1(each)]
    if models and not amounts and not any(signals.has_fractions(sample.column(m.labels or actual)) for m in models):
        is_coded = words(signals.outcome_name(actual)) & names.CLASS_WORDS or any(m.confidence for m in models)
        return several if is_coded else _of_whole_numbers(column)
    is_scored = all(map(signals.within_0_and_1, numbers)) if numbers else bool(finder.outputs.scores)
    if is_scored and count <= _FEW and not any(relations.is_pair(column, each) for each in numbers):
        return None
    return _task("regression", "The outcome is in whole numbers, but its predictions are amounts.")


def _of_whole_numbers(column: Column) -> Reason:
    values = signals.finite(column)
    distinct = np.unique(values)
    both = "The outcome and its predictions are whole numbers"
    if len(distinct) > _FEW or (np.ptp(distinct) > 2 * len(distinct) and len(distinct) * 2 > len(values)):
        could_be_codes = distinct[0] in (0, 1) and np.ptp(distinct) < len(distinct) <= MOST_CLASSES
        why = f'{both}, and varied enough to be amounts. If they are codes, the task is "multiclass".'
        return _task("regression", why, not could_be_codes)
    why = f'{both} with few values, as codes for classes are. If they are amounts, the task is "regression".'
    return _task("multiclass", why, is_sure=False)


def _beyond_two_classes(finder: RoleFinder, column: Column, models: list[ClassModel]) -> Reason | None:
    """A third label is a class, however rare, if the models know of it."""
    classes = read_classes(column, None, finder.table.repeats)
    # Beside "mild" and "severe", a "none" that is also predicted is a class. Beside yes and no, it is a gap.
    gaps = NOT_KNOWN if classes.are_yes_no else NOT_KNOWN - {"none"}
    happened = set(map(label_key, column.categories)) - gaps
    labels = [finder.table.column(model.labels).categories for model in models if model.labels]
    with_columns = {label_key(label) for model in models if model.chances for label in model.chances.by_class}
    offered = {label_key(label) for found in labels for label in found[:MOST_CLASSES]} - gaps
    rare = set(map(label_key, classes.strays)) & happened & (offered | with_columns)
    if rare or (len(with_columns) > 2 and not classes.merged):
        why = "The outcome is nearly always one of two classes, but the predictions know of more."
        return _task("multiclass", why, bool(with_columns))
    # Beside 0 and 1, a predicted 2 is a class, but 0 to 10 are votes.
    are_codes = column.kind == "number" and len(offered) <= 4 and all(map(str.isdigit, offered))
    if len(happened) == 2 and happened < offered and (are_codes or not classes.are_yes_no):
        # A third label that is seldom predicted is a slip.
        known = [relations.share_known(finder.table.column(m.labels), list(happened)) for m in models if m.labels]
        if min(known) < 1 - max(1 / finder.table.row_count, 0.05):
            return _task("multiclass", "The outcome has two classes, but the predictions have more.", is_sure=False)
    return None
