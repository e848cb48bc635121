"""Matches an id as somebody types it to the ids as a file spells them."""

import re
import unicodedata
from collections.abc import Sequence

_BETWEEN = "[^0-9a-z]*"


def _tidied(text: str) -> str:
    """Without what a spreadsheet or a keyboard adds: case, padding, quotes, thousands, decimals and leading zeros."""
    text = unicodedata.normalize("NFKC", text).strip().strip("\"'“”‘’").removeprefix("#").strip().lower()
    if re.fullmatch(r"\d{1,3}([, ]\d{3})+(\.0+)?|\d+\.0+", text):
        text = re.sub(r"[, ]|\.0+$", "", text)
    return re.sub(r"^0+(?=\d+$)", "", text)


def _bare(text: str) -> str:
    """Only its letters and digits, with no zeros before a number."""
    return re.sub(r"(?<!\d)0+(?=\d)", "", re.sub(r"[\W_]", "", _tidied(text)))


def pattern_for(typed: str) -> str | None:
    """Give a regular expression that every lower-case id like this matches. It has no escapes, as engines differ."""
    if not (bare := _bare(typed)):
        return None
    pieces = (
        f"[^1-9a-z]*{run[0]}{''.join(_BETWEEN + each for each in run[1:])}" for run in re.findall(r"\d+|\D+", bare)
    )
    return f"^{'[^0-9]*' * bare.isdigit()}{''.join(pieces)}([.]0+)?{_BETWEEN}$"


def closest(typed: str, ids: Sequence[str]) -> list[bool]:
    """Pick the ids that are most like it: the same, or else but for their spelling, or else but for their letters."""

    def number(text: str) -> str:
        return re.sub(r"^\D+", "", _bare(text)) if _bare(typed).isdigit() else _bare(text)

    for key in (str.strip, _tidied, _bare, number):
        wanted = key(typed)
        if any(same := [key(each) == wanted for each in ids]):
            break
    return same


def is_spelled_alike(typed: str, found: str) -> bool:
    return _tidied(typed) == _tidied(found)
