"""Choose the columns that match predictions to outcomes. Values decide, and the other shared columns check."""

from functools import reduce
from operator import add

import numpy as np

from ..errors import InputError
from ..tables import Table
from ..tables.phrases import counted, listed, quoted
from .groups import is_row_number
from .matching import Agreement, Key, Names
from .shared_columns import MOST_TRIED, SharedColumns, can_be_key, is_id

_AND = " + "  # between the columns of one choice
_GIVE_IDS = "Give both files a column of ids, with the same name."
_WHICH = "Which column matches a prediction to its outcome?"


def find_key(files: SharedColumns) -> Key:
    """Give a usable key, which has no columns if rows are paired by position, or raise InputError."""
    if files.truth.options.key or files.truth.options.truth_key:
        return _usable(files, _chosen(files))
    if files.roles.id:
        ours = files.table.find(files.roles.id, "id")
        if (key := _counterpart(files, ours)) is not None:
            return _usable(files, _completed(files, key))
    keys = _candidates(files)
    if files.roles.id == "":
        return _by_position(files, keys)
    if usable := [key for key in keys if key.is_usable]:
        return _best(files, usable, keys)
    if ids := [key for key in keys if files.is_id(key.columns[0])]:
        return _usable(files, max(ids, key=lambda key: key.in_both))
    return _by_position(files, keys)


def doubts_about(files: SharedColumns, key: Key) -> list[Agreement]:
    """The shared columns that speak against a key. Any id that differs speaks against one that only counts rows."""
    is_weak = files.is_weak(key)
    return [
        each
        for each in files.agreements(key, files.renamed if is_weak else ())
        if each.is_reshuffled
        or (is_weak and each.same < 0.99 and (files.is_id(each.names) or each.names in files.renamed))
    ]


def is_borne_out(files: SharedColumns, key: Key) -> bool:
    """Whether every other shared column agrees, which they would not by chance."""
    found = files.agreements(key, files.renamed)
    return all(each.same == 1 for each in found) and any(each.by_chance < 0.9 for each in found)


def differences(doubts: list[Agreement]) -> str:
    shares = [f"{quoted(each.names[0])} differs on {max(0.01, 1 - each.same):.0%}" for each in doubts[:3]]
    return f"{' and '.join(shares)} of the paired rows"


def _chosen(files: SharedColumns) -> Key:
    options = files.truth.options
    ours, theirs = _columns(files.table, options.key, "key"), _columns(files.truth, options.truth_key, "truth_key")
    if ours and theirs and len(ours) != len(theirs):
        cause = (
            f"The key has {counted(len(ours), 'column')} in the predictions, and {len(theirs)} in {files.truth.spoken}."
        )
        raise InputError(cause, "Give as many in each, in the same order.", setting="truth_key")
    if ours and theirs:
        return reduce(add, map(files.key, zip(ours, theirs, strict=True)))
    keys = [_counterpart(files, name, side=0 if ours else 1) for name in ours or theirs]
    if None in keys:
        other, spoken = (files.truth, files.truth.spoken) if ours else (files.table, "the predictions")
        cause = f"No column in {spoken} is like {quoted((ours or theirs)[keys.index(None)])}."
        choices = other.columns if len(keys) == 1 else ()
        fix = "Which one holds the same?" if choices else "Choose the columns of the key in both files."
        raise InputError(cause, fix, setting="truth_key" if ours else "key", choices=choices)
    return reduce(add, filter(None, keys))


def _columns(table: Table, chosen: tuple[str, ...], setting: str) -> list[str]:
    parts = (part for name in chosen for part in ([name] if table.get(name) else name.split(_AND)))
    return list(dict.fromkeys(table.find(part, setting) for part in parts))


def _counterpart(files: SharedColumns, name: str, side: int = 0) -> Key | None:
    """A column with its namesake in the other file, or else with the one that shares most of its values."""
    if names := next((names for names in files.namesakes if names[side] == name), None):
        return files.key(names)
    other, taken = (files.truth, files.table)[side], {names[1 - side] for names in files.namesakes}
    free = [each for each in other.columns if each not in taken and can_be_key(other.sample.column(each))]
    keys = [files.key((each, name) if side else (name, each)) for each in free[:MOST_TRIED]]
    keys = [key for key in keys if key.in_both >= 0.5 * np.count_nonzero(key.sizes[side]) or _are_ids(files, key)]
    return max(keys, key=lambda key: key.in_both, default=None)


def _are_ids(files: SharedColumns, key: Key) -> bool:
    return bool(key.in_both) and all(map(is_id, files.seen(key.columns[0])))


