"""Tables whose cells already have types: DataFrames, Parquet and JSON."""

import json
import re
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ...errors import InputError
from ..cells import Cells, blanked, is_text
from ..digits import from_decimals
from ..limits import (
    MAX_JSON_BYTES,
    MAX_JSON_RECORDS,
    MAX_UNPACKED_BYTES,
    check_count,
    check_rows_so_far,
    check_shape,
    check_size,
)
from ..phrases import listed
from .raw_table import RawTable


def read_frame(frame: pd.DataFrame) -> RawTable:
    check_shape(*frame.shape)
    named = [(name, frame.index.get_level_values(level)) for level, name in enumerate(frame.index.names)]
    parts: list[tuple[Any, Any]] = [(n, values) for n, values in named if n is not None and n not in frame.columns]
    parts += [(name, frame.iloc[:, position]) for position, name in enumerate(frame.columns)]
    headings = [" ".join(map(str, name)) if isinstance(name, tuple) else str(name) for name, _ in parts]
    try:
        # Copied, since Arrow would share the memory and see the caller's later edits.
        return _grid(headings, [from_values(values.copy()) for _, values in parts], len(frame))
    except OverflowError as error:
        raise InputError("A column holds an impossible date or time.", "Correct it, or leave it out.") from error


def read_parquet(data: bytes) -> RawTable:
    from pyarrow import parquet  # only here, as it is slow to import

    try:
        # Nanoseconds, the usual unit for Spark's and Hive's times, end in 2262.
        file = parquet.ParquetFile(
            pa.BufferReader(data), page_checksum_verification=True, coerce_int96_timestamp_unit="us"
        )
        check_shape(file.metadata.num_rows, len(file.schema_arrow))
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        check_size(sum(group.total_byte_size for group in groups), MAX_UNPACKED_BYTES, "Unpacked, the file")
        table = file.read()
        table.validate(full=True)
        return _grid(table.column_names, [_plain(column) for column in table.columns], table.num_rows)
    except (pa.ArrowException, OSError, UnicodeError, OverflowError) as error:
        cause = "The Parquet file is damaged, cut off or encrypted."
        raise InputError(cause, "Export it again, without encryption.") from error


def read_json(data: bytes) -> RawTable:
    check_size(len(data), MAX_JSON_BYTES, "The JSON file")
    check_rows_so_far(records := data.count(b"\n{") + 1)
    check_count(max(records, data.count(b"},{") + 1), MAX_JSON_RECORDS, "records")
    text = re.sub(r"(?m)^[ \t]*(```|//|#).*", "", data.decode())  # comments, and the fence round pasted code
    try:
        documents, lines = _documents(text)
        grid = _from_records(documents) if len(documents) > 1 else _from_document(documents[0])
    except RecursionError as error:
        raise _not_a_table() from error
    grid.row_noun = "record"
    if len(documents) > 1:
        grid.lines, grid.row_noun = np.array(lines, dtype=np.int64), "line"
    return grid.in_format("JSON Lines" if len(documents) > 1 else "JSON")


def from_values(values: Any) -> Cells:
    """A column from Python or pandas values. Mixed types become text, as they would in a CSV file."""
    try:
        cells = pa.array(values, from_pandas=True)
        if not (isinstance(values, list) and pa.types.is_temporal(cells.type)):
            return _plain(cells)
    except (pa.ArrowException, OverflowError, TypeError, UnicodeError):
        pass
    return _spelled_out(values)


def _plain(cells: Cells) -> Cells:
    """As one of the few types that a column handles: text, 64-bit numbers, true or false, and moments."""
    kind = cells.type
    if pa.types.is_dictionary(kind):
        return _plain(cells.cast(kind.value_type))
    if pa.types.is_struct(kind) and kind.get_field_index("values") >= 0:  # a Spark vector
        return _plain(pc.struct_field(cells, "values"))
    if pa.types.is_float64(kind):
        return blanked(cells, pc.is_nan(cells))
    if pa.types.is_decimal(kind):
        return from_decimals(cells.cast(pa.string()))
    if pa.types.is_floating(kind):
        # Through text, so that a 32-bit 0.7 stays 0.7 and is not just under a cut-off of 0.7.
        return _plain(cells.cast(pa.string()).cast(pa.float64()))
    if pa.types.is_null(kind) or pa.types.is_string_view(kind):
        return cells.cast(pa.string())
    if is_text(cells) or pa.types.is_integer(kind) or pa.types.is_boolean(kind):
        return cells
    if pa.types.is_date(kind) or pa.types.is_timestamp(kind):
        return cells if _within_calendar(cells) else _spelled_out(np.asarray(cells))
    return _as_text(cells)


def _as_text(cells: Cells) -> Cells:
    kind = cells.type
    if pa.types.is_duration(kind):
        return _spelled_out(cells.to_pandas())
    if isinstance(kind, pa.BaseExtensionType) and kind.extension_name.startswith("pandas."):
        return _spelled_out(kind.to_pandas_dtype().__from_arrow__(cells))  # periods and intervals
    if kind in (pa.binary(), pa.large_binary()) or pa.types.is_fixed_size_binary(kind):
        return _from_bytes(cells.cast(pa.large_binary()))
    return pa.array([None if value is None else _spelled(value) for value in cells.to_pylist()], pa.string())


