"""What a column's name and a sample of its values say about it, before the outcome is known."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

import numpy as np

from ..arrays import Bools, Floats
from ..tables import Column, Table, names
from ..tables.labels import means_yes
from ..tables.names import plain, words
from ..tables.phrases import listed
from .conventions import follows

_RELATED = names.SCORING_WORDS | names.NEUTRAL_WORDS | names.EVENT_WORDS | names.MODEL_WORDS
_SCORECARD = frozenset({"scorecard"})
_OF_A_SCORECARD = _SCORECARD | words("points pts card total credit application behaviour behavior")
_LONE_SCORE_NAMES = ("p", "output", "margin", "decision function", "chance")
ESTIMATE_WORDS = frozenset({"estimate", "estimated", "estimates"})
METHOD_WORDS = names.MODEL_WORDS | {"linear", "regression", "ols", "svr", "arima", "sarima", "ets", "holt", "prophet"}

JOINED_SUFFIX = " (outcomes)"  # added to a column of the second file whose name the first file also has
NAMED_AS_OUTCOME = "It has the name that the outcome has in the second file."


def outcome_name(column: str) -> str:
    """Give the outcome's name as the predictions know it, without the mark of a second file."""
    return column.removesuffix(JOINED_SUFFIX)


def finite(column: Column) -> Floats:
    """The column's numbers, if it is mostly numbers."""
    if column.kind in ("date", "id", "empty"):
        return np.empty(0)
    values = column.rough_numbers()
    values = values[np.isfinite(values)]
    return values if len(values) > column.unreadable.sum() else np.empty(0)


def numeric_columns(table: Table, columns: Iterable[str]) -> list[str]:
    return [name for name in columns if len(finite(table.sample.column(name)))]


def counts_rows(table: Table, name: str) -> bool:
    """Whether it numbers the rows: whole numbers that never repeat, and that either rise or stay within their count."""
    values = finite(table.sample.column(name))
    if len(values) < 10 or (values % 1).any() or len(np.unique(values)) < len(values):
        return False
    return bool((np.diff(values) > 0).all() or 0 <= values.min() <= values.max() <= table.whole_row_count)


def held_instead_of_numbers(column: Column) -> str:
    """Complete "The column …" for one that should hold numbers."""
    examples = column.text.drop_null().slice(0, 1_000).unique().to_pylist()[:3]
    return f"holds {listed(examples)}, not numbers" if examples else "is blank on every row"


def within_0_and_1(column: Column) -> bool:
    values = finite(column)
    return bool(len(values) and values.min() >= 0 and values.max() <= 1)


def has_fractions(column: Column) -> bool:
    return column.has_fractions if column.kind == "number" else bool((finite(column) % 1).any())


def like_probabilities(column: Column) -> bool:
    return within_0_and_1(column) and has_fractions(column)


def is_like_a_confidence(column: Column, labels: int = 2) -> bool:
    """Whether it could be the confidence in whichever of that many labels was predicted: with two, never under 0.5."""
    return like_probabilities(column) and bool(finite(column).min() >= 1 / max(2, labels))


def has_few_labels(column: Column) -> bool:
    is_discrete = column.kind == "category" or (column.kind == "number" and not has_fractions(column))
    return is_discrete and column.labels().nunique() <= 20


def has_scoring_name(name: str) -> bool:
    """Whether it is named like a score, as "churn_probability", "y_pred" and "credit_score" are."""
    if words(name) & names.DERIVED_WORDS:
        return False
    return bool(words(name) & (names.SCORING_WORDS | _SCORECARD)) or _is_known_score_name(name)


def _is_known_score_name(name: str) -> bool:
    return follows(name, "probability") or follows(name, "confidence") or plain(name) in _LONE_SCORE_NAMES


def has_predicted_name(name: str, outcome: str | None = None) -> bool:
    if words(name) & (names.DERIVED_WORDS | names.PROBABILITY_WORDS | {"score", "confidence"}):
        return False
    return bool(words(name) & names.PREDICTED_WORDS) or follows(name, "predicted", outcome or "")