def _candidates(files: SharedColumns) -> list[Key]:
    """Each kind is tried only if those before it leave room for doubt, as each costs passes over both files."""

    def are_enough(keys: list[Key]) -> bool:
        sound = (key for key in keys if key.is_usable and not files.is_weak(key))
        return any(not len(files.repeated_predictions(key)) and not doubts_about(files, key) for key in sound)

    keys = [files.key(names) for names in files.alike[:MOST_TRIED] if files.is_id(names)]
    if are_enough(keys):
        return keys
    varied = [names for names in files.alike if not files.is_id(names) and files.names_rows(names)]
    keys += map(files.key, [*filter(files.is_convincing, varied[:MOST_TRIED]), *files.renamed, *_sole_ids(files)])
    if are_enough(keys) or any(key.is_usable and files.is_weak(key) and is_borne_out(files, key) for key in keys):
        return keys
    keys = [_completed(files, key) if key.in_both and not files.is_weak(key) else key for key in keys]
    return keys if are_enough(keys) else keys + _of_descriptions(files)


def _ids_in(table: Table) -> list[str]:
    return [name for name in table.columns if is_id(table.sample.column(name)) and not is_row_number(name)]


def _sole_ids(files: SharedColumns) -> list[Names]:
    """One id in each file is the key, whatever the two are called, if neither has a namesake."""
    shared = [{names[side] for names in files.namesakes} for side in (0, 1)]
    ours, theirs = (
        [name for name in _ids_in(each) if name not in shared[side]]
        for side, each in enumerate([files.table, files.truth])
    )
    if len(ours) != 1 or len(theirs) != 1 or (ours[0], theirs[0]) in files.renamed:
        return []
    return [(ours[0], theirs[0])]


def _parts(files: SharedColumns) -> list[Key]:
    usable = (
        names for names in files.alike if all(map(can_be_key, files.seen(names))) and not files.counts_rows(names)
    )
    return [files.key(names) for names in list(usable)[:MOST_TRIED]]


def _completed(files: SharedColumns, start: Key) -> Key:
    """Add shared columns, such as the month, if they tell apart the rows that repeat a key."""
    key = start
    while not key.is_usable or len(files.repeated_predictions(key)):
        longer = [key + part for part in _parts(files) if part.columns[0] not in key.columns]
        longer = [each for each in longer if each.in_both >= 0.9 * key.in_both and _values(each) > _values(key)]
        if not longer:
            break
        key = max(longer, key=lambda each: each.in_both)
    if len(files.repeated_predictions(key)) if start.is_usable else not _is_nearly_unique(key):
        return start
    for names in key.columns:  # one that was taken early may have been made needless
        rest = [files.key(each) for each in key.columns if each != names]
        is_wanted = not rest or (names in start.columns and files.is_id(names))
        if not is_wanted and _values(shorter := reduce(add, rest)) >= _values(key):
            key = shorter
    return key


def _values(key: Key) -> int:
    return sum(int(np.count_nonzero(sizes)) for sizes in key.sizes)


def _is_nearly_unique(key: Key) -> bool:
    return bool(np.count_nonzero(key.sizes[1]) > 0.9 * key.sizes[1].sum())


def _of_descriptions(files: SharedColumns) -> list[Key]:
    """A key of columns that are no ids, such as a shop and a week."""
    if not (parts := [part for part in _parts(files) if part.in_both]):
        return []
    key = _completed(files, max(parts, key=lambda part: part.in_both))
    return [key] if key.overlap >= 0.5 and len(key.columns) > 1 and _is_nearly_unique(key) else []


def _best(files: SharedColumns, usable: list[Key], every: list[Key]) -> Key:
    def merit(key: Key) -> tuple[bool, int, int, bool, int]:
        is_weak = files.is_weak(key)
        repeats = len(files.repeated_predictions(key))
        return not is_weak or is_borne_out(files, key), key.in_both, -repeats, not is_weak, -len(key.columns)

    best, *rest = sorted(usable, key=merit, reverse=True)
    is_id_of_its_own = files.is_id(best.columns[0])
    rivals = [
        key
        for key in rest
        if (key.conflicts_with(best) and not (files.is_counter(key.columns[0]) and not files.is_weak(best)))
        # A figure that stayed the same on most rows matches only those.
        or (not is_id_of_its_own and not key.conflicts_with(best) and key.in_both > best.in_both)
    ]
    if rivals:
        best = _one_of(files, [best, *rivals])
    _check(files, best, every)
    return best


def _one_of(files: SharedColumns, keys: list[Key]) -> Key:
    """Of keys that pair the rows differently, the one that the remaining columns agree with."""
    own = {names for key in keys for names in key.columns}
    clear = [
        key for key in keys if not any(each.is_reshuffled for each in files.agreements(key) if each.names not in own)
    ]
    if len(clear) == 1:
        return clear[0]
    choices = [_AND.join(key.names) for key in keys]
    cause = f"Rows can be matched to those of {files.truth.spoken} by {listed(choices)}, which pair them differently."
    raise InputError(cause, _WHICH, setting="key", choices=list(dict.fromkeys(choices)))


