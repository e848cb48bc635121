"""Text and number formats that Office files take as they are meant."""

import io
import re
from typing import Any

import xlsxwriter

from ..text.numbers import MINUS, NumberFormat, unit_marks

# Control characters, the marks that reverse the text after them, and what XML cannot hold.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
LARGE_UNITS = {2: "m", 3: "bn", 4: "tn"}


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def cell_text(text: str) -> str:
    """Make text safe for `write_string`, which copies anything between <r> and </r> into the file as markup."""
    lines = "\n".join(map(printable, text.split("\n")))
    return lines + " " * lines.endswith("</r>")


def new_workbook(target: io.BytesIO) -> Any:
    # Kept in memory, because otherwise each sheet passes through a temporary file.
    return xlsxwriter.Workbook(target, {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False})


def number_format(spell: NumberFormat, places: int = 0, thousands: int = 0) -> str:
    """Write a format code with the sign, currency or per cent mark that `spell` gives its figures.

    With `thousands`, that many groups of three digits give way to a short name, as in 5m.
    """
    digits = "#,##0" + ("." + "0" * places if places else "")
    if spell.is_share:
        return f"{digits}%"
    digits += "," * thousands + (f'"{LARGE_UNITS[thousands]}"' if thousands else "")
    marks = (printable(mark).replace('"', "") for mark in unit_marks(spell.unit))
    before, after = (f'"{mark}"' if mark else "" for mark in marks)
    zero = f";{before}0{after}" if thousands else ""
    return f'{before}{digits}{after};"{MINUS}"{before}{digits}{after}{zero}'
