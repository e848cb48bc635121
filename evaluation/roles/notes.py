"""Findings about how the table was read."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..findings import Finding
from ..tables import Table, names
from ..tables.names import DATE_WORDS, plain, words
from ..tables.phrases import counted, listed, quoted
from ..tables.second_file import SecondFile
from . import signals
from .cell_errors import about_errors
from .classes import ClassCodes
from .declared import ROLES, Reason, Roles
from .score_columns import ScoreColumns

_SERIAL_DAYS = (10_000, 60_000)  # 1927 to 2064
_MOST_FEATURES_CHECKED = 100
_MOST_LABELS = 100  # with more, a column is free text


def about_file(table: Table, *, holds_outcomes: bool = False) -> list[Finding]:
    where = f"In {SecondFile.of(table).spoken}: " if holds_outcomes else ""
    return [replace(finding, message=where + finding.message) for finding in table.layout.findings]


def about_guesses(reasons: Sequence[Reason]) -> list[Finding]:
    return [
        Finding(
            "guessed_role",
            "warning",
            f"Taking {quoted(reason.value)} as {ROLES[reason.role].noun} is a guess. {reason.why} "
            "Check it, and choose another if it is wrong.",
        )
        for reason in reasons
        if reason.basis == "guessed"
    ]


def about_classes(table: Table, actual: str, classes: ClassCodes, positive: str | None) -> list[Finding]:
    findings = []
    if classes.strays:
        labels = table.column(actual).labels()
        places = [
            f"{quoted(stray)} on {table.where(np.flatnonzero(labels == stray), actual)}" for stray in classes.strays[:6]
        ]
        more = f"; and {len(classes.strays) - 6} more" if len(classes.strays) > 6 else ""
        message = (
            f"Besides {listed(classes.names)}, the outcome column {quoted(actual)} holds {'; '.join(places)}{more}. "
            "Those rows were left out. Correct the file to bring them back."
        )
        findings.append(Finding("stray_labels", "warning", message))
    if classes.merged:
        readings = ", ".join(f"{quoted(spelling)} as {quoted(name)}" for spelling, name in classes.merged)
        message = f"The outcome column {quoted(actual)} spells its answers in several ways. We read {readings}."
        findings.append(Finding("merged_labels", "note", message))
    if positive is not None and len(classes.names) > 2:
        rest = [name for name in classes.names if name != positive]
        message = f"{quoted(positive)} is judged against all the other classes together: {listed(rest)}."
        findings.append(Finding("one_against_rest", "note", message))
    return findings


def about_look_alikes(column: str, labels: Sequence[str]) -> list[Finding]:
    """Warn of two labels that differ only by a closing mark, as a slip would look like one more class or query."""
    known = set(labels)
    alike = [label for label in labels if label.endswith((".", "!", ",")) and label[:-1] in known]
    if not alike:
        return []
    message = (
        f"In {quoted(column)}, {quoted(alike[0])} and {quoted(alike[0][:-1])} were kept apart. "
        "If they are the same, correct the file."
    )
    return [Finding("similar_labels", "warning", message)]


def unused_column_notes(table: Table, roles: Roles, used: frozenset[str]) -> list[Finding]:
    features = [name for name in table.columns if name not in used]
    notes = about_errors(
        table, [name for name in used if name in table.columns and table.sample.column(name).kind != "id"]
    )
    notes += [note for name in features[:_MOST_FEATURES_CHECKED] for note in _about_feature(table, name)]
    for name in features:
        column = table.sample.column(name)
        if roles.weight is None and plain(name) in names.POSSIBLE_WEIGHT_NAMES and column.kind == "number":
            message = (
                f"The column {quoted(name)} was not used, so each row counts once. "
                "If it holds sampling weights, choose it as the weight column."
            )
            notes.append(Finding("weight_not_used", "note", message))
        if roles.split is None and plain(name) in ("split", "partition") and column.labels().nunique() > 1:
            message = (
                f"The column {quoted(name)} holds {listed(list(column.categories), 4)}, which does not "
                'say which rows were for training, so all were judged. If some were, mark them "train".'
            )
            notes.append(Finding("split_not_used", "warning", message))
        if (
            not roles.score
            and name != roles.today
            and signals.has_scoring_name(name)
            and signals.like_probabilities(column)
        ):
            notes.append(score_not_used(name))
        if roles.model_column is None and plain(name) in names.MODEL_COLUMN_NAMES and column.labels().nunique() > 1:
            message = (
                f"All rows were judged together, whatever {quoted(name)} says. "
                "If it names the model that scored each row, choose it as the model column."
            )
            notes.append(Finding("model_column_not_used", "note", message))
    return notes


def score_not_used(name: str) -> Finding:
    message = f"The column {quoted(name)} was taken for a feature. If it is a model's score, choose it as one."
    return Finding("score_not_used", "note", message)


def _about_feature(table: Table, name: str) -> list[Finding]:
    """Slips that would change the groups that a column forms. Either could be meant, so neither is corrected."""
    seen = table.sample.column(name)
    if words(name) & DATE_WORDS and seen.kind == "number":
        days = seen.rough_numbers()[np.isfinite(seen.rough_numbers())]
        if len(days) and days.min() >= _SERIAL_DAYS[0] and days.max() <= _SERIAL_DAYS[1]:
            message = (
                f"The column {quoted(name)} was read as numbers, but {days[0]:.0f} may be a spreadsheet's way to store "
                "a date. If so, format the column as dates and save the file again."
            )
            return [Finding("dates_as_numbers", "note", message)]
    if seen.question and (question := table.column(name).question):
        message = f"{question.cause} Until you say which, its groups are not checked."
        return [Finding("column_unclear", "note", message)]
    if seen.kind == "category" and len(seen.text.unique()) <= _MOST_LABELS:
        return [replace(note, severity="note") for note in about_look_alikes(name, list(seen.categories))]
    return []


def about_other_class(outputs: Sequence[ScoreColumns], positive: str) -> list[Finding]:
    return [
        Finding(
            "score_names_other_class",
            "warning",
            f"By its name, {quoted(output.reason.value)} is the probability of {quoted(next(iter(output.by_class)))}, "
            f"but the outcome of interest is {quoted(positive)}. It was used as it is: check that both are right.",
        )
        for output in outputs
        if output.by_class and positive not in output.by_class
    ]


def only_training_rows(split: str) -> Finding:
    message = (
        f"The column {quoted(split)} marks no row as test, so the model is judged on rows that it learned from, "
        "which flatters it. Score rows that it has not seen before presenting."
    )
    return Finding("only_training_rows", "problem", message)


def rows_of_no_model(table: Table, name: str) -> list[Finding]:
    blank = np.flatnonzero(table.column(name).labels().isna())
    if not len(blank):
        return []
    message = (
        f"The model column {quoted(name)} is blank on {table.where(blank)}. "
        f"Fill it in to bring back the {counted(len(blank), 'row')} left out."
    )
    return [Finding("rows_without_model", "warning", message)]
