"""Operations on a whole column of cells, in Arrow."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Bools, Floats, Ints
from ..threads import side_by_side
from .lazy import in_full

Cells: TypeAlias = Any  # an Arrow array or chunked array; pyarrow ships no types

SAMPLE_ROWS = 2_000
UNCALCULATED = "#UNCALCULATED"  # stands for a formula whose result was never saved
SPREADSHEET_ERRORS = frozenset(
    {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#nv", "#error!", "#spill!", "#calc!"}
    | {UNCALCULATED.lower()}
)
# Blanks among numbers or dates. Among labels they may be real.
PLACEHOLDERS = SPREADSHEET_ERRORS | frozenset(
    {"na", "n/a", "n.a.", "nan", "nat", "<na>", "null", "(null)", "none", "nil", "missing", "(blank)", "\\n"}
    | {"-", "--", "–", "—", ".", "?"}
)
_PADDING = " \t\r\n\u00a0\u2007\u2009\u202f\u3000\u200b\ufeff\x00"


def is_text(cells: Cells) -> bool:
    return bool(pa.types.is_string(cells.type) or pa.types.is_large_string(cells.type))


def is_numeric(cells: Cells) -> bool:
    return bool(pa.types.is_integer(cells.type) or pa.types.is_floating(cells.type))


def as_text(cells: Cells) -> Cells:
    if pa.types.is_floating(cells.type):
        with suppress(pa.ArrowInvalid):
            cells = cells.cast(pa.int64())  # or a long id would be spelled with an exponent
    return cells if is_text(cells) else cells.cast(pa.string())


def trimmed(cells: Cells) -> Cells:
    """Text without its padding, and null where nothing is left."""
    text = pc.utf8_trim(as_text(cells), _PADDING)
    return blanked(text, pc.equal(text, ""))


def blanked(cells: Cells, where: Cells) -> Cells:
    return pc.if_else(where, pa.scalar(None, cells.type), cells) if pc.any(where).as_py() else cells


def among(text: Cells, lower_case_words: frozenset[str]) -> Cells:
    return pc.is_in(pc.utf8_lower(text), pa.array(list(lower_case_words), text.type))


def without_placeholders(text: Cells) -> Cells:
    return blanked(text, among(text, PLACEHOLDERS))


def to_bools(mask: Cells) -> Bools:
    return np.asarray(mask.fill_null(False), dtype=np.bool_)


def to_floats(cells: Cells) -> Floats:
    """Convert cells to floats: correctly rounded from text, with NaN for null."""
    return np.asarray(cells.cast(pa.float64(), safe=False), dtype=np.float64)


def floats_by_chunk(cells: Cells, convert: Callable[[Cells], Floats]) -> Floats:
    """Convert cells to floats on several cores, with no copy of the whole column's text."""
    chunks = getattr(cells, "chunks", [cells])
    values, starts = np.empty(len(cells)), np.cumsum([0, *map(len, chunks)])

    def fill(index: int) -> None:
        values[starts[index] : starts[index + 1]] = convert(chunks[index])

    side_by_side(fill, range(len(chunks)))
    return values


def matches(text: Cells, pattern: str) -> Bools:
    return to_bools(pc.match_substring_regex(text, f"^(?:{pattern})$"))


def holds(text: Cells, part: str) -> bool:
    return bool(pc.any(pc.match_substring(text, part)).as_py())


def filled_count(cells: Cells) -> int:
    return len(cells) - int(cells.null_count)


def are_serial_numbers(cells: Cells) -> bool:
    """Whether they are whole numbers, none blank and none repeated. Sorting is much faster than hashing here."""
    if cells.null_count or not (is_text(cells) or pa.types.is_integer(cells.type)):
        return False
    try:
        cells.slice(0, SAMPLE_ROWS).cast(pa.int64())  # failing is slow, so it is tried on a few first
        ordered = np.sort(cells.cast(pa.int64()))
    except pa.ArrowInvalid:
        return False
    return bool((ordered[1:] != ordered[:-1]).all())


def encoded(cells: Cells) -> tuple[Cells, Ints]:
    """The distinct values, and each cell's index among them: -1 for null."""
    coded = pc.dictionary_encode(cells)
    chunks = getattr(coded, "chunks", [coded]) or [coded.combine_chunks()]
    indices = [chunk.indices.fill_null(-1) if chunk.null_count else chunk.indices for chunk in chunks]
    return chunks[-1].dictionary, np.concatenate(indices, dtype=np.int64)


@lru_cache(maxsize=16)  # every column asks for the same, and none changes them
def sample_positions(row_count: int, size: int = SAMPLE_ROWS) -> Ints:
    """Draw a seeded sample of rows. A fixed stride would see only one of two alternating kinds of row."""
    if row_count <= size:
        return np.arange(row_count)
    return np.sort(np.random.default_rng(0).choice(row_count, size, replace=False))


def sampled(cells: Cells, size: int = SAMPLE_ROWS) -> Cells:
    if len(cells) <= size:
        return in_full(cells)
    positions = sample_positions(len(cells), size)
    if not isinstance(cells, pa.ChunkedArray):
        return cells.take(positions)
    # Chunk by chunk, because taking from a chunked array first copies all of it.
    starts = np.cumsum([0, *map(len, cells.chunks)])
    parts = np.split(positions, np.searchsorted(positions, starts[1:-1]))
    return pa.concat_arrays([c.take(p - s) for c, p, s in zip(cells.chunks, parts, starts, strict=False)])
