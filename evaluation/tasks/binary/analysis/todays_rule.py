"""Today's rule as a list, on the rows that the model is judged on."""

from dataclasses import dataclass, replace

import numpy as np

from ....data import Model, Predictions
from ....errors import InputError
from ....roles.classes import choose_positive, read_classes
from ....stats.confusion import Confusion
from ....stats.pairs import Overlap
from ..scorecard import Scorecard
from .settings import Today


@dataclass(frozen=True, eq=False)
class TodaysRule:
    """Today's rule as a list: `position` in `card`."""

    card: Scorecard
    position: int
    marks: str | None = None  # the value in the rule's column that puts a row on the list
    against_model: Overlap | None = None  # the model first, at the rule's own list length

    @property
    def cells(self) -> Confusion:
        return self.card.counts.confusion(self.position)


def rule_of(card: Scorecard, predictions: Predictions, today: Today) -> TodaysRule:
    if not isinstance(today, str):
        return TodaysRule(card, card.counts.position_of(today))
    name = predictions.table.find(today, "today")
    column, _, repeats, spread = card.rows.columns.values(
        name, "today", whole_table=True, weight=predictions.roles.weight
    )
    labels = column.labels()
    if not 1 <= len(labels.cat.categories) <= 2 or name == predictions.actual:
        cause = f"“{name}” is not a yes/no column other than the outcome."
        raise InputError(cause, "Choose the column that marks the rows acted on today.", setting="today")
    marks = predictions.positive
    if not set(labels.cat.categories) <= set(predictions.classes):
        marks = choose_positive(name, read_classes(column), None, None, repeats).value
    rows = card.rows.with_scores(spread((labels == marks).to_numpy(np.int8), 0))
    rows = replace(rows, lower_is_likelier=False, population=replace(card.population, trained_rate=None))
    rule = Scorecard(Model(name, rows, labels_only=True), rows)
    return TodaysRule(rule, rule.counts.position_of(1), marks, model_against_rule(card, rule))


def model_against_rule(card: Scorecard, rule: Scorecard) -> Overlap:
    """Compare the model's list, at the same length, with that of a rule whose score is 1 for the rows it lists."""
    length = float(rule.counts.listed[rule.counts.position_of(1)])
    return card.rows.pair_with(rule.rows).overlap(length, second_sets_length=True)