def _check(files: SharedColumns, key: Key, every: list[Key]) -> None:
    """Codes that are in both files are evidence enough against a feature, which may have changed. Counts are not."""
    rivals = {names for each in every if each.is_usable for names in each.columns}
    doubts = [each for each in doubts_about(files, key) if files.is_weak(key) or each.names not in rivals]
    if doubts and (files.is_weak(key) or files.is_packed(key) or any(files.is_id(each.names) for each in doubts)):
        _refuse_what_disagrees(files, doubts, every)
        cause = f"When {files.truth.spoken} is matched by {listed(key.names)}, {differences(doubts)}."
        raise InputError(cause, f"{_GIVE_IDS} If it is right all the same, choose it as the key.", setting="key")
    if is_row_number(key.names[0]) and not is_borne_out(files, key) and _ids_in(files.table) and _ids_in(files.truth):
        raise _unmatchable(files)


def _refuse_what_disagrees(files: SharedColumns, doubts: list[Agreement], keys: list[Key]) -> None:
    """If a better key is what disagrees, say why that one cannot be used."""
    for key in keys:
        if not key.is_usable and any(each.names in key.columns for each in doubts):
            _usable(files, key)


def _by_position(files: SharedColumns, keys: list[Key]) -> Key:
    table, truth, is_said = files.table, files.truth, files.roles.id == ""
    if not is_said and (_ids_in(table) or _ids_in(truth)):
        raise _unmatchable(files)
    if table.row_count != truth.row_count:
        for key in () if is_said else keys:
            _usable(files, key)
        cause = (
            f"The predictions have {counted(table.row_count, 'row')} and {truth.spoken} has {truth.row_count:,}, "
            "and there is no id to match them by."
        )
        raise _pending_question(files) or InputError(cause, _GIVE_IDS, setting="key")
    rows = Key((), np.arange(table.row_count), np.arange(table.row_count))
    possible = [key for key in keys if key.in_both and not files.is_counter(key.columns[0])]
    if moved := [key for key in possible if ((key.ours != key.theirs) & (key.ours >= 0) & (key.theirs >= 0)).any()]:
        choices = [_AND.join(key.names) for key in moved if key.is_usable] or [
            _AND.join(_usable(files, moved[0]).names)
        ]
        cause = f"The rows of {truth.spoken} are not in the order of the predictions: {listed(choices)} shows it."
        raise InputError(cause, _WHICH, setting="key", choices=choices)
    apart = [each for each in files.agreements(rows) if each.same < 0.5 and files.names_rows(each.names)]
    if not is_said and (doubts := doubts_about(files, rows) or apart):
        cause = f"There is no id to match {truth.spoken} by, and row by row {differences(doubts)}."
        fix = f"{_GIVE_IDS} If their rows are in the same order all the same, say that there is no id column."
        raise _pending_question(files) or InputError(cause, fix, setting="id")
    return rows


def _unmatchable(files: SharedColumns) -> InputError:
    ours, theirs = (listed(_ids_in(each)) or "no column" for each in (files.table, files.truth))
    return InputError(
        f"The two files cannot be matched: the ids are in {ours} in the predictions, "
        f"and in {theirs} in {files.truth.spoken}.",
        f"{_GIVE_IDS} If their rows are in the same order, say that there is no id column.",
        setting="id",
    )


def _pending_question(files: SharedColumns) -> InputError | None:
    """A date that could complete the key, were it known whether its day or its month comes first."""
    dates = [names for names in files.alike if {each.kind for each in files.seen(names)} == {"date"}]
    columns = (
        column
        for names in dates
        if not files.key(names).in_both
        for column in (files.table.column(names[0]), files.truth.column(names[1]))
    )
    return next(filter(None, (column.question for column in columns)), None)


def _usable(files: SharedColumns, key: Key) -> Key:
    if key.is_usable:
        return key
    truth, theirs = files.truth, [name for _, name in key.columns]
    if question := _pending_question(files):
        raise question
    if not key.in_both:
        shown = [
            listed([spelled_key(each, names, row) for row in np.flatnonzero(codes >= 0)[:3]]) or "blanks"
            for each, names, codes in ((files.table, key.names, key.ours), (truth, theirs, key.theirs))
        ]
        raise InputError(
            f"No id is in both files: {listed(key.names)} in the predictions starts with {shown[0]}, "
            f"and {listed(theirs)} in {truth.spoken} with {shown[1]}.",
            "Check that the files are about the same rows, or choose another key.",
            setting="key",
        )
    repeated = np.flatnonzero(key.sizes[1] > 1)
    rows = np.flatnonzero(key.theirs == repeated[0])
    raise InputError(
        f"In {listed(theirs)}, {quoted(spelled_key(truth, theirs, rows[0]))} comes more than once, on "
        f"{truth.where(rows)}, so joining would count its score more than once."
        + (f" In all, {len(repeated):,} keys are repeated." if len(repeated) > 1 else ""),
        "Keep one outcome for each, or add to the key a column that tells them apart, such as the month.",
        setting="key",
    )


def spelled_key(table: Table, names: tuple[str, ...] | list[str], row: int) -> str:
    return ", ".join(str(table.column(name).text[row]) for name in names)
