"""Gather score columns into models: a column for each class, or a margin beside its probability, is one model."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from ..tables import Column, Table, names
from ..tables.labels import means_yes, opposite
from ..tables.names import plain, words
from ..tables.phrases import listed
from . import relations, signals
from .class_columns import find_class_columns
from .classes import ClassCodes
from .conventions import follows
from .declared import Reason
from .vectors import labelled_chances, order_from_labels


@dataclass(frozen=True)
class ScoreColumns:
    """One model's scores: a lone column, or a column for each class."""

    reason: Reason
    by_class: dict[str, str] = field(default_factory=dict)
    copies: tuple[str, ...] = ()  # the same predictions in another form, such as a raw margin

    @property
    def columns(self) -> set[str]:
        return {self.reason.value, *self.by_class.values(), *self.copies}

    def for_class(self, positive: str) -> Reason:
        """The column to judge. A lone score is used as it is, whichever class it names."""
        return replace(self.reason, value=self.by_class.get(positive, self.reason.value))


def class_named(name: str, actual: str, classes: ClassCodes) -> str | None:
    """The class whose probability this would be, going by its name."""
    labels = list(classes.names)
    if len(labels) == 1 and (absent := opposite(labels[0])):
        labels.append(absent)
    spellings = [(label, label) for label in labels]
    spellings += [(label, label.partition(":")[2]) for label in labels if ":" in label]
    # "p1" beside yes and no
    spellings += [(m, word) for word in ("0", "1", "no", "yes", "false", "true") if (m := classes.match_meaning(word))]
    for label, spelling in spellings:
        if follows(name, "class_probability", actual, spelling):
            return label
    # "prob_churn" beside churned and stayed, or "pred_score_dog" beside cats and dogs
    subject = signals.subject_of(name) if signals.has_scoring_name(name) else None
    return next((label for label in labels if subject == names.stems(label) and len(label) > 2), None)


def with_classes(
    table: Table, outputs: list[ScoreColumns], actual: str, classes: ClassCodes, predicted: Sequence[str]
) -> list[ScoreColumns]:
    """Gather the columns that add up to 1 into one model, and note the class that a lone column is for."""
    columns = [output.reason.value for output in outputs]
    named = {name: class_named(name, actual, classes) for name in columns}
    for found in find_class_columns(table, columns, actual, classes):
        named |= {name: label for label, name in found.by_class.items() if not found.is_vector}
    labels = [table.sample.column(name) for name in predicted]
    sets: list[dict[str, str]] = []
    if len(classes.names) > 2:
        by_class = {label: name for name, label in named.items() if label is not None}
        sets = [by_class] if len(by_class) > 1 else []
    elif len(columns) <= 200:
        for pair in combinations(columns, 2):
            unclaimed = not any(name in found.values() for found in sets for name in pair)
            if unclaimed and signals.add_up_to_one([table.sample.column(name) for name in pair]):
                sets.append(_pair_by_class(table, pair, named, classes, actual, labels))
    gathered = []
    for output in outputs:
        name = output.reason.value
        group = next((found for found in sets if name in found.values()), None)
        if group is None:
            # "score_0" and "score_1" that do not add up to 1 are two models, not two classes.
            is_numbered = plain(name).startswith(("score ", "pred ", "prediction ")) and name[-1].isdigit()
            label = None if is_numbered else named[name] or _class_above(table.sample.column(name), labels, classes)
            gathered.append(replace(output, by_class={label: name} if label else {}))
        elif not any(name in earlier.columns for earlier in gathered):
            why = f"{listed(list(group.values()))} are one model's probabilities, one for each class."
            gathered.append(ScoreColumns(replace(output.reason, why=why), group))
    return gathered


def _class_above(score: Column, predicted: Sequence[Column], classes: ClassCodes) -> str | None:
    """The class that is predicted where a probability is high. That it is a yes goes without saying."""
    if len(predicted) != 1 or not signals.like_probabilities(score):
        return None
    chances = np.column_stack([1 - score.rough_numbers(), score.rough_numbers()])
    order = order_from_labels(chances, predicted[0], classes) if relations.cut_through(predicted[0], score) else None
    return order[1] if order and not means_yes(order[1]) else None


