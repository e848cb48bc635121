"""What two files have in common, and what each such column could be: an id, a count of rows, or a description."""

from collections.abc import Sequence
from functools import cached_property
from itertools import product

import numpy as np

from ..arrays import Ints
from ..tables import Column, Table
from ..tables.cells import matches
from ..tables.names import is_id_name, is_role_name, plain
from ..tables.second_file import SecondFile
from .declared import Roles
from .groups import id_columns, is_row_number, is_stacked
from .matching import Agreement, Key, Names, agreements, combined, key_of

MOST_TRIED = 12
_MOST_COMPARED = 50
_BARE_IDS = ("id", "key", "no", "nr", "n", "idx", "row id", "rowid", "record id", "seq", "")


class SharedColumns:
    """The predictions beside the outcomes."""

    def __init__(self, table: Table, truth: SecondFile, roles: Roles) -> None:
        self.table, self.truth, self.roles = table, truth, roles
        self._judged = {plain(name) for name in (roles.actual, roles.predicted, *roles.score) if name}
        self._keys: dict[Names, Key] = {}
        self._agreements: dict[tuple[Names, ...], list[Agreement]] = {}

    def key(self, names: Names) -> Key:
        if names not in self._keys:
            self._keys[names] = key_of(self.table.column(names[0]), self.truth.column(names[1]))
        return self._keys[names]

    def seen(self, names: Names) -> tuple[Column, Column]:
        return self.table.sample.column(names[0]), self.truth.sample.column(names[1])

    @cached_property
    def namesakes(self) -> list[Names]:
        theirs = {plain(name) or name: name for name in self.truth.columns}
        spelled = (
            (name, name if name in self.truth.columns else theirs.get(plain(name) or name))
            for name in self.table.columns
        )
        return [(ours, name) for ours, name in spelled if name]

    @cached_property
    def alike(self) -> list[Names]:
        """The namesakes that should hold the same, ids first. A competition's entry has the name of its outcome."""
        free = [names for names in self.namesakes if plain(names[0]) not in self._judged]
        others = [names for names in free if not self.is_id(names)]
        judged = [names for names in others if is_role_name(names[0])]
        if len(self.namesakes) < min(len(self.table.columns), len(self.truth.columns)):
            judged = [names for names in judged if not self.names_rows(names)]
        elif len(free) == len(self.namesakes):  # one of them must be the outcome or the prediction
            undated = [names for names in others if self.seen(names)[1].kind != "date"]
            unlike = [names for names in undated if not (self.names_rows(names) and self.key(names).overlap > 0.9)]
            unlike = unlike or (undated if len(others) < len(free) else [])  # an id is there to be the key
            judged = judged or [names for names in unlike if not self.names_rows(names)][-1:] or unlike[-1:]
        kept = [names for names in free if names not in judged]
        return sorted(kept, key=lambda names: (not self.is_id(names), self.seen(names)[0].kind == "number"))

    @cached_property
    def renamed(self) -> list[Names]:
        """Columns under two names whose values show them to be one."""
        taken = [{names[side] for names in self.namesakes if not self.counts_rows(names)} for side in (0, 1)]
        ours, theirs = (
            [
                n
                for n in each.columns
                if n not in used and plain(n) not in self._judged and _may_be_key(each.sample.column(n))
            ][:4]
            for each, used in zip((self.table, self.truth), taken, strict=True)
        )
        return [names for names in product(ours, theirs) if names not in self.namesakes and self.is_convincing(names)]

    def is_id(self, names: Names) -> bool:
        return any(map(is_id, self.seen(names)))

    def names_rows(self, names: Names) -> bool:
        return any(map(can_be_key, self.seen(names))) and _is_varied(self.seen(names)[1])

    def is_convincing(self, names: Names) -> bool:
        """Whether more values are in both files than chance would put there. Whole numbers in a short range overlap."""
        seen = self.truth.column(names[1])
        by_chance = _density(seen) if self.seen(names)[1].kind != "category" else 0
        if names in self.namesakes:
            return self.key(names).overlap >= min(0.5, 0.05 + 3 * by_chance)
        return self.key(names).overlap >= (0.9 if seen.kind == "date" else max(0.5, 3 * by_chance))

    def is_counter(self, names: Names) -> bool:
        """Whether it is a file's own count of its rows: close-packed numbers under a name that is no thing's."""
        columns = self.table.column(names[0]), self.truth.column(names[1])
        return (self.is_running(names) and not self.is_id(names)) or any(
            is_row_number(column.name) or (plain(column.name) in _BARE_IDS and _is_varied(seen) and _is_packed(column))
            for column, seen in zip(columns, self.seen(names), strict=True)
        )

    def is_running(self, names: Names) -> bool:
        """Whether it goes up by one down both files, so that matching by it is matching by position."""
        return _is_running(self.table, names[0]) and _is_running(self.truth, names[1])

    def counts_rows(self, names: Names) -> bool:
        return self.is_running(names) or self.is_counter(names)

    def is_weak(self, key: Key) -> bool:
        """Whether it would match whatever the rows were about."""
        return all(map(self.counts_rows, key.columns))

    def is_packed(self, key: Key) -> bool:
        """Whether its numbers lie so close together that two files would share them anyway."""
        return len(key.columns) == 1 and _is_packed(self.truth.column(key.columns[0][1]))

    def agreements(self, key: Key, also: Sequence[Names] = ()) -> list[Agreement]:
        """How the other columns compare when this key pairs the rows."""
        others = [names for names in dict.fromkeys([*also, *self.alike[:_MOST_COMPARED]]) if names not in key.columns]
        if (asked := (*key.columns, ("", ""), *others)) not in self._agreements:
            others = [names for names in others if not self.counts_rows(names)]
            self._agreements[asked] = agreements(self.table, self.truth, key.rows, others) if others else []
        return self._agreements[asked]

    def repeated_predictions(self, key: Key) -> Ints:
        """The rows whose key comes again under the same model."""
        codes = key.ours if self._models is None else combined(key.ours, self._models)
        return np.flatnonzero((codes >= 0) & (np.bincount(codes + 1)[codes + 1] > 1))

    @cached_property
    def _models(self) -> Ints | None:
        chosen, table = self.roles.model_column, self.table
        ids = {"id": found[0]} if (found := id_columns(table)) else {}
        recognised = (name for name in table.columns if chosen is None and is_stacked(table, name, ids))
        name = table.find(chosen, "model_column") if chosen else next(recognised, None)
        return None if name is None else table.column(name).labels().cat.codes.to_numpy().astype(np.int64)


