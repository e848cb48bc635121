"""Which columns' groups to check unasked. In a long table, a sample says which are worth reading whole."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..errors import InputError
from ..memo import Memo
from ..stats.groups import Column, screen
from ..tables import Table, limits
from .array_rows import source_of
from .grouping import MOST_GROUPS, feature_columns
from .predictions import Predictions

SAMPLE_ROWS = 20_000
_MOST_SUGGESTED = 20


def is_long(table: Table) -> bool:
    return table.row_count > limits.MOST_ROWS_READ_WHOLE


def columns_to_check(predictions: Predictions, named: Sequence[str] | None, memo: Memo) -> tuple[str, ...]:
    if named is None:
        return memo.get("usual segments", predictions.role_columns, lambda: _usual_columns(predictions))
    return tuple(dict.fromkeys(predictions.table.find(name, "segment") for name in named))


def _usual_columns(predictions: Predictions) -> tuple[str, ...]:
    """Choose the columns that form a few groups, unless each would cost a scan in an engine."""
    table = predictions.table
    if not source_of(table, predictions.models[0].judged).IS_FREE_TO_SCAN:
        return ()

    timeline = predictions.models[0].timeline
    dated = (
        timeline.column if timeline and len(timeline.calendar) > 1 else None
    )  # its periods are tested in their order

    def may_form_few(name: str) -> bool:
        """On the sample, so that free text is never read whole."""
        seen = table.sample.column(name)
        has_many = seen.kind == "id" or (seen.kind == "category" and seen.values.nunique() > MOST_GROUPS)
        return not has_many and name not in (dated, predictions.roles.treatment)

    def forms_few(name: str) -> bool:
        column = (table.sample if is_long(table) else table).column(name)
        if column.question:
            return False
        if column.kind == "category":
            return 1 < column.values.nunique() <= MOST_GROUPS
        return column.kind in ("number", "date") and (is_long(table) or column.values.nunique() > 1)

    names = list(filter(may_form_few, feature_columns(predictions)[: _MOST_SUGGESTED * 5]))
    if not is_long(table):
        table.expect(names)
    return tuple(islice(filter(forms_few, names), _MOST_SUGGESTED))


def drawn(values: Floats, is_case: Bools | None = None) -> Ints:
    """Draw about SAMPLE_ROWS places, half of them cases if there are enough.

    The draw goes by the digits of the `values`, so that row order plays no part. Tied values would be drawn all
    together, so rows with such are drawn by their place instead.
    """
    if len(values) <= SAMPLE_ROWS:
        return np.arange(len(values))

    def lowest(lots: Ints) -> Ints:
        if is_case is None:
            return np.flatnonzero(lots < SAMPLE_ROWS * 2**32 // len(lots))
        cases = int(np.count_nonzero(is_case))
        of_cases = max(min(cases, SAMPLE_ROWS // 2), SAMPLE_ROWS - (len(lots) - cases))
        by_case = of_cases * 2**32 // max(cases, 1), (SAMPLE_ROWS - of_cases) * 2**32 // max(len(lots) - cases, 1)
        return np.flatnonzero((lots < by_case[0]) & is_case | (lots < by_case[1]) & ~is_case)

    places = lowest(_scrambled(np.ascontiguousarray(values, np.float64).view(np.uint64)))
    if 2 * len(np.unique(values[places])) > max(len(places), SAMPLE_ROWS):
        return places
    return lowest(_scrambled(np.arange(len(values), dtype=np.uint64)))


def _scrambled(bits: np.ndarray) -> Ints:
    """Turn each 64-bit number into an even draw below 2³²."""
    mixed = bits >> np.uint64(32)
    for _ in range(2):
        mixed ^= bits
        mixed *= np.uint64(0x9E3779B97F4A7C15)
        mixed >>= np.uint64(32)
    return np.asarray(mixed.view(np.int64))


def screened(
    table: Table, names: Sequence[str], positions: Ints, examine: Callable[[Table, Ints, str], Column]
) -> tuple[list[str], dict[str, int]]:
    """Find the columns that look suspect on the rows at `positions`, and count the groups in the others.

    `examine` is given a table of those rows, where each of them is in it, and a column.
    """
    rows, places = np.unique(positions, return_inverse=True)
    sample, columns = table.excerpt(rows, names), {}
    for name in names:
        with suppress(InputError):  # nobody asked for the column, so its doubtful cells must not stop the report
            columns[name] = examine(sample, places, name)
    return screen(columns)
