"""Predictions of several classes, and of one of them against the rest."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...errors import InputError
from ...findings import Finding, most_severe_first
from ...roles import Reason, notes, signals
from ...roles.class_columns import unmatched_probabilities
from ...roles.class_models import ClassModel, chosen_models, find_class_models, mismatch
from ...roles.classes import MOST_CLASSES, ClassCodes, choose_positive, no_outcomes
from ...roles.finder import RoleFinder
from ...roles.relations import share_known
from ...roles.vectors import class_lists
from ...tables import limits
from ...tables.labels import NOT_KNOWN, by_label, label_key
from ...tables.phrases import counted, listed, quoted
from ..assembly import ColumnUse, assemble
from ..predictions import Predictions
from ..rows import read_rows
from ..values import RowValues, class_faults
from .class_values import class_scores, label_places, read_class_values


def read_multiclass(finder: RoleFinder, task: Reason, actual: Reason) -> Predictions:
    models, classes, settled = _settle(finder, actual.value)
    limits.check_predictions(finder.table.row_count, len(models), limits.MAX_LOSSES)
    limits.check_predictions(finder.table.row_count, sum(len(model.columns) for model in models), limits.MAX_SCORES)
    values = {model.name: read_class_values(finder.table, model, classes) for model in models}
    rows = read_rows(finder, classes.codes, class_faults(classes))
    happened = np.isin(np.arange(len(classes.names)), classes.codes)
    # A class that only has a column of probabilities would count as a failure in every mean over classes.
    kept = happened.copy()
    for read in values.values():
        kept[read.values[~np.any(list(read.faults.values()), axis=0)].astype(np.int64)] = True
    places = np.cumsum(kept, dtype=np.float64) - 1
    for name, read in values.items():
        chances = read.chances if read.chances is None or kept.all() else read.chances[:, kept]
        values[name] = replace(read, values=places[read.values.astype(np.int64)], chances=chances)
    judged = rows.models(places[np.maximum(classes.codes, 0)], values)
    findings = [*settled.findings, *rows.findings, *(found for read in values.values() for found in read.findings)]
    names = np.array(classes.names, object)
    if unreal := list(names[kept & ~happened]):
        message = (
            f"No outcome is ever {listed(unreal)}, yet that is predicted, and so counts as a class. "
            "Check that the outcomes and the predictions spell and number their classes alike."
        )
        findings.append(Finding("class_never_actual", "warning", message))
    predictions = assemble(finder, task, actual, judged, replace(settled, findings=findings))
    return replace(predictions, classes=tuple(names[kept]))


def read_one_class(finder: RoleFinder, task: Reason, actual: Reason) -> Predictions:
    """Read the class that the roles name as positive as a yes, against all the others."""
    table = finder.table
    models, classes, settled = _settle(finder, actual.value)
    positive = choose_positive(actual.value, classes, finder.roles.positive, None, None)
    place = classes.names.index(positive.value)
    columns = {}
    for model in models:
        named = model.chances.by_class if model.chances else {}
        by_class = {classes.match(label): name for label, name in named.items()}
        if model.chances is not None and positive.value in by_class:
            values = class_scores(table, model.chances, classes)[:, place].copy()
            columns[by_class[positive.value]] = RowValues(values, {"score_unusable": np.isnan(values)})
        elif model.labels is None:
            cause = f"None of {listed(model.columns, 4)} is the probability of {quoted(positive.value)}."
            fix = "Add a column for it, or a column of predicted classes, or choose another class."
            raise InputError(cause, fix, setting="positive")
        else:
            said = label_places(table, model.labels, classes)
            faults = {"label_blank": said == -1}
            columns[model.name] = RowValues((said == place).astype(np.float64), faults, labels_only=True)
    rows = read_rows(finder, classes.codes, class_faults(classes))
    findings = [*rows.findings, *notes.about_classes(table, actual.value, classes, positive.value)]
    judged = rows.models(classes.rows_of(positive.value), columns)
    found = assemble(finder, task, actual, judged, replace(settled, reasons=[positive, *settled.reasons]))
    every_finding = most_severe_first(dict.fromkeys([*found.findings, *findings]))
    return replace(found, classes=classes.names, findings=every_finding)


def _settle(finder: RoleFinder, actual: str) -> tuple[list[ClassModel], ClassCodes, ColumnUse]:
    table = finder.table
    known = list(table.column(actual).categories[: MOST_CLASSES + 50])
    if not known:
        raise no_outcomes(actual)
    if len(known) == MOST_CLASSES + 50:
        raise _too_many(actual, table.column(actual).labels().nunique())
    every = find_class_models(finder, actual)
    written = {name for model in every for name in model.columns} | set(class_lists(table))
    spare = [name for name in (*finder.chosen, *finder.unclaimed(actual)) if name not in written]
    unmatched = unmatched_probabilities(table, spare)
    doubt = f"The probabilities in {listed(unmatched, 4)} are not named after the classes, {listed(known, 6)}"
    renaming = f'Give each class a column named after it, such as "probability of {known[0]}".'
    if finder.predicted in spare:
        raise mismatch(table, finder.predicted or "", known)
    if not every and unmatched:
        raise InputError(f"{doubt}, and their order is no proof of which is which.", renaming, setting="score")
    if not every and not finder.chosen:
        raise _no_predictions(finder, actual, known)
    models = chosen_models(finder, every)
    classes = _all_classes(finder, actual, models)
    findings = [*notes.about_classes(table, actual, classes, None), *notes.about_look_alikes(actual, classes.names)]
    if "NA" in classes.names:
        message = f'"NA" in {quoted(actual)} was taken for a class. If it marks a missing outcome, blank those cells.'
        findings.append(Finding("placeholder_class", "note", message))
    if unmatched:
        findings.append(Finding("probabilities_not_used", "warning", f"{doubt}, so they were not used. {renaming}"))
    for name in spare:
        column = table.sample.column(name)
        if signals.has_predicted_name(name) and column.kind == "category" and name not in unmatched:
            message = f"{mismatch(table, name, known).cause} That column was not used."
            findings.append(Finding("score_not_used", "warning", message))
    written |= {n for n in spare if signals.has_predicted_name(n) and signals.has_few_labels(table.sample.column(n))}
    predicted = models[0].labels if len(models) == 1 else None
    scores = tuple(name for model in models for name in model.columns if name != predicted)
    roles = replace(finder.roles, score=scores, predicted=predicted or ("" if finder.roles.predicted == "" else None))
    reasons = [reason for model in models for reason in _reasons(finder, model)]
    return models, classes, ColumnUse(roles, reasons, {*written, *unmatched, *finder.by_products(actual)}, findings)


def _all_classes(finder: RoleFinder, actual: str, models: Sequence[ClassModel]) -> ClassCodes:
    """A label such as "unknown" is a class only if it happens and the models know of it."""
    labels = finder.table.column(actual).labels()
    happened = {label_key(label): label for label in labels.cat.categories}
    offered = [label for m in models if m.labels for label in finder.table.column(m.labels).categories]
    with_columns = [label for model in models if model.chances for label in model.chances.by_class]
    known = {label_key(label): label for label in (*with_columns, *offered)}
    gaps = (NOT_KNOWN - {"none", "na"} - known.keys()) & happened.keys()
    gaps |= NOT_KNOWN - {"none", "unknown"} - happened.keys() - set(map(label_key, with_columns))
    real = [label for key, label in (known | happened).items() if key not in gaps]
    if len(real) > MOST_CLASSES:
        raise _too_many(actual, len(real))
    are_numbers = all(re.fullmatch(r"-?\d{1,18}", label) for label in real)
    names = sorted(real, key=int) if are_numbers else sorted(real, key=_in_reading_order)
    places = [names.index(label) if label in names else ClassCodes.STRAY for label in labels.cat.categories]
    codes = by_label(labels, places, ClassCodes.BLANK)
    return ClassCodes(tuple(names), codes, strays=tuple(label for key, label in happened.items() if key in gaps))


def _in_reading_order(label: str) -> tuple[str, str]:
    """Puts "team 2" before "team 10"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(18), label_key(label)), label_key(label)