def is_id(column: Column) -> bool:
    return column.kind == "id" or plain(column.name) == "id"


def can_be_key(column: Column) -> bool:
    if column.kind != "number":
        return column.kind != "empty"
    numbers = column.rough_numbers()
    return not (numbers[np.isfinite(numbers)] % 1).any()


def _is_varied(column: Column) -> bool:
    filled = column.text.drop_null()
    return len(filled.unique()) > max(2, 0.9 * len(filled))


def _may_be_key(column: Column) -> bool:
    is_judged = is_role_name(column.name) and not is_id_name(column.name)
    return is_id(column) or (can_be_key(column) and _is_varied(column) and not is_judged)


def _density(column: Column) -> float:
    """The share of the whole numbers between its least and greatest that it holds, or 0 if it holds other things."""
    if column.kind == "date":
        return 1.0
    numbers = np.unique(column.rough_numbers()) if _is_numeric(column) else np.zeros(0)
    numbers = numbers[np.abs(numbers) < 2**53]
    return float(len(numbers) / (np.ptp(numbers) + 1)) if len(numbers) else 0.0


def _is_numeric(column: Column) -> bool:
    """By its first cells, as reading a long column of text as numbers is slow."""
    return all(cell is None or cell.removesuffix(".0").lstrip("-").isdecimal() for cell in column.text[:20].to_pylist())


def _is_packed(column: Column) -> bool:
    return _density(column) > 0.5 and not matches(column.text[:100], r"0\d+").any()


def _is_running(table: Table, name: str) -> bool:
    start = table.part(np.arange(min(2, table.row_count)), [name]).column(name).text.to_pylist()
    numbers = [int(cell) for cell in start if cell and cell.isdecimal() and len(cell) < 16]
    return np.diff(numbers).tolist() == [1] and bool((np.diff(table.column(name).rough_numbers()) == 1).all())
