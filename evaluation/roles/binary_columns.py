"""Which columns hold a yes/no outcome and each model's predictions of it."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from ..errors import InputError
from ..tables import Column, Table
from ..tables.phrases import listed, quoted
from . import points, relations, signals, vectors
from .class_columns import find_class_columns
from .classes import check_yes_no, read_classes, yes_no_classes
from .conventions import follows
from .declared import ROLES, Reason, Roles
from .explanations import explanations_in
from .finder import RoleFinder, find_groups
from .groups import id_columns
from .outcome import find_actual
from .partners import find_partners
from .score_columns import ScoreColumns, class_named, with_classes, without_copies, without_counts


class BinaryColumns:
    """The outcome, its classes and the predicted labels, settled in that order. The scores follow from them."""

    def __init__(self, finder: RoleFinder, actual: Reason | None = None) -> None:
        self.finder, self.table = finder, finder.table
        self.actual = actual or find_actual(finder, "binary")
        self.outcome = signals.outcome_name(self.actual.value)
        column, positive = self.table.column(self.actual.value), finder.roles.positive
        self.classes = read_classes(column, positive, self.table.repeats)
        others = (name for name in finder.could_be_actual if not finder.outputs.cannot_be_outcome(name))
        check_yes_no(column, self.classes, positive, lambda: [n for n in others if yes_no_classes(self.table, n)])
        self.free = finder.unclaimed(self.actual.value)
        why = "It is named as a prediction, and holds labels."
        named = [finder.reason("predicted", name, why) for name in self._named_labels()]
        is_settled = named or finder.roles.predicted is not None
        self.labels = named if is_settled else self._derived_labels() or self._partner_labels()
        self.predicted = [reason.value for reason in self.labels]

    def named_outputs(self) -> list[ScoreColumns]:
        """Find the scores that were chosen, or are plainly named."""
        if self.finder.scores:
            return self._chosen_outputs()
        found = self._recognised_outputs(self.free)
        return found or [ScoreColumns(each) for each in points.scorecards(self.table, self.free, self.outcome)]

    def outputs(self) -> list[ScoreColumns]:
        """Find the scores to judge. Empty if there are only predicted labels."""
        if (self.finder.predicted and not self.finder.scores) or set(self.finder.scores) & set(self.predicted):
            return []
        outputs = self.named_outputs()
        if not self.predicted and self.finder.roles.predicted is None:
            self._check_no_labels_are_passed_over(outputs)
        if outputs or self.predicted:
            return outputs or self._outputs_behind_labels()
        if self.outcome in self.free:  # a competition entry gives its predictions the name of the outcome
            return [ScoreColumns(Reason("score", self.outcome, signals.NAMED_AS_OUTCOME))]
        return _guessed_outputs(self.finder, self.free, self.actual.value)

    def _check_no_labels_are_passed_over(self, outputs: Sequence[ScoreColumns]) -> None:
        """Ask, if a confidence could belong to several labels, or unnamed labels rival an unnamed score."""
        sample = self.table.sample
        outcome, columns = sample.column(self.actual.value), list(map(sample.column, self.free))
        alike = [column.name for column in columns if relations.share_labels(outcome, column)]
        scores = [sample.column(each.reason.value) for each in outputs] or self.finder.outputs.scores
        confidences = [score.name for score in scores if self._is_surely_a_confidence(score)]
        if alike and confidences and outputs:
            raise InputError(
                f"{quoted(confidences[0])} is never under 0.5, so it seems to be the confidence in a predicted label.",
                "Which column holds that label? If it is an ordinary score, say that there is no predicted column.",
                setting="predicted",
                choices=alike,
            )
        if outputs or any(map(signals.has_scoring_name, self.free)):
            return
        if labels := alike if confidences else [r.value for r in find_partners(self.finder, outcome.name, "predicted")]:
            chances = [column.name for column in columns if signals.like_probabilities(column)]
            raise InputError(
                f"The outcome is in {quoted(outcome.name)}, but no column is clearly a prediction of it.",
                "Which column is the model's score or predicted label?",
                setting="score",
                choices=list(dict.fromkeys([*chances, *labels, *signals.numeric_columns(self.table, self.free)])),
            )

    def class_choices(self, positive: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self.classes.names, positive]))

    def model_columns(self) -> set[str]:
        """Find everything but the outcome that is not a feature, whether or not it is being judged."""
        found = self.finder.not_features | {each.value for each in self.labels if each.basis != "guessed"}
        found |= set(vectors.class_lists(self.table))
        found |= _named_as_predictions(self.table, self.free, self.outcome)
        with suppress(InputError):
            # The chosen scores too, as the other half of a pair is known only beside them.
            outputs = self._recognised_outputs([*self.free, *self.finder.scores])
            found |= {name for output in outputs for name in output.columns}
        if self.predicted or self.finder.scores or any(map(signals.has_scoring_name, found)):
            found |= self.finder.by_products(self.actual.value)
        return found - {self.actual.value}

    def _named_labels(self) -> list[str]:
        """Columns named as predictions that hold labels, not scores."""
        table, means = self.table, self.classes.match_meaning
        if self.finder.roles.predicted is not None:
            return list(filter(None, [self.finder.predicted]))
        chosen = [table.sample.column(name) for name in self.finder.scores]
        if chosen and all(each.kind == "category" and all(map(means, each.categories)) for each in chosen):
            return self.finder.scores
        named = [name for name in self.free if signals.has_predicted_name(name, self.outcome)]
        named += [name for name in self.finder.outputs.beside_a_confidence if name in self.free]
        named = vectors.without_indexes(table, [n for n in named if not vectors.holds_lists(table.sample.column(n))])
        # On every row too: scores for a rare outcome can be 0 throughout a sample.
        columns = [table.column(name) for name in named if signals.has_few_labels(table.sample.column(name))]
        columns = [column for column in columns if signals.has_few_labels(column) and column.pairs is None]
        fitting = []
        for column in columns:
            known = [means(label) is not None for label in column.categories]
            if all(known) or ((column.kind == "category" or len(known) <= 4) and sum(known) >= 2):
                fitting.append(column.name)
        # Two labels that are not the outcome's are still predicted labels, and the user is told that they differ.
        found = fitting or [column.name for column in columns if column.labels().nunique() <= 2]
        if found or self.outcome not in self.free:
            return found
        namesake = table.sample.column(self.outcome)
        return [self.outcome] if signals.has_few_labels(namesake) and all(map(means, namesake.categories)) else []

    def _derived_labels(self) -> list[Reason]:
        """Labels that follow from the scores. A list that somebody cut from named scores stays a feature."""
        sample, outputs = self.table.sample, self.finder.outputs
        found = [n for n in self.free if outputs.is_likeliest(n) or (n in outputs.derived and not outputs.named)]
        found = [name for name in found if all(map(self.classes.match_meaning, sample.column(name).categories))]
        is_sure = bool(outputs.named) or not relations.has_common_labels(sample.column(self.actual.value))
        return [self.finder.reason("predicted", name, f"It is {outputs.derived[name].how}.", is_sure) for name in found]

    def _partner_labels(self) -> list[Reason]:
        """Labels like the outcome's, if the score is the confidence in them or there is no score."""
        finder, sample, scores = self.finder, self.table.sample, self.finder.outputs.scores
        outcome, columns = sample.column(self.actual.value), list(map(sample.column, self.free))
        is_scored = finder.scores or any(signals.has_scoring_name(c.name) and c.kind == "number" for c in columns)
        is_confidence = any(map(signals.is_like_a_confidence, scores)) and sample.row_count >= 20
        if len(self.classes.names) != 2 or (is_scored and not is_confidence):
            return []
        partners = find_partners(finder, self.actual.value, "predicted")
        if any(map(self._is_surely_a_confidence, scores)):
            why = "It has the outcome's labels, and the score seems to be the confidence in them."
            alike = [Reason("predicted", c.name, why, "guessed") for c in columns if relations.share_labels(outcome, c)]
            return next((found for found in (partners, alike) if len(found) == 1), [])
        if not relations.has_common_labels(outcome) or any(each.basis == "recognised" for each in partners):
            return partners if len(partners) == 1 or not is_confidence else []
        # A yes/no feature goes with the outcome too, so plain data must not be taken for predictions.
        is_expected = signals.names_the_truth(self.outcome) or (finder.actual is not None and len(partners) == 1)
        return partners if is_expected and not scores and not is_scored else []

    def _is_surely_a_confidence(self, score: Column) -> bool:
        """An ordinary probability can stay above 0.5 too, but it then neither piles up there nor misses the rate."""
        if not signals.is_like_a_confidence(score) or len(values := signals.finite(score)) < 20:
            return False
        is_ordinary = self.classes.are_yes_no and abs(values.mean() - self.classes.rate) <= 0.1
        return not is_ordinary and (values.min() < 0.55 or follows(score.name, "confidence"))

    def _outputs_behind_labels(self) -> list[ScoreColumns]:
        """Probabilities of any name, if the predicted labels are a cut through them or they are a confidence."""
        sample = self.table.sample
        labels, columns = sample.column(self.predicted[0]), map(sample.column, self.free)
        chances = list(filter(signals.like_probabilities, columns)) if len(self.predicted) == 1 else []
        why, found = (
            "The predicted labels are a cut through it.",
            [c for c in chances if relations.cut_through(labels, c)],
        )
        if not found:
            why = "It is never under 0.5, as the confidence in the predicted label would be."
            found = list(filter(self._is_surely_a_confidence, chances))
        outputs = [ScoreColumns(Reason("score", column.name, why, "guessed")) for column in found]
        outputs = with_classes(self.table, outputs, self.outcome, self.classes, self.predicted)
        return outputs if len(outputs) == 1 else []

    def _chosen_outputs(self) -> list[ScoreColumns]:
        for column in map(self.table.column, self.finder.scores):
            is_vector = column.pairs is not None or vectors.labelled_chances(self.table.sample, column.name)
            if column.kind != "number" and not is_vector and np.isfinite(column.rough_numbers()).mean() < 0.5:
                raise _not_numbers(self.table, column)
        outputs = [ScoreColumns(Reason.chosen("score", name)) for name in self.finder.scores]
        with suppress(InputError):  # they add up to 1 but name no class, and the user asked for both
            return with_classes(self.table, outputs, self.outcome, self.classes, self.predicted)
        return outputs

    def _recognised_outputs(self, columns: Sequence[str]) -> list[ScoreColumns]:
        """Columns whose names leave little doubt."""
        table, actual, classes = self.table, self.outcome, self.classes
        free = [n for n in columns if n not in self.predicted and not self.finder.outputs.is_outcome_of_a_score(n)]
        of_sets = {name for found in find_class_columns(table, free, actual, classes) for name in found.columns}
        of_vectors = vectors.vector_columns(table, free)
        of_classes = [table.sample.column(name) for name in free if class_named(name, actual, classes)]
        add_up_to_one = len(of_classes) > 1 and signals.add_up_to_one(of_classes)
        outputs, labels = [], [table.sample.column(name) for name in self.predicted]
        for name in free:
            column = table.sample.column(name)
            if follows(name, "other", actual) or any(relations.recoding(column, each) for each in labels):
                continue
            if name in of_vectors and (name in of_sets or column.pairs is not None):
                outputs.append(ScoreColumns(self._vector_reason(column, name in of_sets)))
                continue
            if not len(signals.finite(column)):
                continue
            if signals.is_plainly_a_score(column, actual):
                why = "Its name says that it is a score."
            elif name in of_sets or (column in of_classes and (add_up_to_one or signals.like_probabilities(column))):
                why = "It is named after a class of the outcome, and holds probabilities."
            else:
                continue
            outputs.append(ScoreColumns(Reason("score", name, why)))
        return without_counts(
            table, without_copies(table, with_classes(table, outputs, actual, classes, self.predicted))
        )

    def _vector_reason(self, column: Column, is_labelled: bool) -> Reason:
        """Unless the file or the predicted labels show it, only a no and a yes have a usual order."""
        why = "Each cell holds the probabilities of both classes"
        labels = [self.table.sample.column(name) for name in self.predicted]
        chances = np.column_stack(column.pairs or [[]])
        if (
            is_labelled
            or self.classes.are_yes_no
            or any(vectors.order_from_labels(chances, each, self.classes) for each in labels)
        ):
            return Reason("score", column.name, f"{why}.")
        return Reason("score", column.name, f"{why}, which could be in either order.", "guessed")


