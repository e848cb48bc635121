"""Which columns make up each model, when there are several classes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..errors import InputError
from ..tables import Table, names
from ..tables.labels import label_key
from ..tables.names import words
from ..tables.phrases import listed, quoted
from . import relations, signals
from .class_columns import ClassColumns, find_class_columns, ordered_by_labels, unmatched_probabilities
from .classes import ClassCodes
from .conventions import follows
from .declared import Reason
from .finder import RoleFinder
from .partners import find_partners
from .score_columns import class_named
from .vectors import holds_lists, vector_columns, without_indexes

_COMMON_WORDS = names.SCORING_WORDS | names.CLASS_WORDS
_COMMON_WORDS |= {"y", "p", "of", "for", "is", "i", "ip", "em", "max", "top", "classification", "distribution"}


@dataclass(frozen=True)
class ClassModel:
    """One model's columns: predicted labels, a probability for each class, or both."""

    name: str
    labels: str | None = None
    chances: ClassColumns | None = None
    confidence: str | None = None
    found_by: Reason | None = None  # if its labels have no name that says what they are

    @property
    def columns(self) -> list[str]:
        return list(filter(None, [self.labels, *(self.chances.columns if self.chances else ()), self.confidence]))


def find_class_models(finder: RoleFinder, actual: str) -> list[ClassModel]:
    """Find every model of the outcome's classes, chosen or not, in the order of the file."""
    table, outcome = finder.table, signals.outcome_name(actual)
    free = [name for name in table.columns if name in finder.chosen or name in finder.unclaimed(actual)]
    known = list(table.column(actual).categories)
    labels = without_indexes(table, [name for name in free if _holds_labels(finder, name, outcome, known)])
    # Two classes with a named score have their model, and a band of that score is no second one.
    scores = [each for each in finder.outputs.scores if each.name in finder.outputs.named]
    is_scored = len(known) == 2 and not all(signals.is_like_a_confidence(each, 2) for each in scores)
    is_unnamed = not labels and not is_scored and not find_class_columns(table, free, outcome, ClassCodes(tuple(known)))
    partners = {each.value: each for each in find_partners(finder, actual, "predicted")} if is_unnamed else {}
    labels += [
        name for name in partners if relations.share_labels(table.sample.column(actual), table.sample.column(name))
    ]
    for name in labels:
        keys = set(map(label_key, known))
        known += [label for label in table.column(name).categories[:200] if label_key(label) not in keys]
    classes = ClassCodes(tuple(known))
    sets = find_class_columns(table, [name for name in free if name not in labels], outcome, classes)
    if finder.roles.predicted == "":
        labels = [name for name in labels if name in finder.chosen]
    models = [replace(each, found_by=partners.get(each.name)) for each in _paired(finder, labels, sets, outcome)]
    models = _with_unnamed_chances(finder, models, free, classes)
    spare = [name for name in free if not any(name in model.columns for model in models)]
    unmatched = unmatched_probabilities(table, spare)
    sure = [name for name in spare if name not in unmatched and _is_confidence(finder, name, outcome, classes)]
    for place, model in enumerate(models):
        fitting = [name for name in sure if _own_words(name, outcome) == _own_words(model.name, outcome)]
        fitting = fitting or (sure if len(models) == 1 else [])
        fitting = [name for name in fitting if name in finder.chosen] or fitting
        if model.chances is None and len(fitting) == 1:
            models[place] = replace(model, confidence=fitting[0])
    return sorted(models, key=lambda model: min(map(table.columns.index, model.columns)))


def chosen_models(finder: RoleFinder, models: Sequence[ClassModel]) -> list[ClassModel]:
    """Keep the models that the user chose, or else all. Choosing any column of a model chooses all of it."""
    owner = {name: model for model in models for name in model.columns}
    if strangers := [name for name in finder.chosen if name not in owner]:
        raise InputError(
            f"The column {quoted(strangers[0])} holds no predicted classes, nor is it one of a set of probabilities "
            "that are named after the classes.",
            "Which column holds the predictions?" if models else "Add a column of predicted classes.",
            setting="score",
            choices=[model.columns[0] for model in models],
        )
    return list({owner[name].name: owner[name] for name in finder.chosen}.values()) or list(models)


