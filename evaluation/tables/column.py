"""One column of a table, typed when first asked for."""

from collections.abc import Callable
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Bools, Floats, Ints
from ..errors import InputError
from .cells import (
    SAMPLE_ROWS,
    SPREADSHEET_ERRORS,
    Cells,
    among,
    are_serial_numbers,
    as_text,
    blanked,
    encoded,
    filled_count,
    holds,
    is_numeric,
    is_text,
    matches,
    sampled,
    to_bools,
    to_floats,
    trimmed,
    without_placeholders,
)
from .dates import DATE, parse_dates, spelled_out, without_times
from .labels import merged_labels
from .layout import DATE_ORDERS, DECIMAL_MARKS
from .lazy import in_full
from .names import is_id_name
from .numbers import Numbers, NumberStyle, parse_numbers, parse_pairs, parse_vectors
from .phrases import quoted

Kind = Literal["number", "category", "date", "id", "empty"]

_LONGEST_LABEL = 100  # bytes, on average
_FEW_VALUES = 31  # a code with leading zeros and no more values than a month has days is a category


class Column:
    """A column, read as labels, numbers or dates on demand.

    `kind` and `labels` never raise. `values` and `numbers` ask their question if a cell has two readings.
    """

    def __init__(
        self,
        name: str,
        cells: Cells,
        style: NumberStyle,
        date_order: str | None,
        about: Callable[[InputError], InputError] | None = None,
    ) -> None:
        self.name = name
        self._source = cells
        self._style = style
        self._date_order = date_order
        self._about = about or (lambda error: error)

    @cached_property
    def kind(self) -> Kind:
        if not len(self._seen):
            return "category" if filled_count(self.text) and not self._only_spells_blank() else "empty"
        if pa.types.is_timestamp(self._source.type) or pa.types.is_date(self._source.type):
            return "date"
        distinct = len(self._seen.unique())
        varied = (
            distinct > _FEW_VALUES or distinct == len(self._seen) or (distinct > 2 and distinct * 2 >= len(self._seen))
        )
        if matches(self._seen, r"0\d+").any() and _nearly_all(matches(self._seen, r"\d+")):
            return "id" if varied else "category"
        if varied and is_id_name(self.name) and not matches(self._seen, r"-?\d*[.,]\d*[1-9]\d*").any():
            return "id"
        if is_numeric(self._source) or _nearly_all(~parse_numbers(self._seen, self._style).unreadable):
            return "number"
        return "date" if _nearly_all(matches(self._seen, DATE)) else "category"

    @cached_property
    def values(self) -> pd.Series:
        if self.kind == "category":
            return self.labels()
        if self.kind == "id":
            return pd.Series(self.text.to_pandas(), dtype="str", name=self.name)
        if self.kind == "date":
            return self._dates().rename(self.name)
        return pd.Series(self.numbers(), name=self.name)

    @cached_property
    def question(self) -> InputError | None:
        """What `values` would ask, if its numbers or dates have two readings."""
        try:
            if self.kind in ("number", "date"):
                _ = self.values
        except InputError as question:
            return question
        return None

    @property
    def days(self) -> tuple[np.ndarray, Ints]:
        """Some days, with NaT for cells that hold none, and each cell's place among them. Whatever the kind."""
        self._ask_the_order(self._days[2])
        return self.rough_days

    @property
    def rough_days(self) -> tuple[np.ndarray, Ints]:
        """The days, taking doubtful ones for day-first. For recognising roles, never for measuring."""
        return self._days[:2]

    @cached_property
    def _days(self) -> tuple[np.ndarray, Ints, str | None]:
        cells = self._cells
        if is_typed := pa.types.is_timestamp(cells.type) or pa.types.is_date(cells.type):
            cells = pc.cast(cells, pa.date32(), safe=False)
        distinct, codes = encoded(without_times(cells) if is_text(cells) else cells)
        if is_typed:
            days, ambiguous = distinct.to_numpy(zero_copy_only=False), None
        else:
            days, ambiguous = parse_dates(spelled_out(trimmed(distinct)), self._date_order)
        codes[codes < 0] = len(distinct)
        return np.append(np.asarray(days).astype("datetime64[D]"), np.datetime64("NaT", "D")), codes, ambiguous

    def labels(self) -> pd.Series:
        """The cells as a categorical of text, whatever the kind."""
        return self._labels

    @cached_property
    def categories(self) -> pd.Index:
        """The different labels."""
        return self._labels.cat.categories

    @cached_property
    def codes(self) -> Ints:
        """Each row's place among `categories`, or -1 for a blank."""
        return np.asarray(self._labels.cat.codes, np.int64)

    @cached_property
    def has_fractions(self) -> bool:
        return bool((self._numbers.values[np.isfinite(self._numbers.values)] % 1).any())

    def numbers(self) -> Floats:
        """Every cell as a number, whatever the kind, with NaN for those that are blank or `unreadable`."""
        if (cell := self._numbers.ambiguous) is not None:
            cause = (
                f"The column {quoted(self.name)} holds {quoted(cell)}, in which the mark could separate thousands "
                "or decimals, and nothing in the file settles it."
            )
            raise self._about(InputError(cause, "Which is the decimal mark?", setting="decimal", choices=DECIMAL_MARKS))
        return self._numbers.values

    def rough_numbers(self) -> Floats:
        """The numbers, taking a doubtful mark for a decimal point. For recognising roles, never for measuring."""
        return self._numbers.values

    def without(self, words: frozenset[str]) -> "Column":
        """The same column, with cells that hold one of these lower-case words made blank."""
        return Column(
            self.name, blanked(self.text, among(self.text, words)), self._style, self._date_order, self._about
        )

    @property
    def unreadable(self) -> Bools:
        """True for cells that are neither blank nor a number."""
        return self._numbers.unreadable

    @cached_property
    def errors(self) -> Bools:
        """True for cells that hold a spreadsheet's error, such as #DIV/0!, which otherwise count as blank."""
        found, read = np.zeros(len(self._cells), np.bool_), vars(self)
        has_no_blank = ("_numbers" in read and not np.isnan(self._numbers.values).any()) or (
            "_labels" in read and self.kind != "id" and not self._labels.hasnans
        )
        if not has_no_blank and is_text(self._cells) and (marked := to_bools(pc.starts_with(self._cells, "#"))).any():
            found[marked] = to_bools(among(self.text.filter(marked), SPREADSHEET_ERRORS))
        return found

    @property
    def is_prose(self) -> bool:
        return self.kind == "category" and (pc.mean(pc.binary_length(self._seen)).as_py() or 0) > _LONGEST_LABEL

    @property
    def has_percent_signs(self) -> bool:
        return is_text(self._cells) and holds(self._cells, "%")

    @cached_property
    def is_serial(self) -> bool:
        """Whether every row has a different whole number."""
        return are_serial_numbers(self._cells)

    @cached_property
    def pairs(self) -> tuple[Floats, Floats] | None:
        """Both halves, if each cell holds two numbers, as in Spark's probability vector."""
        return parse_pairs(self.text) if is_text(self._cells) else None

    @cached_property
    def vectors(self) -> Floats | None:
        """A row of numbers for each cell, if the cells hold vectors of any one length."""
        return parse_vectors(self.text) if is_text(self._cells) else None

    @cached_property
    def text(self) -> Cells:
        return trimmed(self._cells)

    @cached_property
    def _cells(self) -> Cells:
        return in_full(self._source)

    @cached_property
    def _seen(self) -> Cells:
        """A sample of the cells that hold something, as text."""
        seen = without_placeholders(trimmed(sampled(self._source))).drop_null()
        if len(seen) < 100 and len(self._source) > SAMPLE_ROWS:
            return sampled(without_placeholders(self.text).drop_null())
        return seen

    def _only_spells_blank(self) -> bool:
        return not matches(self.text, "(?i:none|na|nil|missing)").any()

    @cached_property
    def _labels(self) -> pd.Series:
        labels = merged_labels(self._cells, exact=self.kind == "id", numeric=self.kind in ("number", "date", "empty"))
        return labels.rename(self.name)

    @cached_property
    def _numbers(self) -> Numbers:
        if is_numeric(self._cells):
            return Numbers(to_floats(self._cells), np.zeros(len(self._cells), np.bool_))
        return parse_numbers(as_text(self._cells), self._style)

    def _dates(self) -> pd.Series:
        if not is_text(self._cells):
            return pd.Series(pc.cast(self._cells, pa.timestamp("us"), safe=False).to_pandas())
        dates, ambiguous = parse_dates(self.text, self._date_order)
        self._ask_the_order(ambiguous)
        return dates

    def _ask_the_order(self, ambiguous: str | None) -> None:
        if ambiguous is not None:
            cause = (
                f"The column {quoted(self.name)} holds {quoted(ambiguous)}, which could have the day or the "
                "month first, and nothing in the file settles it."
            )
            raise self._about(InputError(cause, "Which comes first?", setting="date_order", choices=DATE_ORDERS))


def _nearly_all(fits: Bools) -> bool:
    """One note among the numbers does not make a column of labels."""
    misfits = len(fits) - int(fits.sum())
    return misfits <= max(1, len(fits) // 20) and misfits * 3 < len(fits)
