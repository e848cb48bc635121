"""The outcome and the scores of a trial, which needs no model that predicts the outcome."""

import numpy as np

from ..errors import InputError
from ..tables import names
from ..tables.names import plain, words
from ..tables.phrases import listed, quoted
from . import signals
from .arms import AMOUNT_WORDS
from .claims import Strength, candidates, find_claims
from .classes import read_classes
from .declared import Reason
from .finder import RoleFinder
from .number_columns import number_columns
from .outcome import find_actual
from .relations import on_one_scale

_UPLIFT_WORDS = words("uplift cate ite tau incremental incrementality persuadability")
_EARLIER = words("before prior pre previous prev last past baseline history historic historical lifetime lag")
_REACTIONS = words(
    "opened opens open clicks visit visited answered reached delivered bounced redeemed unsubscribed complained "
    "attempts duration post followup conversions buyers basket"
)


def is_uplift(name: str) -> bool:
    """Whether it is named as a prediction of what acting changes."""
    said = words(name)
    is_effect = "effect" in said and bool(said & (names.SCORING_WORDS | signals.ESTIMATE_WORDS | {"treatment"}))
    return bool(said & _UPLIFT_WORDS or is_effect) and not said & (names.DERIVED_WORDS | names.TRUTH_WORDS)


def find_trial_outcome(finder: RoleFinder, task: str | None) -> Reason:
    """An amount may be the outcome although nothing predicts it."""
    if finder.actual:
        return finder.actual
    table = finder.table
    free = [name for name in candidates(finder) if name not in finder.outputs.named and not is_uplift(name)]
    numbers = [name for name in signals.numeric_columns(table, free) if not signals.counts_rows(table, name)]
    amounts = [name for name in numbers if _is_named_as_amount(name)] or (numbers if len(free) == 1 else [])
    claims = find_claims(finder, task)
    is_named = any(each.strength > Strength.MATCHED or each.strength == Strength.HINTED for each in claims)
    is_predicted = bool(finder.outputs.named) and any(each.matches for each in claims)
    amounts = [name for name in amounts if task != "binary" and len(table.sample.column(name).categories) > 2]
    if is_named or is_predicted or not amounts:
        return find_actual(finder, task)
    choices = [*amounts, *(each.name for each in claims if each.classes and each.name not in amounts)]
    # A list is drawn up with its scores and its arms. What stands before those was known by then.
    last = max(table.columns.index(name) for name in (finder.groups["treatment"].value, *finder.outputs.named))
    if len(choices) == 1 and (not finder.outputs.named or table.columns.index(choices[0]) > last):
        is_sure = _is_named_as_amount(choices[0]) or bool(finder.joined)
        why = "It is the only column that could be the outcome of the trial."
        return Reason("actual", choices[0], why, "recognised" if is_sure else "guessed")
    raise InputError(
        f"This is a trial, and {listed(choices)} could be its outcome, or could have been known before it.",
        "Which column holds the outcome? If none does, add a second file that has the outcomes.",
        setting="actual",
        choices=list(dict.fromkeys([*choices, *numbers])),
    )


def _is_named_as_amount(name: str) -> bool:
    return bool(words(name) & AMOUNT_WORDS or plain(name) in names.OUTCOME_NAMES) and not words(name) & _EARLIER


def outcome_task(finder: RoleFinder, actual: str) -> Reason:
    """Tell a yes or a no from an amount, by the outcome alone."""
    column, seen = finder.table.column(actual), finder.table.sample.column(actual)
    if len(np.unique(signals.finite(seen))) > 20 or signals.has_fractions(seen):
        is_amount = True
    else:
        classes = read_classes(column, None, finder.table.repeats)
        others = [name for name in (*classes.names, *classes.strays) if name.lstrip("-").isdigit()]
        is_two_amounts = _is_named_as_amount(actual) and not classes.are_yes_no and "0" in others
        is_amount = column.kind == "number" and (len(others) > 2 or is_two_amounts)
    if is_amount:
        return Reason("task", "regression", f"{quoted(actual)} is an amount.")
    return Reason("task", "binary", f"{quoted(actual)} is one of two things.")


def uplift_columns(finder: RoleFinder, actual: str) -> list[str]:
    among = finder.scores or finder.unclaimed(actual)
    return signals.numeric_columns(finder.table, filter(is_uplift, among))


def ordering_scores(finder: RoleFinder, actual: str) -> list[Reason]:
    """Find the scores that only put a trial's rows in order. None is guessed, as a trial needs none."""
    named = finder.chosen or [name for name in finder.outputs.named if name != actual]
    uplift = [] if finder.chosen else uplift_columns(finder, actual)
    found = finder.chosen or signals.numeric_columns(finder.table, dict.fromkeys([*uplift, *named]))
    return [finder.reason("score", name, "Its name says that it is a score.") for name in found]


def is_forecast(finder: RoleFinder, actual: str) -> bool:
    """Whether a model predicts the amount itself, and so can be judged as any forecast is."""
    if finder.chosen:
        return all(signals.is_named_as_estimate(name) or signals.is_named_as_model(name) for name in finder.chosen)
    sample = finder.table.sample
    found = [each.value for each in number_columns(finder, actual) if each.basis == "recognised"]
    # The score that a list was drawn up by may pass for being on the scale of any amount that varies widely.
    return any(
        signals.is_named_as_estimate(name, actual) or on_one_scale(sample.column(actual), sample.column(name), 0.5)
        for name in found
        if name in finder.outputs.named
    )


def is_named_as_later(name: str, follows_the_arm: bool) -> bool:
    """Whether it is named as something that acting could change. What stands before the arms was there before them."""
    said = words(name)
    is_result = bool(said & (names.EVENT_WORDS | names.TRUTH_WORDS | AMOUNT_WORDS | _REACTIONS))
    return "after" in said or (is_result and follows_the_arm and not said & _EARLIER)
