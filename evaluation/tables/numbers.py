"""Numbers as people spell them: decimal commas, grouped thousands, percent and currency signs."""

import re
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Bools, Floats
from .cells import (
    Cells,
    blanked,
    encoded,
    floats_by_chunk,
    holds,
    matches,
    sampled,
    to_bools,
    to_floats,
    trimmed,
    without_placeholders,
)

_CURRENCY = r"(?:US|R|A|C|NZ|HK)?\$|[€£¥₹₩₽₺₪฿]|USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|SEK|NOK|DKK|PLN|kr\.?|zł|Kč"
_EXPONENT = r"(?:[eE][-+]?\d+)?"
_ELEMENT, _GAP = rf"[-+]?(?:\d+\.?\d*|\.\d+){_EXPONENT}", r"(?:\s*[,;]\s*|\s+)"  # of a vector
# Each is (pattern, replacement), applied in order, to leave a sign, digits and their marks.
_TIDYING = (
    (r"[−–]", "-"),
    (r'^="(.*)"$|^[\x27*](.*)$', r"\1\2"),  # Excel's ways to force text, and Weka's star on the chosen class
    (rf"^([-+(]?) ?(?:{_CURRENCY}) ?| ?(?:{_CURRENCY})(\)?)$", r"\1\2"),
    (r"^% ?| ?%(\)?)$", r"\1"),
    (r"^\(([\d.,' ]+)\)$|^([\d.,' ]+)-$", r"-\1\2"),
)


def _spelling(decimal: str, grouping: str) -> str:
    whole = rf"\d+|[1-9]\d{{0,2}}(?:[{grouping} '’]\d{{3}})+|[1-9]\d?(?:[{grouping}]\d\d)+[{grouping}]\d{{3}}"
    return rf"[-+]?(?:(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+){_EXPONENT}|[-+]?(?i:inf|infinity)"


_WITH_POINT = _spelling(".", ",")
_WITH_COMMA = _spelling(",", ".")
_TWO_READINGS = r"[-+]?[1-9]\d{0,2}[.,]\d{3}"
_LOOKS_NUMERIC = re.compile(rf"[-+−(*'%]?\s?(?:{_CURRENCY})?\s?-?[.,]?\d[\d.,'’\s]*{_EXPONENT}(?:%|{_CURRENCY})?[-)]?")


@dataclass(frozen=True)
class NumberStyle:
    """What settles 1,234 or 1.234 when its own column does not."""

    decimal: str | None = None
    point_is_usual: bool = True  # False for kinds of file in which 1.234 often means a thousand and more


@dataclass(frozen=True, eq=False)
class Numbers:
    values: Floats
    unreadable: Bools  # neither blank nor a number
    ambiguous: str | None = None  # a cell with two readings and nothing to settle it


def looks_numeric(cell: str) -> bool:
    """A quick test of one cell, for finding the shape of a file."""
    return _LOOKS_NUMERIC.fullmatch(cell) is not None


def decimal_marks_shown(text: Cells) -> set[str]:
    """The decimal marks proved by cells that can be read only one way."""
    bare = _bare(text)
    return _marks_shown(matches(bare, _WITH_POINT), matches(bare, _WITH_COMMA))


def parse_numbers(text: Cells, style: NumberStyle) -> Numbers:
    values = _parse_plain(text)
    if values is not None:
        return Numbers(values, np.zeros(len(text), np.bool_))
    distinct, codes = encoded(trimmed(text))
    parsed = _parse_any(without_placeholders(distinct), style)
    values, unreadable = np.append(parsed.values, np.nan), np.append(parsed.unreadable, False)  # the last is for blanks
    return Numbers(values[codes], unreadable[codes], parsed.ambiguous)


def parse_vectors(text: Cells) -> Floats | None:
    """A row for each cell such as "[0.7,0.2,0.1]", with NaN for the rest. None if the column holds something else."""
    fits = matches(text, rf"(?:DenseVector\()?[\[(]\s*{_ELEMENT}(?:{_GAP}{_ELEMENT})+\s*[\])]\)?")
    if fits.sum() < max(1, 0.8 * (len(text) - without_placeholders(text).null_count)):
        return None
    parts = pc.split_pattern_regex(pc.utf8_trim(text.filter(pa.array(fits)), "DenseVector[]() \t\r\n"), _GAP)
    lengths = np.asarray(pc.list_value_length(parts))
    length = int(np.bincount(lengths).argmax())
    vectors = np.full((len(text), length), np.nan)
    numbers = to_floats(pc.list_flatten(parts.filter(pa.array(lengths == length))))
    vectors[np.flatnonzero(fits)[lengths == length]] = numbers.reshape(-1, length)
    return vectors