def _from_bytes(cells: Cells) -> Cells:
    """Text if it is text, and else, as with a hashed or packed id, in hexadecimal."""
    try:
        return cells.cast(pa.large_string())
    except pa.ArrowInvalid:
        return pa.array([None if cell is None else cell.hex() for cell in cells.to_pylist()], pa.string())


def _within_calendar(moments: Cells) -> bool:
    """Python can show only the years 1 to 9999."""
    try:
        pc.min_max(moments).as_py()
    except (OverflowError, ValueError):
        return False
    return True


def _spelled_out(values: Any) -> Cells:
    return pa.array([None if pd.isna(value) is True else _spelled(value) for value in values], pa.string())


def _spelled(value: object) -> str:
    """Half of a surrogate pair, as when an emoji is cut in two, is no more text than a stray byte is."""
    return (value if isinstance(value, bytes) else str(value).encode(errors="replace")).decode(errors="replace")


def _grid(headings: list[str], columns: list[Cells], row_count: int) -> RawTable:
    return RawTable(list(map(_spelled, headings)), columns, np.arange(1, row_count + 1))


def _documents(text: str) -> tuple[list[Any], list[int]]:
    """One JSON value, or several in a row, with the line on which each starts."""
    decoder, space = json.JSONDecoder(), json.decoder.WHITESPACE  # type: ignore[attr-defined]
    documents, lines = [], []
    line, previous, start = 1, 0, space.match(text).end()
    while start < len(text):
        line += text.count("\n", previous, start)
        try:
            document, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            cause = f"The JSON is damaged or cut off at line {error.lineno}, column {error.colno}."
            raise InputError(cause, "Correct it there, or export it again.") from error
        except ValueError as error:
            cause = "The JSON holds a number with thousands of digits."
            raise InputError(cause, "Correct it, or export the table again.") from error
        documents.append(document)
        lines.append(line)
        previous, start = start, space.match(text, end).end()
    return documents, lines


def _from_document(document: Any) -> RawTable:
    """The shapes that pandas and web services write: records, columns, or either inside a wrapper."""
    if isinstance(document, list):
        return _from_records(document)
    if isinstance(document.get("columns"), list) and isinstance(document.get("data"), list):
        return _from_records(document["data"], [str(name) for name in document["columns"]])
    values = list(document.values())
    tables = [key for key, value in document.items() if value and isinstance(value, list) and type(value[0]) is dict]
    if len(tables) > 1:
        raise InputError(f"The JSON holds several tables: {listed(tables)}.", "Save the one you want by itself.")
    if tables:
        return _from_records(document[tables[0]])
    columns = {key: value for key, value in document.items() if isinstance(value, list)}
    if columns:
        if len({len(column) for column in columns.values()}) > 1:
            raise InputError(f"The JSON lists {listed(list(columns))} differ in length.", "Export the table again.")
        return _grid(list(columns), [from_values(c) for c in columns.values()], len(next(iter(columns.values()))))
    if values and all(isinstance(value, dict) for value in values):
        by_row = len(values) > len(values[0]) and not all(key.isdigit() for key in values[0])
        rows = dict.fromkeys(row for column in values for row in column)
        records = document if by_row else {r: {name: column.get(r) for name, column in document.items()} for r in rows}
        return _from_records([{"": row} | record for row, record in records.items()])
    return _from_records([document])


def _from_records(records: list[Any], headings: list[str] | None = None) -> RawTable:
    if records and all(isinstance(record, list) for record in records):
        if headings is None and all(isinstance(cell, str) for cell in records[0]):
            headings, records = records[0], records[1:]
        headings = headings or [""] * len(records[0] if records else ())
        if any(len(record) != len(headings) for record in records):
            raise _not_a_table()
        columns = [[record[column] for record in records] for column in range(len(headings))]
        return _grid(headings, [from_values(column) for column in columns], len(records))
    if not all(isinstance(record, dict) for record in records):
        raise _not_a_table()
    flat = [_flattened(record) for record in records]
    names = list(dict.fromkeys(name for record in flat for name in record))
    check_shape(len(flat), len(names))
    return _grid(names, [from_values([record.get(name) for record in flat]) for name in names], len(flat))


def _flattened(record: dict[str, Any]) -> dict[str, Any]:
    if dict not in map(type, record.values()):
        return record
    flat = {}
    for key, value in record.items():
        if not isinstance(value, dict):
            flat[key] = value
        elif "values" in value:  # a Spark vector
            flat[key] = value["values"]
        else:
            flat |= {f"{key}.{inner}": cell for inner, cell in _flattened(value).items()}
    return flat


def _not_a_table() -> InputError:
    return InputError(
        "The JSON does not hold a table.", 'Save a list of records, such as [{"actual": 1, "score": 0.9}].'
    )
