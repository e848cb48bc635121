"""Dates in their usual spellings. Times with an offset are brought to UTC."""

import re
from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .cells import Cells, blanked, encoded, holds, matches, sampled, to_floats

_TIME = r"(?:(?:T|,? +)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?i:[ap]m)? ?(?:Z|UTC|GMT|[-+]\d\d(?::?\d\d)?)?)?"
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-zA-Z]*\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th|\.)?"
_YEAR_FIRST = rf"\d{{4}}[-/.]\d{{1,2}}[-/.]\d{{1,2}}{_TIME}|(?:19|20)\d\d-(?:0[1-9]|1[0-2])"
_YEAR_LAST = rf"(?P<first>\d{{1,2}})[-/.](?P<second>\d{{1,2}})[-/.](?P<year>\d{{4}}|\d\d)(?P<time>{_TIME})"
_MONTH_NAMED = (
    rf"(?:[A-Za-z]{{3,9}},? )?(?:{_DAY}[- /]?{_MONTH}|{_MONTH} {_DAY}),?[- /]?(?:\d{{4}}|\d\d){_TIME}|{_MONTH} \d{{4}}"
)
DATE = f"{_YEAR_FIRST}|{_YEAR_LAST}|{_MONTH_NAMED}"
TIME_OF_DAY = r"(?:T|,? +)[0-9]{1,2}:[0-9]{2}.*$"
_PERIOD_CODE = re.compile(
    r"(?P<year>(19|20)\d\d)([-/. M]?(?P<month>0[1-9]|1[0-2])(?P<day>[0-3]\d)?|[- ]?Q(?P<quarter>[1-4])"
    r"|[- ]?W(?P<week>[0-5]\d))?|Q(?P<first_quarter>[1-4])[- /]?(?P<later_year>(19|20)\d\d)",
    re.IGNORECASE,
)


def date_orders_shown(text: Cells) -> set[str]:
    """The orders proved by a day above 12, or by points, which nobody writes with the month first."""
    parts = pc.extract_regex(text, f"^{_YEAR_LAST}$")
    first, second = (to_floats(pc.struct_field(parts, name)) for name in ("first", "second"))
    proofs = {"day-first": (first > 12) & (second <= 12), "month-first": (second > 12) & (first <= 12)}
    shown = {order for order, proof in proofs.items() if proof.any()}
    return shown or ({"day-first"} if matches(text, r"\d\d?\.\d\d?\.\d{4}.*").any() else set())


def parse_dates(text: Cells, file_order: str | None) -> tuple[pd.Series, str | None]:
    """Read the dates. Also gives a cell whose day and month could be swapped, if nothing settles their order."""
    distinct, codes = encoded(text)
    if matches(distinct, r"[12]\d{3}-\d\d-\d\d").all():
        with suppress(pa.ArrowInvalid):  # such as the 30th of February
            return pd.Series(text.cast(pa.timestamp("us")).to_numpy(zero_copy_only=False)), None
    distinct = blanked(distinct, pa.array(~matches(distinct, DATE)))
    shown = date_orders_shown(distinct)
    order = next(iter(shown)) if len(shown) == 1 else file_order
    first = _read(distinct, order != "month-first")
    readings = first, _read(distinct, order == "month-first") if matches(distinct, _YEAR_LAST).any() else first
    differ = (readings[0] != readings[1]) & ~np.isnat(readings[0]) & ~np.isnat(readings[1])
    ambiguous = distinct[int(differ.argmax())].as_py() if order is None and differ.any() else None
    values = np.where(np.isnat(readings[0]), readings[1], readings[0])
    return pd.Series(np.append(values, np.datetime64("NaT", "us"))[codes]), ambiguous


def without_times(text: Cells) -> Cells:
    """Keep the day as it is written, which is the local one. Few different cells are then left to read."""
    seen = sampled(text).drop_null()
    if not holds(seen, ":"):
        return text
    if matches(seen, r"\d{4}-\d\d-\d\d[T ].*").all() and pc.all(pc.string_is_ascii(text)).as_py():
        cut = pc.binary_slice(text.cast(pa.large_binary()), 0, 10).cast(pa.large_string())  # ten times as quick
        if matches(pc.unique(cut).drop_null(), r"\d{4}-\d\d-\d\d").all():
            return cut
    return pc.replace_substring_regex(text, TIME_OF_DAY, "")


def spelled_out(text: Cells) -> Cells:
    """Turn the codes for periods that reports use, such as 20260331, 202603, 2026-Q1 or 2026-W05, into dates."""

    def date(cell: str | None) -> str | None:
        if cell is None or (code := _PERIOD_CODE.fullmatch(cell)) is None:
            return cell
        year, quarter = code["year"] or code["later_year"], code["quarter"] or code["first_quarter"]
        if code["week"]:
            return str(np.busday_offset(f"{year}-01-04", int(code["week"]) - 1, "backward", "Mon"))
        return f"{year}-{int(quarter) * 3 - 2 if quarter else int(code['month'] or 1):02}-{code['day'] or '01'}"

    return pa.array(list(map(date, text.to_pylist())), pa.string())


def _read(text: Cells, day_first: bool) -> np.ndarray:
    text = pc.replace_substring_regex(text, r"^(\d\d?[-/.]\d\d?[-/.])([0-6]\d)($|[ T,])", r"\120\2\3")
    text = pc.replace_substring_regex(text, r"^(\d\d?[-/.]\d\d?[-/.])([7-9]\d)($|[ T,])", r"\119\2\3")
    text = pc.replace_substring_regex(text, f"^{_YEAR_LAST}$", r"\3-\2-\1\4" if day_first else r"\3-\1-\2\4")
    spelled = text.to_pandas()
    moments = pd.to_datetime(spelled, format="ISO8601", errors="coerce", utc=True).dt.as_unit("us")
    # The flexible parser is slow, and would swap an impossible month with its day.
    rest = moments.isna() & spelled.notna() & ~matches(text, r"\d{4}.(?:1[3-9]|[2-9]\d).*")
    if rest.any():
        moments[rest] = pd.to_datetime(spelled[rest], format="mixed", errors="coerce", utc=True).dt.as_unit("us")
    return np.asarray(moments.dt.tz_localize(None), dtype="datetime64[us]")
