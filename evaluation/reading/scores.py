"""Which columns hold each model's predictions."""

from collections.abc import Sequence

import numpy as np

from ..errors import InputError
from . import signals
from .classes import Classes
from .column import Column
from .conventions import follows
from .declared import Reason
from .outputs import Output, class_named, could_be_class_probability, weka_distribution, with_classes, without_twins
from .phrases import listed, quoted
from .table import Table


def find_predicted(table: Table, free: Sequence[str], actual: str, classes: Classes) -> list[str]:
    """Columns named as predictions that hold labels, not scores."""
    named = [name for name in free if signals.has_predicted_name(name, actual)]
    # On every row too: scores for a rare outcome can be 0 throughout a sample.
    columns = [table.column(name) for name in named if signals.has_few_labels(table.sample.column(name))]
    columns = [column for column in columns if signals.has_few_labels(column) and column.pairs is None]
    fitting = []
    for column in columns:
        known = [classes.match_meaning(label) is not None for label in column.labels().cat.categories]
        if all(known) or (column.kind == "category" and sum(known) >= 2):
            fitting.append(column.name)
    # Two labels that are not the outcome's are still predicted labels, and the user is told that they differ.
    return fitting or [column.name for column in columns if column.labels().nunique() <= 2]


def chosen_outputs(table: Table, chosen: Sequence[str], actual: str, classes: Classes) -> list[Output]:
    for name in chosen:
        column = table.column(name)
        if column.kind != "number" and column.pairs is None and np.isfinite(column.rough_numbers()).mean() < 0.5:
            raise _not_numbers(table, column)
    outputs = [Output(Reason.chosen("score", name)) for name in chosen]
    try:
        return with_classes(table, outputs, actual, classes)
    except InputError:
        return outputs  # they add up to 1 but name no class, and the user asked for both


def recognised_outputs(table: Table, free: Sequence[str], actual: str, classes: Classes) -> list[Output]:
    """Columns whose names leave little doubt."""
    if (distribution := weka_distribution(table, free, classes)) is not None:
        return [distribution]
    outputs = []
    for name in free:
        column = table.sample.column(name)
        if follows(name, "other", actual):
            continue
        if signals.has_scoring_name(name) and column.kind == "category" and column.pairs is not None:
            why = "Each cell holds the probabilities of both classes."
        elif not len(signals.finite(column)):
            continue
        elif signals.is_plainly_a_score(column, actual):
            why = "Its name says that it is a score."
        elif class_named(name, actual, classes) and could_be_class_probability(table, column, free, actual, classes):
            why = "It is named after a class of the outcome, and holds probabilities."
        else:
            continue
        outputs.append(Output(Reason("score", name, why)))
    return without_twins(table, with_classes(table, outputs, actual, classes), actual)


def outputs_behind_labels(table: Table, free: Sequence[str], predicted: Sequence[str]) -> list[Output]:
    """A column of probabilities, whatever its name, if the predicted labels are a cut through it."""
    labels = table.sample.column(predicted[0]).labels().cat.codes.to_numpy()
    if len(predicted) > 1 or min(np.count_nonzero(labels == code) for code in (0, 1)) < 5:
        return []
    found = []
    for column in filter(signals.like_probabilities, map(table.sample.column, free)):
        first, second = (np.sort(column.rough_numbers()[labels == code]) for code in (0, 1))
        if first[-1] <= second[0] or second[-1] <= first[0]:
            found.append(Output(Reason("score", column.name, "The predicted labels are a cut through it.", "guessed")))
    return found if len(found) == 1 else []


def guessed_outputs(table: Table, free: Sequence[str], actual: str) -> list[Output]:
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
            return [Output(Reason("score", pool[0].name, why, "guessed"))]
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
    examples = column.text.drop_null().slice(0, 1_000).unique().to_pylist()[:3]
    held = f"holds {listed(examples)}, not numbers" if examples else "is blank on every row"
    others = [name for name in table.columns if table.sample.column(name).kind == "number"]
    others = [name for name in others if len(np.unique(signals.finite(table.sample.column(name)))) > 2]
    fix = "Which column is the score?" if others else "Put a number in it for each row."
    return InputError(f"The score column {quoted(column.name)} {held}.", fix, setting="score", choices=others)
