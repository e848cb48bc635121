"""Each column's claim to be the outcome: as strong as its name, provided that something predicts a column like it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from ..tables import Column, names
from ..tables.names import plain, stems, words
from . import relations, signals
from .class_columns import find_class_columns
from .classes import MOST_CLASSES, ClassCodes, yes_no_classes
from .conventions import is_built_from
from .finder import RoleFinder

_MARKS = frozenset({"correct", "incorrect", "wrong", "misclassified", "match"})  # whether a predicted label was right


class Strength(IntEnum):
    NONE = 0
    YES_OR_NO = 1  # any score could be about it
    HINTED = 2  # it is named like an outcome, but nothing predicts it
    MATCHED = 3  # the predictions have its labels or its scale
    EVENT = 4  # its name is as often a feature's
    TRUTHFUL = 5  # such as "actual_price"
    NAMED = 6  # such as "label", or by a prediction
    UNMATCHED_TRUTH = 7
    TRUTH = 8


@dataclass(frozen=True, eq=False)
class Claim:
    column: Column  # on the sample
    strength: Strength
    why: str
    classes: ClassCodes | None  # if it is a yes or a no
    matches: frozenset[str]  # the predictions that have its labels or its scale

    @property
    def name(self) -> str:
        return self.column.name


def candidates(finder: RoleFinder) -> list[str]:
    free = [name for name in finder.could_be_actual if not finder.outputs.cannot_be_outcome(name)]
    return free or (finder.could_be_actual if finder.joined else [])


def find_claims(finder: RoleFinder, task: str | None) -> list[Claim]:
    """A `task` rules out the columns that cannot be its outcome."""
    sample, outputs, free = finder.table.sample, finder.outputs, candidates(finder)
    predictions = [sample.column(name) for name in dict.fromkeys([*outputs.named, *outputs.derived])]
    # With nothing named as a prediction, any two like columns may be the outcome and its prediction.
    unnamed = [] if outputs.named or task == "binary" else _could_be_paired(finder)
    pairs, has_labels = relations.paired(unnamed), any(map(relations.are_labels, predictions))
    labelled = [name for name in free if name not in outputs.named and relations.are_labels(sample.column(name))]
    found = []
    for column in map(sample.column, free):
        name, (strength, why) = column.name, _by_name(finder, column, predictions)
        is_score = bool(words(name) & {"score", "scores"}) and strength < Strength.TRUTH
        classes = None if is_score else yes_no_classes(finder.table, name)
        matches = _matches(finder, column, classes, predictions, strength)
        is_paired = name in pairs or (bool(strength) and any(relations.is_pair(column, other) for other in unnamed))
        if classes:
            fits = task in (None, "binary") or bool(matches) or is_paired
        else:
            fits = (task != "binary" or finder.roles.positive is not None) and (bool(matches) or is_paired)
        is_varied = not classes or len(classes.names) > 1 or labelled == [name]
        if not fits:
            strength = _unpredicted(column, strength)
        elif not strength and is_varied and (matches or is_paired):
            alike = "has the labels" if relations.are_labels(column) else "is on the scale"
            strength, why = Strength.MATCHED, f"No other column {alike} of the predictions."
        elif not strength and is_varied and classes and (classes.are_yes_no or labelled == [name]):
            strength, why = Strength.YES_OR_NO, "It is the only column that looks like a yes or a no."
        if strength and not (has_labels and classes and classes.are_yes_no and words(name) & _MARKS):
            found.append(Claim(column, strength, why, classes, matches))
    return found


def _could_be_paired(finder: RoleFinder) -> list[Column]:
    written = {*finder.outputs.derived, *(column.name for members in finder.outputs.sets for column in members)}
    free = [name for name in dict.fromkeys([*candidates(finder), *finder.unclaimed(None)]) if name not in written]
    return [finder.table.sample.column(name) for name in free if not signals.counts_rows(finder.table, name)]


def _by_name(finder: RoleFinder, column: Column, predictions: Sequence[Column]) -> tuple[Strength, str]:
    name, outputs = signals.outcome_name(column.name), finder.outputs
    truth, usual = "Its name says that it is what really happened.", "It has a usual name for an outcome."
    if column.name == finder.table.layout.outcome:
        return Strength.TRUTH, "The file marks it as the class."
    is_truthful = bool(words(name) & names.TRUTH_WORDS) and column.name not in outputs.named
    # An "expected" label is the right one, unlike an expected amount.
    is_expected = words(name) - names.OUTCOME_NAMES == {"expected"} and column.kind == "category"
    if signals.names_the_truth(name) or is_expected or (is_truthful and len(words(name)) == 1):
        return Strength.TRUTH, truth
    if any(_is_about(each.name, name, each.name in outputs.derived) for each in predictions if each is not column):
        return (Strength.TRUTH, truth) if is_truthful else (Strength.NAMED, "A column of predictions names it.")
    if plain(name) in names.OUTCOME_NAMES or (
        signals.has_scoring_name(name) and outputs.is_outcome_of_a_score(column.name)
    ):
        return Strength.EVENT if plain(name) in names.DOUBTFUL_OUTCOME_NAMES else Strength.NAMED, usual
    are_labels = relations.are_labels(column)
    if is_truthful and not (are_labels and relations.has_common_labels(column)):
        return Strength.TRUTHFUL, truth
    if is_truthful or (are_labels and words(name) & names.EVENT_WORDS):
        return Strength.EVENT, "Its name is that of an outcome."
    return Strength.NONE, ""


def _unpredicted(column: Column, strength: Strength) -> Strength:
    """A column that is plainly named is still the outcome, and is refused later for what it lacks."""
    if strength == Strength.TRUTH:
        return Strength.UNMATCHED_TRUTH
    is_plain = strength == Strength.NAMED or words(column.name) <= names.OUTCOME_NAMES | names.EVENT_WORDS
    return Strength.HINTED if strength and is_plain and column.kind != "date" else Strength.NONE


def _is_about(prediction: str, name: str, is_derived: bool) -> bool:
    """Whether it names that column: "churn_probability" names "churned", but "score_without_age" not "age"."""
    if prediction == name or is_built_from(prediction, name) or (is_derived and stems(name) < stems(prediction)):
        return True
    is_predicted, subject = bool(words(prediction) & names.PREDICTED_WORDS), signals.subject_of(prediction)
    # "predicted_score" is about "score", but neither "lr_p0" about "rf_p0" nor "predicted_price" about "price_xgb".
    own = words(name) & (names.MODEL_WORDS | names.SCORING_WORDS)
    if own and not (is_predicted and own <= words(prediction) & names.SCORE_WORDS):
        return False
    is_generic = subject <= stems(" ".join(names.CLASS_WORDS)) and not (subject and words(name) & names.TRUTH_WORDS)
    return subject == signals.subject_of(name) and (bool(own) or not is_generic)


def _matches(
    finder: RoleFinder, column: Column, classes: ClassCodes | None, predictions: Sequence[Column], strength: Strength
) -> frozenset[str]:
    """Find the predictions that are of this column's kind in particular."""
    if column.kind not in ("number", "category"):
        return frozenset()
    others = [other for other in predictions if other is not column and len(other.categories)]
    if column.name in finder.outputs.named:  # as "score" is, which only a plainer prediction can be about
        is_model = signals.is_named_as_model(column.name)
        others = [other for other in others if signals.is_named_as_estimate(other.name) and not is_model]
    if classes:
        others = [each for each in others if signals.has_few_labels(each)]
        found = {other.name for other in others if relations.share_known(other, classes.names) >= 0.9}
    else:
        is_alone = len(finder.could_be_actual) <= 2
        found = {other.name for other in others if _could_predict(other, column, strength, is_alone)}
    return frozenset(found | _named_after_its_values(finder, column))


