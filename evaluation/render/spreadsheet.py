"""CSV that is safe to open in a spreadsheet."""

import re
from collections.abc import Callable

import pandas as pd

# Spreadsheets run a cell that starts with one of these, unless it is just a signed number.
_FORMULA = r"[\s]*[=+\-@]|[\t\r]"
_SIGNED_NUMBER = r"\s*[+-]?\s?[$€£]?[\d., ]*\d?([eE][+-]?\d+)?\s?[%€]?"
# A name before a bracket is a function. The others lead to a program or a file: cmd|x!A0, [a.xlsx]b!A1, 'a.ods'#b.A1.
_CALL = re.compile(r"(?<![\w.])[\d.]*[^\W\d][\w.]*\s*\(|!\s*[\w$']|'#")

Risky = Callable[["pd.Series[str]"], "pd.Series[bool]"]


def is_formula(cells: "pd.Series[str]") -> "pd.Series[bool]":
    """Find the cells that a spreadsheet would work out, or show as an error, in place of showing their text."""
    return cells.str.match(_FORMULA, na=False) & ~cells.str.fullmatch(_SIGNED_NUMBER, na=False)


def could_call(cells: "pd.Series[str]") -> "pd.Series[bool]":
    """Find the formulas that could do harm, which "-10 to 0", "+44 (UK)" and "@home" cannot."""
    starts = cells.str.match(r"\s*[=+\-@]", na=False)
    return cells.isin([cell for cell in cells[starts].unique() if _CALL.search(cell)])


def to_csv(frame: pd.DataFrame, risky: Risky = is_formula) -> bytes:
    """Write a CSV file. Each risky cell gets a leading apostrophe, which makes it text."""

    def guarded(cells: "pd.Series[str]") -> "pd.Series[str]":
        return cells.mask(risky(cells), "'" + cells)

    safe = pd.DataFrame(
        {
            place: column if pd.api.types.is_numeric_dtype(column) else guarded(column.astype("str"))
            for place, (_, column) in enumerate(frame.reset_index(drop=True).items())
        }
    )
    header = guarded(pd.Series(frame.columns, dtype="str")).tolist()
    text = safe.to_csv(index=False, header=header, lineterminator="\n")
    if "\r" in text:  # only the line ending's own characters get a cell quoted
        text = safe.to_csv(index=False, header=header, lineterminator="\r\n")
    # The byte-order mark is how Excel knows that the file is UTF-8.
    return text.encode("utf-8-sig")