def is_named_as_estimate(name: str, outcome: str | None = None) -> bool:
    """Whether it is named as a predicted number, which "predicted_score" may be."""
    if words(name) & (names.DERIVED_WORDS | names.PROBABILITY_WORDS | {"confidence"}):
        return False
    return bool(words(name) & (names.PREDICTED_WORDS | ESTIMATE_WORDS)) or has_predicted_name(name, outcome)


def is_named_as_model(name: str, outcome: str | None = None) -> bool:
    """Whether it is named after a model, as "random forest" and "price_xgb" are, but not "model year"."""
    rest = words(name) - METHOD_WORDS - names.NEUTRAL_WORDS - words(outcome or "") - {"score"}
    return bool(words(name) & METHOD_WORDS) and all(word.isdigit() for word in rest)


def subject_of(name: str) -> frozenset[str]:
    """Give what a name is about, without what it says of being true or predicted: "price" for "actual_prices"."""
    said = names.SCORING_WORDS | names.TRUTH_WORDS | ESTIMATE_WORDS | METHOD_WORDS | {"p", "of", "is", "random"}
    return names.stems(" ".join(words(name) - said))


def is_plainly_a_score(column: Column, outcome: str | None) -> bool:
    """Whether it can only be a model's score. A name like "credit_score" is as often a feature's."""
    name = column.name
    unrelated = words(name) - _RELATED - words(outcome or "")
    if words(name) & _SCORECARD or words(name) >= {"score", "card"}:  # by itself, it may name the one that was used
        unrelated -= _OF_A_SCORECARD if len(words(name)) > 1 or not has_few_labels(column) else frozenset()
    is_focused = all(word.isdigit() for word in unrelated)
    if not has_scoring_name(name):
        return is_focused and bool(words(name) & names.MODEL_WORDS) and like_probabilities(column)
    if is_focused or words(name) & (names.PROBABILITY_WORDS | names.MODEL_WORDS) or _is_known_score_name(name):
        return True
    return (bool(words(name) & names.PREDICTED_WORDS) or plain(name).startswith("score ")) and within_0_and_1(column)


def names_the_truth(name: str) -> bool:
    """Whether it is named as what happened, as "y_true" and "actual_churn" are, but not "observed_holiday"."""
    related = names.TRUTH_WORDS | names.OUTCOME_NAMES | names.EVENT_WORDS | names.NEUTRAL_WORDS
    return bool(words(name) & names.TRUTH_WORDS) and words(name) <= related and means_yes(name) is None


def counts_columns(table: Table, group: Collection[str]) -> bool:
    """Whether these names only count the table's columns, as "V2" and "V3" do beside "V1", and name no class."""
    counted = {stem for name in group if (stem := _without_count(name)).endswith("#")}
    others = (name for name in table.columns if name not in group and _without_count(name) in counted)
    return not all(could_be_a_chance(table.sample.column(name)) for name in others)


@lru_cache(maxsize=20_000)
def _without_count(name: str) -> str:
    return re.sub(r"\d+$|(?<= )[a-z]$", "#", plain(name))


def could_be_a_chance(column: Column) -> bool:
    """Whether it holds probabilities, if only the zeros of a class that is never given one."""
    return like_probabilities(column) or (within_0_and_1(column) and len(column.categories) == 1)


def add_up_to_one(columns: list[Column]) -> bool:
    """Whether the columns add up to 1 on nearly every row, allowing for rounding and for bare percentages."""
    totals = np.sum([np.where(np.isinf(c.rough_numbers()), np.nan, c.rough_numbers()) for c in columns], axis=0)
    totals = totals[np.isfinite(totals)]
    if len(columns) == 2 and len({len(np.unique(finite(column))) > 1 for column in columns}) == 2:
        return False  # a constant 100 is within rounding of the whole by itself, whatever chance stands beside it
    return bool(len(totals)) and any(near_one(totals / whole, len(columns)).mean() >= 0.98 for whole in (1, 100))


def near_one(totals: Floats, terms: int) -> Bools:
    """Which totals are as near 1 as that many probabilities come when each is rounded to two places."""
    return np.asarray(abs(totals - 1) <= min(max(terms, 2) * 0.005, 0.05) + 0.0001)