def _reasons(finder: RoleFinder, model: ClassModel) -> list[Reason]:
    reasons = []
    if model.labels:
        derived = finder.outputs.derived.get(model.labels)
        how = derived.how if derived else "named as a prediction, and holds the classes"
        reasons.append(model.found_by or finder.reason("predicted", model.labels, f"It is {how}."))
    if model.chances:
        why = f"{listed(model.chances.columns, 4)} are one model's probabilities"
        why = "Each cell holds the probabilities" if model.chances.is_vector else why
        why += f" of {listed(list(model.chances.by_class), 4)}."
        reasons.append(finder.reason("score", model.chances.columns[0], why))
    if model.confidence:
        reasons.append(finder.reason("score", model.confidence, "It is the confidence in the predicted class."))
    return reasons


def _too_many(actual: str, count: int) -> InputError:
    return InputError(
        f"{quoted(actual)} and its predictions have {counted(count, 'different value')}, "
        f"and the limit is {MOST_CLASSES} classes.",
        'Group the rarest classes into one. If the values are amounts, choose "regression" as the task.',
        setting="task",
    )


def _no_predictions(finder: RoleFinder, actual: str, known: Sequence[str]) -> InputError:
    free = finder.unclaimed(actual)
    if named := [name for name in free if signals.has_predicted_name(name, signals.outcome_name(actual))]:
        return mismatch(finder.table, named[0], known)
    alike = [name for name in free if share_known(finder.table.sample.column(name), known) >= 0.5]
    return InputError(
        f"The outcome is in {quoted(actual)}, but no column is clearly a prediction of it.",
        "Which column holds the predicted classes?" if alike else "Add a column of predicted classes.",
        setting="predicted",
        choices=alike,
    )
