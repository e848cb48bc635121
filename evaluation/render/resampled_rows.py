"""Resampled and untouched rows, with the file's own columns and spellings."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Floats
from ..features.dataset.naming import Noun, quote
from ..features.resampling.lab import Lab
from ..findings import Finding
from ..stats.resampling.methods import Resampled
from ..tables import Column, Table
from ..tables.cells import blanked, matches, to_floats
from ..tables.digits import fit_floats
from ..text.numbers import listing
from .spreadsheet import could_call, to_csv

ENDINGS = {".csv": "CSV", ".parquet": "Parquet"}
# What a number holds exactly: no leading zero or plus sign, as a code has, and no more digits than it can keep.
_WHOLE = r"0|-?[1-9][0-9]{0,17}"
_DECIMAL = r"-?((0|[1-9][0-9]{0,14})(\.[0-9]+)?|[1-9](\.[0-9]+)?[eE][+-]?[0-9]{1,2})"


def untouched_rows(lab: Lab) -> pd.DataFrame:
    return lab.dataset.table.cells(lab.untouched)


def resampled_rows(lab: Lab, result: Resampled) -> pd.DataFrame:
    """Give the resampled rows, added ones last. A made-up row is nobody, so it has no id, score or predicted label."""
    dataset, table = lab.dataset, lab.dataset.table
    cells = table.cells(lab.training.positions[result.sources])
    if result.recipe.method != "smote" or not len(result.parents):
        return cells
    made_up = np.arange(len(cells)) >= len(result.kept)
    copied = {dataset.require_outcome().actual, *(name for role, name in dataset.group_columns.items() if role != "id")}
    for name in dataset.reserved - copied:
        cells[name] = cells[name].mask(made_up)
    for place, feature in enumerate(lab.features):
        new, old = result.added_values[:, place], lab.training.values[result.parents, place]
        if len(blended := np.flatnonzero((new != old) & ~np.isnan(new))):
            kind, values = cells[feature.name].dtype, new[blended]
            column = cells[feature.name].to_numpy(object)
            is_text = isinstance(kind, pd.StringDtype)
            column[len(result.kept) + blended] = _spelled(values, table.column(feature.name)) if is_text else values
            cells[feature.name] = pd.Series(column).astype(kind)
    return cells


def as_file(rows: pd.DataFrame, table: Table, ending: str) -> bytes:
    """Write the rows. They are a model's input, so CSV guards as few cells as is safe, and Parquet none."""
    if ending == ".csv":
        return to_csv(rows, could_call)
    from pyarrow import parquet  # only here, as it is slow to import

    file = pa.BufferOutputStream()
    parquet.write_table(pa.table({name: _typed(rows[name], table, name) for name in table.columns}), file)
    return bytes(file.getvalue())


def _typed(cells: pd.Series, table: Table, name: str) -> pa.Array:
    """The type is settled from the whole table, so that the training and test rows agree on it."""
    source = pa.array(table.cells(columns=[name])[name])
    if (number := _number_type(source, table, name)) is not None:
        return pa.array(cells.mask(cells == "")).cast(number)
    return pa.array(cells).cast(source.type)


def _number_type(source: pa.Array, table: Table, name: str) -> pa.DataType | None:
    """Only a text file cannot say what is a number. Its column is one if the same cells could be written from that."""
    column = table.column(name)
    if table.layout.settled.separator is None or column.kind != "number" or column.question:
        return None
    filled = blanked(source, pc.equal(source, ""))
    spellings = filled.drop_null().unique()
    if matches(spellings, _WHOLE).all():
        return pa.int64()
    if not matches(spellings, _DECIMAL).all() or not fit_floats(spellings):
        return None
    # "1.50" among "2.25" is a price, but "1.10" among "1.9" is a version. "1.234" may mean a thousand and more.
    places = pc.utf8_length(pc.replace_substring_regex(spellings, r"^[^.]*|[eE].*", "")).unique()
    is_padded_alike = len(places) == 1 or not matches(spellings, r".*\.\d+0").any()
    return pa.float64() if is_padded_alike and np.array_equal(to_floats(filled), column.numbers(), True) else None


def guard_findings(tables: Sequence[pd.DataFrame]) -> list[Finding]:
    """Says which cells a CSV file of these rows changes, if any."""
    names = pd.Series(tables[0].columns, dtype="str")
    guarded = dict(zip(names, could_call(names) * len(tables), strict=True))
    for rows in tables:
        for name in names:
            if isinstance(rows[name].dtype, pd.StringDtype):
                guarded[name] += int(could_call(rows[name]).sum())
    if not (cells := sum(guarded.values())):
        return []
    message = (
        f"In {listing(quote(name) for name, count in guarded.items() if count)}, {Noun('cell', 'cells').n(cells)} "
        "could call a function if opened in a spreadsheet, so CSV puts an apostrophe in front. "
        "Choose Parquet to get every cell unchanged."
    )
    return [Finding("cells_guarded", "warning", message)]


def _spelled(values: Floats, column: Column) -> list[str]:
    """With the decimal mark, currency and percent sign that the column uses."""
    scale = 100 if column.has_percent_signs else 1
    known = np.where(np.isfinite(column.numbers()), column.numbers(), np.nan) * scale
    has_fraction = np.abs(known - np.rint(known)) > 1e-9
    example = str(column.text[int((has_fraction if has_fraction.any() else ~np.isnan(known)).argmax())])
    mark = "," if has_fraction.any() and re.findall(r"[.,](?=\d)", example)[-1:] == [","] else "."
    first, *_, last = re.split(r"\d", example)
    before, after = (re.sub(r"[-+−–()]|[.,]$", "", part) for part in (first, last))
    after = after or ("%" if scale > 1 and "%" not in before else "")
    digits = (np.format_float_positional(value * scale, 15, fractional=False, trim="-") for value in values.tolist())
    return [f"{before}{each.replace('.', mark)}{after}" for each in digits]
