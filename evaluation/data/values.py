"""Read a column as numbers or labels, with the rows that cannot be used."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from ..findings import Finding
from ..roles.class_models import mismatch
from ..roles.classes import ClassCodes
from ..roles.conventions import follows
from ..roles.vectors import labelled_chances, order_from_labels
from ..tables import Table
from ..tables.cells import matches
from ..tables.labels import by_label, label_key, means_yes, opposite
from ..tables.phrases import counted, listed, quoted
from .left_out import Faults


@dataclass(frozen=True, eq=False)
class RowValues:
    """A value for each row of the table. Where one is not finite, one of the faults says why."""

    values: Floats
    faults: Faults
    findings: tuple[Finding, ...] = ()
    labels_only: bool = False
    chances: Floats | None = None  # as in UsableRows
    confidence: Floats | None = None


def class_faults(classes: ClassCodes) -> Faults:
    return {"outcome_blank": classes.codes == classes.BLANK, "outcome_stray": classes.codes == classes.STRAY}


def read_labels(table: Table, name: str, classes: ClassCodes, positive: str) -> RowValues:
    """Read predicted labels as 1 for the outcome of interest, and 0 for another class."""
    labels = table.column(name).labels()
    values = by_label(labels, [_mark(label, classes, positive) for label in labels.cat.categories[:1_000]], np.nan)
    blank = labels.isna().to_numpy()
    foreign = np.isnan(values) & ~blank
    # A label that is commoner than a slip is a class under another name, and leaving it out would bias everything.
    if foreign.sum() > max(1, len(values) // 20) or foreign.sum() == (~blank).sum():
        raise mismatch(table, name, classes.names, None)
    return RowValues(values, {"label_blank": blank, "label_stray": foreign}, labels_only=True)


def read_scores(
    table: Table, name: str, actual: str, classes: ClassCodes, positive: str, predicted: str | None
) -> RowValues:
    column = table.column(name)
    if column.kind == "category" and (labelled := labelled_chances(table, name)):
        return _from_labelled(name, labelled, classes, positive)
    if column.kind == "category" and column.pairs is not None:
        return _from_pairs(table, name, classes, positive, predicted)
    scores = read_numbers(table, name, "score")
    if len(classes.names) > 2 and not follows(name, "confidence", actual):
        return scores
    return _from_confidence(table, name, scores, actual, classes, positive, predicted)


def read_numbers(table: Table, name: str, noun: str) -> RowValues:
    """Read a column of numbers, with the faults of its rows. `noun` is what messages call one value."""
    column = table.column(name)
    values = column.numbers()
    _check_one_scale(table, name, values, noun)
    faults = {
        f"{noun}_unreadable": column.unreadable,
        f"{noun}_error": column.errors,
        f"{noun}_blank": np.isnan(values),
        f"{noun}_infinite": np.isinf(values),
    }
    findings = []
    if len(unreadable := np.flatnonzero(column.unreadable)):
        examples = listed(column.text.take(unreadable[:100]).unique().to_pylist(), 4)
        message = (
            f"The {noun} column {quoted(name)} holds {examples} in place of a number, on "
            f"{table.where(unreadable, name)}. Correct the file to bring back the "
            f"{counted(len(unreadable), 'row')} left out."
        )
        findings.append(Finding("unreadable_scores", "warning", message))
    return RowValues(values, faults, tuple(findings))


def _check_one_scale(table: Table, name: str, values: Floats, noun: str) -> None:
    """Beside "20%", a bare "90" could be 90% with the sign forgotten."""
    large = np.flatnonzero((values > 1) & np.isfinite(values))
    if len(large) and table.column(name).has_percent_signs:
        text = table.column(name).text.take(large)
        if len(bare := np.flatnonzero(~matches(text, ".*%.*"))):
            raise InputError(
                f"The {noun} column {quoted(name)} has percentages, but also {quoted(text[bare[0]].as_py())} without "
                f"a percent sign: see {table.where(large[bare], name)}.",
                f"Write every {noun} in the same way.",
            )


def _mark(label: str, classes: ClassCodes, positive: str) -> float:
    found = classes.match_meaning(label)
    if found is not None:
        return float(found == positive)
    if len(classes.names) == 1:  # the predictions may hold the class that never happened
        meaning = means_yes(label)
        if label_key(label) == label_key(positive) or (meaning is not None and meaning is means_yes(positive)):
            return 1.0
        if classes.names[0] == positive and (meaning is not None or opposite(positive) is None):
            return 0.0
    return np.nan


def _from_labelled(name: str, labelled: dict[str, Floats], classes: ClassCodes, positive: str) -> RowValues:
    for label, values in labelled.items():
        if (classes.match_meaning(label) or label) == positive:
            return RowValues(values, {"score_not_pair": ~np.isfinite(values)})
    cause = f"{quoted(name)} holds the probabilities of {listed(list(labelled))}, and none of {quoted(positive)}."
    raise InputError(cause, "Use the same labels for the outcomes, or choose another column.", setting="score")


def _from_pairs(table: Table, name: str, classes: ClassCodes, positive: str, predicted: str | None) -> RowValues:
    column, sample = table.column(name), table.sample
    assert column.pairs is not None
    findings, seen = [], sample.column(name).pairs
    order = order_from_labels(np.column_stack(seen), sample.column(predicted), classes) if predicted and seen else None
    if order and positive in order:
        index = order.index(positive)
    elif classes.are_yes_no:
        index = int(bool(means_yes(positive)))
    else:
        index = int(positive != classes.names[0])
        message = (
            f"Each cell of {quoted(name)} holds two numbers, and nothing says which class each belongs to. The "
            f"{('first', 'second')[index]} was taken for {quoted(positive)}, as if the classes were in alphabetical "
            "order. If the scores look reversed, they were in the other order."
        )
        findings.append(Finding("pair_order_assumed", "note", message))
    values = column.pairs[index]
    return RowValues(values, {"score_not_pair": ~np.isfinite(values)}, tuple(findings))


def _from_confidence(
    table: Table,
    name: str,
    scores: RowValues,
    actual: str,
    classes: ClassCodes,
    positive: str,
    predicted: str | None,
) -> RowValues:
    """Some tools give the probability of whichever class they predicted. Other scores are returned unchanged."""
    values = scores.values
    finite = np.isfinite(values)
    usable = values if finite.all() else values[finite]
    if not len(usable) or (lowest := usable.min()) < 0 or usable.max() > 1:
        return scores
    never_below_half = bool(lowest >= 0.5)
    # "prediction" is Weka's name for it, but also everyone's name for an ordinary score.
    by_name = follows(name, "confidence", actual) and label_key(name) != "prediction"
    if not (never_below_half or by_name):
        return scores
    if predicted is None:
        message = (
            f"{quoted(name)} is never below 0.5, so it may be the confidence in whichever label was predicted. "
            "If so, the figures are wrong until you add or choose the column of predicted labels."
        )
        doubt = (Finding("may_be_confidence", "warning", message),) if by_name and never_below_half else ()
        return replace(scores, findings=scores.findings + doubt)
    if len(classes.names) > 2:
        cause = f"{quoted(name)} is the confidence in whichever class was predicted, so it cannot rank one class."
        raise InputError(cause, "Export a probability for each class, or judge the predicted labels.", setting="score")
    labels = read_labels(table, predicted, classes, positive)
    said_yes, said_no = values[finite & (labels.values == 1)], values[finite & (labels.values == 0)]
    if len(said_yes) and len(said_no):
        # Labels that are a cut through the scores, either way round, show an ordinary score.
        is_cut = said_no.max() <= said_yes.min() or said_yes.max() <= said_no.min()
        is_confidence = not is_cut or (by_name and never_below_half) or said_no.max() == said_yes.min() == 1
    else:
        is_confidence = never_below_half and (by_name or follows(name, "confidence", actual) or "conf" in name.lower())
    if not is_confidence:
        return scores
    # Rounded, so that 1 - 0.7 ties with a 0.3 in the file.
    converted = np.where(labels.values == 1, values, np.where(labels.values == 0, np.round(1 - values, 15), np.nan))
    message = (
        f"{quoted(name)} is the model's confidence in whichever label it gave in {quoted(predicted)}, so it was turned "
        f"into the probability of {quoted(positive)}. If it already was that, say that there is no predicted column."
    )
    finding = Finding("confidence_converted", "note" if by_name else "warning", message)
    return RowValues(converted, scores.faults | labels.faults, (*scores.findings, finding))
