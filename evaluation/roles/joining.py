"""Outcomes that come in a second file."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Bools
from ..errors import InputError
from ..findings import Finding
from ..tables import Table
from ..tables.phrases import counted, listed, quoted
from ..tables.second_file import SecondFile
from .declared import Roles
from .groups import is_row_number
from .keys import differences, doubts_about, find_key, is_borne_out, spelled_key
from .matching import Key
from .notes import about_file
from .shared_columns import SharedColumns
from .signals import JOINED_SUFFIX


@dataclass(frozen=True, eq=False)
class Joined:
    table: Table
    roles: Roles  # naming columns as the joined table does
    added: tuple[str, ...]
    unmatched: Bools
    findings: tuple[Finding, ...]
    key: tuple[str, ...] = ()  # the columns that rows were matched by
    id: str | None = None  # that which names a row's customer or the like, whatever it is called
    if_pending: tuple[Finding, ...] = ()  # the findings, should the unmatched rows only be waiting for their outcomes


def join(table: Table, truth: Table, roles: Roles) -> Joined:
    files = SharedColumns(table, truth := SecondFile.of(truth), roles)
    key = find_key(files)
    renamed = {}
    for name in _new_columns(files, key):
        renamed[name] = name
        while renamed[name] in table.columns:
            renamed[name] += JOINED_SUFFIX
    if not renamed:
        raise InputError(f"There are only ids in {truth.spoken}.", "Add a column of outcomes to it.", setting="truth")
    if roles.actual and roles.actual not in renamed.values():
        found = truth.find(roles.actual, "actual")
        roles = replace(roles, actual=renamed.get(found, found))
    before, after = (*key.findings, *_about_the_key(files, key)), about_file(truth, holds_outcomes=True)
    findings, if_pending = ((*before, *_about_lone_rows(files, key, pending), *after) for pending in (False, True))
    beside = table.beside(truth, key.rows, renamed)
    beside.layout = replace(table.layout, facts=(*table.layout.facts, ("Matched by", _spoken(key))))
    ids = [names[0] for names in key.columns if files.is_id(names) or files.names_rows(names)]
    own_id = next((name for name in ids if table.sample.column(name).kind != "date"), None)
    return Joined(beside, roles, tuple(renamed.values()), key.rows < 0, findings, key.names, own_id, if_pending)


def _new_columns(files: SharedColumns, key: Key) -> list[str]:
    """A second copy of a column, or of the row numbers, would be taken for a feature or an outcome."""
    copies = [each.names for each in files.agreements(key) if each.same == 1 and files.is_id(each.names)]
    copies += [names for names in files.namesakes if files.counts_rows(names)]
    left = {name for _, name in (*key.columns, *copies)}
    kept = [name for name in files.truth.columns if name not in left]
    same = {each.names[1] for each in files.agreements(key) if each.same == 1 and each.by_chance < 0.5}
    return [name for name in kept if name not in same] or kept


def _spoken(key: Key) -> str:
    parts = [quoted(ours) + f" with {quoted(theirs)}" * (ours != theirs) for ours, theirs in key.columns]
    return " and ".join(parts) or "The order of the rows"


def _about_the_key(files: SharedColumns, key: Key) -> list[Finding]:
    findings, table = [], files.table
    if not key.columns:
        message = (
            "With no id to match them by, the two files were joined row by row. "
            "If either was sorted after the other was made, every figure is wrong: add an id to both to be sure."
        )
        findings.append(Finding("joined_by_position", "warning", message))
    elif _may_be_position(files, key):
        message = (
            f"The two files were joined by {listed(key.names)}, which may only count their rows. "
            "If either was sorted or numbered again, every figure is wrong: add an id to both to be sure."
        )
        findings.append(Finding("joined_by_position", "warning", message))
    if doubts := doubts_about(files, key):
        message = (
            f"Between the predictions and {files.truth.spoken}, {differences(doubts)}. "
            "If that should be the same in both, the wrong rows were paired: choose another key."
        )
        findings.append(Finding("joined_columns_differ", "warning", message))
    if len(repeats := files.repeated_predictions(key)):
        first = repeats[key.ours[repeats] == key.ours[repeats[0]]]
        message = (
            f"In the predictions, {counted(len(repeats), 'row')} share their {listed(key.names)} with another, as "
            f"{quoted(spelled_key(table, key.names, first[0]))} does on {table.where(first)}. Such rows were all given "
            "the same outcome. If each has its own, add a column such as the month to both files."
        )
        findings.append(Finding("repeated_keys", "warning", message))
    return findings


def _may_be_position(files: SharedColumns, key: Key) -> bool:
    names, *more = key.columns
    if more or not files.is_weak(key) or is_borne_out(files, key):
        return False
    if is_row_number(names[0]):
        return True
    is_chosen = files.truth.options.key or files.truth.options.truth_key or files.roles.id
    is_own_count = files.is_running(names) or names not in files.namesakes
    return not is_chosen and is_own_count and files.is_counter(names)


def _about_lone_rows(files: SharedColumns, key: Key, are_pending: bool) -> list[Finding]:
    lone_scores = np.flatnonzero((key.rows < 0) & (not are_pending))
    lone_outcomes = np.flatnonzero(np.bincount(key.rows[key.rows >= 0], minlength=files.truth.row_count) == 0)
    sides = (("predictions", files.table, lone_scores, "outcome"), ("outcomes", files.truth, lone_outcomes, "score"))
    parts = [
        f"The {side} have {counted(len(lone), 'row')} with no {lacking} ({source.where(lone)})."
        for side, source, lone, lacking in sides
        if len(lone)
    ]
    advice = "Only rows in both files are judged: check that the others are not a special kind."
    return [Finding("unmatched_rows", "warning", " ".join([*parts, advice]))] if parts else []
