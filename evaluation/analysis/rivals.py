"""What a model is measured against on the same rows: other models, and today's rule."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import singledispatch
from itertools import combinations

import numpy as np
import pandas as pd

from ..errors import InputError
from ..measures.confusion import Confusion
from ..measures.pairs import Overlap, Pair, pair
from ..measures.population import Population
from ..measures.ranges import holm
from ..reading import Predictions, Roles, find_outcome
from ..reading.predictions import Model
from .scorecard import Scorecard, scorecard_of
from .settings import Today


@dataclass(frozen=True, eq=False)
class Comparison:
    """Two models on the rows that both have scored."""

    first: Scorecard
    second: Scorecard
    pair: Pair
    adjusted_p: float | None = None

    @property
    def winner(self) -> str | None:
        if self.adjusted_p is None or self.adjusted_p >= 0.05 or not self.pair.has_enough_rows:
            return None
        return self.first.name if (self.pair.auc_difference or 0) > 0 else self.second.name


def compare_all(cards: Sequence[Scorecard]) -> tuple[Comparison, ...]:
    found = [comparison for both in combinations(cards, 2) if (comparison := compare(*both))]
    adjusted = holm([1.0 if each.pair.p_value is None else each.pair.p_value for each in found])
    return tuple(
        replace(each, adjusted_p=None if each.pair.p_value is None else p)
        for each, p in zip(found, adjusted, strict=True)
    )


@singledispatch
def compare(first: Scorecard, second: Scorecard) -> Comparison | None:
    keys = first.model.pair_keys, second.model.pair_keys
    if keys[0] is None or keys[1] is None:
        return None
    if not np.array_equal(keys[0], keys[1]):
        _, in_first, in_second = np.intersect1d(keys[0], keys[1], assume_unique=True, return_indices=True)
        rows = first.model.judged.only(in_first), second.model.judged.only(in_second)
        if any(len(np.unique(each.with_weight().is_case)) < 2 for each in rows):
            return None
        first = Scorecard(replace(first.model, judged=rows[0]), first.lower_is_likelier, first.population)
        second = Scorecard(replace(second.model, judged=rows[1]), second.lower_is_likelier, second.population)
    same_outcomes = np.array_equal(first.rows.is_case, second.rows.is_case)
    if not same_outcomes or not np.array_equal(first.rows.weights, second.rows.weights):  # type: ignore[arg-type]
        return None
    return Comparison(first, second, pair_of(first, second))


@singledispatch
def pair_of(first: Scorecard, second: Scorecard) -> Pair:
    sides = (first.counts, first.row_positions), (second.counts, second.row_positions)
    return pair(first.rows.is_case, first.row_weights, *sides)


@dataclass(frozen=True, eq=False)
class Rule:
    """Today's rule as a list: `position` in `card`."""

    card: Scorecard
    position: int
    marks: str | None = None  # the value in the rule's column that puts a row on the list
    against_model: Overlap | None = None  # the model first, at the rule's own list length

    @property
    def cells(self) -> Confusion:
        return self.card.counts.confusion(self.position)


def rule_of(card: Scorecard, predictions: Predictions, today: Today) -> Rule:
    if not isinstance(today, str):
        return Rule(card, card.counts.position_of(today))
    model, marks = rule_as_model(card, predictions, predictions.table.find(today, "today"))
    rule = scorecard_of(model, False, Population(card.population.base_rate, None, card.population.volume), ())
    return Rule(rule, rule.counts.position_of(1), marks, model_against_rule(card, rule))


@singledispatch
def rule_as_model(card: Scorecard, predictions: Predictions, name: str) -> tuple[Model, str]:
    """A model that gives a score of 1 to the card's rows that column `name` marks, and the mark."""
    table = predictions.table
    labels = table.column(name).labels()
    marks = rule_mark(predictions, name, labels, lambda: find_outcome(table, Roles(actual=name)).positive)
    listed = (labels == marks).to_numpy(bool)[card.rows.positions]
    return Model(name, replace(card.rows, predicted=listed.astype(np.float64)), labels_only=True), marks


def rule_mark(predictions: Predictions, name: str, labels: pd.Series, own_yes: Callable[[], str]) -> str:
    values = {str(value) for value in labels.cat.categories}
    if not 1 <= len(values) <= 2 or name == predictions.actual:
        cause = f"“{name}” is not a yes/no column other than the outcome."
        raise InputError(cause, "Choose the column that marks the rows acted on today.", setting="today")
    return predictions.positive if values <= set(predictions.classes) else own_yes()


def model_against_rule(card: Scorecard, rule: Scorecard) -> Overlap:
    """The model's list at the length of a rule whose score is 1 for the rows it lists."""
    length = float(rule.counts.listed[rule.counts.position_of(1)])
    return pair_of(card, rule).overlap(length, second_sets_length=True)