def _could_predict(other: Column, column: Column, strength: Strength, is_alone: bool) -> bool:
    if not strength and not is_alone and column.kind == "number" and len(other.categories) <= 2:
        return False  # 0s and 1s are among any small numbers
    if relations.share_labels(column, other) or "category" in (column.kind, other.kind):
        return relations.share_labels(column, other)
    is_small = signals.within_0_and_1(other)
    if is_small and not signals.has_fractions(column):
        return False
    is_estimate = signals.is_named_as_estimate(other.name) and not is_small
    if strength > Strength.EVENT:
        return is_estimate or relations.on_one_scale(column, other)
    # Anything else is as likely a score whose outcomes are missing.
    is_paired = relations.is_pair(column, other) and not words(other.name) & names.PROBABILITY_WORDS
    return is_paired or (is_estimate and relations.on_one_scale(column, other, 2 if is_alone else 0.25))


def _named_after_its_values(finder: RoleFinder, column: Column) -> set[str]:
    sample, count = finder.table.sample, len(column.categories)
    if signals.has_fractions(column) or not 2 <= count <= MOST_CLASSES:
        return set()
    chances = [name for name in finder.outputs.possible_chances if name != column.name]
    sets = find_class_columns(sample, chances, signals.outcome_name(column.name), ClassCodes(tuple(column.categories)))
    least = 2 if count == 2 else max(3, count - 1)
    return {name for found in sets if len(found.by_class) >= least for name in found.columns}
