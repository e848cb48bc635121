"""Which columns predict a number."""

import numpy as np

from ..errors import InputError
from ..tables import Column, Table, names
from ..tables.names import plain, words
from ..tables.phrases import quoted
from . import signals
from .binary_outcome import NAMED_AS_OUTCOME, outcome_name
from .declared import Reason
from .finder import RoleFinder

_ESTIMATE_WORDS = frozenset({"estimate", "estimated", "estimates"})
_MODEL_WORDS = names.MODEL_WORDS | {"linear", "regression", "ols", "arima", "prophet"}


def number_columns(finder: RoleFinder, actual: str) -> list[Reason]:
    """Find the columns of numbers whose names say that they predict this outcome."""
    sample, outcome = finder.table.sample, outcome_name(actual)
    numeric = signals.numeric_columns(finder.table, finder.unclaimed(actual))
    subject = words(outcome) - names.TRUTH_WORDS
    others = [words(name) - names.TRUTH_WORDS for name in numeric if not is_named_as_estimate(name, outcome)]
    found = []
    for name in numeric:
        about = words(name) - names.PREDICTED_WORDS - _ESTIMATE_WORDS
        is_alike = on_one_scale(sample.column(actual), sample.column(name), 1)
        if name == outcome:
            found.append(finder.reason("score", name, NAMED_AS_OUTCOME))
        elif is_named_as_estimate(name, outcome) and (about not in others or about == subject):
            # "predicted churn" beside "predicted spend" is about something else.
            is_foreign = bool(about & names.EVENT_WORDS - subject - names.OUTCOME_NAMES) and not is_alike
            is_sure = about <= subject or not (is_foreign or words(name) & _ESTIMATE_WORDS)
            found.append(finder.reason("score", name, "Its name says that it is a prediction.", is_sure))
        elif is_named_as_model(name, outcome) and is_alike:
            why = "It is named after a model, and is on the scale of the outcome."
            found.append(finder.reason("score", name, why, plain(name) not in ("baseline", "model")))
    # ML.NET calls its prediction "Score", and PyCaret 2 calls its own "Label".
    bare = [name for name in numeric if plain(name) in ("score", "output") or name == "Label"]
    bare = [name for name in bare if on_one_scale(sample.column(actual), sample.column(name), 1)]
    sure = [reason for reason in found if reason.basis == "recognised"]
    why = "Some tools give a prediction this name, and it is on the scale of the outcome."
    return sure or found or [finder.reason("score", name, why, len(numeric) == 1) for name in bare]


def is_named_as_estimate(name: str, outcome: str | None = None) -> bool:
    if words(name) & names.DERIVED_WORDS:
        return False
    is_sas = outcome is not None and plain(name) == f"p {plain(outcome)}"
    return signals.has_predicted_name(name, outcome) or bool(words(name) & _ESTIMATE_WORDS) or is_sas


def is_named_as_model(name: str, outcome: str | None = None) -> bool:
    """Whether it is named after a model, as "random forest" and "price_xgb" are, but not "model year"."""
    rest = words(name) - _MODEL_WORDS - names.NEUTRAL_WORDS - words(outcome or "") - {"score"}
    return bool(words(name) & _MODEL_WORDS) and all(word.isdigit() for word in rest)


def on_one_scale(outcome: Column, predicted: Column, slack: float) -> bool:
    """Whether they have a like middle and spread. How well they agree row by row plays no part."""
    ours, theirs = signals.finite(outcome), signals.finite(predicted)
    if not len(ours) or not len(theirs):
        return False
    with np.errstate(over="ignore", invalid="ignore"):
        spread = ours.std()
        return bool(abs(ours.mean() - theirs.mean()) <= slack * spread and theirs.std() <= (1 + 2 * slack) * spread)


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
    if len(numeric) == 1:
        return [finder.reason("score", numeric[0], "It is the only other column of numbers.", sure=False)]
    raise InputError(
        f"The outcome is in {quoted(actual)}, but no column is clearly a prediction of it.",
        "Which column is the prediction?" if numeric else "Add a column of predicted numbers.",
        setting="score",
        choices=numeric,
    )