def _pair_by_class(
    table: Table,
    pair: tuple[str, str],
    named: dict[str, str | None],
    classes: ClassCodes,
    actual: str,
    predicted: Sequence[Column],
) -> dict[str, str]:
    labels = [named[name] or _class_at_end(name, classes, actual) for name in pair]
    labels = [None, None] if signals.counts_columns(table, pair) else labels
    for known, other in ((0, 1), (1, 0)):
        # Beside classes 1 and 2, "proba_0" shows that the numbers are positions, not classes.
        is_told = words(pair[known]) < words(actual) or not pair[other][-1].isdigit()
        if labels[other] is None and is_told and (label := labels[known]) is not None:
            labels[other] = next((name for name in classes.names if name != label), opposite(label))
    first, second = labels
    if first is None or second is None or first == second:
        chances = relations.stacked(map(table.sample.column, pair))
        if order := next(filter(None, (order_from_labels(chances, each, classes) for each in predicted)), None):
            return dict(zip(order, pair, strict=True))
        raise InputError(
            f"The columns {listed(pair)} add up to 1, so they are one model's probabilities, but their names do not "
            f"say which belongs to which of {listed(classes.names)}.",
            "Which is the probability of the outcome of interest?",
            setting="score",
            choices=pair,
        )
    return {first: pair[0], second: pair[1]}


def _class_at_end(name: str, classes: ClassCodes, actual: str) -> str | None:
    """Looser than a convention, for columns already known to be class probabilities."""
    if words(name) & {"no", "not", "non"}:
        return classes.match_meaning("no")
    if words(name) < words(actual) or (words(actual) and words(actual) <= words(name) and not name[-1].isdigit()):
        return classes.match_meaning("yes")
    found = {label for word in words(name) if len(word) > 1 or word.isdigit() if (label := classes.match_meaning(word))}
    return found.pop() if len(found) == 1 else None


def without_copies(table: Table, outputs: list[ScoreColumns]) -> list[ScoreColumns]:
    """Drop a raw margin, a confidence or a second copy that says nothing more than a probability beside it."""
    kept = list(outputs)
    for output in (output for output in outputs if len(output.by_class) < 2):
        column = table.sample.column(output.reason.value)
        for index, other in enumerate(kept):
            if other.reason != output.reason and _is_copy(table.sample, column, other, len(outputs) == 2):
                kept[index] = replace(other, copies=(*other.copies, column.name))
                kept = [each for each in kept if each.reason != output.reason]
                break
    return kept


def _is_copy(sample: Table, column: Column, other: ScoreColumns, are_alone: bool) -> bool:
    source = sample.column(other.reason.value)
    if source.kind == "category":
        labelled = labelled_chances(sample, source.name)
        chances = list(labelled.values() if labelled else source.pairs or ())
    else:
        chances = [sample.column(name).rough_numbers() for name in other.columns - set(other.copies)]
    if column.kind == "category" or not chances or (source.kind != "category" and not signals.within_0_and_1(source)):
        return False
    values = column.rough_numbers()
    if signals.within_0_and_1(column):
        confidence = np.max(chances if len(chances) > 1 else [chances[0], 1 - chances[0]], axis=0)
        forms = (
            [confidence, *chances] if len(chances) > 1 else [confidence] * (not signals.is_like_a_confidence(source))
        )
        return any(_are_in_step(values, form) for form in forms)
    is_bare = plain(column.name) in ("score", "raw score", "margin", "logit", "decision function")
    is_its_margin = is_bare and are_alone and bool(words(source.name) & names.PROBABILITY_WORDS)
    return is_its_margin or any(_rank_alike(values, each) for each in chances)


def without_counts(table: Table, outputs: list[ScoreColumns]) -> list[ScoreColumns]:
    """Beside a probability, whole numbers called only "score 1" or the like are points scored, not another model."""
    columns = {output.reason.value: table.sample.column(output.reason.value) for output in outputs}
    chances = [name for name, column in columns.items() if signals.like_probabilities(column)]
    is_named = any(words(name) & names.PROBABILITY_WORDS for name in chances)

    def is_count(column: Column) -> bool:
        is_whole = column.kind == "number" and not signals.has_fractions(column) and not signals.within_0_and_1(column)
        is_bare = all(len(word) == 1 or word in ("score", "scores", "scored") for word in words(column.name))
        return is_whole and is_bare and bool(chances) and (is_named or signals.has_few_labels(column))

    return [output for output in outputs if not is_count(columns[output.reason.value])]


def _are_in_step(first: Floats, second: Floats) -> bool:
    """Whether one is the other, but for its unit and rounding."""
    known = np.isfinite(first) & np.isfinite(second)
    is_varied = known.sum() > 2 and first[known].std() and second[known].std()
    return bool(is_varied and np.corrcoef(first[known], second[known])[0, 1] > 0.999)


def _rank_alike(first: Floats, second: Floats) -> bool:
    known = np.isfinite(first) & np.isfinite(second)
    order = np.lexsort((second[known], first[known]))
    return len(order) > 2 and bool((np.diff(second[known][order]) >= 0).all())
