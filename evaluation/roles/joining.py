"""Outcomes that come in a second file."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Bools, Ints
from ..errors import InputError
from ..findings import Finding
from ..tables import Table
from ..tables.cells import Cells, encoded, filled_count, matches
from ..tables.names import is_id_name, plain
from ..tables.phrases import counted, listed, quoted
from .binary_outcome import JOINED_SUFFIX
from .declared import Roles
from .groups import id_columns, is_row_number
from .notes import about_file

_GIVE_IDS = "Give both files a column of ids, with the same name."


@dataclass(frozen=True, eq=False)
class Joined:
    table: Table
    roles: Roles  # naming columns as the joined table does
    added: tuple[str, ...]
    unmatched: Bools
    findings: tuple[Finding, ...]
    key: tuple[str, ...] = ()  # the columns that rows were matched by


def join(table: Table, truth: Table, roles: Roles) -> Joined:
    keys = _key_columns(table, truth, roles.id)
    rows, findings = _by_position(table, truth) if keys is None else _by_id(table, truth, *keys)
    renamed = {}
    for name in truth.columns:
        # A second column of row numbers would be taken for a feature.
        if (keys is None or name != keys[1]) and not (is_row_number(name) and name in table.columns):
            renamed[name] = name
            while renamed[name] in table.columns:
                renamed[name] += JOINED_SUFFIX
    if not renamed:
        raise InputError("The file of outcomes holds only ids.", "Add a column of outcomes to it.", setting="truth")
    if roles.actual and roles.actual not in renamed.values():
        found = truth.find(roles.actual, "actual")
        roles = replace(roles, actual=renamed.get(found, found))
    findings += about_file(truth, holds_outcomes=True)
    beside = table.beside(truth, rows, renamed)
    return Joined(beside, roles, tuple(renamed.values()), rows < 0, tuple(findings), keys[:1] if keys else ())


def _key_columns(table: Table, truth: Table, chosen: str | None) -> tuple[str, str] | None:
    if chosen == "":
        return None
    ours, theirs = [table.find(chosen, "id")] if chosen else _possible_keys(table), _possible_keys(truth)
    namesakes = {plain(name): name for name in truth.columns}
    shared = [name for name in ours if plain(name) in namesakes]
    if not chosen:
        ids = {plain(name) for name in theirs}
        shared += [name for name in table.columns if plain(name) in ids and name not in shared]
        shared += [name for name in table.columns if plain(name) in namesakes and _is_unique_text(table, name)]
        # Row numbers say nothing when there is a real id on both sides.
        if any(not is_row_number(name) for name in ours) and any(not is_row_number(name) for name in theirs):
            shared = [name for name in shared if not is_row_number(name)]
    if shared:
        return shared[0], namesakes[plain(shared[0])]
    ours, theirs = ([name for name in ids if name == chosen or not is_row_number(name)] for ids in (ours, theirs))
    if len(ours) == len(theirs) == 1:
        return ours[0], theirs[0]
    if ours or theirs:
        raise InputError(
            f"The two files cannot be matched: the ids are in {listed(ours) or 'no column'} in the predictions, and in "
            f"{listed(theirs) or 'no column'} in the file of outcomes.",
            f"{_GIVE_IDS} If their rows are in the same order, say that there is no id column.",
            setting="id",
        )
    return None


def _possible_keys(table: Table) -> list[str]:
    return list(dict.fromkeys([*id_columns(table), *(name for name in table.columns if plain(name) == "id")]))


def _is_unique_text(table: Table, name: str) -> bool:
    """Such as an email address."""
    column = table.sample.column(name)
    if column.kind != "category" and not is_id_name(name):
        return False
    return len(column.text.unique()) > max(2, 0.9 * table.sample.row_count)


def _by_position(table: Table, truth: Table) -> tuple[Ints, list[Finding]]:
    if table.row_count != truth.row_count:
        raise InputError(
            f"The predictions have {counted(table.row_count, 'row')} and the outcomes have {truth.row_count:,}, "
            "and there is no id to match them by.",
            _GIVE_IDS,
            setting="truth",
        )
    message = (
        "With no id to match them by, the two files were joined row by row. "
        "If either was sorted after the other was made, every figure is wrong: add an id to both to be sure."
    )
    return np.arange(table.row_count), [Finding("joined_by_position", "warning", message)]


def _by_id(table: Table, truth: Table, ours: str, theirs: str) -> tuple[Ints, list[Finding]]:
    our_ids, their_ids = as_ids(table.column(ours).text), as_ids(truth.column(theirs).text)
    _check_unique(truth, their_ids)
    rows, findings = match_ids(our_ids, their_ids)
    if (rows < 0).all():
        ours_shown, theirs_shown = (listed(ids.drop_null().slice(0, 3).to_pylist()) for ids in (our_ids, their_ids))
        raise InputError(
            f"No id is in both files: {quoted(ours)} in the predictions starts with {ours_shown or 'blanks'}, "
            f"and {quoted(theirs)} in the outcomes with {theirs_shown or 'blanks'}.",
            "Check that the files are about the same rows, or choose another id column.",
            setting="id",
        )
    if is_row_number(ours):
        message = (
            f"The two files were joined by {quoted(ours)}, which may only count their rows. "
            "If either was sorted or numbered again, every figure is wrong: add an id to both to be sure."
        )
        findings.append(Finding("joined_by_position", "warning", message))
    lone_scores = np.flatnonzero(rows < 0)
    lone_outcomes = np.flatnonzero(np.bincount(rows[rows >= 0], minlength=truth.row_count) == 0)
    sides = (("predictions", table, lone_scores, "outcome"), ("outcomes", truth, lone_outcomes, "score"))
    parts = [
        f"The {side} have {counted(len(lone), 'row')} with no {lacking} ({source.where(lone)})."
        for side, source, lone, lacking in sides
        if len(lone)
    ]
    if parts:
        advice = "Only rows in both files are judged: check that the others are not a special kind."
        findings.append(Finding("unmatched_rows", "warning", " ".join([*parts, advice])))
    return rows, findings


def match_ids(ours: Cells, theirs: Cells) -> tuple[Ints, list[Finding]]:
    """Where each of our ids is among theirs, or -1."""
    rows = _positions(ours, theirs)
    if (rows < 0).any() and (loose := _without_leading_zeros(ours, theirs)) is not None:
        message = "One file has lost the leading zeros of its ids, so ids were matched as numbers."
        return loose, [Finding("ids_matched_as_numbers", "note", message)]
    return rows, []


def as_ids(text: Cells) -> Cells:
    """Spell ids for matching. 17.0 is 17, as pandas writes whole numbers that way when one is blank."""
    return pc.replace_substring_regex(text.cast(pa.large_string()), r"^(\d+)\.0$", r"\1")


def _positions(ours: Cells, theirs: Cells) -> Ints:
    return np.asarray(pc.index_in(ours, value_set=theirs, skip_nulls=True).fill_null(-1), dtype=np.int64)


def _check_unique(truth: Table, ids: Cells) -> None:
    distinct, codes = encoded(ids)
    if len(distinct) == filled_count(ids):
        return
    repeated = np.flatnonzero(np.bincount(codes[codes >= 0]) > 1)
    raise InputError(
        f"The id {quoted(distinct[repeated[0]].as_py())} comes more than once in the file of outcomes, on "
        f"{truth.where(np.flatnonzero(codes == repeated[0]))}, so joining would count its score more than once."
        + (f" In all, {len(repeated):,} ids are repeated." if len(repeated) > 1 else ""),
        "Keep one outcome for each id.",
        setting="truth",
    )


def _without_leading_zeros(ours: Cells, theirs: Cells) -> Ints | None:
    """Matches for when a spreadsheet has turned 007 into 7 in just one of the files."""
    if sum(bool(matches(ids, r"0\d+").any()) for ids in (ours, theirs)) != 1:
        return None
    bare = [pc.replace_substring_regex(ids, r"^0+(\d+)$", r"\1") for ids in (ours, theirs)]
    if any(len(short.unique()) != len(ids.unique()) for short, ids in zip(bare, (ours, theirs), strict=True)):
        return None
    return _positions(*bare)
