"""Turn one model's columns into a predicted class, and the chance of each class, for every row."""

import numpy as np

from ...arrays import Floats, Ints
from ...errors import InputError
from ...findings import Finding
from ...roles import signals
from ...roles.class_columns import ClassColumns
from ...roles.class_models import ClassModel
from ...roles.classes import ClassCodes
from ...roles.vectors import labelled_chances
from ...tables import Table
from ...tables.labels import by_label
from ...tables.phrases import listed, quoted
from ..left_out import Faults
from ..values import RowValues, read_numbers


def read_class_values(table: Table, model: ClassModel, classes: ClassCodes) -> RowValues:
    """Read one model, whose values are places among the classes."""
    faults: Faults = {}
    findings: list[Finding] = []
    predicted = chances = confidence = None
    if model.labels is not None:
        predicted = label_places(table, model.labels, classes)
        faults["label_blank"] = predicted < 0
    if model.chances is not None:
        scores = class_scores(table, model.chances, classes)
        totals = scores.sum(axis=1)
        faults["probability_unusable"] = ~np.isfinite(totals)
        whole = 100 if np.count_nonzero(abs(totals - 100) < 6) * 2 > np.isfinite(totals).sum() else 1
        adds_up = signals.near_one(totals / whole, len(model.chances.by_class)) & (scores >= 0).all(axis=1)
        is_sound = bool(adds_up.sum() >= 0.95 * np.isfinite(totals).sum())
        findings += _about_chances(model, model.chances, classes, is_sound)
        if predicted is None:
            has_column = np.isin(classes.names, [classes.match(label) or "" for label in model.chances.by_class])
            predicted = np.where(has_column, scores, -np.inf).argmax(axis=1)
        if is_sound:
            faults["probability_total"] = ~adds_up
            chances = np.minimum(scores / whole, 1)
            confidence = chances[np.arange(len(chances)), predicted]
    elif model.confidence is not None:
        read = read_numbers(table, model.confidence, "confidence")
        confidence = read.values / (100 if np.count_nonzero(read.values > 1) * 2 > len(read.values) else 1)
        faults |= read.faults | {"confidence_range": (confidence < 0) | (confidence > 1)}
        findings += read.findings
    assert predicted is not None
    return RowValues(predicted.astype(np.float64), faults, tuple(findings), chances=chances, confidence=confidence)


def label_places(table: Table, name: str, classes: ClassCodes) -> Ints:
    labels = table.column(name).labels()
    found = map(classes.match, labels.cat.categories)
    return by_label(labels, [-1 if label is None else classes.names.index(label) for label in found], -1)


def class_scores(table: Table, columns: ClassColumns, classes: ClassCodes) -> Floats:
    """Read a column of scores for each class, with zeros where the file has none."""
    scores = np.zeros((table.row_count, len(classes.names)))
    first = columns.columns[0]
    labelled = labelled_chances(table, first) if columns.is_vector else None
    vectors = table.column(first).vectors if columns.is_vector and not labelled else None
    for place, (label, name) in enumerate(columns.by_class.items()):
        if (found := classes.match(label)) is not None:
            values = (
                labelled[label] if labelled else table.column(name).numbers() if vectors is None else vectors[:, place]
            )
            scores[:, classes.names.index(found)] = np.where(np.isinf(values), np.nan, values)
    return scores


def _about_chances(model: ClassModel, columns: ClassColumns, classes: ClassCodes, is_sound: bool) -> list[Finding]:
    covered = set(map(classes.match, columns.by_class))
    missing = [label for label in classes.names if label not in covered]
    these = f"The probabilities in {listed(columns.columns, 4)}"
    lack = f"{these} have no column for {listed(missing)}"
    if missing and is_sound:
        message = f"{lack}. They add up to 1 without, so the model is taken to give no chance to that."
        return [Finding("class_without_probability", "warning", message)]
    if missing and model.labels is None:
        cause = f"{lack}, so the likeliest class is not known."
        raise InputError(cause, "Add a column for each class, or a column of predicted classes.", setting="score")
    if is_sound:
        return []
    used = f"the labels in {quoted(model.labels)} are" if model.labels else "the class with the highest score is"
    seen = lack if missing else f"{these} do not add up to 1 on each row"
    message = f"{seen}, so only {used} judged. Export a probability for each class to get the other measures."
    return [Finding("class_without_probability" if missing else "not_probabilities", "warning", message)]