def binary_role_columns(table: Table, roles: Roles) -> frozenset[str]:
    """Find the ids, scores, predicted labels, weights, split and model names: never features. Does not raise."""
    try:
        return frozenset(BinaryColumns(RoleFinder(table, roles)).model_columns())
    except InputError:
        groups = (each.value for each in find_groups(table, roles).values() if not ROLES[each.role].is_feature)
        found = {*id_columns(table), *roles.score, *groups, *_named_as_predictions(table, table.columns, None)}
        found |= explanations_in(table).columns
        return frozenset((found | {roles.predicted or ""}) - {roles.actual, ""})


def _guessed_outputs(finder: RoleFinder, free: Sequence[str], actual: str) -> list[ScoreColumns]:
    """The one column that could be a score, or else a question."""
    table = finder.table
    free = [name for name in free if not signals.counts_rows(table, name)]
    columns = [column for column in map(table.sample.column, free) if len(signals.finite(column))]
    named = [column for column in columns if signals.has_scoring_name(column.name)]
    varied = [column for column in columns if len(np.unique(signals.finite(column))) > 2]
    pools = (
        ([c for c in named if signals.like_probabilities(c)] or named, "It is the only column named like a score."),
        (list(filter(signals.like_probabilities, columns)), "It is the only column of numbers between 0 and 1."),
        ([c for c in varied if points.is_named_as_points(c.name)], "It is the only column of points."),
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