def parse_pairs(text: Cells) -> tuple[Floats, Floats] | None:
    """Both halves of cells such as "[0.84,0.16]", or None if the column holds something else."""
    pair = rf"(?:DenseVector\()?[\[(]\s*(?P<first>{_ELEMENT}){_GAP}(?P<second>{_ELEMENT})\s*[\])]\)?"
    seen = without_placeholders(sampled(text)).drop_null()
    if not len(seen) or matches(seen, pair).mean() < 0.8:
        return None
    halves = pc.extract_regex(text, f"^{pair}$")
    return to_floats(pc.struct_field(halves, "first")), to_floats(pc.struct_field(halves, "second"))


def _parse_plain(text: Cells) -> Floats | None:
    """The quick way, for a column of bare numbers or percentages whose sample proves its decimal mark."""
    seen = without_placeholders(trimmed(sampled(text, 500)))
    if not matches(seen.drop_null(), rf"[-+]?\d*[.,]?\d+{_EXPONENT}%?").all():
        return None
    proving = seen.filter(pa.array(~matches(seen, f"{_TWO_READINGS}%?")))
    has_commas, has_percents = holds(proving, ","), holds(seen, "%")
    has_points = holds(proving, ".") and not has_commas

    def convert_bare(chunk: Cells) -> Floats:
        if has_commas:
            chunk = _with_marks_swapped(chunk)  # a point becomes a comma, which fails to convert
        elif not has_points and holds(chunk, "."):
            raise ValueError("The sample does not show what a point means.")
        return to_floats(pc.replace_substring(chunk, "%", "e-2") if has_percents else chunk)

    def convert(chunk: Cells) -> Floats:
        with suppress(ValueError):  # Arrow's own error for a cell that is not a number is one too
            if not seen.null_count:
                return convert_bare(chunk)
        return convert_bare(without_placeholders(trimmed(chunk)))

    try:
        return floats_by_chunk(text, convert)
    except ValueError:
        return None


def _with_marks_swapped(chunk: Cells) -> Cells:
    """On the array's bytes, which is many times faster than cell by cell."""
    *layout, text = chunk.buffers()
    swapped = pa.py_buffer(bytes(text or b"").translate(bytes.maketrans(b",.", b".,")))
    return pa.Array.from_buffers(chunk.type, len(chunk), [*layout, swapped], offset=chunk.offset)


def _parse_any(text: Cells, style: NumberStyle) -> Numbers:
    bare = _bare(text)
    with_point, with_comma = matches(bare, _WITH_POINT), matches(bare, _WITH_COMMA)
    shown = _marks_shown(with_point, with_comma)
    decimal = next(iter(shown)) if len(shown) == 1 else style.decimal
    ambiguous = None
    if decimal is None:
        doubtful = matches(bare, _TWO_READINGS)
        if style.point_is_usual and not shown:
            doubtful &= to_bools(pc.match_substring(bare, ","))
        ambiguous = text[int(doubtful.argmax())].as_py() if doubtful.any() else None
    use_comma = with_comma if decimal == "," else with_comma & ~with_point
    plain = pc.if_else(
        pa.array(use_comma),
        pc.replace_substring(pc.replace_substring_regex(bare, "[. '’]", ""), ",", "."),
        pc.replace_substring_regex(bare, "[, '’]", ""),
    )
    readable = with_point | with_comma
    plain = blanked(plain, pa.array(~readable))
    values = to_floats(plain)
    percent = matches(text, ".*[%\uff05].*")
    if percent.any():
        # Moving the point in the text is exact; dividing by 100 would round twice.
        moved = to_floats(pc.replace_substring_regex(plain, r"^([-+\d.]+)$", r"\1e-2"))
        values = np.where(percent, np.where(matches(plain, r"[-+\d.]+"), moved, values / 100), values)
    return Numbers(values, ~readable & to_bools(text.is_valid()), ambiguous)


def _bare(text: Cells) -> Cells:
    text = pc.utf8_normalize(text, "NFKC")
    for pattern, replacement in _TIDYING:
        text = pc.replace_substring_regex(text, pattern, replacement)
    return text


def _marks_shown(with_point: Bools, with_comma: Bools) -> set[str]:
    proofs = {".": with_point & ~with_comma, ",": with_comma & ~with_point}
    return {mark for mark, proof in proofs.items() if proof.any()}
