"""How much the reader takes. Input past a limit is refused before it is parsed, wherever its size can be known."""

from ..errors import InputError

MAX_BYTES = 2 * 1024**3
MAX_UNPACKED_BYTES = 4 * 1024**3
MAX_ROWS = 50_000_000
MAX_COLUMNS = 5_000
# In a longer table, nothing is done to a column unless it has a role or is asked for.
MOST_ROWS_READ_WHOLE = 250_000
# Workbooks and JSON pass through Python objects, which take many times the room of the file.
MAX_SHEET_CELLS = 50_000_000
MAX_JSON_BYTES = 1024**3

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


def check_shape(rows: int, columns: int) -> None:
    check_count(rows, MAX_ROWS, "rows")
    check_count(columns, MAX_COLUMNS, "columns")
