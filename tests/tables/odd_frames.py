"""Columns of every type that a DataFrame can hold."""

import datetime as dt
import uuid
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pyarrow as pa

_DTYPES = (
    *("object", "str", "string[python]", "category", "Float64", "float32", "float16", "longdouble", "complex128"),
    *("Int8", "UInt64", "uint8", "boolean", "double[pyarrow]", "Sparse[float]", "Sparse[int]", "S9", ">f8"),
    *("timedelta64[s]", "datetime64[s]", "datetime64[ns, Asia/Tokyo]", "period[M]"),
)
_ARROW_TYPES = (
    *(pa.string_view(), pa.large_string(), pa.binary(), pa.decimal128(30, 9), pa.date32(), pa.date64(), pa.float16()),
    *(pa.time64("us"), pa.duration("s"), pa.timestamp("s"), pa.timestamp("ms", "+02:00"), pa.uint64()),
)
_OBJECTS = (
    *(None, pd.NA, pd.NaT, np.inf, 10**30, 2**63, -(2**63), True, 1j, b"\xff", "\udcff", "a\0", "", Fraction(1, 3)),
    *(Decimal("NaN"), Decimal("Infinity"), Decimal("1e99"), [], [1, "a"], [0.2, 0.8], (1, 2), {1}, {}, {"values": 1}),
    *({1: 2}, np.array([0.2, 0.8]), np.eye(2), np.array(1), uuid.UUID(int=1), pd.Interval(0, 1), pd.Period("2024-01")),
    *(dt.date.max, dt.datetime.min, dt.time(1), dt.timedelta.max, pd.Timestamp(0, tz="UTC"), np.datetime64("20000")),
)
_NAMES = (0, 1.5, None, np.nan, ("a", 1), b"x", "\udcff", "", "score", pd.Timestamp(0), True)


def _retyped(column, rng):
    match rng.randrange(6):
        case 0 | 1:
            return column.astype(rng.choice(_DTYPES))
        case 2:
            cells = pa.array(column) if rng.random() < 0.5 else pa.array(column.index * 10 ** rng.randrange(17))
            return pd.arrays.ArrowExtensionArray(cells.cast(rng.choice(_ARROW_TYPES), safe=False))
        case 3:
            return pd.cut(column, 3)
    odd, share = rng.sample(_OBJECTS, rng.choice([1, 1, 2])), rng.choice([0.05, 1])
    return pd.Series([rng.choice(odd) if rng.random() < share else cell for cell in column], dtype=object)


def odd_frame(frame, rng):
    frame = frame.copy()
    for name in rng.sample(list(frame), 2):
        try:
            with np.errstate(all="ignore"):
                frame[name] = _retyped(frame[name], rng)
        except (TypeError, ValueError, NotImplementedError, OverflowError):
            continue  # not every type can hold every column
    match rng.randrange(10):
        case 0:
            frame.columns = pd.Index([*frame.columns[:-1], rng.choice(_NAMES)], dtype=object, tupleize_cols=False)
        case 1:
            frame.columns = pd.MultiIndex.from_product([frame.columns, [""]])
        case 2:
            frame.index = pd.MultiIndex.from_arrays([frame.index // 2, frame.index % 2], names=rng.choices(_NAMES, k=2))
    return frame
