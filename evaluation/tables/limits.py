"""How much the reader takes. Input past a limit is refused before it is parsed, wherever its size can be known."""

import os

from ..errors import InputError

MEMORY_VARIABLE = "PLAINSCORE_MEMORY_GIB"
_ROOM = float(os.environ.get(MEMORY_VARIABLE) or 8) / 8  # the limits are set for 8 GiB

MAX_BYTES = 2 * 1024**3
MAX_UNPACKED_BYTES = int(2 * 1024**3 * _ROOM)
MAX_ROWS = int(25_000_000 * _ROOM)
MAX_SCORES = int(50_000_000 * _ROOM)  # rows × models, or × classes
MAX_LOSSES = int(10_000_000 * _ROOM)  # rows × models, for a task other than yes/no
MAX_COLUMNS = 5_000
# In a longer table, nothing is done to a column unless it has a role or is asked for.
MOST_ROWS_READ_WHOLE = 250_000
# Workbooks and JSON pass through Python objects, which take many times the room of the file.
MAX_SHEET_CELLS = 50_000_000
MAX_JSON_BYTES = int(512 * 1024**2 * _ROOM)
MAX_JSON_RECORDS = int(10_000_000 * _ROOM)

_SHRINK = "Keep only the id, outcome and score columns, or take a random sample of the rows, and load that."


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise InputError(f"{what} is larger than the limit of {limit / 1024**3:g} GB.", _SHRINK)


def check_count(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise InputError(f"The table has {count:,} {things}, and the limit is {limit:,}.", _SHRINK)


def check_rows_so_far(rows: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"The table has more rows than the limit of {MAX_ROWS:,}.", _SHRINK)


def check_predictions(rows: int, columns: int, limit: int) -> None:
    if (count := rows * columns) > limit:
        cause = f"The table holds {count:,} predictions, and the limit for their kind is {limit:,}."
        fix = f"Keep fewer models or a random sample of the rows. With more than 8 GiB, set {MEMORY_VARIABLE}."
        raise InputError(cause, fix)


def check_shape(rows: int, columns: int) -> None:
    check_count(rows, MAX_ROWS, "rows")
    check_count(columns, MAX_COLUMNS, "columns")
