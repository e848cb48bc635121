"""Signs that rows repeat: ids of customers, and the folds and tuning columns of cross-validation."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
import pyarrow as pa

from ..arrays import Ints
from ..tables import Table
from ..tables.cells import Cells, encoded, sample_positions
from ..tables.names import MODEL_COLUMN_NAMES, plain

_SOMEBODY = re.compile(
    r"(customer|cust|client|user|account|member|patient|subject|participant|person|household|borrower|applicant"
    r"|employee|student|respondent|donor|subscriber|player|policy|loan|machine|device|kunden?|cliente)"
    r"(?P<id> ?(id|uuid|guid|key|no|nr|num|number|nummer|ref))?"
)
_FEWEST_UNLESS_NAMED_ID = 10  # "customer" may say only "new" or "returning"
_ROW_NUMBER = re.compile(r"row( ?(index|id|ids|number|names?))?|index|idx|inst(ance)?|unnamed 0|index level \d+")
_FOLD = re.compile(r"(cv |k )?folds?( id| no| number)?")
_REPEAT = re.compile(r"(cv )?(resample|repeat|rep|repetition|iteration|iter|seed|bootstrap)( id| no| number)?")
_FOLD_LABEL = re.compile(r"((fold|repeat|rep|resample|bootstrap) \d+ ?)+")
FEWEST_IDS_SAMPLED = 20_000
_MOST_SETTINGS = 200
_SETTINGS = MODEL_COLUMN_NAMES | {
    "mtry",
    "min n",
    "n trees",
    "nrounds",
    "max depth",
    "tree depth",
    "learn rate",
    "lambda",
}


def numbers_rows(name: str) -> bool:
    return _ROW_NUMBER.fullmatch(plain(name)) is not None


def _fold_columns(table: Table) -> list[str]:
    """Find the columns that say in which round of cross-validation a row was scored."""

    def holds_folds(name: str) -> bool:  # tidymodels calls them "id" and "id2"
        labels = table.sample.column(name).categories[:20]
        return len(labels) > 0 and all(_FOLD_LABEL.fullmatch(plain(label)) for label in labels)

    named = {name for name in table.columns if _FOLD.fullmatch(plain(name)) or _REPEAT.fullmatch(plain(name))}
    return [name for name in table.columns if name in named or (plain(name) in ("id", "id 2") and holds_folds(name))]


def are_only_folds(columns: Sequence[str]) -> bool:
    return all(_FOLD.fullmatch(plain(name)) for name in columns)


def possible_clusters(table: Table, id_column: str | None) -> list[str]:
    """List the ids whose repeats would be the same customer or case, best first. That of a product is left alone."""

    def names_somebody(name: str) -> bool:
        if (match := _SOMEBODY.fullmatch(plain(name))) is None:
            return False
        column = table.sample.column(name)
        if match["id"]:
            return column.kind == "id" or len(column.categories) > 1
        return column.kind == "id" or (column.kind == "category" and len(column.categories) >= _FEWEST_UNLESS_NAMED_ID)

    found = [*filter(names_somebody, table.columns), *filter(None, [id_column]), *filter(numbers_rows, table.columns)]
    return [name for name in dict.fromkeys(found) if name not in rounds_of(table).folds]


def ids_to_sample(rows: int) -> int:
    """So many all but surely hold a repeat if, on average, a row shares its id with a twentieth of another."""
    return max(FEWEST_IDS_SAMPLED, int(14 * rows**0.5))


def sampled_ids(table: Table, name: str) -> tuple[Ints, Cells]:
    """Draw rows and their ids, since reading a million different ids would take as long as judging their rows."""
    at = sample_positions(table.row_count, ids_to_sample(table.row_count))
    return at, pa.array(table.cells(at, [name])[name])


def combined(table: Table, columns: Sequence[str]) -> Ints:
    """Number each row's combination of cells."""
    codes = np.zeros(table.row_count, np.int64)
    for name in columns:
        distinct, own = encoded(table.column(name).text)
        codes = pd.factorize(codes * (len(distinct) + 1) + own + 1)[0]
    return codes


@dataclass(frozen=True)
class Rounds:
    """The columns of a file in which cross-validation may have scored a case more than once."""

    case: str | None = None
    folds: tuple[str, ...] = ()
    tuning: tuple[str, ...] = ()  # the settings of a search, such as `mtry`, which name models


_ROUNDS: WeakKeyDictionary[Table, Rounds] = WeakKeyDictionary()  # each column is asked about in turn


def rounds_of(table: Table) -> Rounds:
    if table not in _ROUNDS:
        folds = _fold_columns(table)
        case = _case_column(table, folds) if folds else None
        _ROUNDS[table] = Rounds(case, tuple(folds), _tuning_columns(table, case, folds) if case else ())
    return _ROUNDS[table]


def _case_column(table: Table, folds: list[str]) -> str | None:
    """Of the ids that repeat, the one with the most values."""
    ids = [name for name in table.columns if numbers_rows(name) or table.sample.column(name).kind == "id"]
    drawn = {name: sampled_ids(table, name)[1].drop_null() for name in ids if name not in folds}
    sizes = {name: size for name, cells in drawn.items() if (size := len(cells.unique())) < len(cells)}
    return max(sizes, key=sizes.__getitem__, default=None)


def _tuning_columns(table: Table, case: str, folds: list[str]) -> tuple[str, ...]:
    """Under each value of such a column, every case is in every round."""
    # A customer is also in every month, so only a tool's own row numbers let a column of any name be a setting.
    named = [name for name in table.columns if numbers_rows(case) or plain(name) in _SETTINGS]
    few = [name for name in named if 2 <= len(table.sample.column(name).categories) <= _MOST_SETTINGS]
    if not few:
        return ()
    rounds = combined(table, [case, *folds])
    if (count := int(rounds.max()) + 1) * 2 > table.row_count:
        return ()

    def is_setting(name: str) -> bool:
        codes = table.column(name).labels().cat.codes.to_numpy(np.int64)
        return bool((np.bincount(pd.unique((codes * count + rounds)[codes >= 0]) // count) == count).all())

    return tuple(filter(is_setting, few))