def mismatch(table: Table, name: str, known: Sequence[str], most: int | None = 50) -> InputError:
    found = list(table.column(name).categories[:most])
    return InputError(
        f"The predicted labels in {quoted(name)} are {listed(found) or 'all blank'}, "
        f"which do not match the outcomes, {listed(known)}.",
        "Use the same labels in both columns, or choose another column.",
        setting="predicted",
    )


def _holds_labels(finder: RoleFinder, name: str, outcome: str, known: Sequence[str]) -> bool:
    column = finder.table.sample.column(name)
    is_named = signals.has_predicted_name(name, outcome) or signals.is_named_as_model(name, outcome) or name == outcome
    is_named = is_named or finder.outputs.is_likeliest(name) or name in finder.outputs.beside_a_confidence
    is_score = column.kind == "number" and bool(words(name) & (names.PROBABILITY_WORDS | names.SCORE_WORDS))
    is_score &= finder.roles.task != "multiclass" or signals.has_fractions(column)  # a model may be called "old score"
    if not (is_named or name == finder.predicted or (name in finder.scores and not is_score)) or holds_lists(column):
        return False
    # A tree's probabilities can be all 0 and 1, and so look like labels.
    is_small = name != finder.predicted and signals.within_0_and_1(column)
    if is_small and (signals.has_fractions(column) or class_named(name, outcome, ClassCodes(tuple(known)))):
        return False
    return relations.share_known(column, known) >= (0.5 if column.kind == "number" else 0.2)


def _own_words(name: str, outcome: str) -> frozenset[str]:
    return words(name) - _COMMON_WORDS - words(outcome)


def _paired(finder: RoleFinder, labels: list[str], sets: list[ClassColumns], outcome: str) -> list[ClassModel]:
    """Labels and probabilities are one model if their names have the same words of their own."""
    models = {name: ClassModel(name, name) for name in labels}
    chosen_sets = [found for found in sets if set(found.columns) & set(finder.chosen)]
    for found in sets:
        shared = " ".join(found.shared_words)
        own = _own_words(shared, outcome)
        lone = [name for name in labels if models[name].chances is None]
        partners = [name for name in lone if _own_words(name, outcome) == own]
        if finder.predicted in lone and chosen_sets == [found]:
            partners = [finder.predicted or ""]
        elif not partners and len(labels) == len(sets) == 1 and not (own and _own_words(labels[0], outcome)):
            partners = lone
        if partners:
            models[partners[0]] = replace(models[partners[0]], chances=found)
            continue
        name = found.columns[0] if found.is_vector else shared if own else "probabilities"
        name = found.columns[0] if name in models else name
        models[name] = ClassModel(name, chances=found)
    return list(models.values())


def _with_unnamed_chances(
    finder: RoleFinder, models: list[ClassModel], free: Sequence[str], classes: ClassCodes
) -> list[ClassModel]:
    """Give each vector, or set that adds up to 1, to the labels that follow from it."""
    table, used = finder.table, {name for model in models for name in model.columns}
    sets = [sorted((column.name for column in members), key=table.columns.index) for members in finder.outputs.sets]
    for columns in [*([name] for name in vector_columns(table, free)), *sets]:
        if used & set(columns):
            continue
        lone = [(place, model.labels) for place, model in enumerate(models) if model.labels and not model.chances]
        for place, labels in lone:
            if found := ordered_by_labels(table, columns, table.sample.column(labels), classes):
                models[place] = replace(models[place], chances=found)
                break
        if not lone and (found := ordered_by_labels(table, columns, None, classes)):
            models.append(ClassModel(columns[0], chances=found))
    return models


def _is_confidence(finder: RoleFinder, name: str, outcome: str, classes: ClassCodes) -> bool:
    column = finder.table.sample.column(name)
    values = signals.finite(column)
    if not len(values) or values.min() < 0 or values.max() > (100 if "confidence" in words(name) else 1):
        return False
    is_named = follows(name, "confidence", outcome) or "confidence" in words(name) or name in finder.chosen
    return (is_named or signals.is_plainly_a_score(column, outcome)) and class_named(name, outcome, classes) is None
