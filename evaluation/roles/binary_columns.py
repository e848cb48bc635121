"""Which columns hold a yes/no outcome and each model's predictions of it."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from ..errors import InputError
from ..tables import Column, Table
from ..tables.phrases import listed, quoted
from . import signals
from .binary_outcome import NAMED_AS_OUTCOME, find_actual, is_old_pycaret, outcome_name, yes_no_columns
from .classes import ClassCodes, check_yes_no, read_classes
from .conventions import follows
from .declared import ROLES, Reason, Roles
from .finder import RoleFinder, find_groups
from .groups import id_columns
from .score_columns import ScoreColumns, class_named, weka_distribution, with_classes, without_copies


class BinaryColumns:
    """The outcome, its classes and the predicted labels, settled in that order. The scores follow from them."""

    def __init__(self, finder: RoleFinder) -> None:
        self.finder, self.table = finder, finder.table
        self.actual = finder.actual or find_actual(self.table, finder.could_be_actual, finder.scores)
        self.outcome = outcome_name(self.actual.value)
        column, positive = self.table.column(self.actual.value), finder.roles.positive
        self.classes = read_classes(column, positive)
        check_yes_no(column, self.classes, positive, lambda: list(yes_no_columns(self.table, finder.could_be_actual)))
        self.free = finder.unclaimed(self.actual.value)
        self.predicted = self._find_predicted()

    def named_outputs(self) -> list[ScoreColumns]:
        """Find the scores that were chosen, or are plainly named."""
        return self._chosen_outputs() if self.finder.scores else self._recognised_outputs(self.free)

    def outputs(self) -> list[ScoreColumns]:
        """Find the scores to judge. Empty if there are only predicted labels."""
        if self.finder.predicted and not self.finder.scores:
            return []
        outputs = self.named_outputs()
        if outputs or self.predicted:
            return outputs or _outputs_behind_labels(self.table, self.free, self.predicted)
        if self.outcome in self.free:  # a competition entry gives its predictions the name of the outcome
            return [ScoreColumns(Reason("score", self.outcome, NAMED_AS_OUTCOME))]
        return _guessed_outputs(self.table, self.free, self.actual.value)

    def class_choices(self, positive: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self.classes.names, positive]))

    def model_columns(self) -> set[str]:
        """Find everything but the outcome that is not a feature, whether or not it is being judged."""
        found = self.finder.not_features | set(self.predicted)
        found |= _named_as_predictions(self.table, self.free, self.outcome)
        with suppress(InputError):
            # The chosen scores too, as the other half of a pair is known only beside them.
            outputs = self._recognised_outputs([*self.free, *self.finder.scores])
            found |= {name for output in outputs for name in output.columns}
        if self.predicted or self.finder.scores or any(map(signals.has_scoring_name, found)):
            found |= self.finder.by_products(self.actual.value)
        return found - {self.actual.value}

    def _find_predicted(self) -> list[str]:
        """Columns named as predictions that hold labels, not scores."""
        table, means = self.table, self.classes.match_meaning
        if self.finder.roles.predicted is not None:
            return list(filter(None, [self.finder.predicted]))
        if "Label" in self.free and is_old_pycaret(table, ["Label", self.actual.value]):
            return ["Label"]
        named = [name for name in self.free if signals.has_predicted_name(name, self.outcome)]
        # On every row too: scores for a rare outcome can be 0 throughout a sample.
        columns = [table.column(name) for name in named if signals.has_few_labels(table.sample.column(name))]
        columns = [column for column in columns if signals.has_few_labels(column) and column.pairs is None]
        fitting = []
        for column in columns:
            known = [means(label) is not None for label in column.categories]
            if all(known) or (column.kind == "category" and sum(known) >= 2):
                fitting.append(column.name)
        # Two labels that are not the outcome's are still predicted labels, and the user is told that they differ.
        found = fitting or [column.name for column in columns if column.labels().nunique() <= 2]
        if found or self.outcome not in self.free:
            return found
        namesake = table.sample.column(self.outcome)
        return [self.outcome] if signals.has_few_labels(namesake) and all(map(means, namesake.categories)) else []

    def _chosen_outputs(self) -> list[ScoreColumns]:
        for column in map(self.table.column, self.finder.scores):
            if column.kind != "number" and column.pairs is None and np.isfinite(column.rough_numbers()).mean() < 0.5:
                raise _not_numbers(self.table, column)
        outputs = [ScoreColumns(Reason.chosen("score", name)) for name in self.finder.scores]
        with suppress(InputError):  # they add up to 1 but name no class, and the user asked for both
            return with_classes(self.table, outputs, self.outcome, self.classes)
        return outputs

    def _recognised_outputs(self, columns: Sequence[str]) -> list[ScoreColumns]:
        """Columns whose names leave little doubt."""
        table, actual, classes = self.table, self.outcome, self.classes
        free = [name for name in columns if name not in self.predicted]
        if (distribution := weka_distribution(table, free, classes)) is not None:
            return [distribution]
        of_classes = [table.sample.column(name) for name in free if class_named(name, actual, classes)]
        add_up_to_one = len(of_classes) > 1 and signals.add_up_to_one(of_classes)
        outputs = []
        for name in free:
            column = table.sample.column(name)
            if follows(name, "other", actual):
                continue
            if signals.has_scoring_name(name) and column.kind == "category" and column.pairs is not None:
                outputs.append(ScoreColumns(_pairs_reason(name, classes)))
                continue
            if not len(signals.finite(column)):
                continue
            if signals.is_plainly_a_score(column, actual):
                why = "Its name says that it is a score."
            elif column in of_classes and (add_up_to_one or signals.like_probabilities(column)):
                why = "It is named after a class of the outcome, and holds probabilities."
            else:
                continue
            outputs.append(ScoreColumns(Reason("score", name, why)))
        return without_copies(table, with_classes(table, outputs, actual, classes), actual)


def _pairs_reason(name: str, classes: ClassCodes) -> Reason:
    """Only a no and a yes have a usual order."""
    why = "Each cell holds the probabilities of both classes"
    if classes.are_yes_no:
        return Reason("score", name, f"{why}.")
    return Reason("score", name, f"{why}, which could be in either order.", "guessed")


def binary_role_columns(table: Table, roles: Roles) -> frozenset[str]:
    """Find the ids, scores, predicted labels, weights, split and model names: never features. Does not raise."""
    try:
        return frozenset(BinaryColumns(RoleFinder(table, roles)).model_columns())
    except InputError:
        groups = (each.value for each in find_groups(table, roles).values() if not ROLES[each.role].is_feature)
        found = {*id_columns(table), *roles.score, *groups, *_named_as_predictions(table, table.columns, None)}
        return frozenset((found | {roles.predicted or ""}) - {roles.actual, ""})


def _outputs_behind_labels(table: Table, free: Sequence[str], predicted: Sequence[str]) -> list[ScoreColumns]:
    """A column of probabilities, whatever its name, if the predicted labels are a cut through it."""
    labels = table.sample.column(predicted[0]).labels().cat.codes.to_numpy()
    if len(predicted) > 1 or min(np.count_nonzero(labels == code) for code in (0, 1)) < 5:
        return []
    found = []
    for column in filter(signals.like_probabilities, map(table.sample.column, free)):
        first, second = (np.sort(column.rough_numbers()[labels == code]) for code in (0, 1))
        if first[-1] <= second[0] or second[-1] <= first[0]:
            found.append(Reason("score", column.name, "The predicted labels are a cut through it.", "guessed"))
    return [ScoreColumns(found[0])] if len(found) == 1 else []


def _guessed_outputs(table: Table, free: Sequence[str], actual: str) -> list[ScoreColumns]:
    """The one column that could be a score, or else a question."""
    columns = [column for column in map(table.sample.column, free) if len(signals.finite(column))]
    named = [column for column in columns if signals.has_scoring_name(column.name)]
    varied = [column for column in columns if len(np.unique(signals.finite(column))) > 2]
    pools = (
        ([c for c in named if signals.like_probabilities(c)] or named, "It is the only column named like a score."),
        (list(filter(signals.like_probabilities, columns)), "It is the only column of numbers between 0 and 1."),
        (varied if len(free) <= 2 else [], "It is the only column of numbers."),
    )
    for pool, why in pools:
        if len(pool) == 1:
            return [ScoreColumns(Reason("score", pool[0].name, why, "guessed"))]
        if pool:
            break
    if unusable := [n for n in free if signals.has_scoring_name(n) and not len(signals.finite(table.sample.column(n)))]:
        raise _not_numbers(table, table.column(unusable[0]))
    raise InputError(
        f"The outcome is in {quoted(actual)}, but no column is clearly a model's score or prediction."
        + ("" if columns else f" The columns are {listed(table.columns, 20)}."),
        "Which column is the score?" if columns else "Add a column of scores or of predicted labels.",
        setting="score",
        choices=[column.name for column in columns],
    )


def _not_numbers(table: Table, column: Column) -> InputError:
    others = [name for name in table.columns if table.sample.column(name).kind == "number"]
    others = [name for name in others if len(np.unique(signals.finite(table.sample.column(name)))) > 2]
    held = signals.held_instead_of_numbers(column)
    fix = "Which column is the score?" if others else "Put a number in it for each row."
    return InputError(f"The score column {quoted(column.name)} {held}.", fix, setting="score", choices=others)


def _named_as_predictions(table: Table, columns: Sequence[str], outcome: str | None) -> set[str]:
    found = set()
    for column in map(table.sample.column, columns):
        is_class_probability = any(follows(column.name, "class_probability", outcome, label) for label in "01")
        if (
            signals.has_predicted_name(column.name, outcome)
            or signals.is_plainly_a_score(column, outcome)
            or (is_class_probability and signals.like_probabilities(column))
        ):
            found.add(column.name)
    return found
