"""Today's rule as a list, on the rows that the model is judged on."""

from dataclasses import dataclass, replace

import numpy as np

from ....data import Model, Predictions
from ....data.row_source import RowSource, Values
from ....errors import InputError
from ....roles.classes import choose_positive, read_classes
from ....stats.confusion import Confusion
from ....stats.pairs import Overlap
from ....tables.labels import means_yes
from ....text.vocabulary import says_declined
from ..scorecard import Scorecard
from .expected_worth import picked_by

# The name of a yes/no column, or a cut-off on the model's score.
Today = str | float


@dataclass(frozen=True, eq=False)
class TodaysRule:
    """Today's rule as a list: `position` in `card`."""

    card: Scorecard
    position: int
    marks: str | None = None  # the value in the rule's column that puts a row on the list
    against_model: Overlap | None = None  # the model first, at the rule's own list length
    picked: Values | None = None  # 1 for each row that a column puts on the list

    @property
    def cells(self) -> Confusion:
        return self.card.counts.confusion(self.position)


def could_be_a_rule(predictions: Predictions, name: str) -> bool:
    return name != predictions.actual and len(predictions.table.sample.column(name).categories) == 2


def rule_of(card: Scorecard, predictions: Predictions, today: Today, turns_away: bool = False) -> TodaysRule:
    if not isinstance(today, str):
        if card.as_scored is card:
            return TodaysRule(card, card.counts.position_of(today))
        picked = picked_by(card.as_scored, lambda scores, _: scores, [], today, card.as_scored.lower_is_likelier)
        rule = _list_of(card, "today's cut-off", picked)
        return TodaysRule(rule, rule.counts.position_of(1), None, model_against_rule(card, rule), picked)
    marks, picked = marked_rows(card.rows, predictions, today, turns_away)
    rule = _list_of(card, today, picked)
    return TodaysRule(rule, rule.counts.position_of(1), marks, model_against_rule(card, rule), picked)


def marked_rows(rows: RowSource, predictions: Predictions, today: str, turns_away: bool) -> tuple[str, Values]:
    """Find the value that puts a row on today's list, and give 1 for each row that has it."""
    column, _, repeats, spread = rows.columns.values(today, "today", whole_table=True, weight=predictions.roles.weight)
    labels = column.labels()
    if not 1 <= len(found := list(labels.cat.categories)) <= 2 or today == predictions.actual:
        cause = f"“{today}” is not a yes/no column other than the outcome."
        raise InputError(cause, "Choose the column that marks the rows acted on today.", setting="today")
    approval = None  # the value that keeps a row off the list, where the column is about that
    if None not in map(means_yes, found):  # yes means picked, whichever outcome is of interest
        marks = next(filter(means_yes, found), "yes")
        approval = marks if turns_away and says_declined(today) is False else None
    elif turns_away and True in (said := [says_declined(each) for each in found]):
        marks = found[said.index(True)]
    elif turns_away and False in said:
        marks = approval = found[said.index(False)]
    elif set(found) <= set(predictions.classes):
        marks = predictions.positive
    else:
        marks = choose_positive(today, read_classes(column), None, None, repeats).value
    if approval is None:
        return marks, spread((labels == marks).to_numpy(np.int8), 0)
    return next((each for each in found if each != approval), "no"), spread((labels != approval).to_numpy(np.int8), 1)


def names_the_declined(predictions: Predictions, today: Today | None) -> bool:
    """Whether today's column shows, by its name or its values, that the list is of those turned away."""
    if not isinstance(today, str):
        return False
    return any(map(says_declined, [today, *predictions.table.sample.column(today).categories[:3]]))


def _list_of(card: Scorecard, name: str, picked: Values) -> Scorecard:
    rows = card.rows.with_scores(picked)
    rows = replace(rows, lower_is_likelier=False, population=replace(card.population, trained_rate=None))
    return Scorecard(Model(name, rows, labels_only=True), rows)


def own_cut_off(card: Scorecard, predictions: Predictions) -> int | None:
    """Find the list that the model's own labels make, if the file has labels that are a cut on this score."""
    roles, counts = predictions.roles, card.counts
    for name in sorted(predictions.role_columns - {*roles.score, roles.split, roles.model_column}):
        if not could_be_a_rule(predictions, name):
            continue
        column, _, _, spread = card.rows.columns.values(name, "predicted", whole_table=True)
        labels = column.labels()
        positive, yes = predictions.positive, means_yes(predictions.positive)
        named = [each for each in labels.cat.categories if each == positive or means_yes(each) is yes is not None]
        labelled = _list_of(card, name, spread(labels.isin(named).to_numpy(np.int8), 0)).counts
        cells = labelled.confusion(labelled.position_of(1))
        position = counts.position_within(cells.listed)
        if 0 < position < counts.levels and np.allclose(counts.confusion(position).cells, cells.cells):
            return position
    return None


def model_against_rule(card: Scorecard, rule: Scorecard) -> Overlap:
    """Compare the model's list, at the same length, with that of a rule whose score is 1 for the rows it lists."""
    length = float(rule.counts.listed[rule.counts.position_of(1)])
    return card.rows.pair_with(rule.rows).overlap(length, second_sets_length=True)
