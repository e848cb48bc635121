"""Which columns predict a number."""

import numpy as np

from ..errors import InputError
from ..tables import Table, names
from ..tables.names import plain, words
from ..tables.phrases import quoted
from . import signals
from .declared import Reason
from .finder import RoleFinder
from .partners import find_partners
from .relations import is_pair, on_one_scale
from .signals import ESTIMATE_WORDS, NAMED_AS_OUTCOME, is_named_as_estimate, is_named_as_model, outcome_name


def number_columns(finder: RoleFinder, actual: str) -> list[Reason]:
    """Find the columns of numbers whose names, or else contents, say that they predict this outcome."""
    sample, outcome = finder.table.sample, outcome_name(actual)
    numeric = signals.numeric_columns(finder.table, finder.unclaimed(actual))
    subject = words(outcome) - names.TRUTH_WORDS
    others = [words(name) - names.TRUTH_WORDS for name in numeric if not is_named_as_estimate(name, outcome)]
    found = []
    for name in numeric:
        about = words(name) - names.PREDICTED_WORDS - ESTIMATE_WORDS
        is_alike = on_one_scale(sample.column(actual), sample.column(name))
        if name == outcome:
            found.append(finder.reason("score", name, NAMED_AS_OUTCOME))
        elif (
            is_named_as_estimate(name, outcome)
            and (about not in others or about == subject)
            and (is_alike or "score" not in about)
        ):
            # "predicted churn" beside "predicted spend" is about something else.
            is_foreign = bool(about & names.EVENT_WORDS - subject - names.OUTCOME_NAMES) and not is_alike
            is_sure = about <= subject or not (is_foreign or words(name) & ESTIMATE_WORDS)
            found.append(finder.reason("score", name, "Its name says that it is a prediction.", is_sure))
        elif is_alike and (is_named_as_model(name, outcome) or _names_a_method(sample, actual, name)):
            why = "It is named after a model, and is on the scale of the outcome."
            found.append(finder.reason("score", name, why, plain(name) not in ("baseline", "model")))
    sure = [reason for reason in found if reason.basis == "recognised"]
    # ML.NET calls its prediction "Score", and PyCaret 2 calls its own "Label".
    bare = [
        name for name in numeric if plain(name) in ("score", "output") or name in finder.outputs.beside_a_confidence
    ]
    why = "Some tools give a prediction this name, and it is on the scale of the outcome."
    tools = [
        finder.reason("score", name, why, len(numeric) == 1 or is_pair(sample.column(actual), sample.column(name)))
        for name in bare
        if on_one_scale(sample.column(actual), sample.column(name))
    ]
    if sure or found or tools or finder.chosen:
        return sure or found or tools
    # Of several, some may be features, unless the table is plainly about predictions.
    partners = find_partners(finder, actual, "score")
    return partners if len(partners) == 1 or signals.names_the_truth(outcome) else []


def _names_a_method(sample: Table, actual: str, name: str) -> bool:
    """Such as "XGBoost, tuned". Its other words could make it a feature, so it must also move with the outcome."""
    is_named = words(name) & signals.METHOD_WORDS - {"model", "baseline"} and not words(name) & names.DERIVED_WORDS
    return bool(is_named) and is_pair(sample.column(actual), sample.column(name))


def check_numbers(table: Table, name: str, setting: str) -> None:
    column = table.column(name)
    if np.isfinite(column.rough_numbers()).sum() <= column.unreadable.sum():
        fix = "Put a number in it for each row, or choose another column or another task."
        raise InputError(f"The column {quoted(name)} {signals.held_instead_of_numbers(column)}.", fix, setting=setting)


def is_derived_from_predictions(name: str) -> bool:
    """Whether it is named as a residual or the end of a range, which would give the outcome away as a feature."""
    of_a_prediction = words(name) & names.PREDICTED_WORDS and words(name) & names.DERIVED_WORDS
    return bool(of_a_prediction or words(name) & {"residual", "residuals", "resid"})


def guessed_number_columns(finder: RoleFinder, actual: str) -> list[Reason]:
    numeric = signals.numeric_columns(finder.table, finder.unclaimed(actual))
    if unusable := [name for name in finder.unclaimed(actual) if is_named_as_estimate(name) and name not in numeric]:
        check_numbers(finder.table, unusable[0], "score")
    numeric = [name for name in numeric if not signals.counts_rows(finder.table, name)]
    if len(numeric) == 1:
        return [finder.reason("score", numeric[0], "It is the only other column of numbers.", sure=False)]
    raise InputError(
        f"The outcome is in {quoted(actual)}, but no column is clearly a prediction of it.",
        "Which column is the prediction?" if numeric else "Add a column of predicted numbers.",
        setting="score",
        choices=numeric,
    )
